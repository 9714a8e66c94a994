import { infer } from "@/lib/analysis/inference/infer";
import type { InferenceOptions, PlannedContrast } from "@/lib/analysis/inference/types";
import { sameSettings } from "@/lib/design/settings";
import { type TestFactor, testDesignOf } from "@/lib/design/tests/factors";
import { proposeTests } from "@/lib/design/tests/model";
import type { ScaleTests } from "@/lib/protocol/preregistration";
import type { Scale } from "@/lib/protocol/scales";
import { settingFor } from "../analysis-plan/plan";
import { type CompactPage, type SessionFacts, trialsOn } from "../compact";
import { newestOf } from "../conditions";
import type { StoredVersion } from "../stored";
import { isTest } from "../subject";
import type { StudyResults } from "../types";
import { OBSERVERS } from "./observations";
import { departuresFromRegistered, firstRatedVersion, plannedTestsOf, type VersionApart } from "./registered";
import { measureOf, modelTestsFor, TESTED, testsLogarithms } from "./tested";
import type { StudyTests, TestRun } from "./types";

export interface TestsInput extends Pick<StudyResults, "stage" | "filter"> {
  versions: StoredVersion[];
  apart: VersionApart[];
  pages: CompactPage[];
  /** Those whom the rules leave out. */
  byRule: ReadonlyMap<string, unknown>;
}

const MOST_LEVELS_PAIRED = 30;

/** Pairs are made from the design and not from the answers, so that Holm's correction counts all that were meant. */
export function contrastsOfRun(
  { contrasts, pairwise }: ScaleTests,
  factors: readonly TestFactor[],
): { contrasts: PlannedContrast[]; pairwise: string[] } {
  const paired = factors.filter(({ name, levels }) => pairwise.includes(name) && levels.length <= MOST_LEVELS_PAIRED);
  const pairs = paired.flatMap(({ name, levels }) =>
    levels.flatMap((first, at) =>
      levels.slice(at + 1).map((second) => ({ first: { [name]: first }, second: { [name]: second } })),
    ),
  );
  // Those that are left get a sentence that says why they have no pairs.
  const unpaired = pairwise.filter((name) => paired.every((factor) => factor.name !== name));
  return { contrasts: [...contrasts, ...pairs], pairwise: unpaired };
}

function isSameModel(one: ScaleTests, other: ScaleTests): boolean {
  const modelOf = ({ within, between, interactions = true }: ScaleTests) => [
    within.toSorted(),
    between.toSorted(),
    interactions,
  ];
  return sameSettings(modelOf(one), modelOf(other));
}

export function studyTests({ stage, filter, versions, apart, pages, byRule }: TestsInput): StudyTests {
  const newest = newestOf(versions);
  const design = testDesignOf(versions);
  const { tested, factors } = design;
  const proposed = proposeTests(design);
  const registered = firstRatedVersion(
    versions,
    pages.flatMap(({ sessions }) => sessions),
  );
  const counts = ({ excluded, participant, answers }: SessionFacts) =>
    !excluded && !byRule.has(participant) && (!filter || answers[filter.question] === filter.answer);
  const trials = trialsOn(pages, { session: counts, subject: isTest });
  const analysed = new Set<SessionFacts>();
  for (const { session } of trials) analysed.add(session);
  const observe = OBSERVERS[tested](versions, trials);
  const levelOrder = Object.fromEntries(factors.map(({ name, levels }) => [name, levels]));

  function runsOn(scale: Scale, at: number): TestRun[] {
    const { observations, caveats } = observe(at);
    const run = (source: TestRun["source"], tests: ScaleTests, repeatsModel = false): TestRun => {
      const options: InferenceOptions = {
        ...tests,
        ...contrastsOfRun(tests, factors),
        levelOrder,
        measure: measureOf(tested, testsLogarithms(versions)),
        tests: repeatsModel ? ["ranks"] : modelTestsFor(tested, scale),
      };
      const found = infer(observations, options, TESTED[tested].outcome);
      const rankTests = found.rankTests.filter(({ contrast }) => !repeatsModel || contrast !== null);
      const standing = source === "preregistration" && !filter ? "planned" : "exploratory";
      const inference = { ...found, rankTests, caveats: [...caveats, ...found.caveats] };
      return { standing, source, tests, repeatsModel, inference };
    };
    const planned = plannedTestsOf(registered, scale.id);
    const chosen = settingFor(newest.analysis?.tests, scale.id);
    if (!planned) return [chosen ? run("plan", chosen) : run("proposal", proposed)];
    return [run("preregistration", planned), ...(chosen ? [run("plan", chosen, isSameModel(chosen, planned))] : [])];
  }

  const scales = Object.fromEntries(newest.protocol.scales.map((scale, at) => [scale.id, runsOn(scale, at)]));
  const { number: version, hash, protocol } = registered;
  const { hypotheses = [], participants = null } = protocol.preregistration ?? {};
  return {
    stage,
    simulated: stage === "simulated",
    filter,
    tested,
    factors,
    proposed,
    preregistration: protocol.preregistration ? { version, hash, hypotheses, participants } : null,
    scales,
    departures: departuresFromRegistered({ versions, registered, apart, scales, filter, analysed: analysed.size }),
    notes: [TESTED[tested].note ?? []].flat(),
  };
}
