import { significant } from "@/lib/maths/numbers";
import { CAR_SPEEDS, unitFlags } from "./sense";
import { type DriveTable, mayCorrect } from "./table";
import type { Testimony, Witness } from "./testimony";
import { sizeOf } from "./units";

/** How positions and the clock are read. A clock has a `time` unit or a `frameRate`, unless it is still in doubt. */
export interface UnitReading {
  position: string;
  time?: string;
  frameRate?: number;
}

/** What neither the settings nor the file state, and so may be put right. */
export interface Doubts {
  position: boolean;
  time: boolean;
  /** Whether the clock is named as a count of frames, or only counts in ones as such a clock would. */
  frames: "named" | "possible" | null;
}

/** A reading stands if it agrees loosely, since wheels slip and fixes wander. To replace it, another must agree closely. */
const AGREEMENT = { loose: 0.15, close: 0.08, frameRate: 0.025 };
/** No logger writes positions this often. */
const SHORTEST_TICK_SECONDS = 0.0004;
const USUAL_FRAME_RATES = [
  1, 2, 4, 5, 10, 12, 15, 20, 24, 25, 30, 40, 50, 60, 64, 72, 90, 100, 120, 128, 144, 200, 240, 250, 333, 360, 400, 500,
  1000,
];

const tickOf = ({ time, frameRate }: UnitReading): number => (frameRate ? 1 / frameRate : sizeOf("time", time ?? ""));

function unitsOf({ role, unit }: Witness, { position }: UnitReading, closely: boolean): string[] {
  if (unit) return [unit];
  // Feet are too near to the ratio of km/h to m/s to be told by a column with no unit.
  if (closely && position === "ft") return [];
  const own = position === "cm" || position === "ft" ? [role === "speed" ? `${position}/s` : position] : [];
  const usual = role === "speed" ? ["m/s", "km/h", "mph"] : ["m", "km"];
  return [...usual, ...own, ...(closely ? [] : role === "speed" ? ["kn"] : ["ft", "mi"])];
}

/** How many times as far the positions go as the witness says. */
function excess(witness: Witness, reading: UnitReading, unit: string): number {
  const metres = (witness.ratio * sizeOf("position", reading.position)) / sizeOf(witness.role, unit);
  return witness.role === "speed" ? metres / tickOf(reading) : metres;
}

/** For each role, the first witness that bears a reading out. */
function backers({ witnesses }: Testimony, reading: UnitReading, closely: boolean): Witness[] {
  const tolerance = closely ? AGREEMENT.close : AGREEMENT.loose;
  const agrees = (witness: Witness) =>
    (witness.isSteady || !closely) &&
    unitsOf(witness, reading, closely).some((unit) => Math.abs(Math.log(excess(witness, reading, unit))) <= tolerance);
  return (["speed", "distance"] as const).flatMap(
    (role) => witnesses.find((each) => each.role === role && agrees(each)) ?? [],
  );
}

export const isBorneOut = (testimony: Testimony, reading: UnitReading): boolean =>
  backers(testimony, reading, true).length > 0;

function isLikeACar({ briskPace, topPace, tick }: Testimony, reading: UnitReading): boolean {
  if (tick * tickOf(reading) < SHORTEST_TICK_SECONDS) return false;
  const scale = sizeOf("position", reading.position) / tickOf(reading);
  return !(topPace * scale < CAR_SPEEDS.least || briskPace * scale > CAR_SPEEDS.most);
}

/** The rates at which a speed would agree with the positions. One that is not usual needs a speed with its unit. */
function frameRates(testimony: Testimony, position: string): number[] {
  return testimony.witnesses.flatMap((witness) => {
    if (witness.role !== "speed" || !witness.isSteady) return [];
    // The parts of a velocity are written in the units of the physics, not of a dashboard.
    const units = witness.columns.length > 1 ? [witness.unit ?? "m/s"] : unitsOf(witness, { position }, true);
    return units.flatMap((unit) => {
      const rate = 1 / excess(witness, { position, time: "s" }, unit);
      const usual = USUAL_FRAME_RATES.find((each) => Math.abs(rate / each - 1) <= AGREEMENT.frameRate);
      return usual ?? (units.length === 1 && rate >= 0.1 && rate <= 10_000 ? significant(rate, 3) : []);
    });
  });
}

