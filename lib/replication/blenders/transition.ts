import type { Point } from "@/lib/clip/clip";
import { type Motion, SAME_TIME } from "../state";
import { type Blend, type BlenderView, duration } from "./blender";
import { NO_OFFSET, offsetFrom, withOffset } from "./offsets";

export interface Travel extends Point {
  vx: number;
  vy: number;
}

/** The replica's way back to the prediction, as `progress` runs from 0 to 1. */
export type WayBack = (progress: number, predicted: Motion) => Travel;

export const blendMs = duration("Blend time", "From a packet's arrival until the replica is on its prediction.", 300);

/** Plans a new course at each packet. The height and the angles ease over the same time. */
export function transitions(seconds: number, plan: (from: Travel, view: BlenderView) => WayBack): Blend {
  let course: WayBack | null = null;
  let startedAt = 0;
  let offset = NO_OFFSET;
  return (view) => {
    const { time, predicted, superseded } = view;
    if (seconds < SAME_TIME) return { pose: predicted, snappedFrom: superseded };
    const following = superseded ?? predicted;
    const progress = Math.min((time - startedAt) / seconds, 1);
    const travel = course && progress < 1 ? course(progress, following) : following;
    const left = course ? 1 - progress : 0;
    const pose = { ...withOffset(following, offset, left, left), x: travel.x, y: travel.y };
    if (superseded) {
      course = plan(travel, view);
      startedAt = time;
      offset = offsetFrom(predicted, pose);
    }
    return { pose, snappedFrom: null };
  };
}
