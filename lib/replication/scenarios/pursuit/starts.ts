import type { Point } from "@/lib/clip/clip";
import { directionOf, shifted } from "@/lib/clip/geometry";
import type { Random } from "@/lib/maths/random";
import { AT_REST, type CarState, FULL_TURN } from "../../state";
import { apart, type PursuitField } from "./field";
import { findPlace } from "./obstacles";

/** The least distance from the quarry to its exit, as a share of the field's span. */
const RUN_TO_EXIT = 0.6;
/** As a share of sight. */
const TAIL_GAP = 0.7;

/** As a multiple of the capture distance: however short their sight, no chaser starts nearer. */
const LEAST_GAP = 1.5;

type Ranges = Record<"sight" | "captureDistance", number>;

export interface Starts {
  quarry: CarState;
  /** The exit that it makes for. */
  goal: Point | undefined;
  chasers: CarState[];
}

/** At rest and at random, with the chasers out of the quarry's sight, but for any that the field puts on its tail. */
export function placeAgents(
  field: PursuitField,
  count: number,
  { sight, captureDistance }: Ranges,
  random: Random,
): Starts {
  const taken: Point[] = [];
  const isClear = (point: Point): boolean =>
    field.obstacles.every((obstacle) => apart(field, point, obstacle) > obstacle.radius + field.reach) &&
    taken.every((other) => apart(field, point, other) > 2 * field.reach);
  const place = (propose: () => Point, fits: (point: Point) => boolean, facing?: Point): CarState => {
    const { x, y } = findPlace(() => findPlace(propose, isClear), fits);
    taken.push({ x, y });
    return { ...AT_REST, x, y, heading: facing ? directionOf({ x, y }, facing) : FULL_TURN * random() };
  };
  const goal = field.exits[Math.floor(random() * field.exits.length)];
  const quarry = place(field.randomPlace, (at) => !goal || apart(field, at, goal) > RUN_TO_EXIT * field.span, goal);
  const least = LEAST_GAP * captureDistance;
  const behind = (): Point =>
    field.locate(shifted(quarry, quarry.heading + random() - 0.5, -Math.max(least, TAIL_GAP * sight)), quarry);
  const far = Math.max(least, sight, field.startsOnTail ? field.span / 2 : 0);
  const chasers = Array.from({ length: count }, (_, index) =>
    index === 0 && field.startsOnTail
      ? place(behind, () => true, quarry)
      : place(field.randomPlace, (at) => apart(field, at, quarry) > far),
  );
  return { quarry, goal, chasers };
}
