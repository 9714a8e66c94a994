import type { CurrentPlan } from "@/lib/api/studies";
import type { Stage } from "@/lib/protocol/stage";
import { checkChanges } from "@/lib/results/analysis-plan/check";
import type { LoggedChange } from "@/lib/results/analysis-plan/overview";
import {
  type AnalysisPatch,
  type AnalysisPlan,
  changesBetween,
  patchedPlan,
  undoingPatch,
} from "@/lib/results/analysis-plan/plan";
import { describeChange } from "@/lib/results/analysis-plan/words";
import type { PlanHistory } from "@/lib/results/methods-paragraph";
import { asJson, fromJson, type Transaction } from "../database/json";
import { conflict } from "../http/errors";
import { readDraft, readVersionProtocol } from "../protocols/stored";
import { database } from "../runtime";
import { lockStudy } from "./study";

export async function readAnalysisPlan(studyId: string, client: Transaction = database()): Promise<CurrentPlan> {
  const newest = await client.analysisChange.findFirst({ where: { studyId }, orderBy: { number: "desc" } });
  return { analysis: newest ? fromJson(newest.plan) : {}, analysisRevision: newest?.number ?? 0 };
}

export interface PlanEdit {
  actor: string;
  /** A function sees the plan as it is once the study is locked. */
  patch: AnalysisPatch | null | ((plan: AnalysisPlan) => AnalysisPatch);
  /** If given, the edit is refused when the plan has changed since. */
  revision?: number;
}

/** Returns a sentence for each setting that changed. An edit that changes nothing is not logged. */
export async function changeAnalysisPlan(
  transaction: Transaction,
  studyId: string,
  { actor, patch, revision }: PlanEdit,
): Promise<string[]> {
  await lockStudy(transaction, studyId);
  const { analysis: before, analysisRevision } = await readAnalysisPlan(studyId, transaction);
  if (revision !== undefined && revision !== analysisRevision) {
    throw conflict(
      "analysis-changed",
      "Someone else has changed the analysis plan since this page showed it. Look at it again first.",
    );
  }
  const plan = patchedPlan(before, typeof patch === "function" ? patch(before) : patch);
  const changes = changesBetween(before, plan);
  if (changes.length === 0) return [];
  const named = changes.flatMap((change) => (change.field === "keep" ? change.name : []));
  const study = await transaction.study.findUniqueOrThrow({
    where: { id: studyId },
    select: {
      versions: { select: { id: true, number: true }, orderBy: { number: "asc" } },
      sessions: { where: { participant: { in: named } }, select: { participant: true } },
    },
  });
  const versions = [];
  for (const { id, number } of study.versions)
    versions.push({ number, protocol: await readVersionProtocol(id, transaction) });
  checkChanges(changes, plan, {
    draft: await readDraft(studyId, transaction),
    versions,
    participants: new Set(study.sessions.map(({ participant }) => participant)),
  });
  await transaction.analysisChange.create({
    data: { studyId, number: analysisRevision + 1, actor, plan: asJson(plan) },
  });
  return changes.map(describeChange);
}

/** Oldest first. */
export async function readAnalysisLog(studyId: string): Promise<LoggedChange[]> {
  const rows = await database().analysisChange.findMany({ where: { studyId }, orderBy: { number: "asc" } });
  const plans = rows.map(({ plan }) => fromJson<AnalysisPlan>(plan));
  return rows.map(({ number, at, actor }, index) => {
    const [before = {}, after = {}, now = {}] = [plans[index - 1], plans[index], plans.at(-1)];
    const changes = changesBetween(before, after).map(describeChange);
    return { number, at: at.toISOString(), actor, changes, undo: undoingPatch(before, after, now) };
  });
}

/** Of the changes up to `revision`, so that it tells of the plan that some results were made under. */
export async function readPlanHistory(studyId: string, stage: Stage, revision: number): Promise<PlanHistory | null> {
  const [first, last = first] = await database().analysisChange.findMany({
    where: { studyId, number: { in: [Math.min(1, revision), revision] } },
    select: { at: true },
    orderBy: { number: "asc" },
  });
  if (!first || !last) return null;
  const day = ({ at }: { at: Date }) => at.toISOString().slice(0, 10);
  const begun = ({ at }: { at: Date }) =>
    database().session.count({ where: { studyId, stage, createdAt: { lte: at } } });
  return { changes: revision, days: [day(first), day(last)], begun: [await begun(first), await begun(last)] };
}
