import { itemAt } from "@/lib/arrays";
import { type CameraFollower, chaseCamera } from "./cameras/chase";
import type { CarMotion, Clip } from "./clip";
import { distanceBetween } from "./geometry";

/** A new chase camera like the clip's own, which the clip holds only as poses. */
export function chaseLike({ camera }: Pick<Clip, "camera">): CameraFollower {
  const { position, target } = itemAt(camera.poses, 0);
  return chaseCamera({
    kind: "chase",
    distance: distanceBetween(position, target),
    height: position.z,
    fieldOfView: camera.verticalFieldOfView,
  });
}

/** The clip as its driver saw it: the first car takes their path, with the camera behind it. */
export function withOwnPath(clip: Clip, path: CarMotion): Clip {
  let follow = chaseLike(clip);
  const poses = path.poses.map((pose, step) => {
    if (path.jumps.includes(step)) follow = chaseLike(clip);
    return follow(pose, clip.stepSeconds);
  });
  const cars = clip.cars.with(0, { ...itemAt(clip.cars, 0), ...path });
  return { ...clip, cars, camera: { ...clip.camera, poses, cuts: path.jumps } };
}
