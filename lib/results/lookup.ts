import type { Analysis, FamilyResult } from "@/lib/analysis/types";
import { differingPaths } from "@/lib/design/settings";
import { InputError } from "@/lib/input-error";
import { methodOf } from "@/lib/methods";
import type { Scale } from "@/lib/protocol/scales";
import { rangeOf } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { isVideo } from "@/lib/protocol/video-clip";
import { receiverInUse } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import { withSetting } from "@/lib/setting-paths";
import type { NamedFamily } from "./conditions";
import { familiesOf } from "./conditions";
import type { SafeCounts } from "./disclosure";
import { safeCounts } from "./disclosure";
import { outcomeViews } from "./driving/views";
import type { StoredVersion } from "./stored";
import { equivalenceOn } from "./tables";
import type { DriveFacts, StudyResults } from "./types";

function withId<Choice extends { id: string }>(choices: readonly Choice[], wanted: string | undefined): Choice {
  const chosen = choices.find(({ id }) => id === wanted);
  if (chosen) return chosen;
  throw new InputError(`scale: expected one of ${choices.map(({ id }) => id).join(", ")}`);
}

/** The scale that `ghostlap analyse` takes when none is named, or else the first. */
export function chooseScale({ scaleDefinitions }: Pick<StudyResults, "scaleDefinitions">, wanted?: string): Scale {
  const ids = scaleDefinitions.map(({ id }) => id);
  return withId(scaleDefinitions, wanted ?? ["rating", "accuracy"].find((id) => ids.includes(id)) ?? ids[0]);
}

/** What a lookup file is of: a scale, or a measure of driving, which has a unit and no range. */
export type LookupOutcome = Pick<Scale, "id" | "name" | "question"> &
  Partial<ReturnType<typeof rangeOf>> & { unit?: string };

export function lookupOutcomes(results: StudyResults): LookupOutcome[] {
  return [
    ...results.scaleDefinitions.map((scale) => ({
      id: scale.id,
      name: scale.name,
      question: scale.question,
      ...rangeOf(scale),
    })),
    ...outcomeViews(results).map(({ id, outcome }) => ({
      id,
      name: outcome.label,
      question: outcome.description,
      unit: outcome.unit,
    })),
  ];
}

export function chooseLookupOutcome(results: StudyResults, wanted = chooseScale(results).id): LookupOutcome {
  return withId(lookupOutcomes(results), wanted);
}

/** A table holds only for the code that was rated, and not for the blender that it stood in for. */
function withCodeHash(recipe: Recipe, { plugins }: Protocol): Recipe {
  const hash = plugins?.find(({ kind }) => kind === receiverInUse(recipe)?.kind)?.hash;
  return hash ? withSetting(withSetting(recipe, "blender", undefined), "receiver.hash", hash) : recipe;
}

/** The settings that all of a family's clips share, and the paths of those that they do not. */
function settingsOf({ members }: NamedFamily): object {
  const settings = members.flatMap(({ condition, version }) =>
    condition.clips.map((clip): object => {
      if (!isVideo(clip))
        return { ...withCodeHash(clip, version.protocol), ...(condition.view ?? version.protocol.view) };
      const { codec, width, height, frameRate, seconds } = clip.video;
      return { video: { codec, width, height, frameRate }, seconds };
    }),
  );
  const varies = differingPaths(settings).map((path) => path.replace(/\.kind$/, ""));
  const shared = varies.reduce((rest, path) => withSetting(rest, path, undefined), settings[0] ?? {});
  return { ...shared, varies };
}

/** Pairs have scores and no levels, and nor have conditions that are in no family. */
export function hasLevels({ method, adaptive, families }: StudyResults): boolean {
  return (adaptive ?? methodOf({ method }).analysis.levels) !== undefined && families.length > 0;
}

interface LookupFamily extends Pick<FamilyResult, "direction" | "threshold" | "levels"> {
  name: string;
  unit: string;
  /** With the settings that its clips share, and under `varies` the paths of those that they do not. */
  holdsFor: Partial<DriveFacts> & Record<string, unknown>;
}

/** One scale's tables as a game can load them, with all that they hold for. Elsewhere they may not hold. */
export interface LookupFile
  extends Pick<
    StudyResults,
    "stage" | "simulated" | "versions" | "plan" | "departures" | "intervals" | "method" | "errorEquivalence"
  > {
  format: 1;
  study: string;
  scale: LookupOutcome;
  participants: { count: number; filter: StudyResults["filter"]; answers: SafeCounts[] };
  families: LookupFamily[];
  equivalence: Analysis["equivalence"];
}

export function lookupFile(
  title: string,
  results: StudyResults,
  versions: readonly StoredVersion[],
  scale: LookupOutcome,
): LookupFile {
  const driven = outcomeViews(results).find(({ id }) => id === scale.id)?.results;
  const analysis = driven ?? results.scales[scale.id];
  const fits = analysis?.families ?? results.choices[scale.id]?.detection ?? [];
  const named = familiesOf(versions);
  return {
    format: 1,
    study: title,
    stage: results.stage,
    simulated: results.simulated,
    versions: results.versions,
    plan: results.plan,
    departures: results.departures,
    intervals: results.intervals,
    method: results.method,
    scale,
    participants: { count: results.sessions.analysed, filter: results.filter, answers: safeCounts(results.questions) },
    families: results.families.map(({ name, unit, direction, meanSpeed, bendAcceleration }) => {
      const fit = fits.find(({ family }) => family === name);
      const family = named.find((each) => each.name === name);
      return {
        name,
        unit,
        direction,
        threshold: (driven?.worsening.find(({ family }) => family === name) ?? fit)?.threshold ?? null,
        levels: fit?.levels ?? [],
        holdsFor: { meanSpeed, bendAcceleration, ...(family && settingsOf(family)) },
      };
    }),
    equivalence: driven?.equivalence ?? equivalenceOn(results, scale.id),
    errorEquivalence: results.errorEquivalence,
  };
}
