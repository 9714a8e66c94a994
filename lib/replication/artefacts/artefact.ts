import type { Position } from "@/lib/clip/clip";
import { sum } from "@/lib/maths/summary";
import type { MeasureLabel } from "../measures/measures";
import type { Series } from "../traces/motion/series";
import type { Demand } from "./demands";
import type { Take } from "./take";

/**
 * `unprovoked`: it takes the car away from the true one, which no lost packet explains. `recovery`: it only makes up for a
 * stall or a small error, as after any run of lost packets.
 */
export type Cause = "unprovoked" | "recovery";

/** Something that happens once, from one frame to another inclusive. */
export interface Episode {
  from: number;
  to: number;
  /** In metres, or seconds if the artefact is a share of time. */
  size: number;
  /** From 0 to 1. One that is barely large enough counts in part, so that no measure leaps at a threshold. */
  weight?: number;
  /** Which way the car is displaced, at any length. */
  direction?: Position;
  cause?: Cause;
}

/** What is there at every frame. */
export interface Signal {
  values: Series;
  directionAt?(frame: number): Position;
}

/** The least that is worth failing a build for. */
interface ArtefactLimits {
  /** A rise of the level, in its unit. */
  rise: number;
  /** The size of one moment, in its unit. */
  moment: number;
}

interface Declared<Key extends string> extends MeasureLabel<Key> {
  /** Of a single moment. One in metres also has a size on screen. */
  momentUnit: "m" | "s" | "rad";
  limits: ArtefactLimits;
  /** What in the driving makes the same netcode give more of it, the usual cause first. */
  growsWith: readonly Demand[];
  /** What the footage must have, if it can lack it. */
  needs?: string;
  /** Whether it also depends on where the road and the other cars happen to be. */
  needsSurroundings?: boolean;
  /** Whether it is found by comparing one frame with the next, so that a slow log can miss a rapid run of it. */
  isFoundByFrame?: boolean;
  /** For one that sets in all at once: the artefact that shows how near a log without any came to it. */
  foreshadowedBy?: string;
}

/** `find` gives null where the footage lacks what it needs. */
export type Artefact<Key extends string = string> = Declared<Key> &
  (
    | { pooling: "per second" | "percent of time"; find(take: Take): Episode[] | null }
    | { pooling: "mean" | "root mean square"; find(take: Take): Signal | null }
  );

export function defineArtefact<const Key extends string>(artefact: Artefact<Key>): Artefact<Key> {
  return artefact;
}

/** The runs of frames that pass a test, each as its first and last. The test is called once for each, in order. */
export function runsWhere(first: number, length: number, test: (frame: number) => boolean): [number, number][] {
  const runs: [number, number][] = [];
  let from = -1;
  for (let frame = first; frame <= length; frame++) {
    if (frame < length && test(frame)) {
      if (from < 0) from = frame;
    } else if (from >= 0) {
      runs.push([from, frame - 1]);
      from = -1;
    }
  }
  return runs;
}

/** The spells for which a test holds, with their durations. */
export function spellsWhere({ seconds }: Take, test: (frame: number) => boolean): Episode[] {
  return runsWhere(0, seconds.length, test).map(([from, to]) => ({
    from,
    to,
    size: sum(seconds.subarray(from, to + 1)),
  }));
}