function alternatives(testimony: Testimony, written: UnitReading, doubts: Doubts): UnitReading[] {
  const positions = doubts.position
    ? [...new Set([written.position, "m", "dm", "cm", "mm", "km", "ft"])]
    : [written.position];
  const atRates = (position: string) =>
    [...new Set(frameRates(testimony, position))].map((frameRate) => ({ position, frameRate }));
  if (doubts.frames === "named") return atRates(written.position);
  const times = doubts.time ? ["s", "ms", "us", "ns", "min"] : [written.time];
  return [
    ...positions.flatMap((position) => times.map((time) => ({ ...written, position, time }))),
    ...(doubts.frames ? atRates(written.position).filter(({ frameRate }) => frameRate >= 5 && frameRate < 1000) : []),
  ];
}

function inWords(reading: UnitReading, written: UnitReading): string {
  const clock = reading.frameRate ? `the clock as frames at ${reading.frameRate} Hz` : `the times in ${reading.time}`;
  const parts = [
    reading.position !== written.position && `the positions in ${reading.position}`,
    !Object.is(tickOf(reading), tickOf(written)) && clock,
  ];
  return parts.filter(Boolean).join(" and ");
}

function warnOfDisagreement(table: DriveTable, testimony: Testimony, reading: UnitReading): void {
  const role = testimony.witnesses.some((each) => each.role === "speed") ? "speed" : "distance";
  if (backers(testimony, reading, false).some((each) => each.role === role)) return;
  // A column such as "vx" may be one part of the velocity, which has no steady ratio.
  const witness = testimony.witnesses.find(
    (each) => each.role === role && (each.isSteady || /speed|velocity|distance/i.test(each.called)),
  );
  const unit = witness?.unit ?? (role === "speed" ? "m/s" : "m");
  const times = witness ? excess(witness, reading, unit) : Number.NaN;
  if (!witness || !Number.isFinite(times)) return;
  const finding = `The positions give ${significant(times, 3)} times the ${role} that ${witness.called} gives in ${unit}`;
  table.warnings.push(
    `${finding}: check their columns and units (${unitFlags(table, !Number.isNaN(testimony.tick))}).`,
  );
}

/**
 * The reading that the file's own speed and distance bear out: the written one, unless another has more of them on its
 * side and moves like a car. What cannot be settled is refused or warned of.
 */
export function settleUnits(
  table: DriveTable,
  testimony: Testimony,
  written: UnitReading,
  doubts: Doubts,
): UnitReading {
  table.compared = testimony.witnesses.flatMap(({ columns }) => columns.map(({ role, index }) => ({ role, index })));
  const hasClock = !Number.isNaN(testimony.topPace);
  const isOpen = hasClock && Number.isNaN(tickOf(written));
  const standing = backers(testimony, written, false).length;
  const changesClock = (reading: UnitReading) => hasClock && tickOf(reading) !== tickOf(written);
  const ranked = alternatives(testimony, written, doubts)
    .map((reading) => {
      const changes = Number(reading.position !== written.position) + Number(changesClock(reading) && !isOpen);
      // Any ratio suits some frame rate, and few clocks count minutes, so another unit that fits is the better guess.
      const isUnlikely = reading.frameRate !== undefined || (reading.time === "min" && changesClock(reading));
      return { reading, backers: backers(testimony, reading, true), cost: changes + (isUnlikely ? 0.5 : 0) };
    })
    .filter(({ reading, backers, cost }) => {
      if (backers.length === 0 || cost >= 2 || (cost === 0 && !isOpen) || !isLikeACar(testimony, reading)) return false;
      if (changesClock(reading) && !backers.some(({ role }) => role === "speed")) return false;
      // Metres that were taken for centimetres agree with a speed that is taken for cm/s, but then the car crawls.
      const breaksTie = reading.position === "m" && !changesClock(reading) && !isLikeACar(testimony, written);
      return isOpen || backers.length > standing || (backers.length === standing && breaksTie);
    })
    .sort((first, second) => second.backers.length - first.backers.length || first.cost - second.cost);
  const [best, next] = ranked;
  if (!best) {
    warnOfDisagreement(table, testimony, written);
    return written;
  }
  const witnesses = best.backers.map(({ called }) => called).join(" and ");
  if (next?.backers.length === best.backers.length && next.cost === best.cost) {
    const finding = `The positions agree with ${witnesses} only with ${inWords(best.reading, written)}, or else ${inWords(next.reading, written)}`;
    if (!mayCorrect(table, finding)) return written;
    const flags = best.reading.frameRate ? "--frame-rate or --speed-unit" : "--position-unit or --time-unit";
    throw table.grid.error(`${finding.replace("The", "the")}: choose (${flags})`);
  }
  const finding = `The positions agree with ${witnesses} only with ${inWords(best.reading, written)}`;
  return mayCorrect(table, finding, "the file was read that way") ? best.reading : written;
}
