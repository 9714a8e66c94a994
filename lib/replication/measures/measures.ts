import { itemAt } from "@/lib/arrays";
import type { CarMotion, Point } from "@/lib/clip/clip";
import { magnitude, wrapAngle } from "../state";
import { fitLag } from "./lag";

export interface MeasureLabel<Key extends string = string> {
  key: Key;
  label: string;
  unit: string;
  description: string;
}

export function declare<const Key extends string>(
  key: Key,
  label: string,
  unit: string,
  description: string,
): MeasureLabel<Key> {
  return { key, label, unit, description };
}

export const YES_OR_NO = "yes or no";

/** The unit of a measure's mean over several runs. */
export function meanUnit(unit: string): string {
  return unit === YES_OR_NO ? "share of runs" : unit;
}

/** Of one car and its replica. */
export const MEASURES = [
  declare("packets", "Packets", "", "Packets sent, lost or not. The starting state is not counted."),
  declare("packetsPerSecond", "Packet rate", "packets/s", "Packets sent in a second."),
  declare("bytesPerSecond", "Bandwidth", "bytes/s", "Bytes sent in a second, headers included."),
  declare("meanError", "Mean error", "m", "The mean distance between the true car and the replica."),
  declare("meanSquaredError", "Mean squared error", "m²", "The mean of that distance squared."),
  declare("rmsError", "RMS error", "m", "The root of the mean squared error."),
  declare("p95Error", "95th-percentile error", "m", "The error that 95% of steps stay within."),
  declare("maxError", "Largest error", "m", "The largest distance between the true car and the replica."),
  declare("lagSeconds", "Lag", "s", "The delay of the true drive that fits the replica best, by least squares."),
  declare("lagAdjustedError", "Lag-adjusted error", "m", "The mean error against the true drive, so delayed."),
  declare("meanHeadingError", "Heading error", "rad", "The mean angle between the two cars' bodies."),
  declare("jumps", "Jumps", "", "Steps at which the replica snaps in position or heading."),
  declare("maxJump", "Largest jump", "m", "The longest snap, from where the replica would have been; 0 if none."),
  declare("maxLurch", "Largest lurch", "m", "The most that the two cars' movements differ in one step, snap or not."),
  declare("rmsAcceleration", "RMS acceleration", "m/s²", "Of the replica, from its positions, jumps included."),
  declare("rmsJerk", "RMS jerk", "m/s³", "The rate of change of that acceleration."),
];

type MeasureKey = (typeof MEASURES)[number]["key"];
type TrafficKey = "packets" | "packetsPerSecond" | "bytesPerSecond";
/** Those of traffic are null for a game's log that does not give them. */
export type CarMeasures = Record<Exclude<MeasureKey, TrafficKey>, number> & Record<TrafficKey, number | null>;
/** Of any recipe. A scenario has those of a car's measures that apply to it, and some of its own. */
export type Measures = Partial<Record<MeasureKey, number | null>> & Record<string, number | boolean | null>;

/** The totals over a clip. */
export interface Traffic {
  packets: number | null;
  bytes: number | null;
}

export function meanOf<Item>(items: readonly Item[], pick: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, index) => sum + pick(item, index), 0) / Math.max(items.length, 1);
}

export function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

function difference(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

function changes(points: readonly Point[]): Point[] {
  return points.slice(1).map((point, index) => difference(itemAt(points, index), point));
}

function rootMeanSquare(vectors: readonly Point[]): number {
  return Math.sqrt(meanOf(vectors, ({ x, y }) => x * x + y * y));
}

/** `jumpLengths` has the length of each of the replica's snaps. */
export function measureCar(
  car: { truth: CarMotion; replica: CarMotion; errors: readonly number[] },
  jumpLengths: readonly number[],
  stepSeconds: number,
  sent: Traffic,
): CarMeasures {
  const { errors } = car;
  const truth = car.truth.poses;
  const replica = car.replica.poses;
  const seconds = (truth.length - 1) * stepSeconds;
  const meanSquaredError = meanOf(errors, (error) => error * error);
  const offsets = replica.map((pose, step) => difference(itemAt(truth, step), pose));
  const secondDifferences = changes(changes(replica));
  const lag = fitLag(truth, replica);
  return {
    packets: sent.packets,
    packetsPerSecond: sent.packets === null ? null : sent.packets / seconds,
    bytesPerSecond: sent.bytes === null ? null : sent.bytes / seconds,
    meanError: meanOf(errors, (error) => error),
    meanSquaredError,
    rmsError: Math.sqrt(meanSquaredError),
    p95Error: itemAt(Float64Array.from(errors).sort(), Math.ceil(0.95 * errors.length) - 1),
    maxError: largest(errors),
    lagSeconds: lag.steps * stepSeconds,
    lagAdjustedError: lag.meanError,
    meanHeadingError: meanOf(replica, (pose, step) => Math.abs(wrapAngle(pose.heading - itemAt(truth, step).heading))),
    jumps: jumpLengths.length,
    maxJump: largest(jumpLengths),
    maxLurch: largest(changes(offsets).map(({ x, y }) => magnitude(x, y))),
    rmsAcceleration: rootMeanSquare(secondDifferences) / stepSeconds ** 2,
    rmsJerk: rootMeanSquare(changes(secondDifferences)) / stepSeconds ** 3,
  };
}

/** Each measure's mean over the runs that have it. That of a yes or no is the share of yes. */
export function meanMeasures(runs: readonly Measures[]): Measures {
  const mean = (key: string): number | null => {
    const known = runs.flatMap((measures) => measures[key] ?? []);
    return known.length > 0 ? meanOf(known, Number) : null;
  };
  return Object.fromEntries([...new Set(runs.flatMap(Object.keys))].map((key) => [key, mean(key)]));
}
