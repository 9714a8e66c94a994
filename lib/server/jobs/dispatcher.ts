import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LANES } from "../compute/lanes";
import { onBehalfOf } from "../compute/pool";
import { type Dispatcher, runtime } from "../runtime";
import { TURN_SECONDS } from "./forecast";
import { type Claimed, claim, forgetJob, type Job, listJobs, release, renew } from "./queue";
import type { Turn, TurnEnd } from "./turn";

const LOOK_EVERY_MS = 500;
const RENEW_EVERY_MS = 900;
const RETRIES = 3;
const STOP_PATIENCE_MS = 2000;
/** A job counts as short for this much work. */
const SHORT_JOB_SECONDS = 10;
/** Turns at once in one process. Short jobs leave a thread of their lane to requests. */
const PLACES = { short: LANES.short.atOnce - 1, long: LANES.baking.atOnce };

export interface Work {
  takeTurn: (turn: Turn) => Promise<TurnEnd>;
  giveUp: (studyId: string) => Promise<void>;
}

interface Held {
  turn: Turn;
  cancel: AbortController;
  renewedAt: number;
  ended: Promise<void>;
}

const lengthOf = ({ isLong }: { isLong: boolean }) => (isLong ? "long" : "short");

/** Gives the studies' jobs their turns. It looks at the queue twice a second, and ends any turn whose job has gone. */
export function startDispatcher(workOf: (task: string) => Work): Dispatcher {
  const { log } = runtime();
  const held = new Map<string, Held>();
  const othersWait = { short: false, long: false };
  let nap = new AbortController();
  let isStopping = false;
  const wake = (): void => nap.abort();

  function begin({ studyId, task }: Job, holder: string, claimed: Claimed): void {
    const { isLong, notes, secondsLeft, runSeconds } = claimed;
    const began = performance.now();
    const seconds = (): number => (performance.now() - began) / 1000;
    const hasOutgrownShort = (): boolean =>
      !isLong && Object.values(notes.timings).reduce((sum, timing) => sum + timing.seconds, 0) > SHORT_JOB_SECONDS;
    const cancel = new AbortController();
    const turn: Turn = {
      ...{ studyId, isLong, notes, signal: cancel.signal, estimate: { secondsLeft, runSeconds } },
      isOver: () =>
        cancel.signal.aborted ||
        hasOutgrownShort() ||
        (othersWait[lengthOf(turn)] && seconds() > TURN_SECONDS[lengthOf(turn)]),
    };
    const take = async (): Promise<void> => {
      const work = workOf(task);
      const end = await onBehalfOf(studyId, () => work.takeTurn(turn)).catch(async (error: unknown) => {
        // Any query can fail, each in its own way, if the study is deleted meanwhile.
        if (cancel.signal.aborted || !isStill(await listJobs(), holder)) return "unfinished";
        log.error({ err: error }, `the job "${task}" failed`);
        if (claimed.failures < RETRIES) return "failed";
        await work.giveUp(studyId);
        return "done";
      });
      if (end === "done" || (cancel.signal.aborted && !isStopping)) return forgetJob(holder);
      const failures = end === "failed" ? claimed.failures + 1 : 0;
      await release(holder, turn, {
        seconds: seconds(),
        failures,
        isLong: isLong || end === "too-slow" || hasOutgrownShort(),
      });
    };
    const ended = take()
      .catch(warn)
      .finally(() => {
        held.delete(holder);
        wake();
      });
    held.set(holder, { turn, cancel, renewedAt: Date.now(), ended });
  }

  function isStill(jobs: readonly Job[], holder: string): boolean {
    return jobs.some((job) => job.holder === holder);
  }

  function warn(error: Error): void {
    log.warn({ cause: error.message }, "the job queue cannot be read or written");
  }

  async function look(): Promise<void> {
    const jobs = await listJobs();
    for (const [holder, holding] of held) {
      if (!isStill(jobs, holder)) holding.cancel.abort();
      else if (Date.now() - holding.renewedAt > RENEW_EVERY_MS) {
        holding.renewedAt = Date.now();
        await renew(holder, holding.turn);
      }
    }
    const waiting = { short: false, long: false };
    for (const job of jobs.filter(({ isFree }) => isFree)) {
      const turns = [...held.values()].map(({ turn }) => turn);
      if (isStopping || turns.some(({ studyId }) => studyId === job.studyId)) continue;
      if (turns.filter(({ isLong }) => isLong === job.isLong).length >= PLACES[lengthOf(job)]) {
        waiting[lengthOf(job)] = true;
        continue;
      }
      const holder = randomUUID();
      const claimed = await claim(job, holder);
      if (claimed) begin(job, holder, claimed);
    }
    Object.assign(othersWait, waiting);
  }

  async function keepLooking(): Promise<void> {
    let isFailing = false;
    while (!isStopping) {
      nap = new AbortController();
      try {
        await look();
        isFailing = false;
      } catch (error) {
        if (!isFailing) warn(error as Error);
        isFailing = true;
      }
      await sleep(LOOK_EVERY_MS, undefined, { signal: nap.signal }).catch(() => {});
    }
  }

  const looking = keepLooking();
  async function endTurns(): Promise<void> {
    await looking;
    for (const { cancel } of held.values()) cancel.abort();
    await Promise.all([...held.values()].map(({ ended }) => ended));
  }
  return {
    wake,
    async stop() {
      isStopping = true;
      wake();
      // With the database down, the leases are left to lapse.
      await Promise.race([endTurns(), sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
    },
  };
}
