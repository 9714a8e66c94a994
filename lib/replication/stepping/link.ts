import { SAME_TIME } from "../state";

export interface Delivery<Content> {
  content: Content;
  sentStep: number;
  arrivedStep: number;
  /** In seconds, before it was rounded to a step. */
  delay: number;
}

/** One direction of a network. */
export interface Link<Content> {
  /** Returns what will be delivered, or null if it is lost. */
  send(content: Content, step: number): Delivery<Content> | null;
  /** All that arrives in this step, in order of arrival, stale or not. Call it at every step, after that step's sending. */
  step(step: number): readonly Delivery<Content>[];
}

export interface LinkSettings {
  stepHz: number;
  /** Gives the delay in seconds of each packet, which is sent at `time`, or null for a loss. */
  nextDelay(time: number): number | null;
  /** Default: the first step at or after its arrival. */
  arrivalStep?(sentStep: number, delay: number): number;
}

const NOTHING: readonly never[] = [];

function firstStepFrom(time: number, stepHz: number): number {
  return Math.ceil((time - SAME_TIME) * stepHz);
}

export function createLink<Content>({ stepHz, nextDelay, arrivalStep }: LinkSettings): Link<Content> {
  const inFlight = new Map<number, Delivery<Content>[]>();
  const arrivalTime = ({ sentStep, delay }: Delivery<Content>): number => sentStep / stepHz + delay;
  return {
    send(content, sentStep) {
      const delay = nextDelay(sentStep / stepHz);
      if (delay === null) return null;
      const arrivedStep = arrivalStep?.(sentStep, delay) ?? firstStepFrom(sentStep / stepHz + delay, stepHz);
      const delivery = { content, sentStep, arrivedStep, delay };
      if (!inFlight.get(arrivedStep)?.push(delivery)) inFlight.set(arrivedStep, [delivery]);
      return delivery;
    },
    step(step) {
      const due = inFlight.get(step);
      if (!due) return NOTHING;
      inFlight.delete(step);
      return due.length > 1 ? due.sort((first, second) => arrivalTime(first) - arrivalTime(second)) : due;
    },
  };
}
