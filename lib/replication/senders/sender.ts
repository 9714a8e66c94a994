import { declarer, type PartContext, quantity } from "../declaration";
import type { TrueDrive } from "../drives/drive";
import type { Replicated } from "../run";
import { type CarState, type Motion, SAME_TIME } from "../state";

/** What a sender knows at a step. */
export interface SenderView {
  time: number;
  truth: CarState;
  /** Where the receiver's own predictor puts the car, given the last packet and no latency. */
  modelled: Motion;
  /** The distance between the two. */
  error: number;
  /** The area under `error` since the last packet, in metre-seconds. */
  errorArea: number;
  secondsSinceSent: number;
}

export type ShouldSend = (view: SenderView) => boolean;

/** A replica that a drive brings with it. No network, predictor or blender is applied. */
export interface Replay {
  /** The kind of drive that has one. */
  drive: string;
  /** As a legend, a summary and a methods section call it. */
  name: string;
  summary: string;
  inMethods: string;
  read(drive: TrueDrive): Replicated;
}

export interface SenderTraits {
  replay?: Replay;
}

export const defineSender = declarer<PartContext, ShouldSend, SenderTraits>();

export function spatialThreshold(byDefault: number) {
  return quantity(
    { title: "Spatial threshold", unit: "m", description: "Sends when the error is larger." },
    { min: 0, max: 10_000, default: byDefault },
  );
}

export function timeSpaceThreshold(byDefault: number) {
  return quantity(
    { title: "Time-space threshold", unit: "m·s", description: "Sends when the area under the error is larger." },
    { min: 0, max: 10_000, default: byDefault },
  );
}

export function heartbeatMs(byDefault: number) {
  return quantity(
    { title: "Heartbeat", unit: "ms", description: "Sends after this long a silence, whatever the error. 0 is off." },
    { min: 0, max: 60_000, default: byDefault },
  );
}

export function withHeartbeat(intervalMs: number, rule: ShouldSend): ShouldSend {
  if (intervalMs === 0) return rule;
  return (view) => rule(view) || view.secondsSinceSent + SAME_TIME >= intervalMs / 1000;
}
