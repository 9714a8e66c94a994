import type { z } from "zod";
import type { resultsQuerySchema } from "@/lib/api/results";
import { itemAt } from "@/lib/arrays";
import { isRecipe } from "@/lib/protocol/video-clip";
import { rulesOf } from "@/lib/results/analysis-plan/applied";
import type { NamedCondition } from "@/lib/results/conditions";
import { familiesOf } from "@/lib/results/conditions";
import type { StudyTests } from "@/lib/results/inference/types";
import type { StoredVersion } from "@/lib/results/stored";
import type { DriveFacts, ResultOptions, StudyResults } from "@/lib/results/types";
import type { PackedPage } from "../compute/packed-page";
import type { BriefResults, HeldResults } from "../compute/results";
import { database, runtime } from "../runtime";
import { readPlanHistory } from "../studies/analysis-plan";
import { draftOf } from "../studies/study";
import { recalled, remembered } from "./cache";
import type { Snapshot } from "./snapshot";
import { compactPages, laneFor, takeSnapshot } from "./snapshot";

export type ResultsQuery = z.output<typeof resultsQuerySchema>;

/** It is empty for a video with no log. */
export async function readRun(
  studyId: string,
  { version }: Pick<NamedCondition, "version">,
  slot: string,
): Promise<Uint8Array> {
  const where = { slot, version: { studyId, number: version.number } };
  return (await database().versionClip.findFirstOrThrow({ where, select: { run: true } })).run;
}

/** Of each family's first condition. */
async function readDrives({ studyId, versions }: Snapshot): Promise<Map<string, DriveFacts>> {
  const drives = new Map<string, DriveFacts>();
  for (const { name, members } of familiesOf(versions)) {
    const first = itemAt(members, 0);
    if (!first.condition.clips.every((clip) => isRecipe(clip) || clip.log)) continue;
    const summarise = async () =>
      runtime().compute("driveSummary", await Promise.all(first.slots.map((slot) => readRun(studyId, first, slot))));
    drives.set(name, await remembered("drive", { key: [first.version.hash, first.slots] }, summarise));
  }
  return drives;
}

async function inputFor(snapshot: Snapshot, pages: PackedPage[]) {
  const { stage, versions, others } = snapshot;
  return { stage, versions, others, pages, drives: await readDrives(snapshot) };
}

/** A study that was never opened has its draft's scales, and nothing to say on any. */
export async function analysedVersions({ studyId, versions, analysis }: Snapshot): Promise<StoredVersion[]> {
  if (versions.length > 0) return versions;
  const protocol = { ...(await draftOf({ id: studyId })), conditions: [], preregistration: undefined };
  return [{ number: 0, hash: "", protocol, names: [], clips: {}, analysis }];
}

async function emptyResults(snapshot: Snapshot): Promise<HeldResults> {
  const versions = await analysedVersions(snapshot);
  const { overview, byRule } = await resultsOfPages({ ...snapshot, versions }, []);
  const results = { ...overview, versions: [] };
  return { overview: results, json: Buffer.from(JSON.stringify(results)), byRule };
}

export function resultsOf(snapshot: Snapshot, { question, answer, split }: ResultOptions = {}): Promise<HeldResults> {
  if (snapshot.versions.length === 0) return emptyResults(snapshot);
  const options = { question, answer, split };
  return remembered("results", { key: [snapshot.subject, options], stamp: snapshot.key }, async () =>
    resultsOfPages(snapshot, await compactPages(snapshot), options),
  );
}

/** Without the shares of time or the results under no rules, unless those are at hand. */
export function briefResultsOf(
  snapshot: Snapshot,
  { question, answer, split }: ResultOptions = {},
): Promise<BriefResults> {
  if (snapshot.versions.length === 0) return emptyResults(snapshot);
  const { subject, key: stamp } = snapshot;
  const options = { question, answer, split };
  return (
    recalled("results", { key: [subject, options], stamp }) ??
    remembered("results", { key: [subject, options, "brief"], stamp }, async () => {
      const input = await inputFor(snapshot, await compactPages(snapshot, "brief"));
      return runtime().compute("analyseStudyBriefly", { ...input, ...options }, laneFor(snapshot));
    })
  );
}

export async function resultsOfPages(
  snapshot: Snapshot,
  pages: PackedPage[],
  options: ResultOptions & { hidesRareAnswers?: boolean } = {},
): Promise<HeldResults> {
  return runtime().compute("analyseStudy", { ...(await inputFor(snapshot, pages)), ...options }, laneFor(snapshot));
}

/** Why the rules leave people out, by participant. It costs a fraction of the whole results. */
export async function exclusionsOf(snapshot: Snapshot): Promise<HeldResults["byRule"]> {
  const { stage, versions, subject, key } = snapshot;
  if (versions.every((version) => rulesOf(version).length === 0)) return new Map();
  return remembered("exclusions", { key: [subject], stamp: key }, async () =>
    runtime().compute(
      "screenStudy",
      { stage, versions, pages: await compactPages(snapshot, "brief") },
      laneFor(snapshot),
    ),
  );
}

export async function writeMethods(snapshot: Snapshot, results: StudyResults, tests: StudyTests): Promise<string> {
  const { studyId, stage, versions, analysisRevision } = snapshot;
  const history = await readPlanHistory(studyId, stage, analysisRevision);
  return runtime().compute("methodsOf", { results, versions, history, tests });
}

export async function readResults(studyId: string, query: ResultsQuery): Promise<HeldResults> {
  return resultsOf(await takeSnapshot(studyId, query), query);
}
