import { setTimeout } from "node:timers/promises";
import { InputError } from "@/lib/input-error";
import { translationGaps } from "@/lib/protocol/languages/coverage";
import type { Stage } from "@/lib/protocol/stage";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { withPooled } from "@/lib/results/analysis-plan/pooling";
import { describePoolingWarning } from "@/lib/results/analysis-plan/words";
import { conflict, notFound } from "../http/errors";
import { announceJob } from "../jobs/queue";
import { database } from "../runtime";
import { changeAnalysisPlan } from "./analysis-plan";
import { codeChangeWarnings, withLoadedCode } from "./plugins";
import { readPoolingWarning } from "./pooling-warning";
import { checkPreregistration } from "./preregistration";

import { findStudy, lockStudy, runnableDraftOf, type Study } from "./study";
import { freeze, prepareToFreeze } from "./versions";

const POLL_MS = 100;

interface Opening {
  version: number;
  stage: Stage;
  /** Says which earlier sessions the stage's results will lose to this version, which plug-ins have changed, and what is not translated. */
  warning?: string;
}

/**
 * Freezes the draft and queues its baking. A study that is open stays open, on its old version, until that is done.
 * `pooledBy` names the researcher who wants the stage's earlier sessions pooled with it, whatever its scales.
 */
export async function startOpening(study: Study, stage: Stage, pooledBy?: string): Promise<Opening> {
  if (study.archivedAt) throw conflict("archived", "This study is archived. Restore it first.");
  const draft = await runnableDraftOf(study);
  if (stage === "live") await checkPreregistration(draft);
  const warnings = [...(await codeChangeWarnings(study, draft)), ...translationGaps(draft)];
  const protocol = await withLoadedCode(study, draft);
  const loss = await readPoolingWarning(study, stage, protocol);
  const toFreeze = await prepareToFreeze(protocol);
  const version = await database().$transaction(async (transaction) => {
    await lockStudy(transaction, study.id);
    const nextVersion = await freeze(transaction, study.id, toFreeze);
    if (loss && pooledBy !== undefined) {
      const patch = ({ pool }: AnalysisPlan) => ({ pool: withPooled(pool, [...loss.versions, nextVersion]) });
      await changeAnalysisPlan(transaction, study.id, { actor: pooledBy, patch });
    }
    await transaction.study.updateMany({
      where: { id: study.id },
      data: { nextVersion, nextStage: stage, openingError: null },
    });
    return nextVersion;
  });
  announceJob();
  if (loss && pooledBy === undefined) warnings.push(describePoolingWarning(loss, stage));
  return { version, stage, ...(warnings.length > 0 && { warning: warnings.join(" ") }) };
}

function isOpenAs({ status, openVersion, stage }: Study, opening: Opening): boolean {
  return status === "open" && openVersion === opening.version && stage === opening.stage;
}

/** Returns whether the study opened in time, and throws if a clip could not be made or the opening was cancelled. */
export async function waitUntilOpen({ id }: Study, seconds: number, opening?: Opening): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const study = await findStudy({ id });
    if (!study) throw notFound("study");
    if (study.openingError) throw new InputError(study.openingError);
    if (study.nextVersion === null) {
      if (!opening || isOpenAs(study, opening)) return true;
      throw conflict("cancelled", "Someone cancelled this opening, or replaced it, before it was done.");
    }
    await setTimeout(POLL_MS);
  }
  return false;
}

/** Leaves the study as it was before: one that is open goes on with its version and its stage. */
export async function cancelOpening({ id }: Pick<Study, "id">): Promise<void> {
  const { count } = await database().study.updateMany({
    where: { id, nextVersion: { not: null } },
    data: { nextVersion: null, nextStage: null },
  });
  if (count === 0) throw conflict("not-opening", "It is too late to cancel: the study is not being opened any more.");
}

/** Stops new joins, and any opening under way. Sessions that have begun go on. */
export async function closeStudy({ id }: Pick<Study, "id">): Promise<void> {
  await database().$executeRaw`
    UPDATE "Study" SET "nextVersion" = NULL, "nextStage" = NULL,
      status = CASE WHEN status = 'open' THEN 'closed' ELSE status END WHERE id = ${id}`;
}
