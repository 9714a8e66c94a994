import { Group } from "three";
import type { CameraTrack, Point, World } from "@/lib/clip/clip";
import type { Materials } from "../drawing/materials";
import { layCourse } from "./course";
import { layOut } from "./layout";
import { createRoad } from "./road";
import { createScenery } from "./scenery";

export interface BuiltWorld {
  group: Group;
  /** Round the ground that the road hides, in metres. */
  roadOutline(): readonly Point[];
}

/** The road and all that stands by it. `camera` is null where its track is not known beforehand. */
export function createWorld(world: World, camera: CameraTrack | null, scale: number, materials: Materials): BuiltWorld {
  const course = world.road && layCourse(world.road, scale);
  const obstacles = world.obstacles.map(({ x, y, radius, height }) => ({
    x: x / scale,
    y: y / scale,
    radius: radius / scale,
    height: height / scale,
  }));
  const group = new Group().add(createScenery(course, layOut(course, camera, scale), obstacles, materials));
  const road = course && createRoad(course, materials);
  if (road) group.add(road.group);
  group.scale.setScalar(scale);
  const outline = road?.outline.map(({ x, y }) => ({ x: x * scale, y: y * scale })) ?? [];
  return { group, roadOutline: () => (road?.group.children.every(({ visible }) => visible) ? outline : []) };
}
