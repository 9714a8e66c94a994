const DEGREE = Math.PI / 180;

/** The size of each unit, in seconds, metres, metres a second or radians. hhmmss and ddmm are unpacked first. */
export const UNITS = {
  time: { s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9, min: 60, d: 86_400, hhmmss: 1 },
  position: { m: 1, dm: 0.1, cm: 0.01, mm: 0.001, km: 1000, ft: 0.3048, in: 0.0254 },
  distance: { m: 1, cm: 0.01, km: 1000, ft: 0.3048, mi: 1609.344 },
  speed: { "m/s": 1, "km/h": 1 / 3.6, mph: 0.44704, "cm/s": 0.01, kn: 1852 / 3600, "ft/s": 0.3048 },
  angle: {
    rad: 1,
    deg: DEGREE,
    arcmin: DEGREE / 60,
    ddmm: DEGREE,
    degE7: DEGREE / 1e7,
    semicircles: Math.PI / 2 ** 31,
  },
};

export type Dimension = keyof typeof UNITS;
export const DIMENSIONS = Object.keys(UNITS) as Dimension[];

const OTHER_SPELLINGS: Record<string, string> = {
  s: "sec secs second seconds",
  ms: "msec millis milliseconds",
  us: "µs μs usec micros microseconds",
  ns: "nsec nanos nanoseconds",
  min: "minutes",
  degE7: "e7",
  m: "metre metres meter meters",
  ft: "feet",
  mi: "miles",
  "m/s": "mps meterssecond metressecond meterspersecond metrespersecond msec",
  "km/h": "kph kmph kmhr kmperhour",
  kn: "kt kts knots",
  rad: "radians",
  deg: "° degree degrees",
};

/** Text without its letter case, spaces and punctuation. */
export function plainly(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}°]/gu, "");
}

export function unitSpelled(dimension: Dimension, text: string): string | undefined {
  const spelling = plainly(text);
  return Object.keys(UNITS[dimension]).find(
    // Days are only ever chosen or found, since `time_d` is more likely a difference.
    (unit) => (plainly(unit) === spelling && unit !== "d") || OTHER_SPELLINGS[unit]?.split(" ").includes(spelling),
  );
}

export function sizeOf(dimension: Dimension, unit: string): number {
  const sizes: Record<string, number> = UNITS[dimension];
  return sizes[unit] ?? Number.NaN;
}
