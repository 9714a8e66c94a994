import { setTimeout as sleep } from "node:timers/promises";
import { presetProtocol } from "@/lib/design/presets";
import type { Random } from "@/lib/maths/random";
import { newResearcher } from "@/tests/support/accounts";
import { startPostgres } from "@/tests/support/postgres";
import { newStore, startServer } from "@/tests/support/server";
import { answer, openStudy } from "@/tests/support/studies";
import { timed } from "../../support/verdict";

const DATABASES = ["postgres", "embedded"] as const;
const CHANGES_A_TRIAL = 8;
const PROBE_PAUSE_MS = 20;

export interface Installation {
  name: (typeof DATABASES)[number];
  postgres?: Awaited<ReturnType<typeof startPostgres>>;
  store: Awaited<ReturnType<typeof newStore>>;
  start: (bin?: string, env?: object) => ReturnType<typeof startServer>;
}

/** Rejects at the deadline or at a signal, so that a run that hangs or is interrupted still cleans up. */
function interruption(minutes: number): Promise<never> {
  return new Promise((_, reject) => {
    setTimeout(() => reject(new Error(`Not finished after ${minutes} minutes.`)), minutes * 60_000).unref();
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => reject(new Error(`Stopped by ${signal}.`)));
  });
}

/** Runs the work on a new installation on each database, or on the one in STRESS_DATABASE, then ends the process. */
export async function onEachDatabase(
  mostMinutes: number,
  work: (installation: Installation) => Promise<void>,
  offered: readonly Installation["name"][] = DATABASES,
): Promise<never> {
  const chosen = offered.filter((name) => name === (process.env.STRESS_DATABASE ?? name));
  if (chosen.length === 0) throw new Error(`STRESS_DATABASE must be ${offered.join(" or ")}.`);
  for (const name of chosen) {
    const postgres = name === "postgres" ? await startPostgres() : undefined;
    const store = await newStore(postgres?.url ?? "");
    const started: ReturnType<typeof startServer>[] = [];
    const start = (bin?: string, env = {}) => {
      started.push(startServer({ store, bin, env: { GHOSTLAP_JOINS_PER_MINUTE: "100000", ...env } }));
      return started.at(-1);
    };
    const failure = await Promise.race([work({ name, postgres, store, start }), interruption(mostMinutes)]).catch(
      (error: Error) => error,
    );
    await Promise.allSettled(started.map(async (server) => (await server).stop("SIGKILL")));
    await store.remove().catch(() => {});
    await postgres?.remove();
    if (!failure) continue;
    console.error(failure);
    process.exit(1);
  }
  process.exit();
}

/** The preset as a paid study runs it. A target makes each join count, and rules make each export screen. */
export async function openPaidStudy(server) {
  // An older build, which may be the baseline, knows no method of intervals.
  const protocol = { ...presetProtocol("thresholds"), intervals: undefined, exclude: ["inconsistency", "attention"] };
  const study = await openStudy(server, { protocol, recruitment: { targetSessions: 100_000 } });
  return { ...study, cookie: (await newResearcher(server, "owner")).cookie };
}

/** As long as a person's: it has continuous feedback throughout the clip. */
export function fullAnswer(random: Random, seconds: number) {
  const pick = (count: number): number => Math.floor(random() * count);
  const continuous = Array.from({ length: CHANGES_A_TRIAL }, (_, at) => ({
    t: Number((((at + random()) * seconds) / CHANGES_A_TRIAL).toFixed(3)),
    level: ["poor", "ok", "good"][pick(3)],
  }));
  return answer(1 + pick(7), 1 + pick(7), { continuous });
}

/** Gives the size of a page or file. It keeps none of it, so as not to hold up the measuring process. */
export async function download(url: string, cookie: string): Promise<number> {
  const response = await fetch(url, { headers: { cookie }, redirect: "error" });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${(await response.text()).slice(0, 200)}`);
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  return bytes;
}

/** The longest that the health check, which needs the requests' thread and a connection, waited during the work. */
export async function longestWaitDuring(server, work: Promise<unknown>): Promise<number> {
  let working = true;
  let longest = 0;
  const probe = async (): Promise<void> => {
    while (working) {
      longest = Math.max(longest, await timed(() => server.admin.get("/health")));
      await sleep(PROBE_PAUSE_MS);
    }
  };
  await Promise.all([probe(), work.finally(() => (working = false))]);
  return longest;
}

export async function inParallel<Item>(items: Iterable<Item>, width: number, work: (item: Item) => Promise<unknown>) {
  const waiting = [...items].values();
  await Promise.all(
    Array.from({ length: width }, async () => {
      for (const item of waiting) await work(item);
    }),
  );
}
