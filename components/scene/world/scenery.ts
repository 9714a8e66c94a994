import { Group, Mesh } from "three";
import { itemAt } from "@/lib/arrays";
import type { Obstacle, Point } from "@/lib/clip/clip";
import { directionOf, distanceBetween, shifted } from "@/lib/clip/geometry";
import { randomStream } from "@/lib/maths/random";
import { DRAW_ORDER, type Rgb, rgb, shade, TOWARDS_SUN } from "../drawing/look";
import type { Materials } from "../drawing/materials";
import { orderedMesh } from "../drawing/meshes";
import { type Corner, circleOutline, ShapeBuilder, type Tint } from "../drawing/shape-builder";
import type { RoadSamples } from "./course";
import type { Prop, SceneryLayout } from "./layout";
import { TEAM_COLOURS, WHITE } from "./props";

const BARRIER = { height: 0.9, thickness: 0.45, length: 3, panelsInBoard: 3 };
const SHADE = rgb("#0c1f1c");
const HAZARD: [Rgb, Rgb] = [rgb("#ffc21a"), rgb("#2a2c31")];
const SHADOW_HEADING = Math.atan2(-TOWARDS_SUN.y, -TOWARDS_SUN.x);
const SHADOW_SLOPE = Math.hypot(TOWARDS_SUN.x, TOWARDS_SUN.y) / TOWARDS_SUN.z;
const AT_ORIGIN = { x: 0, y: 0, heading: 0, scale: 1 };

const shadowTint = (opacity: number): Tint => [...SHADE, opacity];
const raised = ({ x, y }: Point, z: number): Corner => [x, y, z];

/** Darkens the ground within an outline, swept away from the sun, with a soft edge. */
function castShadow(shadows: ShapeBuilder, middle: Point, outline: Point[], height: number): void {
  const swept = outline.map((point) => {
    const awayFromSun = Math.cos(directionOf(middle, point) - SHADOW_HEADING) > 0;
    return shifted(point, SHADOW_HEADING, awayFromSun ? height * SHADOW_SLOPE * 0.75 : 0);
  });
  const edge = swept.map((point, index) => raised(shifted(point, directionOf(middle, itemAt(outline, index)), 0.7), 0));
  const core = swept.map((point) => raised(point, 0));
  shadows.face(core, shadowTint(0.33));
  shadows.band(edge, core, (_, corner) => shadowTint(corner < 2 ? 0 : 0.33));
}

/** A plant's shadow is a blur, which takes few triangles. */
function castBlur(shadows: ShapeBuilder, { model, scale, ...base }: Prop): void {
  const reach = model.height * scale * SHADOW_SLOPE * 0.38;
  const middle = shifted(base, SHADOW_HEADING, reach);
  const edge = circleOutline(6, model.radius * scale * 1.15).map(([x, y]) =>
    raised(shifted(middle, SHADOW_HEADING, x + Math.sign(x) * reach * 0.6, y), 0),
  );
  shadows.band(
    edge,
    edge.map(() => raised(middle, 0)),
    (_, corner) => shadowTint(corner < 2 ? 0 : 0.7),
  );
}

function outlineOf(prop: Prop, footprint: [number, number]): Point[] {
  const [along, across] = footprint;
  const corners = [
    [-along, -across],
    [along, -across],
    [along, across],
    [-along, across],
  ] as const;
  return corners.map(([x, y]) => shifted(prop, prop.heading, x, y));
}

function addBarriers(
  course: RoadSamples,
  inRange: SceneryLayout["inRange"],
  shape: ShapeBuilder,
  shadows: ShapeBuilder,
): void {
  const offset = course.halfWidth + course.runOff;
  const stride = Math.max(1, Math.round(BARRIER.length / course.spacing));
  const posts = course.stations.filter((_, index) => index % stride === 0 || index === course.stations.length - 1);
  for (const side of [1, -1]) {
    const feet = posts.map((post) => {
      const at = (beyond: number): Point => shifted(post, post.heading, 0, side * (offset + beyond));
      return {
        front: at(0),
        back: at(BARRIER.thickness),
        clear: inRange(post) && !course.grid.anyWithin(at(0), offset - 0.3),
      };
    });
    for (const [index, next] of feet.slice(1).entries()) {
      const [from, to] = side > 0 ? [itemAt(feet, index), next] : [next, itemAt(feet, index)];
      if (!from.clear || !to.clear) continue;
      const board = Math.floor(index / BARRIER.panelsInBoard);
      const colour = board % 2 ? WHITE : itemAt(TEAM_COLOURS, Math.floor(board / 8) % 3);
      const wall = (first: Point, second: Point): void =>
        shape.face(
          [raised(first, 0), raised(second, 0), raised(second, BARRIER.height), raised(first, BARRIER.height)],
          (corner) => shade(colour, corner < 2 ? 0.92 : 1.12),
        );
      wall(from.front, to.front);
      wall(to.back, from.back);
      shape.face(
        [from.front, to.front, to.back, from.back].map((point) => raised(point, BARRIER.height)),
        colour,
      );

      const cast = (point: Point): Point => shifted(point, SHADOW_HEADING, BARRIER.height * SHADOW_SLOPE * 1.8);
      const sunOnLeft = Math.sin(directionOf(from.front, to.front) - SHADOW_HEADING) > 0;
      const [first, second] = sunOnLeft ? [to.front, from.front] : [from.back, to.back];
      shadows.face(
        [first, second, cast(second), cast(first)].map((point) => raised(point, 0)),
        (corner) => shadowTint(corner < 2 ? 0.45 : 0),
      );
    }
  }
}

function addObstacle(shape: ShapeBuilder, shadows: ShapeBuilder, obstacle: Obstacle): void {
  const { radius, height } = obstacle;
  const bands = 5;
  const ringAt = (z: number): Corner[] =>
    circleOutline(24, radius).map(([x, y]) => [obstacle.x + x, obstacle.y + y, z]);
  for (let band = 0; band < bands; band++) {
    shape.band(ringAt((height * band) / bands), ringAt((height * (band + 1)) / bands), () => itemAt(HAZARD, band % 2));
  }
  shape.face(ringAt(height), HAZARD[0]);
  castShadow(
    shadows,
    obstacle,
    ringAt(0).map(([x, y]) => ({ x, y })),
    height,
  );
}

/** Everything that stands on the ground, and its shadows, in the units of the scenery's models. */
export function createScenery(
  course: RoadSamples | null,
  { props, inRange }: SceneryLayout,
  obstacles: Obstacle[],
  materials: Materials,
): Group {
  const shape = new ShapeBuilder("baked");
  const shadows = new ShapeBuilder("none");

  for (const prop of props) {
    shape.placement = prop;
    prop.model.draw(shape, randomStream(Math.round(distanceBetween(AT_ORIGIN, prop) * 100), "prop"));
    const { footprint, height } = prop.model;
    if (footprint) castShadow(shadows, prop, outlineOf(prop, footprint), height);
    else castBlur(shadows, prop);
  }
  shape.placement = AT_ORIGIN;
  if (course) addBarriers(course, inRange, shape, shadows);
  for (const obstacle of obstacles) addObstacle(shape, shadows, obstacle);

  const solids = new Mesh(shape.build(), materials.scenery);
  return new Group().add(orderedMesh(shadows.build(), materials.sceneryShadows, DRAW_ORDER.shadows), solids);
}
