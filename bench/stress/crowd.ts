import { setTimeout } from "node:timers/promises";
import { randomStream } from "@/lib/maths/random";
import { audit } from "@/tests/support/crowd";
import { join, openStudy } from "@/tests/support/studies";
import { percentile, timed, verdict } from "../support/verdict";
import { download, fullAnswer, inParallel, onEachDatabase, openPaidStudy } from "./support/installation";

// A steady crowd on the preset. Each starts part-way through, with their earlier trials stored, and saves one every
// 27 s. Whoever finishes is replaced by a newcomer, who joins and downloads every clip. A researcher works without a
// pause through every other period, so that both halves meet the same machine and about the same amount of data.
const SIZES = { postgres: 2000, embedded: 200 };
const SECONDS = Number(process.env.STRESS_SECONDS ?? 300);
const PERIOD_MS = (1000 * SECONDS) / 6;
const TRIAL_MS = 27_000;
const MOST_SLOWING = 5;

function researcherPaths({ path }): string[] {
  const files = ["results", "ratings.csv", "tables/accuracy-participants.xlsx", "continuous.csv", "bundle.zip"];
  const pages = ["results", "sessions", "results/raters", "results/feedback", "results/scores"];
  return pages.flatMap((page, at) => [`/admin${path}/${page}`, `/api/v1${path}/${files[at]}`]);
}

await onEachDatabase(SECONDS / 60 + 8, async ({ name, start }) => {
  const random = randomStream(1, "crowd");
  const server = await start();
  const study = await openPaidStudy(server);
  const acknowledged = new Set<string>();
  const saveNext = async (session): Promise<void> => {
    const { index, seconds } = session.trials[session.next++];
    const body = fullAnswer(random, seconds);
    await session.api.put(`/session/trials/${index}`, body);
    acknowledged.add(`${session.participant} ${index} ${body.ratings.smoothness}`);
  };
  const sessions = [];
  await inParallel(Array(SIZES[name]).keys(), 8, async (number) => {
    const session = await join(server, study);
    while (session.next < number % session.trials.length) await saveNext(session);
    sessions.push(session);
  });

  const started = performance.now();
  const elapsedMs = (): number => performance.now() - started;
  const waits = { alone: [], beside: [] };
  const errors: string[] = [];
  let researcherIsWorking = false;
  const paths = researcherPaths(study);
  let downloads = 0;

  const participate = async (first): Promise<void> => {
    let session = first;
    for (let dueMs = random() * TRIAL_MS; dueMs < 1000 * SECONDS; dueMs += TRIAL_MS) {
      await setTimeout(Math.max(0, dueMs - elapsedMs()));
      const wasWorking = researcherIsWorking;
      const ms = await timed(() => saveNext(session));
      waits[wasWorking || researcherIsWorking ? "beside" : "alone"].push(ms);
      if (session.next < session.trials.length) continue;
      await session.api.post("/session/complete");
      session = await join(server, study);
      for (const { index } of session.trials) await session.api.get(`/session/clips/${index}`);
    }
  };
  const research = async (): Promise<void> => {
    for (const period of [1, 3, 5]) {
      await setTimeout(Math.max(0, period * PERIOD_MS - elapsedMs()));
      researcherIsWorking = true;
      // Opening another study bakes its clips.
      if (period === 5) await openStudy(server, { preset: "thresholds" });
      while (elapsedMs() < (period + 1) * PERIOD_MS)
        await download(server.url + paths[downloads++ % paths.length], study.cookie);
      researcherIsWorking = false;
    }
  };
  await Promise.all(
    [...sessions.map(participate), research()].map((work) => work.catch((error) => errors.push(error.message))),
  );

  const { lost, doubled } = await audit(server.admin, study, acknowledged);
  console.log(`${name}: ${SIZES[name]} participants for ${SECONDS} s`);
  for (const [side, list] of Object.entries(waits)) {
    const [median, high, longest] = [0.5, 0.99, 1].map((share) => percentile(list, share).toFixed(1));
    console.log(
      `       ${side}: ${list.length} saves, median ${median}, 99th percentile ${high}, longest ${longest} ms`,
    );
  }
  const faults = [errors.length, lost.length, doubled.length];
  verdict(
    `${faults.join(" / ")} errors / lost / doubled in ${acknowledged.size} trials`,
    "none",
    !faults.some(Boolean),
  );
  if (errors.length > 0) console.log(errors[0]);
  // On an overloaded machine the researcher gets nothing done, and the ratio would say nothing.
  verdict(`The researcher read ${downloads} pages and exports`, `${paths.length} or more`, downloads >= paths.length);
  const slowing = percentile(waits.beside, 0.99) / percentile(waits.alone, 0.99);
  verdict(
    `99th percentile beside the researcher: ${slowing.toFixed(1)} times that alone`,
    `${MOST_SLOWING} at most`,
    slowing <= MOST_SLOWING,
  );
});
