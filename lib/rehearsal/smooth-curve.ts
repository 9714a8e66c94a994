import { interpolate } from "@/lib/maths/curve";
import { mean, sum, sumOfSquares } from "@/lib/maths/summary";

export interface LevelMean {
  position: number;
  quality: number;
  /** Of the quality, as an estimate. */
  variance: number;
}

/**
 * A curve through two or more levels, in ascending order. An interval's width goes with the slope, which a small
 * pilot's wiggles would distort, so departures from a straight line are kept only as far as they exceed the noise.
 * Beyond the ends it goes on at the line's slope.
 */
export function smoothCurve(levels: readonly LevelMean[]): (position: number) => number {
  const positions = levels.map(({ position }) => position);
  const centre = mean(positions);
  const height = mean(levels.map(({ quality }) => quality));
  const slope = sum(levels.map(({ position, quality }) => (position - centre) * quality)) / sumOfSquares(positions);
  const line = (position: number): number => height + slope * (position - centre);
  const departures = levels.map(({ position, quality }) => quality - line(position));
  const expectedOfNoise = (levels.length - 2) * mean(levels.map(({ variance }) => variance));
  const observed = sumOfSquares(departures);
  const kept = observed > expectedOfNoise ? Math.sqrt(1 - expectedOfNoise / observed) : 0;
  return (position) => line(position) + kept * interpolate(positions, departures, position);
}
