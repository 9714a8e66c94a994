import type { Point } from "@/lib/clip/clip";
import { HALF_BODY } from "../car/chassis";
import { magnitude } from "../state";
import { DRIVEN_CAR_LENGTH } from "./task";

export interface Body extends Point {
  forwards: Point;
  velocity: Point;
}

/** A car's outline is a row of discs, which lets one slide along another. */
const RADIUS = HALF_BODY.width;
const DISCS = [-1, -0.5, 0, 0.5, 1].map((share) => share * (DRIVEN_CAR_LENGTH / 2 - RADIUS));
const BOUNCE = 0.2;
/** A replica can snap into the car. It is then eased out at this many times the overlap a second, and not flung. */
const EASING = 4;

/** The car's velocity after touching a replica, which nothing moves. Null if the two are apart. */
export function velocityAfterContact(car: Body, replica: Body): Point | null {
  if (magnitude(car.x - replica.x, car.y - replica.y) > DRIVEN_CAR_LENGTH) return null;
  let closest = { x: 0, y: 0, distance: 2 * RADIUS };
  for (const own of DISCS) {
    for (const other of DISCS) {
      const x = car.x + own * car.forwards.x - replica.x - other * replica.forwards.x;
      const y = car.y + own * car.forwards.y - replica.y - other * replica.forwards.y;
      const distance = magnitude(x, y);
      if (distance < closest.distance) closest = { x, y, distance };
    }
  }
  const { distance } = closest;
  if (distance === 2 * RADIUS) return null;
  const away =
    distance > 0 ? { x: closest.x / distance, y: closest.y / distance } : { x: -car.forwards.x, y: -car.forwards.y };
  const parting = (car.velocity.x - replica.velocity.x) * away.x + (car.velocity.y - replica.velocity.y) * away.y;
  const push = Math.max(0, Math.max(-BOUNCE * parting, EASING * (2 * RADIUS - distance)) - parting);
  return { x: car.velocity.x + push * away.x, y: car.velocity.y + push * away.y };
}
