// A sports car 4.5 long: x runs forwards, y to the left and z up.
import { type BufferGeometry, CatmullRomCurve3, Vector3 } from "three";
import { mergeVertices, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { itemAt } from "@/lib/arrays";
import { FINISH } from "../drawing/car-shaders";
import { rgb } from "../drawing/look";
import { type Corner, circleOutline, ShapeBuilder, type Tint } from "../drawing/shape-builder";

export const WHEEL = { radius: 0.36, axle: 1.36, halfTrack: 0.85, halfWidth: 0.15 };
const ARCH_RADIUS = 0.42;
const SILL_HEIGHT = 0.16;

const PAINT: Tint = [1, 1, 1, FINISH.paint];
const GLASS: Tint = [...rgb("#0c131c"), FINISH.glass];
const CARBON = rgb("#1b1c20");
const TYRE = rgb("#222326");
const ALLOY = rgb("#e2e5ea");
const HEADLAMP: Tint = [...rgb("#fff8dc"), FINISH.lamp];
const TAIL_LAMP: Tint = [...rgb("#ff4a38"), FINISH.lamp];

const outline = (sections: Corner[], pieces: number): Vector3[] =>
  new CatmullRomCurve3(sections.map((section) => new Vector3(...section))).getPoints(pieces);

/** A cross-section from its left half, which runs from the bottom up. */
const mirrored = (half: Corner[]): Corner[] => [...half, ...half.toReversed().map(([x, y, z]): Corner => [x, -y, z])];

/** Skins cross-sections from tail to nose. Panels count up from the bottom of either side; the underside is -1. */
function loft(shape: ShapeBuilder, rings: Corner[][], tintOf: (x: number, panel: number) => Tint): void {
  for (const [index, ring] of rings.slice(1).entries()) {
    const behind = itemAt(rings, index);
    const x = (itemAt(ring, 0)[0] + itemAt(behind, 0)[0]) / 2;
    shape.band(behind, ring, (side) => tintOf(x, Math.min(side, ring.length - 2 - side)));
  }
}

function addBody(shape: ShapeBuilder): void {
  // Each section is a place along the car, a half width and the height of the wings.
  const sections: Corner[] = [
    [-2.2, 0.84, 0.84],
    [-1.95, 0.95, 0.88],
    [-1.36, 1.01, 0.93],
    [-0.7, 0.96, 0.86],
    [0.1, 0.93, 0.81],
    [0.75, 0.95, 0.83],
    [1.36, 0.99, 0.87],
    [1.85, 0.94, 0.73],
    [2.12, 0.82, 0.58],
    [2.25, 0.6, 0.46],
  ];
  const rings = outline(sections, 54).map(({ x, y: half, z: top }) => {
    const arch = ARCH_RADIUS ** 2 - (Math.abs(x) - WHEEL.axle) ** 2;
    const floor = arch > 0 ? WHEEL.radius + Math.sqrt(arch) : SILL_HEIGHT;
    const above = (height: number): number => Math.max(floor, height);
    const bonnetDip = 0.07 * Math.max(0, 1 - Math.abs(x - WHEEL.axle));
    return mirrored([
      [x, half * (arch > 0 ? 1 : 0.96), floor],
      [x, half * (arch > 0 ? 1 : 0.97), above(SILL_HEIGHT + 0.1)],
      [x, half, above(top * 0.72)],
      [x, half * 0.96, above(top - 0.06)],
      [x, half * 0.84, top],
      [x, half * 0.56, top - bonnetDip * 0.7],
      [x, half * 0.25, top - bonnetDip + 0.02],
    ]);
  });
  loft(shape, rings, (x, panel) => {
    if (panel <= 0) return CARBON;
    return x > 1.85 && x < 2.13 && panel === 4 ? HEADLAMP : PAINT;
  });
  shape.face(itemAt(rings, 0).toReversed(), PAINT);
  shape.face(itemAt(rings, rings.length - 1), PAINT);
  shape.box([-1.85, -0.68, SILL_HEIGHT], [1.85, 0.68, 0.66], CARBON);
}

function addCabin(shape: ShapeBuilder): void {
  const sections: Corner[] = [
    [-1.85, 0.56, 0.87],
    [-1.3, 0.7, 1.1],
    [-0.75, 0.76, 1.25],
    [-0.25, 0.77, 1.28],
    [0.2, 0.77, 1.23],
    [0.65, 0.75, 1.03],
    [1.08, 0.62, 0.8],
  ];
  const rings = outline(sections, 18).map(({ x, y: half, z: top }) => {
    const lean = Math.max(0, top - 0.8) * 0.36;
    return mirrored([
      [x, half + 0.02, 0.76],
      [x, half - lean, top - 0.08],
      [x, half - lean - 0.07, top - 0.025],
      [x, half * 0.3, top + 0.01],
    ]);
  });
  loft(shape, rings, (x, panel) => {
    if (panel === 0) return x > -1.1 ? GLASS : PAINT;
    return panel > 1 && (x > 0.2 || (x < -0.75 && x > -1.5)) ? GLASS : PAINT;
  });
}

function addTrim(shape: ShapeBuilder): void {
  const pair = ([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, tint: Tint): void => {
    shape.box([x0, y0, z0], [x1, y1, z1], tint);
    shape.box([x0, -y1, z0], [x1, -y0, z1], tint);
  };
  shape.box([-2.25, -0.92, 1.13], [-1.88, 0.92, 1.18], CARBON);
  pair([-2.25, 0.92, 1.05], [-1.84, 0.96, 1.24], PAINT);
  pair([-2.12, 0.44, 0.84], [-1.98, 0.49, 1.13], CARBON);
  shape.box([-2.22, -0.76, 0.58], [-2.1, 0.76, 0.76], CARBON);
  pair([-2.24, 0.3, 0.63], [-2.1, 0.73, 0.72], TAIL_LAMP);
  shape.box([-2.25, -0.78, 0.13], [-1.9, 0.78, 0.37], CARBON);
  pair([-2.27, 0.36, 0.23], [-2.1, 0.56, 0.31], ALLOY);
  shape.box([2.1, -0.46, 0.2], [2.265, 0.46, 0.37], CARBON);
  shape.box([1.85, -0.8, 0.11], [2.27, 0.8, 0.16], CARBON);
  pair([0.5, 0.8, 0.87], [0.62, 1.06, 0.97], PAINT);
}

export function createBodyGeometry(): BufferGeometry {
  const shape = new ShapeBuilder("none");
  addBody(shape);
  addCabin(shape);
  addTrim(shape);
  return mergeVertices(toCreasedNormals(shape.build(), 0.75));
}

export const SPOKES = 5;

/** About the y axis, with spokes on both faces. */
export function createWheelGeometry(): BufferGeometry {
  const shape = new ShapeBuilder("none");
  const { radius, halfWidth } = WHEEL;
  const ring = (size: number, y: number): Corner[] => circleOutline(SPOKES * 4, size).map(([z, x]) => [x, y, z]);
  shape.band(ring(radius, 0.03 - halfWidth), ring(radius, halfWidth - 0.03), () => TYRE);
  for (const heading of [0, Math.PI]) {
    shape.placement = { x: 0, y: 0, heading, scale: 1 };
    shape.band(ring(radius, halfWidth - 0.03), ring(0.27, halfWidth), () => TYRE);
    shape.band(ring(0.27, halfWidth), ring(0.235, halfWidth), () => ALLOY);
    shape.band(ring(0.235, halfWidth), ring(0.08, halfWidth - 0.02), (side) => (side % 4 ? CARBON : ALLOY));
    shape.face(ring(0.08, halfWidth - 0.02), ALLOY);
  }
  return mergeVertices(toCreasedNormals(shape.build(), 0.5));
}
