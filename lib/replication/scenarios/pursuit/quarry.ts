import type { Point } from "@/lib/clip/clip";
import { directionOf, distanceBetween, shifted } from "@/lib/clip/geometry";
import type { Intent, PursuitField } from "./field";

/** How much a chaser at no distance outweighs the exit. At the edge of sight it counts for nothing. */
const FEAR = 2.5;

export interface QuarrySettings {
  field: PursuitField;
  speed: number;
  sight: number;
  goal: Point | undefined;
  roams: boolean;
}

/** Flees straight from the nearest chaser that it sees, unless an exit draws it too. Null to wander. */
export function quarryIntent(
  { field, speed, sight, goal, roams }: QuarrySettings,
  self: Point & { heading: number },
  seen: readonly Point[],
): Intent | null {
  const [nearest] = seen
    .map((chaser) => field.locate(chaser, self))
    .sort((first, second) => distanceBetween(self, first) - distanceBetween(self, second));
  if (!goal) {
    if (nearest) return { heading: directionOf(nearest, self), speed };
    return roams ? null : { heading: self.heading, speed: 0 };
  }
  let drawnTo = shifted(self, directionOf(self, field.locate(goal, self)), 1);
  if (nearest)
    drawnTo = shifted(drawnTo, directionOf(nearest, self), FEAR * (1 - distanceBetween(self, nearest) / sight));
  return { heading: directionOf(self, drawnTo), speed, leaving: true };
}
