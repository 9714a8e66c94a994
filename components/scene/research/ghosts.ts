import { itemAt } from "@/lib/arrays";
import type { ClipCar } from "@/lib/clip/clip";
import { blankPose, poseAt } from "@/lib/clip/pose-at";
import { type CarLook, createFleet } from "../car/fleet";
import type { Materials } from "../drawing/materials";
import type { Overlay } from "./overlay";

/** Translucent cars. */
export function createGhosts(cars: (ClipCar & CarLook)[], stepSeconds: number, materials: Materials): Overlay {
  const fleet = createFleet(cars, materials, "ghost");
  const poses = cars.map(blankPose);
  return {
    group: fleet.group,
    show(seconds) {
      for (const [index, car] of cars.entries()) poseAt(car, stepSeconds, seconds, itemAt(poses, index));
      fleet.place(poses, seconds);
    },
  };
}
