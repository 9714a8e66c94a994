import type { CarMotion } from "@/lib/clip/clip";
import type { Physics } from "../car/physics";
import { COASTING } from "../car/vehicle";
import { poseOf, SAME_TIME } from "../state";
import { type DriveMoment, DrivenCar, type DrivenClip } from "./driven-car";
import type { DriveAnswer } from "./inputs";
import { measureDrive, type TrueLeader } from "./measure-drive";
import type { DrivingOutcomes } from "./outcomes";
import { DRIVING_HZ, type DrivingTask } from "./task";

export interface DrivenTrial {
  clip: DrivenClip;
  task: DrivingTask;
  leader: TrueLeader;
}

export interface Replayed {
  outcomes: DrivingOutcomes;
  /** At the clip's own steps. */
  path: CarMotion;
  /** The end of the first second in which the replay is not where the browser was. Null if it never departs. */
  departsAt: number | null;
}

const stepAt = (seconds: number): number => Math.ceil(seconds * DRIVING_HZ - SAME_TIME);

export function pathOf(moments: readonly DriveMoment[], { cars, stepSeconds }: DrivenClip): CarMotion {
  const stepsEach = stepSeconds * DRIVING_HZ;
  const poses = (cars[0]?.poses ?? []).map((pose, step) =>
    poseOf((moments[Math.round(step * stepsEach)] ?? moments.at(-1))?.state ?? pose),
  );
  const jumps = moments.flatMap(({ wasPutBack, step }) => (wasPutBack ? Math.ceil((step - 0.5) / stepsEach) : []));
  return { poses, jumps: [...new Set(jumps)].filter((step) => step < poses.length) };
}

/** Of a drive that is over. `sent` are the browser's checksums, if it gave any. */
export function assessDrive(
  { clip, leader }: DrivenTrial,
  car: DrivenCar,
  moments: readonly DriveMoment[],
  sent = car.checksums,
): Replayed {
  const agreed = [...car.checksums, undefined].findIndex((checksum, second) => checksum !== sent[second]);
  return {
    outcomes: measureDrive(car, moments, leader),
    path: pathOf(moments, clip),
    departsAt: agreed < 0 ? null : Math.min(agreed + 1, car.steps / DRIVING_HZ),
  };
}

/** An input holds from the first step that begins at or after its time. Before the first, the car coasts. */
export function replayDrive(physics: Physics, trial: DrivenTrial, { inputs, driving }: DriveAnswer): Replayed {
  const changes = new Map(
    inputs.map(([seconds, steering, throttle, brake]) => [stepAt(seconds), { steering, throttle, brake }]),
  );
  const putBacks = new Set(driving.putBacks?.map(stepAt));
  const car = new DrivenCar(physics, trial.clip, trial.task);
  const moments = [car.now];
  for (let held = COASTING; !car.isOver; ) {
    held = changes.get(car.now.step) ?? held;
    moments.push(car.step(held, putBacks.has(car.now.step)));
  }
  car.free();
  return assessDrive(trial, car, moments, driving.checksums);
}
