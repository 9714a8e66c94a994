import { at, extentOf, lastOf, type Series } from "../motion/series";
import { countThroughMidnight, LEAST_FALL } from "../reading/clock-units";
import { type DriveTable, mayCorrect } from "../reading/table";
import type { CarRows } from "./cars";

function countEachCar(seconds: Series, cars: readonly CarRows[]): void {
  const clocks = cars.map(({ from, to }) => seconds.subarray(from, to));
  const added = clocks.map(countThroughMidnight);
  const most = Math.max(...added);
  const longest = clocks[added.indexOf(most)];
  if (!longest || most === 0) return;
  for (const clock of clocks) {
    const joinsAfterwards = at(clock, 0) < at(longest, 0) - LEAST_FALL && at(clock, 0) + most <= lastOf(longest);
    if (joinsAfterwards) clock.set(clock.map((time) => time + most));
  }
}

/**
 * Counts the cars' clocks through midnight, in place. The rows lie car after car, so taken as one clock they would go
 * round at the end of an hour's race, and after a real midnight each car would start a day later than the last.
 */
export function countCarsThroughMidnight(table: DriveTable, seconds: Series, cars: readonly CarRows[]): void {
  if (extentOf(seconds) <= LEAST_FALL) return;
  const byCar = seconds.slice();
  countEachCar(byCar, cars);
  countThroughMidnight(seconds);
  if (byCar.every((time, row) => time === seconds[row])) return;
  const finding = "Taken one after another, the cars' clocks would put them hours apart";
  if (mayCorrect(table, finding, "each was followed by itself")) seconds.set(byCar);
}
