import { itemAt } from "@/lib/arrays";
import type { Point, Pose } from "@/lib/clip/clip";
import { type Blend, type BlenderContext, shareEachStep } from "../blenders/blender";
import { NO_OFFSET, offsetFrom, withOffset } from "../blenders/offsets";
import { mix, SAME_TIME } from "../state";

/** A plan has these steps, whatever the recipe's. */
export const PLAN_STEPS = 25;
export const PLAN_STEP_SECONDS = 0.02;
const PLAN_SECONDS = PLAN_STEPS * PLAN_STEP_SECONDS;
/** The thesis leaves orientation to another method. */
const ANGLE_DECAY_MS = 100;

/** The replica's place and velocity, less the prediction's, and the prediction's acceleration at each step. */
export interface BlendProblem {
  offset: Point;
  drift: Point;
  accelerations: Point[];
}

/** The replica's offset from the prediction after a number of steps, from 1 to PLAN_STEPS. */
export type BlendPlan = (step: number) => Point;
export type Planner = (problem: BlendProblem) => BlendPlan;

export function pointFrom(along: (axis: keyof Point) => number): Point {
  return { x: along("x"), y: along("y") };
}

function accelerationsAlong(predictAt: (time: number) => Point, time: number): Point[] {
  const path = Array.from({ length: PLAN_STEPS + 2 }, (_, step) => predictAt(time + step * PLAN_STEP_SECONDS));
  return path.slice(2).map((next, step) => {
    const [before, here] = [itemAt(path, step), itemAt(path, step + 1)];
    return pointFrom((axis) => (next[axis] - 2 * here[axis] + before[axis]) / PLAN_STEP_SECONDS ** 2);
  });
}

/** Plans afresh at each packet and whenever a plan runs out, from the replica's own place and velocity. */
export function followingPlans(planner: Planner, { stepSeconds }: Pick<BlenderContext, "stepSeconds">): Blend {
  const anglesKept = 1 - shareEachStep(ANGLE_DECAY_MS, stepSeconds);
  let offset: Pose = NO_OFFSET;
  let current: { madeAt: number; start: Point; plan: BlendPlan } | undefined;
  const plannedAt = (time: number): Point => {
    if (!current) return NO_OFFSET;
    const { madeAt, start, plan } = current;
    const place = (time - madeAt) / PLAN_STEP_SECONDS;
    const step = Math.max(1, Math.min(Math.ceil(place - SAME_TIME), PLAN_STEPS));
    const [from, to] = [step === 1 ? start : plan(step - 1), plan(step)];
    return pointFrom((axis) => mix(from[axis], to[axis], place - step + 1));
  };
  return ({ time, predicted, predictAt, superseded }) => {
    const { x, y } = plannedAt(time);
    offset = { ...withOffset(NO_OFFSET, offset, anglesKept, anglesKept), x, y };
    const pose = withOffset(superseded ?? predicted, offset, 1, 1);
    if (superseded || !current || time + stepSeconds > current.madeAt + PLAN_SECONDS + SAME_TIME) {
      const old = superseded ?? predicted;
      const earlier = plannedAt(time - PLAN_STEP_SECONDS);
      const drift = {
        x: (x - earlier.x) / PLAN_STEP_SECONDS + old.vx - predicted.vx,
        y: (y - earlier.y) / PLAN_STEP_SECONDS + old.vy - predicted.vy,
      };
      offset = offsetFrom(predicted, pose);
      const plan = planner({ offset, drift, accelerations: accelerationsAlong(predictAt, time) });
      current = { madeAt: time, start: offset, plan };
    }
    return { pose, snappedFrom: null };
  };
}
