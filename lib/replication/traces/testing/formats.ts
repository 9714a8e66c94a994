import { bendAs, degrees, timeOfDay } from "./files";

const lines = (row, options) => bendAs("", (pose) => [row(pose)], { hz: 10, ...options }).slice(1);
const packed = (time, start?) => timeOfDay(time, start).replaceAll(":", "");

export function sentence(fields) {
  const checksum = [...fields].reduce((sum, letter) => sum ^ letter.charCodeAt(0), 0);
  return `$${fields}*${checksum.toString(16).toUpperCase().padStart(2, "0")}`;
}

function nmeaPlace(pose) {
  const [north, east] = degrees(pose, -10);
  const part = (angle, digits) =>
    `${String(Math.floor(angle)).padStart(digits, "0")}${((angle % 1) * 60).toFixed(7).padStart(10, "0")}`;
  return `${part(north, 2)},N,${part(-east, 3)},W`;
}

const minutes = (angle) =>
  `${angle < 0 ? "-" : "+"}${Math.abs(angle * 60)
    .toFixed(7)
    .padStart(13, "0")}`;

/** The bend in each format, as the programs that use it write it. */
export const BEND_IN = {
  gpx: (options?) =>
    `<?xml version="1.0"?>\n<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">\n<metadata><time>2020-01-01T00:00:00Z</time></metadata>\n<wpt lat="1" lon="2"><time>2020-01-01T00:00:00Z</time></wpt>\n<trk><name>A &amp; B</name><trkseg>\n${lines(
      (pose) => {
        const [lat, lon] = degrees(pose);
        return `<trkpt lon="${lon}" lat='${lat}'><ele>5</ele><time>2024-12-31T${timeOfDay(pose.time)}Z</time><extensions><x:speed>20</x:speed></extensions></trkpt>`;
      },
      options,
    )}</trkseg></trk></gpx>\n`,
  nmea: (options?) =>
    lines((pose) => {
      const [time, place] = [packed(pose.time, "23:59:55"), nmeaPlace(pose)];
      const sentences = [
        `GNGGA,${time},${place},1,09,0.9,5.0,M,46.9,M,,`,
        "GPGSV,1,1,01,07,79,048,42",
        `GNRMC,${time},A,${place},38.877,90.0,311224,,,A`,
      ];
      return sentences.map(sentence).join("\r\n");
    }, options),
  vbo: (options?) =>
    `File created on 31/12/2024 @ 13:59:55\n\n[header]\nsatellites\ntime\nlatitude\nlongitude\nvelocity mph\n\n[comments]\n(c) 2001 - 2003\n\n[column names]\nsats time lat long velocity\n\n[data]\n${lines(
      (pose) => `009 ${packed(pose.time)} ${minutes(degrees(pose)[0])} ${minutes(-degrees(pose)[1])} 044.739 `,
      options,
    )}`,
  tum: (options?) =>
    lines(
      ({ time, x, y, heading }) =>
        [1305031102.1 + time, x, y, 1, 0, 0, Math.sin(heading / 2), Math.cos(heading / 2)].join(" "),
      options,
    ),
  spaced: (options?) =>
    `Run 3 of 4\n% time (ms)   x (cm)   y (cm)\n${lines(({ time, x, y }) => [time * 1e3, x * 100, y * 100].map((value) => value.toExponential(9).padStart(18)).join(""), options)}`,
};
