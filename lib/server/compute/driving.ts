import { itemAt } from "@/lib/arrays";
import type { Clip } from "@/lib/clip/clip";
import { decodeClip } from "@/lib/clip/decode";
import { encodeClip } from "@/lib/clip/encode";
import { randomStream } from "@/lib/maths/random";
import { loadPhysics } from "@/lib/replication/car/physics";
import { PHYSICS_VERSION } from "@/lib/replication/driving/driven-car";
import { type BotTraits, driveAsBot } from "@/lib/replication/driving/driver-bot";
import type { DriveAnswer } from "@/lib/replication/driving/inputs";
import { assessDrive, type DrivenTrial, type Replayed, replayDrive } from "@/lib/replication/driving/replay";
import { DRIVEN_CAR_LENGTH, type DrivingTask } from "@/lib/replication/driving/task";
import { unpackRun } from "./results";

/** As they are stored. */
export interface BakedClip {
  bytes: Uint8Array;
  run: Uint8Array;
}

export type StoredReplay = Pick<Replayed, "outcomes" | "departsAt"> & {
  physics: number;
  path: Uint8Array<ArrayBuffer>;
};

type Request = BakedClip & { task: DrivingTask };

function trialOf({ bytes, run, task }: Request): DrivenTrial & { clip: Clip } {
  const { cars, stepSeconds } = unpackRun(run);
  return { clip: decodeClip(bytes), task, leader: { motion: itemAt(cars, 1).truth, stepSeconds } };
}

function toStore({ stepSeconds, camera }: Clip, { outcomes, departsAt, path }: Replayed): StoredReplay {
  const alone = {
    stepSeconds,
    cars: [{ ...path, length: DRIVEN_CAR_LENGTH }],
    camera: { ...camera, poses: camera.poses.slice(0, 1), cuts: [] },
    world: { road: null, obstacles: [] },
  };
  return { physics: PHYSICS_VERSION, outcomes, departsAt, path: new Uint8Array(encodeClip(alone)) };
}

/** `answer` is the JSON of a `DriveAnswer`. */
export async function replayInputs(request: Request & { answer: string }): Promise<StoredReplay> {
  const trial = trialOf(request);
  return toStore(trial.clip, replayDrive(await loadPhysics(), trial, JSON.parse(request.answer)));
}

/** The bot's own run is the replay of its inputs, so it is not made twice. */
export async function driveSimulated(
  request: Request & Omit<BotTraits, "random"> & { seed: number; purpose: string },
): Promise<{ answer: DriveAnswer; replay: StoredReplay }> {
  const trial = trialOf(request);
  const { reactionSeconds, unsteadiness, seed, purpose } = request;
  const traits = { reactionSeconds, unsteadiness, random: randomStream(seed, purpose) };
  const { car, moments, inputs, putBacks } = driveAsBot(await loadPhysics(), trial.clip, trial.task, traits);
  const answer: DriveAnswer = { inputs, driving: { putBacks, checksums: car.checksums, device: "bot" } };
  return { answer, replay: toStore(trial.clip, assessDrive(trial, car, moments, car.checksums)) };
}
