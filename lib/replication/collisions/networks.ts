import { shifted, turnBetween } from "@/lib/clip/geometry";
import { betweenKnots, inFrame } from "../learned/frames";
import { evenHanded, type Mirror } from "../learned/mirror";
import { networkPredictor } from "../learned/motion";
import { inference, type Network, type TrainingExample } from "../learned/network";
import type { Forecast, Predict } from "../predictors/predictor";
import { AT_REST, type CarState, type Motion } from "../state";
import type { Impact } from "./contact";
import type { Responder } from "./respond";

export const REBOUND_SECONDS = 0.5;
export const RESPONSE_SECONDS = 2;
export const SLIDE_SECONDS = RESPONSE_SECONDS - REBOUND_SECONDS;

export const REBOUND_MIRROR: Mirror = { inputs: [1, -1, -1, 1, -1, 1, -1, 1], outputs: [1, -1, -1, 1, -1, -1] };

const KNOT_SECONDS = 0.05;

function inputsOf({ motion, contact: { point, normal } }: Impact, age: number): number[] {
  return [...inFrame(motion.heading, motion.vx, motion.vy), motion.yawRate, point.x, point.y, normal.x, normal.y, age];
}

/** The outputs are the mean rates since the impact, so that the course starts from it exactly, and the present rates. */
export function reboundExample(impact: Impact, later: Motion, age: number): TrainingExample {
  const { x, y, heading } = impact.motion;
  const moved = [...inFrame(heading, later.x - x, later.y - y), turnBetween(heading, later.heading)];
  const rates = [...inFrame(heading, later.vx, later.vy), later.yawRate];
  return { inputs: inputsOf(impact, age), outputs: [...moved.map((amount) => amount / age), ...rates] };
}

/** All that the sliding network is told. Near an impact the acceleration is a spike that says nothing of what follows. */
export function asSliding(motion: Motion): CarState {
  return { ...motion, ax: 0, ay: 0, steering: 0, throttle: 0, brake: 0 };
}

export function networkResponder(networks: { collision: Network; sliding: Network }): Responder {
  const infer = evenHanded(inference(networks.collision), REBOUND_MIRROR);
  const predictSlide = networkPredictor(networks.sliding, "residual", SLIDE_SECONDS);
  const slide: Predict = (sent) => predictSlide(asSliding(sent));
  const rebound = (impact: Impact): Forecast => {
    const { motion } = impact;
    const outputsAt = betweenKnots(KNOT_SECONDS, (age) => infer(inputsOf(impact, age)));
    const early: Forecast = (age) => {
      const [ahead = 0, left = 0, turn = 0, speed = 0, sideSpeed = 0, yawRate = 0] = outputsAt(age);
      const { x: vx, y: vy } = shifted(AT_REST, motion.heading, speed, sideSpeed);
      const place = shifted(motion, motion.heading, ahead * age, left * age);
      return { ...asSliding(motion), ...place, heading: motion.heading + turn * age, vx, vy, yawRate };
    };
    // Starting from the collision network's own last state, and not from a packet, leaves no step at the hand-over.
    const late = predictSlide(asSliding(early(REBOUND_SECONDS)));
    return (age) => (age <= REBOUND_SECONDS ? early(age) : late(age - REBOUND_SECONDS));
  };
  return { seconds: RESPONSE_SECONDS, blindSeconds: REBOUND_SECONDS, rebound, slide };
}
