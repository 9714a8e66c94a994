import { itemAt } from "@/lib/arrays";
import type { Clip, Point } from "@/lib/clip/clip";
import { clipSeconds } from "@/lib/clip/pose-at";
import { type Car, createCar } from "../car/car";
import { RIDE_HEIGHT } from "../car/chassis";
import type { Physics } from "../car/physics";
import { COASTING } from "../car/vehicle";
import { AT_REST, type CarState, magnitude } from "../state";
import { velocityAfterContact } from "./contact";
import { facing, forwardsOf } from "./exact";
import { controlsFor, DRIVEN_VEHICLE, type DriverInput, turnWheel } from "./handling";
import { type LapLine, lapLine } from "./lap-line";
import { followCar, type OtherCar } from "./replicas";
import { DRIVEN_CAR_LENGTH, DRIVING_HZ, type DrivingTask } from "./task";

/** Raise it with any change that moves a driven car otherwise. `driving.test.ts` pins the checksums of this one. */
export const PHYSICS_VERSION = 1;

/** The clip's first car gives the start, and the others are the replicas. */
export type DrivenClip = Pick<Clip, "cars" | "stepSeconds" | "world">;

/** The drive after a step. */
export interface DriveMoment {
  step: number;
  state: CarState;
  /** The driver's own, whether or not it has reached the car. */
  input: DriverInput;
  /** From −1 to 1. */
  wheel: number;
  /** Along the way that the car faces. */
  speed: number;
  /** Metres from the start line, counting laps. */
  along: number;
  replicas: OtherCar[];
  /** From bumper to bumper, along the road, to the first replica. */
  gap: number;
  isOffRoad: boolean;
  isTouching: boolean;
  wasPutBack: boolean;
  /** Off the road, stuck, facing the wrong way, or left far behind the car that it is to follow. */
  mayBePutBack: boolean;
}

/** Beyond the road's edge, in metres. The barriers stand just past this, and the car is put back unasked. */
const RUN_OFF = 6;
const STUCK = { speed: 1.5, steps: 3 * DRIVING_HZ };
const LEFT_BEHIND_METRES = 60;
/** In m/s: slow enough to find one's bearings in any bend. */
const FASTEST_PUT_BACK = 12;
const CLEAR_METRES = 2 * DRIVEN_CAR_LENGTH;

