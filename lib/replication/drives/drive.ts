import type { World } from "@/lib/clip/clip";
import type { Random } from "@/lib/maths/random";
import { declarer, quantity } from "../declaration";
import type { CarState } from "../state";
import type { LoggedReplica } from "../traces/log-course";

/** Every drive reaches this far back before time 0, so that it is the same drive under any lead-in. */
export const LEAD_IN_LIMIT_SECONDS = 10;

export interface DriveCar {
  /** Where it is one of several. */
  name?: string;
  /** Defined from -LEAD_IN_LIMIT_SECONDS to the clip's end. */
  stateAt(time: number): CarState;
  /** The replica that a game logged beside this car. */
  logged?(stepHz: number): LoggedReplica;
}

export interface Drive extends DriveCar {
  world: World;
  /** The cars that drive beside the one that the camera follows. */
  others?: DriveCar[];
}

/** A drive at each of a recipe's steps. */
export interface TrueDrive {
  world: World;
  name?: string;
  others?: TrueDrive[];
  /** The steps before time 0, oldest first. */
  past: CarState[];
  /** From time 0 to the end inclusive. */
  states: CarState[];
  logged?: LoggedReplica;
}

export interface DriveContext {
  seconds: number;
  random: Random;
}

export interface DriveTraits {
  /** Whether the recipe's seed changes the drive. */
  seeded?: boolean;
  /** Whether it takes much longer to compute than a scheme takes to run on it. */
  costly?: boolean;
}

export const defineDrive = declarer<DriveContext, Drive, DriveTraits>();

export function roadWidth(byDefault: number) {
  return quantity(
    { title: "Road width", unit: "m", description: "From kerb to kerb." },
    { min: 1, max: 200, default: byDefault },
  );
}

export const startFraction = quantity(
  { title: "Start point", unit: "laps", description: "How far past the start line the clip begins." },
  { min: 0, max: 1, default: 0 },
);

export const steadySpeed = quantity(
  { title: "Speed", unit: "m/s", description: "Held throughout." },
  { min: 0, max: 1000, default: 30 },
);
