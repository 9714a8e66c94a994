import type { Pose } from "@/lib/clip/clip";
import { clamp } from "@/lib/maths/numbers";

export { clamp };

/** A pose with its velocity and acceleration on the ground, in world axes. */
export interface Motion extends Pose {
  vx: number;
  vy: number;
  ax: number;
  ay: number;
  yawRate: number;
}

/** All that a packet can carry. The controls are `steering` and the two pedals. */
export interface CarState extends Motion {
  /** From -1 (full reverse) to 1. */
  throttle: number;
  /** From 0 to 1. */
  brake: number;
}

/** What a sender gives and a receiver takes: plain data, which can be written as JSON. */
export interface Packet {
  sentAt: number;
  state: CarState;
}

export interface Arrival extends Packet {
  arrivedAt: number;
}

/** What a packet can carry besides the pose. */
export const PACKET_FIELDS = ["velocity", "acceleration", "yawRate", "controls"] as const;
export type PacketField = (typeof PACKET_FIELDS)[number];

export const AT_REST: CarState = {
  x: 0,
  y: 0,
  z: 0,
  heading: 0,
  pitch: 0,
  roll: 0,
  steering: 0,
  vx: 0,
  vy: 0,
  ax: 0,
  ay: 0,
  yawRate: 0,
  throttle: 0,
  brake: 0,
};

export const FULL_TURN = 2 * Math.PI;

/** Times closer than this, in seconds, differ only by rounding. */
export const SAME_TIME = 1e-9;

/** The same angle, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - FULL_TURN * Math.round(angle / FULL_TURN);
}

/** Several times faster than Math.hypot, whose care for overflow no car needs. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function mix(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** How far along a segment it comes nearest to a point, from 0 to 1. Both are given from the segment's start. */
export function nearestShare(pointX: number, pointY: number, endX: number, endY: number): number {
  return clamp((pointX * endX + pointY * endY) / (endX ** 2 + endY ** 2) || 0, 0, 1);
}

export function poseOf({ x, y, z, heading, pitch, roll, steering }: Pose): Pose {
  return { x, y, z, heading: wrapAngle(heading), pitch, roll, steering };
}

/** The heading turns the short way round. */
export function mixPoses(from: Pose, to: Pose, fraction: number): Pose {
  return {
    x: mix(from.x, to.x, fraction),
    y: mix(from.y, to.y, fraction),
    z: mix(from.z, to.z, fraction),
    heading: from.heading + wrapAngle(to.heading - from.heading) * fraction,
    pitch: mix(from.pitch, to.pitch, fraction),
    roll: mix(from.roll, to.roll, fraction),
    steering: mix(from.steering, to.steering, fraction),
  };
}
