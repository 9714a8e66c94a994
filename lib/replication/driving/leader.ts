import type { Road } from "@/lib/clip/clip";
import type { Random } from "@/lib/maths/random";
import { botControls, planRace } from "../car/bot";
import { createCar } from "../car/car";
import type { Physics } from "../car/physics";
import { CAR_STEP_SECONDS, type Controls, DEFAULT_VEHICLE } from "../car/vehicle";
import { betweenSamples } from "../drives/sampled";
import { type CarState, magnitude, mix } from "../state";
import type { DrivingTask } from "./task";

/** How long it waits at the start, the grip in g that it takes its bends for, and the most that it presses each pedal. */
const MANNERS = {
  follow: { waitSeconds: 1.5, grip: 0.45, throttle: 0.5, brake: 0.25 },
  overtake: { waitSeconds: 0, grip: 0.5, throttle: 1, brake: 0.35 },
  race: { waitSeconds: 0.3, grip: 0.7, throttle: 1, brake: 1 },
};

/** In following, it brakes now and then without warning, unless it is slow or already slowing for a bend. */
const SURPRISE = { brake: 0.55, seconds: 1, leastSpeed: 11, apart: { least: 5, most: 9 } };

export interface LeaderSettings {
  task: DrivingTask["task"];
  topSpeed: number;
  /** Where it stands at the start. */
  from: { x: number; y: number };
  seconds: number;
}

/** A car that the bot drives from a standing start, at a pace that a newcomer can match. */
export function driveLeader(
  physics: Physics,
  road: Road,
  { task, topSpeed, from, seconds }: LeaderSettings,
  random: Random,
): (time: number) => CarState {
  const manner = MANNERS[task];
  const { line, speedAt } = planRace(road, { ...DEFAULT_VEHICLE, grip: manner.grip });
  const plan = { line, speedAt: (along: number) => Math.min(topSpeed, speedAt(along)) };
  const car = createCar(physics, DEFAULT_VEHICLE, { ...line.at(line.locate(from).along), speed: 0 });
  const pause = (): number => mix(SURPRISE.apart.least, SURPRISE.apart.most, random());
  let [dueAt, brakesUntil] = [task === "follow" ? manner.waitSeconds + pause() : Infinity, 0];
  const controlsAt = (time: number): Controls => {
    const { steering, throttle, brake } = botControls(plan, car.state);
    if (time >= dueAt && brake === 0 && magnitude(car.state.vx, car.state.vy) > SURPRISE.leastSpeed) {
      brakesUntil = time + SURPRISE.seconds;
      dueAt = brakesUntil + pause();
    }
    if (time < manner.waitSeconds) return { steering: 0, throttle: 0, brake: 1 };
    if (time < brakesUntil) return { steering, throttle: 0, brake: SURPRISE.brake };
    return { steering, throttle: Math.min(throttle, manner.throttle), brake: Math.min(brake, manner.brake) };
  };
  const states = [car.state];
  for (let step = 0; step * CAR_STEP_SECONDS <= seconds; step++)
    states.push(car.step(controlsAt(step * CAR_STEP_SECONDS)));
  car.free();
  return betweenSamples(states, 0, CAR_STEP_SECONDS);
}
