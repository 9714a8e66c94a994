import type { Obstacle } from "@/lib/clip/clip";
import { shifted } from "@/lib/clip/geometry";
import type { Random } from "@/lib/maths/random";
import { createCar } from "../car/car";
import { HALF_BODY } from "../car/chassis";
import type { Physics } from "../car/physics";
import { CAR_STEP_SECONDS, COASTING, type Vehicle } from "../car/vehicle";
import { betweenSamples } from "../drives/sampled";
import { parabola } from "../predictors/extrapolate";
import { type CarState, FULL_TURN, magnitude, mix } from "../state";
import { overlapOf } from "./contact";

export interface Launch extends Vehicle {
  leastSpeed: number;
  mostSpeed: number;
  radius: number;
}

export interface Crash {
  obstacle: Obstacle;
  /** Time 0 is the last step before the impact. */
  stateAt(time: number): CarState;
}

const OBSTACLE_HEIGHT = 2;
const RUN_UP_SECONDS = 0.5;
/** Of the widest aim that would still touch, so that every launch hits. */
const WIDEST_AIM = 0.95;
const THROTTLE_PER_SPEED_LOST = 5;

/** The car holds its speed in a straight line towards a cylinder at the origin, and coasts from the impact on. */
export function crash(physics: Physics, launch: Launch, random: Random, secondsAfter: number): Crash {
  const obstacle = { x: 0, y: 0, radius: launch.radius, height: OBSTACLE_HEIGHT };
  const heading = random() * FULL_TURN;
  const speed = mix(launch.leastSpeed, launch.mostSpeed, random());
  const aim = (2 * random() - 1) * WIDEST_AIM * (launch.radius + HALF_BODY.width);
  const from = shifted(obstacle, heading, -(speed * RUN_UP_SECONDS + launch.radius + HALF_BODY.length), aim);
  const car = createCar(physics, launch, { ...from, heading, speed }, [obstacle]);
  const states = [car.state];
  const aboutToHit = () => overlapOf(parabola(car.state)(CAR_STEP_SECONDS), [obstacle]);
  while (!aboutToHit()) {
    const throttle = THROTTLE_PER_SPEED_LOST * (speed - magnitude(car.state.vx, car.state.vy));
    states.push(car.step({ ...COASTING, throttle }));
  }
  const launchedAt = -(states.length - 1) * CAR_STEP_SECONDS;
  for (let step = 0; step <= secondsAfter / CAR_STEP_SECONDS; step++) states.push(car.step(COASTING));
  car.free();
  const simulated = betweenSamples(states, launchedAt, CAR_STEP_SECONDS);
  const launched = simulated(launchedAt);
  const approach = parabola(launched);
  return {
    obstacle,
    stateAt: (time) => (time < launchedAt ? { ...launched, ...approach(time - launchedAt) } : simulated(time)),
  };
}
