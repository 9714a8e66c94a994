import { itemAt } from "@/lib/arrays";
import type { CarMotion, Point, World } from "@/lib/clip/clip";
import type { Staging } from "@/lib/clip/compose";
import type { Measures, Traffic } from "./measures/measures";

/** A packet sent during the clip, with the pose that it carried. The starting state is not one. */
export interface RunPacket {
  sentAt: number;
  /** Null if it was lost. It can be after the clip's end. */
  arrivedAt: number | null;
  x: number;
  y: number;
  heading: number;
  bytes: number;
}

export interface Received {
  replica: CarMotion;
  /** Of every snap, marked as a jump or not. */
  jumpLengths: number[];
}

/** What a scheme made of a drive. */
export interface Replicated extends Received {
  packets: RunPacket[];
  /** In place of the totals of `packets`. */
  traffic?: Traffic;
}

export interface RunCar {
  /** Its part in a scenario. */
  name?: string;
  truth: CarMotion;
  /** What the clip shows. */
  replica: CarMotion;
  /** Where the clip shows the true car, what its remote driver took it to be. */
  believed?: CarMotion;
  /** At each step, the distance on the ground from the truth to the replica, or to what was believed. */
  errors: number[];
  packets: RunPacket[];
}

/** A circle on the ground that explains a scenario to a researcher. No participant sees it. */
export interface Zone {
  kind: "sight" | "announcement" | "radius" | "aim" | "exit";
  /** The index of the car that it belongs to. */
  car: number;
  radius: number;
  /** For each step; null while there is none. */
  centres: (Point | null)[];
}

/** Plain data. Poses run from time 0 to the end inclusive. */
export interface Run<Of extends Measures = Measures> {
  stepSeconds: number;
  world: World;
  cars: RunCar[];
  measures: Of;
  staging?: Staging;
  zones?: Zone[];
}

/** The car whose errors a chart should show. */
export function erringCar({ cars }: Pick<Run, "cars">): RunCar {
  return cars.find(({ errors }) => errors.some((error) => error > 0)) ?? itemAt(cars, 0);
}
