import type { QueuePlace } from "@/lib/queue-place";
import { database, runtime } from "../runtime";
import { forecast, type Queued } from "./forecast";
import type { JobNotes, Turn } from "./turn";

// A study has a job while it is opening, being filled or waiting for replays. That is read from the study itself, so whatever ends an
// opening or a fill cancels the job too. The Job table only says who holds it, and how far it has got.

/** A job whose holder has been silent for this long is given to another. */
const LEASE_SECONDS = 10;
const RETRY_AFTER_SECONDS = 2;

export interface Job extends Queued {
  studyId: string;
  /** `opening` and the version's number, `fill` and the fill's id, or `replay`. They go in that order. */
  task: string;
  isLong: boolean;
  /** Names the turn that holds it. */
  holder: string | null;
  /** False while it is held, and for a moment after a failure. */
  isFree: boolean;
}

/** In the order in which they are due. One that has had no turn yet comes first. */
export function listJobs(): Promise<Job[]> {
  return database().$queryRaw`
    SELECT w."studyId", w.task, j.holder, j."secondsLeft", coalesce(j."runSeconds", 0) AS "runSeconds",
      coalesce(j."isLong", false) AS "isLong", coalesce(j."heldUntil" <= now(), true) AS "isFree",
      coalesce(j.holder IS NOT NULL AND j."heldUntil" > now(), false) AS "isRunning",
      coalesce(extract(epoch FROM j."dueAt" - now()), 0)::float8 AS "dueInSeconds"
    FROM (SELECT s.id AS "studyId", s."createdAt", coalesce('opening ' || s."nextVersion", 'fill ' || f.id,
            (SELECT 'replay' FROM "DrivenTrial" d WHERE d."studyId" = s.id AND d."replayedAt" IS NULL LIMIT 1)) AS task
      FROM "Study" s LEFT JOIN "SimulatedFill" f ON f."studyId" = s.id AND f.error IS NULL) w
    LEFT JOIN "Job" j ON j."studyId" = w."studyId" AND j.task = w.task
    WHERE w.task IS NOT NULL ORDER BY j."dueAt" NULLS FIRST, w."createdAt"`;
}

/** A fill that waits for the study's own opening is next after that. */
export async function queuePlaceOf(studyId: string, kind: "opening" | "fill"): Promise<QueuePlace> {
  const jobs = await listJobs();
  const own = jobs.find((job) => job.studyId === studyId);
  // It has ended since the caller looked.
  if (!own) return { position: 0, secondsLeft: 0 };
  const place = forecast(
    jobs.filter(({ isLong }) => isLong === own.isLong),
    own,
  );
  return own.task.startsWith(kind) ? place : { position: place.position + 1, secondsLeft: null };
}

/** Saves the moment until the next look at the queue, if this process takes jobs. */
export function announceJob(): void {
  runtime().dispatcher?.wake();
}

export interface Claimed extends Pick<Turn, "isLong" | "notes">, Pick<Job, "secondsLeft" | "runSeconds"> {
  /** In a row. */
  failures: number;
}

/** Null if another process was quicker. */
export async function claim({ studyId, task, isLong }: Job, holder: string): Promise<Claimed | null> {
  await database().job.deleteMany({ where: { studyId, task: { not: task } } });
  const notes = JSON.stringify({ timings: {} } satisfies JobNotes);
  // The lock passes over a study that is being deleted, which can take minutes.
  const [claimed] = await database().$queryRaw<Claimed[]>`
    INSERT INTO "Job" ("studyId", task, holder, "heldUntil", notes)
    SELECT id, ${task}, ${holder}, now() + make_interval(secs => ${LEASE_SECONDS}), ${notes}::json
    FROM "Study" WHERE id = ${studyId} FOR KEY SHARE SKIP LOCKED
    ON CONFLICT ("studyId") DO UPDATE SET holder = excluded.holder, "heldUntil" = excluded."heldUntil"
    WHERE "Job".task = ${task} AND "Job"."isLong" = ${isLong} AND "Job"."heldUntil" <= now()
    RETURNING "isLong", notes, "secondsLeft", "runSeconds", failures`;
  return claimed ?? null;
}

export async function renew(holder: string, { notes, estimate }: Turn): Promise<void> {
  await database().$executeRaw`
    UPDATE "Job" SET "heldUntil" = now() + make_interval(secs => ${LEASE_SECONDS}), notes = ${JSON.stringify(notes)}::json,
      "secondsLeft" = ${estimate.secondsLeft}, "runSeconds" = ${estimate.runSeconds}
    WHERE holder = ${holder}`;
}

interface TurnTaken {
  seconds: number;
  isLong: boolean;
  failures: number;
}

/** The longer its turn was, the later it is due again, so that jobs share time and not just turns. */
export async function release(holder: string, turn: Turn, { seconds, isLong, failures }: TurnTaken): Promise<void> {
  const { notes, estimate } = turn;
  await database().$executeRaw`
    UPDATE "Job" SET holder = NULL, "isLong" = ${isLong}, failures = ${failures}, notes = ${JSON.stringify(notes)}::json,
      "secondsLeft" = ${estimate.secondsLeft}, "runSeconds" = ${estimate.runSeconds},
      "dueAt" = now() + make_interval(secs => ${seconds}),
      "heldUntil" = now() + make_interval(secs => ${failures > 0 ? RETRY_AFTER_SECONDS : -1})
    WHERE holder = ${holder}`;
}

export async function forgetJob(holder: string): Promise<void> {
  await database().job.deleteMany({ where: { holder } });
}

/** For the one process of an embedded database: whoever held a job before it started is gone. */
export async function releaseAll(): Promise<void> {
  await database().$executeRaw`UPDATE "Job" SET holder = NULL, "heldUntil" = now()`;
}
