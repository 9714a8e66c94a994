import type { World } from "@/lib/clip/clip";
import { declarer, flag, type PartContext } from "../declaration";
import type { CarState, Motion, PacketField } from "../state";

/** The motion at an age in seconds. The age of the starting state is negative while it is notionally in flight. */
export type Forecast = (age: number) => Motion;

/** Called once for each packet. The sender and the receiver share the forecast, so it must be pure. */
export type Predict = (sent: CarState) => Forecast;

export interface PredictorContext extends PartContext {
  world: World;
}

export interface PredictorTraits {
  /** What it needs in a packet besides the pose, for the count of bytes. */
  reads: readonly PacketField[];
}

export const definePredictor = declarer<PredictorContext, Predict, PredictorTraits>();

export const compensateLatency = flag(
  { title: "Compensate latency", description: "Predicts from when a packet was sent, and not from when it arrived." },
  true,
);

export function predictHeading(byDefault: boolean) {
  return flag(
    { title: "Predict heading", description: "Turns the body at the yaw rate that was sent, or else holds it." },
    byDefault,
  );
}
