import type { Point } from "@/lib/clip/clip";
import { shifted } from "@/lib/clip/geometry";
import { magnitude } from "../state";
import { inFrame } from "./frames";
import { evenHanded, type Mirror } from "./mirror";
import { inference, type Network, type TrainingExample } from "./network";
import { type BlendPlan, type BlendProblem, PLAN_STEP_SECONDS, PLAN_STEPS, type Planner, pointFrom } from "./plans";

export const BLEND_MIRROR: Mirror = { inputs: [1, 1, -1, 1, -1, 1, 1], outputs: [1, -1] };

/** A drift counts as the offset that it would make in this time. */
export const DRIFT_SECONDS = 0.2;
/** In m/s²: sets how soon the network's answer outweighs carrying straight on. */
const TAKE_OVER_ACCELERATION = 10;
const RECOVERY_SECONDS = 0.15;
const NEGLIGIBLE = 1e-9;

/**
 * The network works in axes along the offset, and in units of the problem's size, so that its error shrinks with the
 * offset. Its share of a plan grows from nothing, so that a plan begins at the replica's own place and velocity.
 */
function framed({ offset, drift, accelerations }: BlendProblem) {
  const direction = Math.atan2(offset.y, offset.x);
  const distance = magnitude(offset.x, offset.y);
  const size = distance + DRIFT_SECONDS * magnitude(drift.x, drift.y) + NEGLIGIBLE;
  const mean = pointFrom((axis) => accelerations.reduce((sum, each) => sum + each[axis], 0) / accelerations.length);
  const shape = [distance, ...inFrame(direction, drift.x, drift.y)].map((value) => value / size);
  const given = [...shape, ...inFrame(direction, mean.x, mean.y), Math.sqrt(size)];
  return (step: number) => {
    const time = step * PLAN_STEP_SECONDS;
    const share = time ** 2 / (time ** 2 + size / TAKE_OVER_ACCELERATION);
    const carriedOn = pointFrom((axis) => (1 - share) * (offset[axis] + drift[axis] * time));
    return { inputs: [...given, Math.sqrt(time)], direction, carriedOn, unit: share * size };
  };
}

export function blendExample(problem: BlendProblem, solution: BlendPlan, step: number): TrainingExample {
  const { inputs, direction, carriedOn, unit } = framed(problem)(step);
  const { x, y } = solution(step);
  return { inputs, outputs: inFrame(direction, (x - carriedOn.x) / unit, (y - carriedOn.y) / unit) };
}

export function networkPlanner(network: Network): Planner {
  const infer = evenHanded(inference(network), BLEND_MIRROR);
  return (problem) => {
    const frameAt = framed(problem);
    const planned: Point[] = [];
    const pointAt = (step: number): Point => {
      const { inputs, direction, carriedOn, unit } = frameAt(step);
      const [ahead = 0, left = 0] = infer(inputs);
      return shifted(carriedOn, direction, ahead * unit, left * unit);
    };
    return (step) => {
      planned[step] ??= pointAt(step);
      return planned[step];
    };
  };
}

/** Whether a plan begins or ends too far from the prediction to be trusted. */
export function needsRecovery({ offset }: BlendProblem, plan: BlendPlan, recoveryDistance: number): boolean {
  return [offset, plan(PLAN_STEPS)].some(({ x, y }) => magnitude(x, y) > recoveryDistance);
}

export function withRecovery(planner: Planner, recoveryDistance: number): Planner {
  return (problem) => {
    const plan = planner(problem);
    if (!needsRecovery(problem, plan, recoveryDistance)) return plan;
    return (step) =>
      pointFrom((axis) => problem.offset[axis] * Math.exp((-step * PLAN_STEP_SECONDS) / RECOVERY_SECONDS));
  };
}
