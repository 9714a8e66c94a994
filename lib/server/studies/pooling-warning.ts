import type { Protocol } from "@/lib/protocol/schema";
import { STAGES, type Stage } from "@/lib/protocol/stage";
import {
  type NumberedProtocol,
  type PoolingWarning,
  pooledWithNewest,
  poolingWarning,
  poolKeys,
  type RatedStage,
} from "@/lib/results/analysis-plan/pooling";
import { protocolOfVersion } from "../protocols/version";
import { database } from "../runtime";
import { readAnalysisPlan } from "./analysis-plan";
import type { Study } from "./study";

/** What a stage's results rest on now. Null if it has no ratings. */
export async function readRatedStage(
  study: Study,
  stage: Stage,
): Promise<(Omit<RatedStage, "frozen"> & { frozen: NumberedProtocol[] }) | null> {
  const withRatings = { stage, withdrawnAt: null, trials: { some: {} } };
  const versions = await database().version.findMany({
    where: { studyId: study.id },
    select: { number: true, _count: { select: { sessions: { where: withRatings } } } },
    orderBy: { number: "asc" },
  });
  const { analysis } = await readAnalysisPlan(study.id);
  const rated = versions.filter(({ number, _count }) => _count.sessions > 0 && !analysis.leaveOut?.includes(number));
  if (rated.length === 0) return null;
  const numbers = new Set([...rated.map(({ number }) => number), ...(analysis.pool?.flat() ?? [])]);
  const frozen = [];
  for (const number of [...numbers].sort((first, second) => first - second))
    frozen.push({ number, protocol: await protocolOfVersion(study, number) });
  const analysed = pooledWithNewest(rated, numbers, poolKeys(frozen, analysis), analysis);
  return { frozen, analysed: analysed.map(({ number, _count }) => ({ number, sessions: _count.sessions })), analysis };
}

/** Null if the stage's results would keep all their sessions once this draft is opened in it. */
export async function readPoolingWarning(study: Study, stage: Stage, draft: Protocol): Promise<PoolingWarning | null> {
  const rated = await readRatedStage(study, stage);
  return rated && poolingWarning(draft, rated);
}

/** For each stage that the Overview offers to open the draft in. */
export async function poolingWarnings(
  study: Study,
  draft: Protocol,
  isEdited: boolean,
): Promise<Partial<Record<Stage, PoolingWarning | null>>> {
  const isOffered = (stage: Stage) =>
    study.nextVersion === null && (study.status === "open" && study.stage === stage ? isEdited : stage !== "simulated");
  const stages = STAGES.filter(isOffered);
  return Object.fromEntries(
    await Promise.all(stages.map(async (stage) => [stage, await readPoolingWarning(study, stage, draft)])),
  );
}
