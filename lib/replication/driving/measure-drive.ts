import { itemAt } from "@/lib/arrays";
import type { CarMotion } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import { meanOf } from "../measures/measures";
import { magnitude } from "../state";
import type { DriveMoment, DrivenCar } from "./driven-car";
import type { DrivingOutcomes } from "./outcomes";
import { followCar } from "./replicas";
import { DRIVEN_CAR_LENGTH, DRIVING_HZ } from "./task";

/** Where the car ahead truly was. */
export interface TrueLeader {
  motion: CarMotion;
  stepSeconds: number;
}

const SAME_CONTACT_STEPS = DRIVING_HZ / 2;
/** The wheel's travel is 2. */
const LEAST_REVERSAL = 0.1;
/** In m/s². The car ahead slows for a bend far more gently. */
const SUDDEN_BRAKING = 4.5;
const BRAKING_SPAN_SECONDS = 0.04;
const LONGEST_REACTION_SECONDS = 3;
const LEAST_BRAKE = 0.1;

export function countContacts(moments: readonly DriveMoment[]): number {
  const touching = moments.filter(({ isTouching }) => isTouching);
  return touching.filter(({ step }, at) => step - (touching[at - 1]?.step ?? -Infinity) > SAME_CONTACT_STEPS).length;
}

/** The first turn away from the middle is no reversal. */
export function countReversals(wheel: readonly number[]): number {
  let [turns, direction, furthest] = [0, 0, 0];
  for (const position of wheel) {
    const moved = position - furthest;
    if (moved * direction > 0) furthest = position;
    else if (Math.abs(moved) >= LEAST_REVERSAL) [turns, direction, furthest] = [turns + 1, Math.sign(moved), position];
  }
  return Math.max(0, turns - 1);
}

export function suddenBrakings({ motion: { poses }, stepSeconds }: TrueLeader): number[] {
  const span = Math.max(1, Math.round(BRAKING_SPAN_SECONDS / stepSeconds));
  const covered = (from: number): number => distanceBetween(itemAt(poses, from), itemAt(poses, from + span));
  const onsets: number[] = [];
  for (let step = span; step + span < poses.length; step++) {
    const slowing = (covered(step - span) - covered(step)) / (span * stepSeconds) ** 2;
    const isNew = step * stepSeconds - (onsets.at(-1) ?? -Infinity) > LONGEST_REACTION_SECONDS;
    if (slowing > SUDDEN_BRAKING && isNew) onsets.push(step * stepSeconds);
  }
  return onsets;
}

/** Someone who was braking already has nothing to react with. */
function meanReaction(moments: readonly DriveMoment[], leader: TrueLeader): number | null {
  const reactions = suddenBrakings(leader).flatMap((onset) => {
    const from = Math.round(onset * DRIVING_HZ);
    const watched = moments.slice(from, from + LONGEST_REACTION_SECONDS * DRIVING_HZ + 2);
    const steps = watched.findIndex(({ input }) => input.brake >= LEAST_BRAKE);
    // A moment holds the input of the step that led to it.
    return steps > 0 ? (steps - 1) / DRIVING_HZ : [];
  });
  return reactions.length > 0 ? meanOf(reactions, Number) : null;
}

export function metresDriven(moments: readonly DriveMoment[]): number {
  return moments.reduce((total, { state, wasPutBack }, step) => {
    const before = moments[step - 1]?.state ?? state;
    return wasPutBack ? total : total + magnitude(state.x - before.x, state.y - before.y);
  }, 0);
}

export function isAhead({ along, replicas }: DriveMoment): boolean {
  return replicas.every((other) => along > other.along + DRIVEN_CAR_LENGTH);
}

/** `moments` run from the start to the end inclusive. */
export function measureDrive(
  { line, task: { task } }: Pick<DrivenCar, "line" | "task">,
  moments: readonly DriveMoment[],
  leader: TrueLeader,
): DrivingOutcomes {
  const leaderAt = followCar(leader.motion, leader.stepSeconds, line, itemAt(moments, 0).along);
  const gaps = moments.map(({ step, along }) => leaderAt(step / DRIVING_HZ).along - along - DRIVEN_CAR_LENGTH);
  const meanGap = meanOf(gaps, Number);
  const when = (happens: (moment: DriveMoment) => boolean): number | null => {
    const moment = moments.find(happens);
    return moment ? moment.step / DRIVING_HZ : null;
  };
  return {
    meanGap,
    gapSd: Math.sqrt(meanOf(gaps, (gap) => (gap - meanGap) ** 2)),
    contacts: countContacts(moments),
    offRoadSeconds: moments.filter(({ isOffRoad }) => isOffRoad).length / DRIVING_HZ,
    steeringReversals: (60 * DRIVING_HZ * countReversals(moments.map(({ wheel }) => wheel))) / (moments.length - 1),
    brakeReactionSeconds: task === "follow" ? meanReaction(moments, leader) : null,
    overtakeSeconds: task === "follow" ? null : when(isAhead),
    finishSeconds: task === "follow" ? null : when(({ along }) => along >= line.length),
    putBacks: moments.filter(({ wasPutBack }) => wasPutBack).length,
    drivenMetres: metresDriven(moments),
  };
}
