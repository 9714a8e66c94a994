import { setTimeout as sleep } from "node:timers/promises";
import { answer, join } from "@/tests/support/studies";
import { percentile, timed, verdict } from "../../support/verdict";

const PAUSE_MS = 15;
const MOST_SLOWDOWN = 3;

/** One participant after another saves trials until the work has ended. Gives the time of each save. */
export async function timeSavesDuring(
  server,
  study,
  work: Promise<unknown>,
  answerTo = (_trial) => answer(),
): Promise<number[]> {
  const times: number[] = [];
  let working = true;
  const save = async (): Promise<void> => {
    while (working) {
      const { api, trials } = await join(server, study);
      for (const trial of trials) {
        if (!working) return;
        times.push(await timed(() => api.put(`/session/trials/${trial.index}`, answerTo(trial))));
        await sleep(PAUSE_MS);
      }
    }
  };
  await Promise.all([save(), work.finally(() => (working = false))]);
  return times;
}

export function judgeSaves(beside: string, alone: number[], times: number[], judge = verdict): void {
  for (const [name, share] of [
    ["median", 0.5],
    ["95th percentile", 0.95],
  ] as const) {
    const [before, during] = [percentile(alone, share), percentile(times, share)];
    const figure = `${name} of ${times.length} saves ${beside}: ${during.toFixed(1)} ms against ${before.toFixed(1)} alone`;
    judge(
      `${figure}, ${(during / before).toFixed(1)} times`,
      `${MOST_SLOWDOWN} or less`,
      during <= MOST_SLOWDOWN * before,
    );
  }
  console.log(
    `       the slowest took ${Math.max(...times).toFixed(0)} ms, and alone ${Math.max(...alone).toFixed(0)}`,
  );
}
