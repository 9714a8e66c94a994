import type { QueuePlace } from "@/lib/queue-place";
import type { JobEstimate } from "./turn";

/** How long a job works before it gives way to one that waits. */
export const TURN_SECONDS = { short: 1, long: 5 };

/** Bounds the cost of a forecast, at some loss of detail for jobs that take hours. */
const MOST_TURNS_FORECAST = 200;

export interface Queued extends JobEstimate {
  isRunning: boolean;
  /** From now. Of the jobs that wait, the earliest goes first. */
  dueInSeconds: number;
}

/** Plays the turns through as the dispatcher will give them. A job that has not been timed is left out. */
function secondsUntilDone(queue: readonly Queued[], wanted: Queued): number | null {
  const jobs = queue.flatMap((job) => {
    const { secondsLeft: left, runSeconds, isRunning, dueInSeconds } = job;
    if (left === null) return [];
    const turn = Math.max(runSeconds, TURN_SECONDS.long, left / MOST_TURNS_FORECAST);
    return [{ isWanted: job === wanted, left, turn, due: isRunning ? -Infinity : dueInSeconds, freeAt: 0 }];
  });
  const threads = Array<number>(Math.max(1, queue.filter(({ isRunning }) => isRunning).length)).fill(0);
  while (jobs.some(({ isWanted }) => isWanted)) {
    const now = Math.max(Math.min(...threads), Math.min(...jobs.map(({ freeAt }) => freeAt)));
    const next = jobs.filter(({ freeAt }) => freeAt <= now).reduce((first, job) => (job.due < first.due ? job : first));
    const length = Math.min(next.turn, next.left);
    Object.assign(next, { left: next.left - length, freeAt: now + length, due: now + 2 * length });
    threads[threads.indexOf(Math.min(...threads))] = next.freeAt;
    if (next.left > 0) continue;
    if (next.isWanted) return next.freeAt;
    jobs.splice(jobs.indexOf(next), 1);
  }
  return null;
}

/** `queue` holds the jobs that share threads with this one, in the order in which they are due. */
export function forecast(queue: readonly Queued[], job: Queued): QueuePlace {
  const seconds = secondsUntilDone(queue, job);
  return {
    position: queue.filter(({ isRunning }) => !isRunning).indexOf(job) + 1,
    secondsLeft: seconds === null ? null : Math.ceil(seconds),
  };
}
