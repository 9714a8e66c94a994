import { itemAt } from "@/lib/arrays";
import type { Point, Road, World } from "@/lib/clip/clip";
import { directionOf, distanceBetween, pathThrough, shifted, turnBetween } from "@/lib/clip/geometry";
import { type CarState, clamp } from "../../state";
import type { RoadSettings } from "../settings";
import type { Course } from "./motion";
import { quantileOf } from "./series";
import type { ClipSpan } from "./stretch";

/** In metres, as are the rest. */
const USUAL_WIDTH = 10;
const POINT_SPACING = 1;
/** The road runs on this far before and after the clip. */
const RUN_OFF = 25;
const SAMPLE_SECONDS = 0.02;
/** How far beyond the clip, in seconds, the drive is searched for the run-off. */
const RUN_OFF_SECONDS = 10;

/** The places that a car reaches going forwards. One that stands or backs up adds none. */
function advances(course: Course, from: number, to: number): CarState[] {
  const places = [course.stateAt(from)];
  for (let time = from; time <= to; time += SAMPLE_SECONDS) {
    const [last, state] = [itemAt(places, places.length - 1), course.stateAt(time)];
    const ahead = Math.cos(directionOf(last, state) - state.heading) > 0;
    if (ahead && distanceBetween(last, state) >= POINT_SPACING) places.push(state);
  }
  return places;
}

/** The road is as wide as its tighter bends allow. */
function fittingWidth(line: readonly Point[]): number {
  const curvatures = line.slice(4).map((end, index) => {
    const [start, middle] = [itemAt(line, index), itemAt(line, index + 2)];
    const turn = turnBetween(directionOf(start, middle), directionOf(middle, end));
    return (2 * Math.abs(turn)) / (distanceBetween(start, middle) + distanceBetween(middle, end));
  });
  return clamp(Math.round(10 / quantileOf(Float64Array.from(curvatures), 0.95)) / 10, 2, USUAL_WIDTH);
}

/** The line as a closed lap, if it comes back to its start going the same way. The gap is shared out along it. */
function firstLap(places: readonly CarState[], width: number): Point[] | null {
  const start = itemAt(places, 0);
  const fromStart = ({ x, y }: Point) => shifted({ x: 0, y: 0 }, -start.heading, x - start.x, y - start.y);
  const { distances } = pathThrough([...places]);
  const end = places.findIndex((place, index) => {
    const { x: ahead, y: left } = fromStart(place);
    const near = ahead > -2 * POINT_SPACING && ahead < width && Math.abs(left) < width / 2;
    return near && itemAt(distances, index) > 3 * width && Math.cos(place.heading - start.heading) > 0.8;
  });
  if (end < 3) return null;
  const gap = fromStart(itemAt(places, end)).y;
  return places.slice(0, end).map((place, index) => shifted(place, start.heading, 0, (-gap * index) / end));
}

function roadFor(course: Course, { from, to, stretchEnd }: ClipSpan, stated?: number): Road {
  const shown = advances(course, from, to);
  const width = stated ?? fittingWidth(shown);
  // A lap over twice as long as the clip would leave the car tiny under a camera that takes in the whole road.
  const lap = firstLap(advances(course, from, Math.min(stretchEnd, 2 * to - from)), width);
  const isOn = (line: Point[]) => (place: Point) =>
    line.some((point) => distanceBetween(point, place) < width / 2 + POINT_SPACING);
  if (lap && shown.every(isOn(lap))) return { centreLine: lap, closed: true, width };

  const places = advances(course, Math.max(0, from - RUN_OFF_SECONDS), Math.min(course.seconds, to + RUN_OFF_SECONDS));
  const { distances, length } = pathThrough(places);
  const leadIn = pathThrough(advances(course, Math.max(0, from - RUN_OFF_SECONDS), from)).length;
  const [first, last] = [leadIn - RUN_OFF, leadIn + pathThrough(shown).length + RUN_OFF];
  const kept = places.filter((_, index) => itemAt(distances, index) >= first && itemAt(distances, index) <= last);
  const line = kept.length > 0 ? kept : shown;
  const straightOn = (end: CarState, metres: number) => shifted(end, end.heading, metres);
  const centreLine = [
    straightOn(itemAt(line, 0), Math.min(first, -POINT_SPACING)),
    ...line.map(({ x, y }) => ({ x, y })),
    straightOn(itemAt(line, line.length - 1), Math.max(last - length, POINT_SPACING)),
  ];
  return { centreLine, closed: false, width };
}

/** A road under the part of a drive that a clip shows. */
export function worldAlong(course: Course, span: ClipSpan, settings: RoadSettings): World {
  return { road: settings.road ? roadFor(course, span, settings.roadWidth) : null, obstacles: [] };
}
