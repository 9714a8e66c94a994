import { distanceBetween } from "@/lib/clip/geometry";
import type { Forecast, Predict } from "../predictors/predictor";
import type { ShouldSend } from "../senders/sender";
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

export function createSender({ stepHz, firstStep, shouldSend, quantise, predict }: Sending): Sender {
  let step = firstStep;
  let forecast: Forecast | null = null;
  let sentAt = 0;
  let errorArea = 0;
  return {
    step(truth) {
      const time = step++ / stepHz;
      if (forecast) {
        const secondsSinceSent = time - sentAt;
        const modelled = forecast(secondsSinceSent);
        const error = distanceBetween(truth, modelled);
        errorArea += error / stepHz;
        if (!shouldSend({ time, truth, modelled, error, errorArea, secondsSinceSent })) return null;
      }
      const state = quantise(truth);
      forecast = predict(state);
      sentAt = time;
      errorArea = 0;
      return { sentAt, state };
    },
  };
}
