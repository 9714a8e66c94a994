import type { GPS } from "gps";
import { InputError } from "@/lib/input-error";
import { at, NumberList } from "../motion/series";
import { countRows } from "../reading/count-rows";
import { type DriveFormat, eachLine } from "./format";

/** The sentences that hold a fix. A logger may write its own stamp before or after one. */
const FIX_SENTENCE = /\$[A-Z]{2}(?:RMC|GGA|GLL|GNS),[^$*\r\n]{0,200}(\*[\dA-Fa-f]{2})?/;
const DAY_MS = 86_400_000;

interface Fix {
  ms: number;
  latitude: number;
  longitude: number;
  speed: number;
}

function fixIn(parser: typeof GPS, sentence: string, hasChecksum: boolean): Fix | "damaged" | "unfixed" {
  let read: ReturnType<typeof GPS.Parse>;
  try {
    read = parser.Parse(hasChecksum ? sentence : `${sentence}*00`);
  } catch {
    return "damaged";
  }
  if (!read || !("lat" in read) || (hasChecksum && !read.valid)) return "damaged";
  const isVoid =
    ("status" in read && read.status === "void") ||
    (read.type === "GGA" && read.quality === null) ||
    (read.type === "GNS" && /^N*$/.test(read.mode));
  if (isVoid || read.lat === null || read.lon === null || !read.time) return "unfixed";
  // Only RMC has a date, and the parser gives the others today's.
  const ms = ((read.time.getTime() % DAY_MS) + DAY_MS) % DAY_MS;
  if (!Number.isFinite(ms + read.lat + read.lon)) return "damaged";
  return {
    ms,
    latitude: read.lat,
    longitude: read.lon,
    speed: (read.type === "RMC" ? read.speed : null) ?? Number.NaN,
  };
}

const timeOfDay = (ms: number): string => new Date(ms).toISOString().slice(11, 23);

/** NMEA 0183. A receiver writes several sentences for each moment, which together make one row. */
export const nmea: DriveFormat = {
  recognises: (start) => FIX_SENTENCE.test(start),
  async read(bytes, name) {
    const { GPS: parser } = await import("gps");
    const list = () => new NumberList();
    const fixes = { line: list(), ms: list(), latitude: list(), longitude: list(), speed: list() };
    const passedOver = { damaged: list(), unfixed: list() };
    let lastMs = Number.NaN;
    eachLine(bytes, name, (text, line) => {
      const [sentence, checksum] = FIX_SENTENCE.exec(text) ?? [];
      if (!sentence) return;
      const fix = fixIn(parser, sentence, checksum !== undefined);
      if (typeof fix === "string") return passedOver[fix].push(line);
      if (fix.ms === lastMs) {
        if (!Number.isNaN(fix.speed)) fixes.speed.values()[fixes.speed.length - 1] = fix.speed;
        return;
      }
      lastMs = fix.ms;
      fixes.line.push(line);
      for (const key of ["ms", "latitude", "longitude", "speed"] as const) fixes[key].push(fix[key]);
    });
    const { damaged, unfixed } = passedOver;
    const causes = [
      ...(damaged.length > 0 ? [`${countRows(damaged.values())} with a wrong checksum or missing fields`] : []),
      ...(unfixed.length > 0 ? [`${countRows(unfixed.values())} written while there was no fix`] : []),
    ];
    if (fixes.line.length === 0)
      throw new InputError(`${name}: no sentence can be used: it has ${causes.join(", and ")}`);
    const [lines, ms, speeds] = [fixes.line.values(), fixes.ms.values(), fixes.speed.values()];
    const degrees = [fixes.latitude.values(), fixes.longitude.values()];
    return {
      header: { line: 0, cells: ["time", "latitude", "longitude", "speed (km/h)"] },
      warnings: causes.map((cause) => `Left out ${cause}.`),
      eachRow(visit) {
        lines.forEach((line, row) => {
          const speed = Number.isFinite(speeds[row]) ? at(speeds, row).toFixed(3) : "";
          visit([timeOfDay(at(ms, row)), ...degrees.map((values) => at(values, row).toFixed(9)), speed], line);
        });
      },
    };
  },
};
