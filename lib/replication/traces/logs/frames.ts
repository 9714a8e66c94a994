import type { Samples, Series } from "../motion/series";

export const COUNT_ROLES = ["jump", "packets", "bytes"] as const;
export type Counts = Record<(typeof COUNT_ROLES)[number], Series | null>;

/**
 * One car's rows in a log. `x`, `y`, `z` and `heading` are the true car's. `time` is on one clock for all the cars,
 * which starts at the log's first frame. Heights and counts are null where the log has none.
 */
export type Frames = Samples &
  Record<"heading" | "replicaX" | "replicaY" | "replicaHeading", Series> &
  Record<"z" | "replicaZ", Series | null> &
  Counts;

export interface LoggedCar {
  name: string;
  frames: Frames;
  /** Where the viewer was in each frame, if that was logged and asked for. */
  camera?: Pick<Sighting, "x" | "y" | "z">;
}

/** One car as one side of the network has it. */
export type Sighting = Samples & Record<"z" | "heading", Series | null>;
