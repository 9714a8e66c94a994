import type { Random } from "@/lib/maths/random";
import { SAME_TIME } from "../state";
import { createLink, type Delivery } from "../stepping/link";
import { createChannel, type Network } from "../stepping/network";

/** A link whose far end heeds only the newest packet that it has. */
export interface Inbox<Content> {
  /** Returns the step at which it will arrive, or null if it is lost. */
  send(content: Content, step: number): number | null;
  /** Call it at every step, after that step's sending. */
  newest(step: number): Delivery<Content> | undefined;
}

/** A packet takes effect at the first step at or after its arrival. */
export const stepsAtLeast = (steps: number): number => Math.max(0, Math.ceil(steps - SAME_TIME));

export function createInbox<Content>(
  network: Network,
  stepHz: number,
  random: Random,
  wholeSteps = stepsAtLeast,
): Inbox<Content> {
  const link = createLink<Content>({
    stepHz,
    nextDelay: createChannel(network, random),
    arrivalStep: (sentStep, delay) => sentStep + wholeSteps(delay * stepHz),
  });
  let held: Delivery<Content> | undefined;
  return {
    send: (content, step) => link.send(content, step)?.arrivedStep ?? null,
    newest(step) {
      for (const arrived of link.step(step)) if (!held || arrived.sentStep > held.sentStep) held = arrived;
      return held;
    },
  };
}
