import { itemAt } from "@/lib/arrays";
import type { CameraFollower } from "@/lib/clip/cameras/chase";
import type { CameraPose, Clip, Pose } from "@/lib/clip/clip";
import { chaseLike } from "@/lib/clip/driven-clip";
import { blankPose, poseAt } from "@/lib/clip/pose-at";
import type { Physics } from "@/lib/replication/car/physics";
import { type DriveMoment, DrivenCar } from "@/lib/replication/driving/driven-car";
import type { DriverInput } from "@/lib/replication/driving/handling";
import type { DriveAnswer, InputDevice } from "@/lib/replication/driving/inputs";
import { type PracticeFault, practiceFaults } from "@/lib/replication/driving/practice";
import { RecordedDrive } from "@/lib/replication/driving/recorded-drive";
import { DRIVING_HZ, type DrivingTask } from "@/lib/replication/driving/task";
import { clamp, mixPoses } from "@/lib/replication/state";
import { type ControlChange, type Pressed, RELEASED } from "./controls";

export interface FinishedDrive {
  answer: DriveAnswer;
  /** What would keep it from passing as a practice. */
  faults: PracticeFault[];
}

/** A change of the controls, at its time in the trial. */
export type TimedChange = ControlChange & { seconds: number };

/** Below this speed, in m/s, the pedal that was braking drives the other way. */
const NEARLY_STOPPED = 0.5;

function inputFor({ up, down, left, right }: Pressed, speed: number): DriverInput {
  // Whoever presses both wants to stop.
  const pedal = down > 0 ? -down : up;
  const isBraking = Math.sign(pedal) * speed < -NEARLY_STOPPED;
  return { steering: left - right, throttle: isBraking ? 0 : pedal, brake: isBraking ? Math.abs(pedal) : 0 };
}

function atShare(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  return Number(Math.max(0, itemAt(sorted, Math.ceil(share * sorted.length) - 1)).toFixed(1));
}

/** One attempt at a driven trial. The car takes fixed steps, as many in each frame as the clip's time asks for. */
export class LiveTrial {
  private readonly drive: RecordedDrive;
  private readonly replicas: Pose[];
  private readonly devices = new Set<InputDevice>();
  private readonly inputToFrameMs: number[] = [];
  private readonly frameMs: number[] = [];
  private due: TimedChange[] = [];
  private pressed = RELEASED;
  private follow: CameraFollower;
  private drawnSeconds = 0;

  constructor(
    physics: Physics,
    private readonly clip: Clip,
    task: DrivingTask,
  ) {
    this.drive = new RecordedDrive(new DrivenCar(physics, clip, task));
    this.replicas = clip.cars.slice(1).map(blankPose);
    this.follow = chaseLike(clip);
  }

  get now(): DriveMoment {
    return this.drive.car.now;
  }

  get hasCrossedLine(): boolean {
    return this.now.along >= this.drive.car.line.length;
  }

  /** Each change acts from the step in which it was made, and at the latest in this frame's last. */
  frame(seconds: number, changes: readonly TimedChange[], nowMs: number): { cars: Pose[]; camera: CameraPose } {
    const { drive, clip } = this;
    const last = Math.min(drive.car.steps, Math.ceil(seconds * DRIVING_HZ));
    this.due.push(...changes);
    while (this.now.step < last) {
      const { step } = this.now;
      const isDue = (this.due[0]?.seconds ?? Infinity) * DRIVING_HZ <= step;
      // One at a time where there is room, so that the shortest tap is felt.
      const taken = this.due.splice(0, step === last - 1 ? Infinity : Number(isDue));
      for (const change of taken) this.take(change, nowMs);
      drive.step(
        inputFor(this.pressed, this.now.speed),
        this.pressed.putBack > 0 || taken.some(({ pressed }) => pressed.putBack > 0),
      );
      if (this.now.wasPutBack) this.follow = chaseLike(clip);
    }
    const elapsed = seconds - this.drawnSeconds;
    if (elapsed > 0) this.frameMs.push(1000 * elapsed);
    this.drawnSeconds = seconds;
    const before = this.now.wasPutBack ? this.now : (drive.moments.at(-2) ?? this.now);
    const own = mixPoses(before.state, this.now.state, clamp(seconds * DRIVING_HZ - before.step, 0, 1));
    const replicas = this.replicas.map((pose, at) =>
      poseAt(itemAt(clip.cars, at + 1), clip.stepSeconds, seconds, pose),
    );
    return { cars: [own, ...replicas], camera: this.follow(own, Math.max(0, elapsed)) };
  }

  /** Drives to the end, if the last frame has not. */
  finish(): FinishedDrive {
    const { drive, inputToFrameMs: waits, frameMs, devices } = this;
    while (!drive.car.isOver) drive.step(inputFor(this.pressed, this.now.speed));
    const driving = {
      putBacks: drive.putBacks,
      checksums: drive.car.checksums,
      device: devices.size > 1 ? "both" : ([...devices][0] ?? "none"),
      ...(waits.length > 0 && { inputToFrameMs: { median: atShare(waits, 0.5), longest: atShare(waits, 1) } }),
      ...(frameMs.length > 0 && { frameMs: { median: atShare(frameMs, 0.5), p95: atShare(frameMs, 0.95) } }),
    } satisfies DriveAnswer["driving"];
    return { answer: { inputs: drive.inputs, driving }, faults: practiceFaults(drive.moments) };
  }

  free(): void {
    this.drive.car.free();
  }

  private take({ pressed, device, atMs, seconds }: TimedChange, nowMs: number): void {
    this.pressed = pressed;
    this.devices.add(device);
    // What was pressed before the start waited for that, and not for a frame.
    if (seconds > 0) this.inputToFrameMs.push(nowMs - atMs);
  }
}
