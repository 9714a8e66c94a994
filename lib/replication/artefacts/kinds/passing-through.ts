import { intervalOf } from "@/lib/maths/search";
import { magnitude } from "../../state";
import { at, type Series, stepLength } from "../../traces/motion/series";
import { defineArtefact, spellsWhere } from "../artefact";
import { ON_THE_GROUND } from "../demands";
import type { CarFootage, Poses } from "../footage";
import type { Take } from "../take";
import { blankPoses, mixFrames } from "../true-motion";

/** As shares of a car's length. Bodies that overlap by less than `touch` only touch. */
const BODY = { width: 0.4, height: 0.33, touch: 0.07 };
/** Bodies whose middles are more lengths apart than this cannot overlap. */
const REACH = 1.1;
/** In seconds: the span of a box, and the longest time between frames for which a car counts as there. */
const SPAN = 0.5;

/** The least x and y and the greatest, for each span of time. */
type Boxes = Map<number, [number, number, number, number]>;

const knownBoxes = new WeakMap<CarFootage, Boxes>();

function boxesOf(car: CarFootage): Boxes {
  const known = knownBoxes.get(car);
  if (known) return known;
  const boxes: Boxes = new Map();
  const { time, replica } = car;
  for (let frame = 0; frame < time.length; ) {
    const span = Math.floor(at(time, frame) / SPAN);
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    const first = Math.max(frame - 1, 0);
    while (Math.floor(at(time, frame) / SPAN) === span) frame++;
    for (let each = first; each <= Math.min(frame, time.length - 1); each++) {
      left = Math.min(left, at(replica.x, each));
      right = Math.max(right, at(replica.x, each));
      bottom = Math.min(bottom, at(replica.y, each));
      top = Math.max(top, at(replica.y, each));
    }
    boxes.set(span, [left, bottom, right, top]);
  }
  knownBoxes.set(car, boxes);
  return boxes;
}

/** The two cars that are being compared, as two frames. */
const pair = blankPoses(2, true);

function place(slot: number, time: Series, poses: Poses, when: number): boolean {
  const from = intervalOf(time, when);
  const seconds = at(time, from + 1) - at(time, from);
  const share = (when - at(time, from)) / seconds;
  if (pair.z) pair.z[slot] = 0;
  mixFrames(poses, from, from + 1, share, pair, slot);
  return seconds <= SPAN && share >= 0 && share <= 1;
}

/** How deep two bodies overlap, by the theorem of separating axes. Not above 0 if they are apart. */
function depthOf(car: CarFootage, other: CarFootage, which: "truth" | "replica", when: number, length: number): number {
  if (!place(0, car.time, car[which], when) || !place(1, other.time, other[which], when)) return 0;
  const [x, y] = [at(pair.x, 1) - at(pair.x, 0), at(pair.y, 1) - at(pair.y, 0)];
  if (x * x + y * y > (1 + BODY.width ** 2) * length ** 2) return 0;
  if (pair.z && Math.abs(at(pair.z, 1) - at(pair.z, 0)) > BODY.height * length) return 0;
  const turn = at(pair.heading, 1) - at(pair.heading, 0);
  const [along, across] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
  const reachAhead = (length * (1 + along + BODY.width * across)) / 2;
  const reachAside = (length * (BODY.width * (1 + along) + across)) / 2;
  let depth = Infinity;
  for (const heading of pair.heading) {
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    depth = Math.min(depth, reachAhead - Math.abs(x * cos + y * sin), reachAside - Math.abs(y * cos - x * sin));
  }
  return depth;
}

function neighboursIn({ car, footage }: Take, span: number): CarFootage[] {
  const own = boxesOf(car).get(span);
  const reach = REACH * footage.carLength;
  return footage.cars.filter((other) => {
    const box = other !== car && boxesOf(other).get(span);
    if (!own || !box) return false;
    return box[0] - reach < own[2] && own[0] - reach < box[2] && box[1] - reach < own[3] && own[1] - reach < box[3];
  });
}

/** Another car, and its last frame that has come. */
interface Neighbour {
  other: CarFootage;
  frame: number;
}

/** Rules out most pairs without interpolating. Ask it of rising times. */
function isWithin(reach: number, neighbour: Neighbour, when: number, ownX: number, ownY: number): boolean {
  const { time, replica } = neighbour.other;
  while (neighbour.frame < time.length - 2 && at(time, neighbour.frame + 1) <= when) neighbour.frame++;
  const { frame } = neighbour;
  return magnitude(at(replica.x, frame) - ownX, at(replica.y, frame) - ownY) < reach + stepLength(replica, frame);
}

export const passingThrough = defineArtefact({
  key: "passingThrough",
  label: "Passing through a car",
  unit: "%",
  description: "The share of time for which the car is drawn inside another, while the two true cars are not.",
  momentUnit: "s",
  limits: { rise: 0.5, moment: 0.2 },
  growsWith: ON_THE_GROUND,
  foreshadowedBy: "straying",
  needs: "two cars or more",
  needsSurroundings: true,
  pooling: "percent of time",
  find(take) {
    const { car, time, replica, usualLag, footage } = take;
    if (footage.cars.length < 2) return null;
    const overlaps = (other: CarFootage, which: "truth" | "replica", when: number) =>
      depthOf(car, other, which, when, footage.carLength) > BODY.touch * footage.carLength;
    let span = Number.NaN;
    let neighbours: Neighbour[] = [];
    return spellsWhere(take, (frame) => {
      const when = at(time, frame);
      if (Math.floor(when / SPAN) !== span) {
        span = Math.floor(when / SPAN);
        neighbours = neighboursIn(take, span).map((other) => ({ other, frame: intervalOf(other.time, when) }));
      }
      for (const neighbour of neighbours) {
        if (!isWithin(REACH * footage.carLength, neighbour, when, at(replica.x, frame), at(replica.y, frame))) continue;
        const { other } = neighbour;
        if (!overlaps(other, "replica", when)) continue;
        if (!overlaps(other, "truth", when) && !overlaps(other, "truth", when - usualLag)) return true;
      }
      return false;
    });
  },
});
