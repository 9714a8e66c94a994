import { type BufferGeometry, Group, type PerspectiveCamera, SphereGeometry, Vector3 } from "three";
import { DRAW_ORDER, HAZE, rgb } from "../drawing/look";
import type { Materials } from "../drawing/materials";
import { orderedMesh } from "../drawing/meshes";
import { type Corner, circleOutline, ShapeBuilder } from "../drawing/shape-builder";
import { GROUND_REACH } from "./ground";

const RIDGE_POINTS = 160;
const RIDGES = [
  { colour: rgb("#9dbdb9"), height: 0.02, phase: 1 },
  { colour: rgb("#a3bfda"), height: 0.045, phase: 4 },
];

function createHillGeometry(): BufferGeometry {
  const shape = new ShapeBuilder("none");
  const ring = circleOutline(RIDGE_POINTS, 1).toReversed();
  for (const [layer, { colour, height, phase }] of RIDGES.entries()) {
    const crest = ring.map(([x, y]): Corner => {
      const wave = (cycles: number): number => Math.sin(cycles * (Math.atan2(y, x) + phase)) / cycles ** 0.7;
      return [x, y, height * (1 + 0.7 * wave(3) + 0.9 * wave(7) + 0.8 * wave(16) + 0.6 * wave(37))];
    });
    const foot = ring.map(([x, y]): Corner => [x, y, -0.02]);
    shape.band(foot, crest, (_, corner) => [...(corner < 2 ? HAZE : colour), layer]);
  }
  return shape.build();
}

const topCorner = new Vector3();

/** Whether the picture's top corners, and so any of it, look past the ground's edge. */
export function seesBeyondGround({ projectionMatrix, matrixWorld, position }: PerspectiveCamera): boolean {
  const { elements } = projectionMatrix;
  topCorner.set(1 / elements[0], 1 / elements[5], -1).transformDirection(matrixWorld);
  return position.z + GROUND_REACH * topCorner.z > 0;
}

/** The hills and the sky. Below the horizon the sky would be all haze, which is the canvas's own colour. */
export function createBackdrop(materials: Materials): Group {
  const hills = orderedMesh(createHillGeometry(), materials.hills, DRAW_ORDER.hills);
  const sky = orderedMesh(new SphereGeometry(1, 12, 16, 0, Math.PI), materials.sky, DRAW_ORDER.sky);
  for (const mesh of [hills, sky]) mesh.frustumCulled = false;
  return new Group().add(hills, sky);
}
