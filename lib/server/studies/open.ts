import { setTimeout } from "node:timers/promises";
import { InputError } from "@/lib/input-error";
import type { Stage } from "@/lib/protocol/stage";
import { conflict, notFound } from "../http/errors";
import { enqueue } from "../jobs/queue";
import { database } from "../runtime";
import { draftOf, findStudy, lockStudy, type Study } from "./study";
import { freeze } from "./versions";

const POLL_MS = 100;

/** Freezes the draft and queues its baking. A study that is open stays open, on its old version, until that is done. */
export async function startOpening(study: Study, stage: Stage): Promise<void> {
  if (study.archivedAt) throw conflict("archived", "This study is archived. Restore it first.");
  const protocol = await draftOf(study);
  await database().$transaction(async (transaction) => {
    await lockStudy(transaction, study.id);
    const nextVersion = await freeze(transaction, study.id, protocol);
    await transaction.study.updateMany({
      where: { id: study.id },
      data: { nextVersion, nextStage: stage, openingError: null },
    });
  });
  await enqueue("baking", study.id);
}

/** Returns whether the study opened in time, and throws if a clip could not be made. */
export async function waitUntilOpen({ id }: Study, seconds: number): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const study = await findStudy({ id });
    if (!study) throw notFound("study");
    if (study.openingError) throw new InputError(study.openingError);
    if (study.nextVersion === null) return true;
    await setTimeout(POLL_MS);
  }
  return false;
}

/** Stops new joins, and any opening under way. Sessions that have begun go on. */
export async function closeStudy({ id }: Pick<Study, "id">): Promise<void> {
  await database().$executeRaw`
    UPDATE "Study" SET "nextVersion" = NULL, "nextStage" = NULL,
      status = CASE WHEN status = 'open' THEN 'closed' ELSE status END WHERE id = ${id}`;
}
