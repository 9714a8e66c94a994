import fc from "fast-check";
import { expect, test } from "vitest";
import { damagedBytes, damagedWords, expectReadOrRefused } from "@/lib/testing/damage";
import { DESCRIBE_DRIVE } from "../library/describe";
import { expectBend } from "../testing/expect-bend";
import { bendAs, bendTable, degrees, read, timeOfDay } from "../testing/files";
import { BEND_IN, sentence } from "../testing/formats";

const spaced = bendTable().replaceAll(",", " ");
const withoutLines = (text, pattern) =>
  text
    .split("\n")
    .filter((line) => !pattern.test(line))
    .join("\n");
const BY_NUMBER = { columns: { time: "1", x: "2", y: "3" } };

test.each([
  ...Object.entries(BEND_IN).map(([format, write]) => [format, write()]),
  ["GPX on one line", BEND_IN.gpx().replaceAll("\n", "")],
  [
    "GPX of a route",
    BEND_IN.gpx()
      .replaceAll("trkpt", "rtept")
      .replace(/<\/?trkseg>/g, "")
      .replaceAll("trk>", "rte>"),
  ],
  ["GPX in two segments", BEND_IN.gpx().replace("</trkpt>\n", "</trkpt></trkseg><trkseg>")],
  ["NMEA of GGA alone", withoutLines(BEND_IN.nmea(), /RMC/)],
  ["NMEA without checksums", BEND_IN.nmea().replace(/\*\w\w/g, "")],
  ["NMEA within a phone's log", `# Version: 3\n${BEND_IN.nmea().replace(/^(.*\*\w\w)/gm, "NMEA,$1,1735689595000")}`],
  ["VBO from Windows", BEND_IN.vbo().replaceAll("\n", "\r\n")],
  ["VBO whose last row is cut", `${BEND_IN.vbo()}009 140005.100 +03600.04 -006`],
  [
    "VBO in degrees",
    bendAs("[column names]\nsats time lat lng\n[data]", (p) => [
      [9, timeOfDay(p.time).replaceAll(":", ""), ...degrees(p)].join(" "),
    ]),
  ],
  [
    "TUM under its comments",
    `# ground truth trajectory\n# file: 'a.bag'\n# timestamp tx ty tz qx qy qz qw\n${BEND_IN.tum()}`,
  ],
  ["spaces", spaced],
  ["columns lined up under a rule", spaced.replace("time x y", "Time    Pos X    Pos Y\n----    -----    -----")],
  ["spaces and decimal commas", spaced.replaceAll(".", ",")],
  ["spaces and a row of units", spaced.replace("\n", "\n[s] [m] [m]\n")],
  ["spaces and dates", bendAs("time x y", (p) => [`2024-12-31 ${timeOfDay(p.time)} ${p.x} ${p.y}`])],
  ["R's write.table", bendAs('"time" "x" "y"', (p) => [`"${p.index + 1}" ${p.time} ${p.x} ${p.y}`])],
  ["spaces and no header", spaced.replace("time x y\n", ""), BY_NUMBER],
])("%s gives the bend", (_, text, settings = {}) =>
  expectBend(text, settings).then((warnings) => expect(warnings).not.toMatch(/agree|give|check/)),
);

test("a VBO's comments may be in any encoding", async () => {
  const bytes = Buffer.from(BEND_IN.vbo().replace("(c)", "©"), "latin1");
  expect((await DESCRIBE_DRIVE.trace(bytes, "a.vbo", {})).summary.length).toBeCloseTo(200, 0);
});

test("NMEA sentences that are damaged or have no fix are left out, and named", async () => {
  const unfixed = `${sentence("GPRMC,235950.00,V,5900.0000,N,01000.0000,W,,,311224,,,N")}\n${sentence("GPGGA,235951.00,,,,,0,00,,,M,,M,,")}\n`;
  expect(await expectBend(unfixed + BEND_IN.nmea().replace(",6000.0", ",6001.0"))).toBe(
    "Left out 1 row (line 3) with a wrong checksum or missing fields.\nLeft out 2 rows (the first on line 1) written while there was no fix.",
  );
});

test.each([
  ["a GPX that is cut short", BEND_IN.gpx().slice(0, 2000), /after line \d+: the GPX is damaged or cut short/],
  ["a GPX without times", BEND_IN.gpx().replace(/<time>.*?<\/time>/g, ""), /no times/],
  ["a GPX of waypoints", withoutLines(BEND_IN.gpx(), /trkpt/), /holds no track/],
  [
    "a GPX with a word for a number",
    BEND_IN.gpx().replace("lat='60'", "lat='far'"),
    /line 6, column "latitude": "far"/,
  ],
  ["NMEA with no right checksum", BEND_IN.nmea().replaceAll(",N,", ",S,"), /no sentence can be used.*wrong checksum/],
  ["a VBO without positions", BEND_IN.vbo().replace(" lat long ", " a b "), /no "lat" and "long"/],
  ["spaces and no header", spaced.replace("time x y\n", ""), /no header: choose the columns .* by their numbers/],
])("%s is refused with the cause", (_, text, cause) => expect(read(text)).rejects.toThrow(cause));

test.each(Object.entries(BEND_IN))("a damaged %s file gives a finite drive or is refused", (_, write) => {
  const text = write({ seconds: 0.4, hz: 5 });
  const check = async (bytes) => {
    const { seconds, length, topSpeed } = (await DESCRIBE_DRIVE.trace(bytes, "f", {})).summary;
    expect(Number.isFinite(seconds + length + topSpeed)).toBe(true);
  };
  return expectReadOrRefused(fc.oneof(damagedBytes(Buffer.from(text)), damagedWords(text)), check, 60);
});
