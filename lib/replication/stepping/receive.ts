import type { Blend, DrawnPose, Message } from "../blenders/blender";
import type { Predict } from "../predictors/predictor";
import type { Arrival, Motion } from "../state";

export interface Receiver {
  /** The starting state comes before the first step. Stale packets come too. */
  receive(arrival: Arrival): void;
  /** Call it once for each step, after all that has arrived by its time. */
  step(time: number): DrawnPose;
}

export interface Receiving {
  predict: Predict;
  compensateLatency: boolean;
  createBlend(start: Motion): Blend;
}

/** A predictor with a blender: it predicts from the newest packet, and the blender decides what to draw. */
export function createPredictingReceiver({ predict, compensateLatency, createBlend }: Receiving): Receiver {
  let arrivals: Message[] = [];
  let held: Message | undefined;
  let blend: Blend | undefined;
  const predictFrom = (message: Message | undefined, time: number): Motion => {
    if (!message) throw new Error("A receiver needs its first packet before its first step.");
    return message.forecast(time - (compensateLatency ? message.sentAt : message.arrivedAt));
  };
  const predictAt = (time: number): Motion => predictFrom(held, time);
  return {
    receive({ sentAt, arrivedAt, state }) {
      const message = { sentAt, arrivedAt, state, forecast: predict(state) };
      held ??= message;
      arrivals.push(message);
    },
    step(time) {
      blend ??= createBlend(predictAt(time));
      const before = held;
      for (const message of arrivals) if (held && message.sentAt > held.sentAt) held = message;
      const superseded = held === before ? null : predictFrom(before, time);
      const shown = blend({ time, predicted: predictAt(time), predictAt, superseded, arrivals });
      if (arrivals.length > 0) arrivals = [];
      return shown;
    },
  };
}
