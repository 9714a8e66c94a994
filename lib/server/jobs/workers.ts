import { forgetExpiredLimits } from "../http/rate-limit";
import { continueFill, giveUpFill } from "../rehearsal/fill-job";
import { database, runtime } from "../runtime";
import { studyExists } from "../studies/study";
import { bakeNextVersion, giveUpOpening } from "./bake-version";
import { enqueue, QUEUES, type Queue, type StudyJob } from "./queue";

// Work goes in short turns, so that a dead worker's job soon expires and one big study cannot hold up the others.
const TURN_MS = 15_000;
const RETRIES = 3;
const QUEUE_OPTIONS = { expireInSeconds: 180, retryLimit: RETRIES, retryDelay: 2 };
const POLL_SECONDS = 0.5;
const QUEUES_LOCK = 72707370;
const HOUSEKEEPING_MS = 5 * 60_000;

async function prepareQueues(): Promise<void> {
  const { boss } = runtime();
  await boss.start();
  for (const name of QUEUES) await boss.createQueue(name, { name, ...QUEUE_OPTIONS });
}

/** Processes take turns, because pg-boss can fail when two of them create its schema at the same moment. */
export async function startQueues(): Promise<void> {
  // The embedded database has one process, and no second connection to hold a lock on.
  if (runtime().settings.DATABASE_URL === undefined) return prepareQueues();
  await database().$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${QUEUES_LOCK}::bigint)`;
    await prepareQueues();
  });
}

async function keepHouse(): Promise<void> {
  await forgetExpiredLimits();
  // The embedded database has no background processes to do these for it.
  if (runtime().settings.DATABASE_URL !== undefined) return;
  await database().$executeRaw`VACUUM (ANALYZE) "Session", "RateLimit"`;
  await database().$executeRaw`CHECKPOINT`;
}

interface Work {
  takeTurn: (studyId: string, deadline: number) => Promise<"done" | "unfinished">;
  giveUp: (studyId: string) => Promise<void>;
  /** The studies that have such work left. */
  waiting: () => Promise<{ id: string }[]>;
}

const WORK: Record<Queue, Work> = {
  baking: {
    takeTurn: bakeNextVersion,
    giveUp: (studyId) => giveUpOpening(studyId, "Baking the clips failed. The server's log says why."),
    waiting: () => database().study.findMany({ where: { nextVersion: { not: null } }, select: { id: true } }),
  },
  simulating: {
    takeTurn: continueFill,
    giveUp: (studyId) => giveUpFill(studyId, "Making the simulated sessions failed. The server's log says why."),
    waiting: () => database().study.findMany({ where: { fill: { error: null } }, select: { id: true } }),
  },
};

async function workOn(queue: Queue, { takeTurn, giveUp, waiting }: Work): Promise<void> {
  const { boss, log } = runtime();
  await boss.work<StudyJob>(queue, { pollingIntervalSeconds: POLL_SECONDS, includeMetadata: true }, async (jobs) => {
    for (const { data, retryCount } of jobs) {
      try {
        if ((await takeTurn(data.studyId, Date.now() + TURN_MS)) === "unfinished") await enqueue(queue, data.studyId);
      } catch (error) {
        // The study was deleted while its job waited or ran.
        if (!(await studyExists(data.studyId))) continue;
        log.error({ err: error }, `${queue} failed`);
        if (retryCount >= RETRIES) await giveUp(data.studyId);
        throw error;
      }
    }
  });
  // A job that a killed process held would otherwise wait until it expires.
  for (const { id } of await waiting()) await enqueue(queue, id);
}

export async function startWorkers(): Promise<void> {
  const { log } = runtime();
  for (const queue of QUEUES) await workOn(queue, WORK[queue]);
  setInterval(
    () => keepHouse().catch((error: Error) => log.warn({ cause: error.message }, "housekeeping failed")),
    HOUSEKEEPING_MS,
  ).unref();
}
