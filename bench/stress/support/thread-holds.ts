import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** The environment of a server whose requests' thread is to be watched. */
export const WITH_PROBE = { NODE_OPTIONS: `--require "${resolve("bench/stress/support/thread-probe.cjs")}"` };

async function takeLongestHold(server): Promise<number> {
  const seen = server.log().length;
  process.kill(server.pid, "SIGUSR2");
  while (true) {
    const found = /longest hold (\S+) ms/.exec(server.log().slice(seen));
    if (found) return Number(found[1]);
    await sleep(2);
  }
}

/** In ms of processor time. */
export async function longestHoldDuring(server, work: () => Promise<unknown>): Promise<number> {
  await takeLongestHold(server);
  await work();
  return takeLongestHold(server);
}
