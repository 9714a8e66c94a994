import { infer } from "@/lib/analysis/inference/infer";
import type { InferenceOptions, PlannedContrast } from "@/lib/analysis/inference/types";
import { groupBy } from "@/lib/arrays";
import { sameSettings } from "@/lib/design/settings";
import { type DesignedVariable, dependentVariablesOf } from "@/lib/design/tests/dependent-variables";
import type { TestFactor } from "@/lib/design/tests/factors";
import { proposeTests } from "@/lib/design/tests/model";
import type { StatedTests } from "@/lib/protocol/preregistration";
import { settingFor } from "../analysis-plan/plan";
import type { CompactPage, SessionFacts } from "../compact";
import { newestOf } from "../conditions";
import type { StoredVersion } from "../stored";
import type { StudyResults } from "../types";
import { OBSERVERS, type Observed } from "./observations";
import { departuresFromRegistered, firstRatedVersion, plannedTestsOf, type VersionApart } from "./registered";
import type { StudyTests, TestedVariable, TestRun } from "./types";

export interface TestsInput extends Pick<StudyResults, "stage" | "filter" | "sessions"> {
  versions: StoredVersion[];
  apart: VersionApart[];
  pages: CompactPage[];
  /** Those whom the rules leave out. */
  byRule: ReadonlyMap<string, unknown>;
}

const MOST_LEVELS_PAIRED = 30;

/** Pairs are made from the design and not from the answers, so that Holm's correction counts all that were meant. */
export function contrastsOfRun(
  { contrasts, pairwise }: StatedTests,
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

function isSameModel(one: StatedTests, other: StatedTests): boolean {
  const modelOf = ({ within, between, interactions = true }: StatedTests) => [
    within.toSorted(),
    between.toSorted(),
    interactions,
  ];
  return sameSettings(modelOf(one), modelOf(other));
}

function runsOn(
  variable: DesignedVariable,
  { observations, caveats }: Observed,
  stated: Record<"planned" | "chosen", StatedTests | undefined> & { proposed: StatedTests },
  isFiltered: boolean,
): TestRun[] {
  const { design, measure, modelTests, outcome } = variable;
  const levelOrder = Object.fromEntries(design.factors.map(({ name, levels }) => [name, levels]));
  const run = (source: TestRun["source"], tests: StatedTests, repeatsModel = false): TestRun => {
    const options: InferenceOptions = {
      ...tests,
      ...contrastsOfRun(tests, design.factors),
      levelOrder,
      measure,
      tests: repeatsModel ? ["ranks"] : modelTests,
    };
    const found = infer(observations, options, outcome);
    const rankTests = found.rankTests.filter(({ contrast }) => !repeatsModel || contrast !== null);
    const standing = source === "preregistration" && !isFiltered ? "planned" : "exploratory";
    const inference = { ...found, rankTests, caveats: [...caveats, ...found.caveats] };
    return { standing, source, tests, repeatsModel, inference };
  };
  const { planned, chosen, proposed } = stated;
  if (!planned) return [chosen ? run("plan", chosen) : run("proposal", proposed)];
  return [run("preregistration", planned), ...(chosen ? [run("plan", chosen, isSameModel(chosen, planned))] : [])];
}

export function studyTests({ stage, filter, sessions, versions, apart, pages, byRule }: TestsInput): StudyTests {
  const registered = firstRatedVersion(
    versions,
    pages.flatMap((page) => page.sessions),
  );
  const counts = ({ excluded, participant, answers }: SessionFacts) =>
    !excluded && !byRule.has(participant) && (!filter || answers[filter.question] === filter.answer);
  const planned = plannedTestsOf(registered);
  const byKind = groupBy(dependentVariablesOf(versions), ({ tested }) => tested);
  const variables = [...byKind].flatMap(([tested, alike]) => {
    const observe = OBSERVERS[tested]({ versions, pages, counts });
    return alike.map((variable): TestedVariable => {
      const { design, ...described } = variable;
      const proposed = proposeTests(variable);
      const chosen = settingFor(newestOf(versions).analysis?.tests, variable.id);
      const stated = { planned: planned.find(({ id }) => id === variable.id)?.tests, chosen, proposed };
      const runs = runsOn(variable, observe(variable.id), stated, filter !== null);
      return { ...described, factors: design.factors, proposed, runs };
    });
  });
  const { number: version, hash, protocol } = registered;
  const { hypotheses = [], participants = null } = protocol.preregistration ?? {};
  return {
    stage,
    simulated: stage === "simulated",
    filter,
    preregistration: protocol.preregistration ? { version, hash, hypotheses, participants } : null,
    variables,
    departures: departuresFromRegistered({ versions, registered, apart, variables, filter, sessions }),
  };
}
