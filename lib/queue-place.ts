/** Where a study's baking or simulating stands among the other studies'. */
export interface QueuePlace {
  /** 0 while it is being worked on, 1 if it is next, and so on. */
  position: number;
  /** An estimate, with the waiting. Null until some of the work has been timed. */
  secondsLeft: number | null;
}

function roughly(seconds: number): string {
  if (seconds < 55) return `${Math.max(10, 10 * Math.round(seconds / 10))} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export function describeQueuePlace({ position, secondsLeft }: QueuePlace): string {
  const waiting =
    position > 0 && `Waiting for its turn, ${position === 1 ? "next" : `number ${position}`} in the queue.`;
  const left = secondsLeft !== null && `About ${roughly(secondsLeft)} left.`;
  return [waiting, left].filter(Boolean).join(" ");
}
