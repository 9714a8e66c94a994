import { distanceBetween } from "@/lib/clip/geometry";
import type { Forecast, Predict } from "../predictors/predictor";
import type { SenderView, ShouldSend } from "../senders/sender";
import type { CarState, Packet } from "../state";

export interface Sender {
  /** Call it once for each step. The first step always sends. */
  step(truth: CarState): Packet | null;
}

export interface Sending {
  stepHz: number;
  /** Negative in a lead-in. */
  firstStep: number;
  shouldSend: ShouldSend;
  quantise(state: CarState): CarState;
  /** The sender's model of the receiver. */
  predict: Predict;
}

/** What a sender knows of one car's replica. Several can share one rule, as the cars of a field do. */
export interface ReplicaModel {
  /** Call it once for each step. Null until something has been sent. */
  view(truth: CarState, time: number): SenderView | null;
  send(truth: CarState, time: number): Packet;
}

export function createReplicaModel({
  stepHz,
  quantise,
  predict,
}: Omit<Sending, "firstStep" | "shouldSend">): ReplicaModel {
  let forecast: Forecast | null = null;
  let sentAt = 0;
  let errorArea = 0;
  return {
    view(truth, time) {
      if (!forecast) return null;
      const secondsSinceSent = time - sentAt;
      const modelled = forecast(secondsSinceSent);
      const error = distanceBetween(truth, modelled);
      errorArea += error / stepHz;
      return { time, truth, modelled, error, errorArea, secondsSinceSent };
    },
    send(truth, time) {
      const state = quantise(truth);
      forecast = predict(state);
      sentAt = time;
      errorArea = 0;
      return { sentAt, state };
    },
  };
}

export function createSender(sending: Sending): Sender {
  const { stepHz, shouldSend } = sending;
  const model = createReplicaModel(sending);
  let step = sending.firstStep;
  return {
    step(truth) {
      const time = step++ / stepHz;
      const view = model.view(truth, time);
      return !view || shouldSend(view) ? model.send(truth, time) : null;
    },
  };
}