/** FNV-1a over the bytes of the numbers. */
function checksumOf(numbers: readonly number[]): number {
  const bytes = new Uint8Array(new Float32Array(numbers).buffer);
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

/** The participant's car among a clip's replicas. The same inputs give the same drive, bit for bit, in any browser. */
export class DrivenCar {
  readonly line: LapLine;
  readonly steps: number;
  /** After each whole second, and at the end. */
  readonly checksums: number[] = [];
  now: DriveMoment;
  private readonly car: Car;
  private readonly halfWidth: number;
  private readonly others: ((seconds: number) => OtherCar)[];
  private readonly given: DriverInput[] = [];
  private place: ReturnType<LapLine["tracker"]>;
  private slowSteps = 0;

  constructor(
    physics: Physics,
    clip: DrivenClip,
    readonly task: DrivingTask,
  ) {
    const { road } = clip.world;
    if (!road?.closed || clip.cars.length < 2) throw new RangeError("A driven clip has a circuit and a car ahead.");
    this.line = lapLine(road);
    this.halfWidth = road.width / 2;
    this.steps = Math.round(clipSeconds(clip) * DRIVING_HZ);
    const found = this.line.tracker()(itemAt(itemAt(clip.cars, 0).poses, 0)).along;
    // Rounding can put a car that starts on the line just behind it.
    const along = found > this.line.length - 1 ? found - this.line.length : found;
    this.others = clip.cars.slice(1).map((motion) => followCar(motion, clip.stepSeconds, this.line, along));
    this.car = createCar(physics, DRIVEN_VEHICLE, { x: 0, y: 0, heading: 0, speed: 0 });
    this.place = this.setDown(along, 0);
    this.now = this.observe({ step: 0, input: COASTING, wheel: 0, wasPutBack: false });
  }

  get isOver(): boolean {
    return this.now.step >= this.steps;
  }

  /** A wish to be put back counts only while the car may be. */
  step(input: DriverInput, wantsPutBack = false): DriveMoment {
    const { car, now } = this;
    this.given.push(input);
    const arrived = this.given[now.step - this.task.waitSteps] ?? COASTING;
    const wheel = turnWheel(now.wheel, arrived.steering);
    car.step(controlsFor(arrived, wheel, now.speed), 1 / DRIVING_HZ);
    const wasPutBack =
      (wantsPutBack && now.mayBePutBack) || Math.abs(this.place(car.state).left) > this.halfWidth + RUN_OFF;
    if (wasPutBack) this.putBack();
    this.now = this.observe({ step: now.step + 1, input, wheel: wasPutBack ? 0 : wheel, wasPutBack });
    if (this.now.step % DRIVING_HZ === 0 || this.isOver) {
      const { position, rotation, velocity, spin } = car.save();
      this.checksums.push(
        checksumOf([rotation.w, ...[position, rotation, velocity, spin].flatMap(({ x, y, z }) => [x, y, z])]),
      );
    }
    return this.now;
  }

  /** Gives back the physics' memory. */
  free(): void {
    this.car.free();
  }

  /** A follower goes back to their place behind the car. In a contest that would be a gain, so they start again where they were. */
  private putBack(): void {
    const { replicas } = this.now;
    const { along: lead, velocity } = itemAt(replicas, 0);
    const follows = this.task.task === "follow";
    let along = follows ? lead - this.task.gap - DRIVEN_CAR_LENGTH : this.now.along;
    while (!follows && replicas.some((other) => Math.abs(other.along - along) < CLEAR_METRES)) along -= CLEAR_METRES;
    this.place = this.setDown(along, follows ? Math.min(magnitude(velocity.x, velocity.y), FASTEST_PUT_BACK) : 0);
  }

  private setDown(along: number, speed: number): ReturnType<LapLine["tracker"]> {
    const { x, y, direction } = this.line.at(along);
    const [vx, vy] = [speed * direction.x, speed * direction.y];
    this.car.restore({
      state: { ...AT_REST, x, y, vx, vy, heading: Math.atan2(direction.y, direction.x) },
      position: { x, y, z: RIDE_HEIGHT },
      rotation: facing(direction),
      velocity: { x: vx, y: vy, z: 0 },
      spin: { x: 0, y: 0, z: 0 },
    });
    this.slowSteps = 0;
    return this.line.tracker(along);
  }

  private push(forwards: Point, replicas: readonly OtherCar[]): boolean {
    let isTouching = false;
    const { x, y, vx, vy } = this.car.state;
    let velocity = { x: vx, y: vy };
    for (const replica of replicas) {
      const after = velocityAfterContact({ x, y, forwards, velocity }, replica);
      isTouching ||= after !== null;
      velocity = after ?? velocity;
    }
    if (!isTouching) return false;
    const saved = this.car.save();
    const { velocity: before } = saved;
    this.car.restore({
      ...saved,
      velocity: { x: before.x + velocity.x - vx, y: before.y + velocity.y - vy, z: before.z },
    });
    return true;
  }

  private observe(taken: Pick<DriveMoment, "step" | "input" | "wheel" | "wasPutBack">): DriveMoment {
    const { state } = this.car;
    const forwards = forwardsOf(this.car.rotation());
    const replicas = this.others.map((at) => at(taken.step / DRIVING_HZ));
    const isTouching = this.push(forwards, replicas);
    const { along, left, direction } = this.place(state);
    const speed = state.vx * forwards.x + state.vy * forwards.y;
    const gap = itemAt(replicas, 0).along - along - DRIVEN_CAR_LENGTH;
    const isOffRoad = Math.abs(left) > this.halfWidth;
    this.slowSteps = Math.abs(speed) < STUCK.speed ? this.slowSteps + 1 : 0;
    const isLost = this.task.task === "follow" && Math.abs(gap - this.task.gap) > LEFT_BEHIND_METRES;
    const facesBack = forwards.x * direction.x + forwards.y * direction.y < 0;
    const mayBePutBack = isOffRoad || isLost || facesBack || this.slowSteps > STUCK.steps;
    const { step, input, wheel, wasPutBack } = taken;
    return { step, input, wheel, wasPutBack, state, speed, along, replicas, gap, isOffRoad, isTouching, mayBePutBack };
  }
}
