import type { Obstacle, Point, World } from "@/lib/clip/clip";
import type { Staging } from "@/lib/clip/compose";
import { distanceBetween } from "@/lib/clip/geometry";
import { count, declarer, type PartContext, quantity, word } from "../../declaration";
import type { CarState } from "../../state";

/** Where an agent wants to go. */
export interface Intent {
  heading: number;
  speed: number;
  /** Whether it may drive into an exit. */
  leaving?: boolean;
}

/** The ground of a pursuit, and how agents move on it. */
export interface PursuitField {
  /** From side to side. */
  span: number;
  /** Those that block sight and movement. */
  obstacles: Obstacle[];
  exits: Point[];
  /** How near to a point counts as being there. */
  reach: number;
  /** The mean time for which an agent with nowhere to go keeps its heading. */
  wanderSeconds: number;
  /** Whether the first chaser starts with the quarry in sight and the others far off, to make a chase worth watching. */
  startsOnTail: boolean;
  randomPlace(): Point;
  /** A point as it lies from another: in a wrapped world its nearest copy, and in a walled one within the walls. */
  locate(point: Point, from: Point): Point;
  /** One step on. `others` are in the way. */
  move(agent: CarState, intent: Intent, others: readonly Point[]): CarState;
  world: World;
  staging: Staging;
}

export function apart(field: PursuitField, from: Point, to: Point): number {
  return distanceBetween(from, field.locate(to, from));
}

export const defineField = declarer<PartContext, PursuitField>();

interface Usual {
  sight: number;
  chaserSpeed: number;
  quarrySpeed: number;
  captureDistance: number;
  exits: number;
  announceMs: number;
  idle: ["stand", "roam"] | ["roam", "stand"];
}

export function chaseParameters(usual: Usual) {
  const speed = (title: string, byDefault: number) =>
    quantity({ title, unit: "m/s", description: "At the most." }, { min: 0.1, max: 60, default: byDefault });
  return {
    sight: quantity(
      { title: "Sight", unit: "m", description: "How far the chasers and the quarry see." },
      { min: 0.1, max: 1000, default: usual.sight },
    ),
    chaserSpeed: speed("Chasers' speed", usual.chaserSpeed),
    quarrySpeed: speed("Quarry's speed", usual.quarrySpeed),
    captureDistance: quantity(
      { title: "Capture distance", unit: "m", description: "Between centres." },
      { min: 0.01, max: 100, default: usual.captureDistance },
    ),
    exits: count(
      { title: "Exits", description: "The quarry makes for one, and escapes if it gets there." },
      { min: 0, max: 8, default: usual.exits },
    ),
    obstacles: count(
      { title: "Obstacles", description: "Pillars that block sight and movement, placed by the seed." },
      { min: 0, max: 12, default: 0 },
    ),
    announceMs: quantity(
      { title: "Announcing interval", unit: "ms", description: "While a chaser sees the quarry. 0 is every step." },
      { min: 0, max: 10_000, default: usual.announceMs },
    ),
    idle: word({ title: "Idle quarry", description: "What it does with no chaser in sight and no exit." }, usual.idle),
  };
}
