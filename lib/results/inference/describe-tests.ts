import { inferenceSentences } from "@/lib/analysis/inference/tables";
import { groupBy } from "@/lib/arrays";
import type { Scale } from "@/lib/protocol/scales";
import { settingFor } from "../analysis-plan/plan";
import { newestOf } from "../conditions";
import { allOf } from "../describe-settings";
import type { StoredVersion } from "../stored";
import { nameOfTested } from "./tested";
import type { StudyTests, TestRun } from "./types";
import { ALPHA_WORDS, listComparisons, listProcedures, listTests } from "./words";

export function runsOf({ scales }: StudyTests, asked: readonly Scale[]): (TestRun & { scale: Scale })[] {
  return asked.flatMap((scale) => (settingFor(scales, scale.id) ?? []).map((run) => ({ ...run, scale })));
}

/** For the methods paragraph. */
export function describeTests(all: StudyTests, versions: readonly StoredVersion[]): string[] {
  const { tested, preregistration, departures } = all;
  const runs = runsOf(all, newestOf(versions).protocol.scales)
    .filter(({ inference }) => inferenceSentences(inference).length > 0)
    .map((run) => ({
      ...run,
      phrases: (run.repeatsModel ? listComparisons : listTests)(run.tests).join("; "),
      // A model that could not be fitted is not claimed.
      tests: run.inference.untested.some(({ test }) => test === "design")
        ? { ...run.tests, within: [], between: [] }
        : run.tests,
    }));
  const alike = [...groupBy(runs, ({ standing, phrases }) => `${standing} ${phrases}`).values()];
  const unfitted = runs
    .filter(({ standing }) => standing === "exploratory")
    .flatMap(({ scale, inference }) => inference.untested.map(({ sentence }) => `For ${scale.name}: ${sentence}`));
  const registered =
    preregistration &&
    `Version ${preregistration.version} of the protocol held the pre-registration before any of these answers was given.`;
  return [
    ...(registered ? [registered] : []),
    ...(runs.length > 0
      ? [
          `${nameOfTested(tested, versions)} were tested at ${ALPHA_WORDS} by ${listProcedures(tested, runs).join("; ")}.`,
        ]
      : []),
    ...alike.map(
      (same) =>
        `The ${same[0]?.standing} tests of ${allOf(same.map(({ scale }) => scale.name))} were of ${same[0]?.phrases}.`,
    ),
    ...unfitted,
    ...(departures.length > 0 && preregistration ? ["The study departs from its pre-registration as follows."] : []),
    ...departures,
  ];
}
