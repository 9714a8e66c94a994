import type { Road } from "@/lib/clip/clip";
import { intervalOf } from "@/lib/maths/search";
import { mapRoad, type RoadMap } from "../../drives/road-map";
import { magnitude, nearestShare } from "../../state";
import { at } from "../../traces/motion/series";
import { defineArtefact, spellsWhere } from "../artefact";
import { ON_THE_GROUND } from "../demands";
import type { Places } from "../footage";
import type { Take } from "../take";

/** How much of the true car's path stands for the road, in seconds before and after. */
const PATH_REACH = 5;
/** In metres. A true car this near the edge is using the kerb, and its replica may too. */
const KERB = 0.25;

// The runs of a sweep share one road.
const maps = new WeakMap<Road, RoadMap>();

function fromCentreLine(road: Road, { x, y }: Places): (frame: number) => number {
  const map = maps.get(road) ?? mapRoad(road);
  maps.set(road, map);
  return (frame) => Math.abs(map.locate({ x: at(x, frame), y: at(y, frame) }).left);
}

function fromTruePath({ time, replica, due }: Take, frame: number, nearEnough: number): number {
  const [x, y] = [at(replica.x, frame), at(replica.y, frame)];
  let least = magnitude(x - at(due.x, frame), y - at(due.y, frame));
  if (least <= nearEnough) return least;
  const last = intervalOf(time, at(time, frame) + PATH_REACH);
  for (let from = intervalOf(time, at(time, frame) - PATH_REACH); from <= last; from++) {
    const [runX, runY] = [at(due.x, from + 1) - at(due.x, from), at(due.y, from + 1) - at(due.y, from)];
    const [offX, offY] = [x - at(due.x, from), y - at(due.y, from)];
    const share = nearestShare(offX, offY, runX, runY);
    least = Math.min(least, magnitude(offX - share * runX, offY - share * runY));
  }
  // Beyond the ends of the log the path is not known.
  const isNearAnEnd = [0, time.length - 1].some((end) => magnitude(x - at(due.x, end), y - at(due.y, end)) <= least);
  return isNearAnEnd ? Math.min(least, nearEnough) : least;
}

/** Looks again only when the car has moved far enough to have crossed the edge. */
function beyond(edge: number, { x, y }: Places, distanceAt: (frame: number) => number): (frame: number) => boolean {
  let [looked, margin] = [-1, 0];
  return (frame) => {
    if (looked < 0 || magnitude(at(x, frame) - at(x, looked), at(y, frame) - at(y, looked)) >= Math.abs(margin))
      [looked, margin] = [frame, distanceAt(frame) - edge];
    return margin > 0;
  };
}

export const offRoad = defineArtefact({
  key: "offRoad",
  label: "Leaving the road",
  unit: "%",
  description: "The share of time for which the middle of the car is off the road while the true car is on it.",
  momentUnit: "s",
  limits: { rise: 0.5, moment: 0.3 },
  growsWith: ON_THE_GROUND,
  foreshadowedBy: "straying",
  needs: "a road",
  needsSurroundings: true,
  pooling: "percent of time",
  find(take) {
    const { road } = take.footage;
    if (!road) return null;
    const edge = road.width / 2;
    if (!("centreLine" in road)) {
      const fromPath = (frame: number) => fromTruePath(take, frame, edge);
      return spellsWhere(take, beyond(edge, take.replica, fromPath));
    }
    const isReplicaOff = beyond(edge, take.replica, fromCentreLine(road, take.replica));
    const isTruthOff = beyond(edge - KERB, take.due, fromCentreLine(road, take.due));
    return spellsWhere(take, (frame) => isReplicaOff(frame) && !isTruthOff(frame));
  },
});
