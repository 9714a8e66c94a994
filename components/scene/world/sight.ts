import { itemAt } from "@/lib/arrays";
import { ASPECT_RATIO, type CameraPose, type CameraTrack, type Point } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import type { RoadSamples } from "./course";

/** From the camera to the middle of some ground where a car may be. In the units of the scenery's models. */
export type SightLine = CameraPose;

const CLOSEST_SIGHT_LINES = 3;
const FARTHEST_REACH = 1000;

/** In metres, at the camera's first target. */
export function halfPictureWidth(camera: CameraTrack): number {
  return sightDistance(camera) * Math.tan(camera.verticalFieldOfView / 2) * ASPECT_RATIO;
}

export function sightDistance({ poses }: CameraTrack): number {
  const { position, target } = itemAt(poses, 0);
  return Math.hypot(distanceBetween(position, target), position.z - target.z);
}

/** They come from the camera and the road alone, so the scenery cannot tell one condition from another. */
export function sightLines(camera: CameraTrack, course: RoadSamples | null, scale: number): SightLine[] {
  const scaled = ({ x, y, z }: CameraPose["position"]): CameraPose["position"] => ({
    x: x / scale,
    y: y / scale,
    z: z / scale,
  });
  let lines = camera.poses.map(({ position, target }) => ({ position: scaled(position), target: scaled(target) }));
  if (course && lines.length === 1) {
    const { position, target } = itemAt(lines, 0);
    const inPicture = (point: Point): boolean =>
      distanceBetween(point, target) < (2 * halfPictureWidth(camera)) / scale;
    lines = course.stations.filter(inPicture).map(({ x, y }) => ({ position, target: { x, y, z: 0 } }));
  }
  const kept: SightLine[] = [];
  for (const line of lines) {
    const last = kept.at(-1);
    const moved = last
      ? Math.max(distanceBetween(last.target, line.target), distanceBetween(last.position, line.position))
      : Infinity;
    if (moved >= CLOSEST_SIGHT_LINES) kept.push(line);
  }
  return kept;
}

/** Whether an upright cylinder hides any ground within `clearance` of a sight line's end, or touches its camera. */
function blocks(
  { position, target }: SightLine,
  base: Point,
  radius: number,
  height: number,
  clearance: number,
): boolean {
  const awayX = base.x - position.x;
  const awayY = base.y - position.y;
  // It hides the ground from its base to where the ray over its top comes down: this many times as far from the camera.
  const reach = position.z > height ? Math.min(FARTHEST_REACH, position.z / (position.z - height)) : FARTHEST_REACH;
  const targetX = target.x - position.x;
  const targetY = target.y - position.y;
  const nearest = Math.max(1, Math.min(reach, (targetX * awayX + targetY * awayY) / (awayX ** 2 + awayY ** 2 || 1)));
  if (position.z < height + 1 && awayX ** 2 + awayY ** 2 < (radius + 2) ** 2) return true;
  return (targetX - awayX * nearest) ** 2 + (targetY - awayY * nearest) ** 2 < (clearance + radius * nearest) ** 2;
}

export function blocksAny(lines: SightLine[], base: Point, radius: number, height: number, clearance: number): boolean {
  return lines.some((line) => blocks(line, base, radius, height, clearance));
}
