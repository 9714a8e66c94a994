import { itemAt } from "@/lib/arrays";
import type { CameraTrack, Point } from "@/lib/clip/clip";
import { boxAround, distanceBetween, shifted } from "@/lib/clip/geometry";
import { type Random, randomStream } from "@/lib/maths/random";
import type { Placement } from "../drawing/shape-builder";
import type { RoadSamples, Station } from "./course";
import { PointGrid } from "./point-grid";
import { BROADLEAF, BUSH, CONIFER, GRANDSTAND, MARQUEE, PIT_GARAGES, type PropModel } from "./props";
import { blocksAny, halfPictureWidth, type SightLine, sightLines } from "./sight";

export interface Prop extends Placement {
  model: PropModel;
}

const BUILDING_LENGTH = 17;
const VENUE_SPACING = 420;
const MOST_VENUES = 40;
const PLANT_SPACING = 2.4;
const MOST_PLANTS = 2500;
const WOOD_DEPTH = 42;
/** Scenery that is never this near to what the camera looks at is left out. */
const SCENERY_RANGE = 260;
const OPEN_GROUND_MARGIN = 40;
const OPEN_GROUND_CLEARANCE = 12;

/** Conifers and broadleaves grow in stands of their own, with clearings between. */
function plantAt(point: Point, random: Random): Prop[] {
  const wood = Math.sin(point.x / 19 + 1) * Math.cos(point.y / 23) + Math.sin((point.x + point.y) / 41);
  const [chance, size, heading] = [random(), random(), random() * 2 * Math.PI];
  const tree = wood + chance > 0.75 ? CONIFER : BROADLEAF;
  return [{ ...point, heading, scale: 0.75 + 0.5 * size, model: Math.abs(wood) < 0.15 || chance < 0.1 ? BUSH : tree }];
}

function besideRoad(course: RoadSamples, station: Station, side: number, beyondBarrier: number): Point {
  return shifted(station, station.heading, 0, side * (course.halfWidth + course.runOff + beyondBarrier));
}

/** Stands, pits and marquees: at the start line, and then every so often. */
function buildings(course: RoadSamples): Prop[] {
  const { stations, spacing } = course;
  const [from, to] = [itemAt(stations, 0).along, itemAt(stations, stations.length - 1).along];
  const venues = Math.max(1, Math.min(MOST_VENUES, Math.floor((to - from) / VENUE_SPACING)));
  // A short circuit has one more, half a lap from the start line.
  const middles = [0, ...Array.from({ length: venues }, (_, index) => to - (index * (to - from)) / venues)];
  const isLoop = distanceBetween(itemAt(stations, 0), itemAt(stations, stations.length - 1)) < spacing;
  const stationAt = (along: number): Station | undefined => {
    const index = Math.round((along - from) / spacing);
    return stations[isLoop ? (index + stations.length - 1) % (stations.length - 1) : index];
  };
  const row = (middle: number, side: number, model: PropModel, places: number[], setback: number): Prop[] => {
    const station = stationAt(middle);
    if (!station) return [];
    const heading = station.heading + (side > 0 ? 0 : Math.PI);
    const anchor = besideRoad(course, station, side, setback);
    return places.map((place) => ({ ...shifted(anchor, heading, place * BUILDING_LENGTH), heading, scale: 1, model }));
  };
  return middles.flatMap((middle, index) => {
    const outside = (stationAt(middle)?.bend ?? 0) < 0 ? 1 : -1;
    return [
      ...row(middle, outside, GRANDSTAND, [-1, 0, 1], 7.5),
      ...row(middle, outside, MARQUEE, [-2.4, -2, 2, 2.4, 2.8], 4),
      ...(index === 0 ? row(middle, -outside, PIT_GARAGES, [-0.5, 0.5], 5.5) : []),
    ];
  });
}

function alongCourse(course: RoadSamples, random: Random): Prop[] {
  const { stations, spacing } = course;
  const count = Math.min(MOST_PLANTS, Math.round((2 * spacing * stations.length) / PLANT_SPACING) + 140);
  const plants = Array.from({ length: count }, () => {
    const station = itemAt(stations, Math.floor(random() * stations.length));
    const side = random() < 0.5 + Math.tanh(station.bend * 60) / 2 ? -1 : 1;
    const point = besideRoad(course, station, side, 3 + WOOD_DEPTH * random() ** 1.4);
    return plantAt(shifted(point, station.heading, (random() - 0.5) * 12), random);
  });
  return [...buildings(course), ...plants.flat()];
}

/** With no road, a ring of trees stands clear of all the ground that the camera watches. */
function aroundOpenGround(lines: SightLine[], camera: CameraTrack, scale: number, random: Random): Prop[] {
  const { middle, halfLength, halfWidth } = boxAround(lines.map((line) => line.target));
  const radius =
    camera.poses.length === 1
      ? (1.1 * halfPictureWidth(camera)) / scale
      : Math.hypot(halfLength, halfWidth) + OPEN_GROUND_MARGIN;
  return Array.from({ length: 260 }, () =>
    plantAt(shifted(middle, random() * 2 * Math.PI, radius + WOOD_DEPTH * random()), random),
  ).flat();
}

function crowd(first: Prop, second: Prop): boolean {
  const room = first.model.radius * first.scale + second.model.radius * second.scale;
  // Crowns may overlap.
  return distanceBetween(first, second) < room * (first.model.footprint || second.model.footprint ? 0.9 : 0.62);
}

function hides(prop: Prop, lines: SightLine[], clearance: number): boolean {
  const { radius, height, footprint } = prop.model;
  // A long building is three cylinders in a row, since one around it all would reach the road.
  const parts = footprint ? [-0.6, 0, 0.6].map((share) => shifted(prop, prop.heading, share * footprint[0])) : [prop];
  const partRadius = (footprint ? Math.hypot(footprint[0] * 0.4, footprint[1]) : radius) * prop.scale;
  return parts.some((part) => blocksAny(lines, part, partRadius, height * prop.scale, clearance));
}

export interface SceneryLayout {
  props: Prop[];
  /** Whether a place comes near enough to the camera to be worth drawing. */
  inRange(point: Point): boolean;
}

/** The same road always gives the same props, less any that would hide a car from this camera. */
export function layOut(course: RoadSamples | null, camera: CameraTrack | null, scale: number): SceneryLayout {
  const random = randomStream(1, "scenery");
  const lines = camera ? sightLines(camera, course, scale) : [];
  const watched = new PointGrid(
    SCENERY_RANGE,
    lines.map((line) => line.target),
  );
  const inRange = (point: Point): boolean => !camera || !course || watched.anyWithin(point);
  const clearance = course ? course.halfWidth + course.runOff * 0.6 : OPEN_GROUND_CLEARANCE;

  const placed = new PointGrid<Prop>(2 * GRANDSTAND.radius);
  const props: Prop[] = [];
  for (const prop of course
    ? alongCourse(course, random)
    : camera
      ? aroundOpenGround(lines, camera, scale, random)
      : []) {
    const depth = prop.model.footprint?.[1] ?? prop.model.radius * prop.scale * 0.6;
    if (course?.grid.anyWithin(prop, course.halfWidth + course.runOff + depth + 0.5)) continue;
    if (placed.someNear(prop, (other) => crowd(prop, other))) continue;
    placed.add(prop);
    if (inRange(prop) && !hides(prop, lines, clearance)) props.push(prop);
  }
  return { props, inRange };
}
