import type { Inference } from "@/lib/analysis/inference/types";
import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { allOf } from "../describe-settings";
import type { StudyTests, TestedVariable, TestRun } from "./types";
import { ALPHA_WORDS, listComparisons, listProcedures, listTests, type Procedure } from "./words";

type VariableRun = TestRun & { variable: TestedVariable };

export function runsOf({ variables }: Pick<StudyTests, "variables">): VariableRun[] {
  return variables.flatMap((variable) => variable.runs.map((run) => ({ ...run, variable })));
}

/** What gave no result is not claimed. */
function proceduresIn({ anova, ordinal, logistic, rankTests, contrasts, equivalenceTests }: Inference): Procedure[] {
  const gaveResults: Record<Procedure, boolean> = {
    anova: anova.length > 0,
    "mixed-model": (ordinal ?? logistic) !== null,
    ranks: rankTests.some(({ contrast }) => contrast === null),
    contrast: contrasts.length > 0,
    equivalence: equivalenceTests.length > 0,
  };
  return (Object.keys(gaveResults) as Procedure[]).filter((procedure) => gaveResults[procedure]);
}

/** A sentence for each thing that is said, naming all the variables of which it is said. */
function saidOnce(
  runs: readonly VariableRun[],
  sayings: (run: VariableRun) => string[],
  sentence: (names: string, said: string) => string,
): string[] {
  const all = runs.flatMap((run) => sayings(run).map((said) => ({ said, name: run.variable.name })));
  return [...groupBy(all, ({ said }) => said)].map(([said, own]) =>
    sentence(allOf([...new Set(own.map(({ name }) => name))]), said),
  );
}

function whatWasRun(all: StudyTests): string[] {
  const runs = runsOf(all)
    .map((run) => ({ ...run, procedures: proceduresIn(run.inference) }))
    .filter(({ procedures }) => procedures.length > 0);
  return [
    ...[...groupBy(runs, ({ variable }) => variable.subject)].map(
      ([subject, own]) => `${subject} were tested at ${ALPHA_WORDS} by ${listProcedures(own).join("; ")}.`,
    ),
    ...[...groupBy(runs, ({ standing }) => standing)].flatMap(([standing, own]) =>
      saidOnce(
        own,
        ({ repeatsModel, tests }) => [(repeatsModel ? listComparisons : listTests)(tests).join("; ")],
        (names, phrases) => `The ${standing} tests of ${names} were of ${phrases}.`,
      ),
    ),
    ...saidOnce(
      runs,
      ({ inference: { design } }) =>
        design.incomplete.length > 0 ? [counted(design.incomplete.length, "participant")] : [],
      (names, people) => `For ${names}, the tests on cell means left out ${people} who lacked a cell.`,
    ),
  ];
}

/** For the methods paragraph. `hasDeparted` is whether that has just stated departures of the analysis plan. */
export function describeTests(all: StudyTests, hasDeparted: boolean): string[] {
  const { preregistration, departures } = all;
  const runs = runsOf(all).filter(
    ({ inference }) => inference.design.answers + inference.design.answersWithoutFactors > 0,
  );
  if (runs.length === 0) return [];
  const tested = [
    ...whatWasRun(all),
    // A planned test that could not be run is among the departures.
    ...saidOnce(
      runs.filter(({ source }) => source !== "preregistration"),
      ({ inference }) => inference.untested.map(({ sentence }) => sentence),
      (names, why) => `An exploratory test of ${names} could not be run. ${why}`,
    ),
  ];
  if (!preregistration) return [...tested, ...departures];
  const other = hasDeparted ? "Beside the changes to its analysis plan, the" : "The";
  return [
    `Version ${preregistration.version} of the protocol held the pre-registration before any of these answers was given.`,
    ...tested,
    `${other} study ${departures.length > 0 ? "departs from its pre-registration as follows" : "kept to its pre-registration"}.`,
    ...departures,
  ];
}
