import { shifted, turnBetween } from "@/lib/clip/geometry";
import { parabola, turnAndAccelerate } from "../predictors/extrapolate";
import type { Forecast, Predict } from "../predictors/predictor";
import { type CarState, type Motion, magnitude } from "../state";
import { betweenKnots, inFrame } from "./frames";
import { evenHanded, type Mirror } from "./mirror";
import { inference, type Network, type TrainingExample } from "./network";

export const FORMS = ["residual", "direct"] as const;
export type PredictorForm = (typeof FORMS)[number];

export const MOTION_MIRROR: Mirror = { inputs: [1, -1, 1, -1, -1, -1, 1, 1, 1], outputs: [1, -1, -1] };

const KNOT_SECONDS = 0.1;
const DIFFERENCE_SECONDS = 0.02;

function inputsOf(sent: CarState, age: number): number[] {
  const { heading, vx, vy, ax, ay, yawRate, steering, throttle, brake } = sent;
  return [...inFrame(heading, vx, vy), ...inFrame(heading, ax, ay), yawRate, steering, throttle, brake, age];
}

/** The network's outputs (ahead, left and turn) are multiplied by `weight` and added to `base`. */
const RECKONING: Record<PredictorForm, { base: Predict; weight(age: number): number }> = {
  residual: { base: turnAndAccelerate, weight: (age) => age * age },
  direct: { base: (sent) => parabola({ ...sent, vx: 0, vy: 0, ax: 0, ay: 0, yawRate: 0 }), weight: () => 1 },
};

export function motionExample(form: PredictorForm, sent: CarState, later: Motion, age: number): TrainingExample {
  const base = RECKONING[form].base(sent)(age);
  const miss = [...inFrame(sent.heading, later.x - base.x, later.y - base.y), turnBetween(base.heading, later.heading)];
  return { inputs: inputsOf(sent, age), outputs: miss.map((value) => value / RECKONING[form].weight(age)) };
}

/** Beyond the horizon that the network was trained to, `turn-accel` carries on from where it left off. */
export function networkPredictor(network: Network, form: PredictorForm, horizonSeconds: number): Predict {
  const infer = evenHanded(inference(network), MOTION_MIRROR);
  const { base, weight } = RECKONING[form];
  return (sent) => {
    const reckon = base(sent);
    // A parked car must stay put, and no network's output is exactly zero.
    const astir = Math.min(1, magnitude(sent.vx, sent.vy) + Math.abs(sent.throttle));
    const outputsAt = betweenKnots(KNOT_SECONDS, (age) =>
      form === "direct" && age === 0 ? [0, 0, 0] : infer(inputsOf(sent, age)),
    );
    const correctionAt = (age: number): number[] => outputsAt(age).map((value) => value * weight(age) * astir);
    const learned: Forecast = (age) => {
      const motion = reckon(age);
      const [ahead = 0, left = 0, turn = 0] = correctionAt(age);
      const [nextAhead = 0, nextLeft = 0, nextTurn = 0] = correctionAt(age + DIFFERENCE_SECONDS);
      const gained = shifted({ x: 0, y: 0 }, sent.heading, nextAhead - ahead, nextLeft - left);
      return {
        ...motion,
        ...shifted(motion, sent.heading, ahead, left),
        heading: motion.heading + turn,
        vx: motion.vx + gained.x / DIFFERENCE_SECONDS,
        vy: motion.vy + gained.y / DIFFERENCE_SECONDS,
        yawRate: motion.yawRate + (nextTurn - turn) / DIFFERENCE_SECONDS,
      };
    };
    const before = turnAndAccelerate(sent);
    let beyond: Forecast | undefined;
    return (age) => {
      if (age < 0) return before(age);
      if (age <= horizonSeconds) return learned(age);
      beyond ??= turnAndAccelerate({ ...sent, ...learned(horizonSeconds) });
      return beyond(age - horizonSeconds);
    };
  };
}
