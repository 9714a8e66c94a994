import { significant } from "@/lib/maths/numbers";
import { at, numbersFrom, quantileOf, type Samples, stepLength } from "../motion/series";
import { epochUnit } from "./clock-units";
import type { DriveTable } from "./table";

/** In m/s: a car's top speed is over the first, and nearly all of its speeds are under the second. */
export const CAR_SPEEDS = { least: 1, most: 130 };
/** In m/s: no lap has been driven faster, and no car has gone faster. */
const FASTEST_LAP = 110;
const IMPOSSIBLE_SPEED = 350;
/** In m/s. A drive at 25 frames a second, if they are taken for seconds, stays under this. */
const FRAMES_AS_SECONDS = 4;

/** The flags that say how far the car went, and in what time. */
export function unitFlags({ used }: DriveTable, hasClock: boolean): string {
  return `${used.latitude ? "--angle-unit" : "--position-unit"} and ${hasClock ? "--time-unit" : "--speed-unit"}`;
}

/** Refuses a speed that no car has, and warns of one that few have. */
export function checkSpeeds(table: DriveTable, samples: Samples): void {
  const { time } = samples;
  const { used, settings, warnings } = table;
  const speeds = numbersFrom(time.length - 1, (row) => stepLength(samples, row) / (at(time, row + 1) - at(time, row)));
  if (speeds.every((speed) => speed === 0))
    throw table.grid.error("the position never changes, so this is not a drive");
  const [usual, top] = [quantileOf(speeds, 0.5), at(speeds, speeds.length - 1)];
  const shown = (speed: number) => `${significant(speed, 3)} m/s`;
  const taken = `with its positions in ${(used.latitude ?? used.x ?? used.trueX ?? used.replicaX)?.unit}`;
  const flags =
    used.time?.unit === "frames" || settings.frameRate
      ? "--position-unit and --frame-rate"
      : unitFlags(table, !used.speed);
  const fix = `check the units (${flags}, or units in a recipe)`;
  const mayBeFrames =
    used.time?.unit === "s" &&
    !settings.units.time &&
    Number.isInteger(table.clockStart) &&
    !epochUnit(Float64Array.of(table.clockStart ?? 0)) &&
    table.compared.length === 0 &&
    time.every((seconds, row) => seconds - at(time, 0) === row);
  if (usual > IMPOSSIBLE_SPEED) throw table.grid.error(`the car would move at ${shown(usual)} ${taken}: ${fix}`);
  if (usual > FASTEST_LAP)
    warnings.push(`The car moves at ${shown(usual)} ${taken}, faster than a racing car: ${fix}.`);
  if (top < CAR_SPEEDS.least)
    warnings.push(`The car never passes ${shown(top)} ${taken}, which is slower than walking: ${fix}.`);
  if (top < FRAMES_AS_SECONDS && mayBeFrames) {
    warnings.push(
      "The clock counts in ones, and was read as seconds. If it counts frames, give their rate (--frame-rate).",
    );
  }
}
