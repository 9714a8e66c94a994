import { itemAt } from "@/lib/arrays";
import { distanceBetween } from "@/lib/clip/geometry";
import type { SenderView } from "../../senders/sender";
import { type CarState, SAME_TIME } from "../../state";
import type { ReplicaModel } from "../../stepping/send";

/** In metres. A car that is any closer is no more urgent. */
const NEAREST = 10;

/** How urgently each way of sharing wants a car sent. */
const URGENCIES = {
  turns: ({ secondsSinceSent }) => secondsSinceSent,
  error: ({ error }) => error,
  distance: ({ secondsSinceSent, truth }, viewer) =>
    secondsSinceSent / Math.max(NEAREST, distanceBetween(truth, viewer)),
} satisfies Record<string, (view: SenderView, viewer: CarState) => number>;

export interface Budget {
  sharing: keyof typeof URGENCIES;
  packetsPerSecond: number;
  /** A car that has been silent this long goes first. 0 is off. */
  heartbeatMs: number;
  stepHz: number;
}

/**
 * The steps, counted from 0, at which each car is sent after its starting state. The budget is a token bucket: each step
 * earns its share of a packet, whole packets go to the most urgent cars, and what no car can use is not saved up.
 */
export function shareOut(
  cars: readonly { states: readonly CarState[]; model: ReplicaModel }[],
  viewer: readonly CarState[],
  { sharing, packetsPerSecond, heartbeatMs, stepHz }: Budget,
): Set<number>[] {
  const sent = cars.map(() => new Set<number>());
  for (const { model, states } of cars) model.send(itemAt(states, 0), 0);
  // Of cars that are as urgent, the one sent longest ago goes first, also among those that were sent in one step.
  const waiting = new Set(cars.keys());
  let earned = 0;
  for (let step = 1; step < viewer.length; step++) {
    const time = step / stepHz;
    earned += Math.min(packetsPerSecond / stepHz, cars.length);
    const packets = Math.floor(earned + SAME_TIME);
    earned -= packets;
    const queue = [...waiting].flatMap((car) => {
      const { model, states } = itemAt(cars, car);
      const view = model.view(itemAt(states, step), time);
      if (!view) return [];
      const waited = view.secondsSinceSent;
      const overdue = heartbeatMs > 0 && waited + SAME_TIME >= heartbeatMs / 1000 ? waited : 0;
      return [{ car, model, view, overdue, urgency: URGENCIES[sharing](view, itemAt(viewer, step)) }];
    });
    queue.sort((first, second) => second.overdue - first.overdue || second.urgency - first.urgency);
    for (const { car, model, view } of queue.slice(0, packets)) {
      model.send(view.truth, time);
      itemAt(sent, car).add(step);
      waiting.delete(car);
      waiting.add(car);
    }
  }
  return sent;
}
