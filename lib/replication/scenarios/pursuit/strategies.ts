import type { Point } from "@/lib/clip/clip";
import { directionOf, distanceBetween, shifted, turnBetween } from "@/lib/clip/geometry";
import type { Forecast } from "../../predictors/predictor";
import { type CarState, magnitude } from "../../state";
import type { PursuitField } from "./field";

export const STRATEGIES = ["direct", "random", "doughnut", "intercept", "infer-goal"] as const;
export type Strategy = (typeof STRATEGIES)[number];

/** The least and the most that a strategy strays from the announced point, as shares of the movement radius. */
export const SCATTER: Partial<Record<Strategy, [number, number]>> = { random: [0, 1], doughnut: [0.5, 1] };

export function looksAhead(strategy: Strategy): boolean {
  return strategy === "intercept" || strategy === "infer-goal";
}

const TIMES_TRIED = 40;
/** In seconds: how long a sighting counts as evidence of the quarry's goal. */
const EVIDENCE_SECONDS = 3;

export interface Hunt {
  field: PursuitField;
  speed: number;
  quarrySpeed: number;
}

/** The first point of a path that a chaser can reach in time, if there is one. */
function meetingPoint({ field, speed }: Hunt, self: Point, pathAt: (seconds: number) => Point, horizon: number) {
  for (let trial = 0; trial <= TIMES_TRIED; trial++) {
    // Closer together at first, where a near quarry is met.
    const seconds = horizon * (trial / TIMES_TRIED) ** 2;
    const point = field.locate(pathAt(seconds), self);
    if (distanceBetween(self, point) <= speed * seconds) return point;
  }
  return undefined;
}

/** Where to meet the quarry before it has crossed half the field or, failing that, where it is now. */
export function intercept(hunt: Hunt, self: Point, fromNow: Forecast): Point {
  return meetingPoint(hunt, self, fromNow, hunt.field.span / 2 / hunt.quarrySpeed) ?? fromNow(0);
}

/** Where to meet a quarry that drives straight to an exit or, failing that, the exit. */
export function cutOff(hunt: Hunt, self: Point, quarry: Point, goal: Point): Point {
  const exit = hunt.field.locate(goal, quarry);
  const pathAt = (seconds: number): Point => shifted(quarry, directionOf(quarry, exit), hunt.quarrySpeed * seconds);
  return meetingPoint(hunt, self, pathAt, distanceBetween(quarry, exit) / hunt.quarrySpeed) ?? exit;
}

export interface GoalGuesser {
  observe(quarry: CarState, time: number): void;
  /** The exit that the quarry has headed for most, of late; undefined if there is none. */
  goal(): Point | undefined;
}

export function guessGoal(field: PursuitField): GoalGuesser {
  let scores = field.exits.map(() => 0);
  let lastTime = -Infinity;
  return {
    observe(quarry, time) {
      if (time <= lastTime) return;
      const kept = Math.exp((lastTime - time) / EVIDENCE_SECONDS);
      const course = Math.atan2(quarry.vy, quarry.vx);
      // A swerve at low speed says little.
      const weight = magnitude(quarry.vx, quarry.vy) * Math.min(time - lastTime, EVIDENCE_SECONDS / 10);
      scores = field.exits.map((exit, index) => {
        const away = turnBetween(course, directionOf(quarry, field.locate(exit, quarry)));
        return kept * (scores[index] ?? 0) + weight * Math.cos(away);
      });
      lastTime = time;
    },
    goal: () => field.exits[scores.indexOf(Math.max(...scores))],
  };
}
