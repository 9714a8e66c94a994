import { itemAt } from "@/lib/arrays";
import type { CarMotion } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import type { TrueDrive } from "./drives/drive";
import { type CarMeasures, measureCar } from "./measures/measures";
import { pooledMeasures } from "./measures/pooled";
import type { Replicated, RunCar } from "./run";
import { type CarState, poseOf } from "./state";

export function motionOf(states: readonly CarState[]): CarMotion {
  return { poses: states.map(poseOf), jumps: [] };
}

/** A true car beside what a scheme made of it. */
export function compareWithTruth(
  states: readonly CarState[],
  { replica, jumpLengths, packets, traffic }: Replicated,
  stepSeconds: number,
): { car: RunCar; measures: CarMeasures } {
  const truth = motionOf(states);
  const errors = truth.poses.map((pose, step) => distanceBetween(pose, itemAt(replica.poses, step)));
  const car = { truth, replica, errors, packets };
  const sent = traffic ?? { packets: packets.length, bytes: packets.reduce((sum, packet) => sum + packet.bytes, 0) };
  return { car, measures: measureCar(car, jumpLengths, stepSeconds, sent) };
}

/** Several true cars, each beside what a scheme made of it, and the measures of them all. */
export function compareAll(
  cars: readonly (Pick<TrueDrive, "name" | "states"> & { replicated: Replicated })[],
  stepSeconds: number,
): { cars: RunCar[]; measures: CarMeasures } {
  const compared = cars.map(({ name, states, replicated }) => {
    const { car, measures } = compareWithTruth(states, replicated, stepSeconds);
    return { car: name === undefined ? car : { ...car, name }, measures };
  });
  return { cars: compared.map(({ car }) => car), measures: pooledMeasures(compared.map(({ measures }) => measures)) };
}

/** A car that the clip shows as it truly moved. */
export function shownTruly(name: string, truth: CarMotion): RunCar {
  return { name, truth, replica: truth, errors: truth.poses.map(() => 0), packets: [] };
}
