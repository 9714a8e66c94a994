import { itemAt } from "@/lib/arrays";
import type { Pose, Road } from "@/lib/clip/clip";
import { CLIP_LIMIT_SECONDS } from "@/lib/limits";
import { createCar } from "../car/car";
import { type Keys, keyControls } from "../car/keys";
import type { Physics } from "../car/physics";
import { CAR_STEP_SECONDS, DEFAULT_VEHICLE } from "../car/vehicle";
import { mapRoad } from "../drives/road-map";
import { type CarState, mixPoses } from "../state";
import { writeRecording } from "./recording-file";

export interface LiveDrive {
  state(): CarState;
  seconds(): number;
  isFull(): boolean;
  /** Drives on for some time with these keys held, and gives the pose to draw. The clock starts at the first pedal. */
  advance(elapsedSeconds: number, keys: Keys): Pose;
  /** The file of the `recording` drive. */
  write(): string;
  free(): void;
}

/** After a stall the car goes on from where it was: it does not run blind through all the time that was missed. */
const LONGEST_FRAME_SECONDS = 0.25;
const MOST_STEPS = Math.round(CLIP_LIMIT_SECONDS / CAR_STEP_SECONDS);

/** The physics car, standing on a road's start line or on open ground, and a record of its every step. */
export function startLiveDrive(physics: Physics, road: Road | null): LiveDrive {
  const start = road ? mapRoad(road).at(0) : { x: 0, y: 0, heading: 0 };
  const car = createCar(physics, DEFAULT_VEHICLE, { ...start, speed: 0 });
  const states = [car.state];
  let owed = 0;
  const isFull = () => states.length > MOST_STEPS;
  return {
    state: () => car.state,
    seconds: () => (states.length - 1) * CAR_STEP_SECONDS,
    isFull,
    advance(elapsedSeconds, keys) {
      if (states.length > 1 || keys.up || keys.down) owed += Math.min(elapsedSeconds, LONGEST_FRAME_SECONDS);
      for (; owed >= CAR_STEP_SECONDS; owed -= CAR_STEP_SECONDS) {
        if (!isFull()) states.push(car.step(keyControls(keys, car.state, DEFAULT_VEHICLE)));
      }
      return mixPoses(
        itemAt(states, Math.max(0, states.length - 2)),
        car.state,
        isFull() ? 1 : owed / CAR_STEP_SECONDS,
      );
    },
    write: () => writeRecording(states, CAR_STEP_SECONDS, road),
    free: car.free,
  };
}
