import type { ContrastSide, EstimatedDifference, PlannedContrast } from "@/lib/analysis/inference/types";
import { scaleMiddle } from "@/lib/analysis/scale";
import type { FamilyResult } from "@/lib/analysis/types";
import { itemAt } from "@/lib/arrays";
import { testsLogarithms } from "@/lib/design/tests/dependent-variables";
import { TOLERANCE } from "@/lib/maths/summary";
import { methodOf } from "@/lib/methods";
import type { TestedValues } from "@/lib/methods/analysis";
import { rangeOf } from "@/lib/protocol/scales";
import { FORMULA_START } from "@/lib/tables/inert-text";
import { settingFor } from "../analysis-plan/plan";
import { newestOf } from "../conditions";
import type { DataSet } from "../data-set";
import { levelsByStimulus } from "../inference/observations";
import { contrastsOfRun } from "../inference/study-tests";
import type { StudyTests, TestedVariable, TestRun } from "../inference/types";

// What a data set's scripts compute, in neither language. It has only what Ghostlap itself could compute, so they never stop.

/** Each factor is under its `variable`. */
export type ScriptLevels = [variable: string, levels: string[]][];

export interface ScriptComparison {
  first: ScriptLevels;
  second: ScriptLevels;
  /** Whether it compares the model's marginal means, and not people's own. */
  inModel: boolean;
}

export interface ScriptRun {
  standing: TestRun["standing"];
  between: ScriptLevels;
  within: ScriptLevels;
  needsCellMeans: boolean;
  hasAnova: boolean;
  hasMeans: boolean;
  ranked: string[];
  mixed: { kind: "ordinal" | "logistic"; interactions: boolean; isOfPairs: boolean } | null;
  contrasts: ScriptComparison[];
  /** Factors of which every two levels are contrasted as well. */
  pairwise: { variable: string; levels: string[]; inModel: boolean }[];
  /** With those that could not be tested. */
  contrastCount: number;
  equivalences: (ScriptComparison & { margin: number })[];
}

/** All that is computed of one dependent variable. */
export interface ScriptSection {
  id: string;
  hasScores: boolean;
  hasPairScores: boolean;
  /** `sign` is 1 where the answers rise with the level. */
  curves: { families: { name: string; sign: number }[]; criterion: number; hasEquivalents: boolean } | null;
  runs: ScriptRun[];
}

export interface ScriptOutline {
  isSimulated: boolean;
  ratingsPath: string;
  tested: TestedValues;
  /** The factors that are read, beside `participant`, `stimulus` and `value`. */
  columns: { variable: string; column: string }[];
  /** Whether some name has the apostrophe in front that keeps a spreadsheet from running it. */
  hasInertText: boolean;
  /** For pairs: the file has no factors for the other condition. A level is null where a condition has none. */
  conditions: { stimuli: string[]; factors: [variable: string, levels: (string | null)[]][] };
  /** For tracks. */
  isMatching: boolean;
  isLogarithmic: boolean;
  sections: ScriptSection[];
}

/** R's own words, and the columns that the scripts and their packages make. */
const RESERVED =
  "if else repeat while function for in next break participant value other pair answer x df emmean estimate contrast".split(
    " ",
  );

/** A factor's name is any text. It is kept wherever it can stand in a formula. */
function variableNamer(factors: readonly string[]): (factor: string) => string {
  const isPlain = (name: string) => /^[a-z][A-Za-z0-9]*$/.test(name) && !RESERVED.includes(name);
  const others = factors.filter((name) => !isPlain(name));
  return (factor) => (isPlain(factor) ? factor : `factor_${others.indexOf(factor) + 1}`);
}

function outlineRun(
  run: TestRun,
  { factors, tested }: TestedVariable,
  variableOf: (factor: string) => string,
): ScriptRun {
  const { standing, tests, inference } = run;
  const levelsOf = (side: ContrastSide): ScriptLevels =>
    Object.entries(side).map(([factor, levels]) => [variableOf(factor), [levels].flat().map(String)]);
  const comparisonOf = ({ first, second }: PlannedContrast, { basis }: EstimatedDifference): ScriptComparison => ({
    first: levelsOf(first),
    second: levelsOf(second),
    inModel: basis === "model",
  });
  const meant = contrastsOfRun(tests, factors).contrasts;
  const isWhole = inference.contrasts.length === meant.length;
  const listed = inference.contrasts.filter(({ index }) => !isWhole || index < tests.contrasts.length);
  const pairwise = factors.flatMap(({ name, levels }) => {
    const pair = inference.contrasts
      .slice(listed.length)
      .find(({ index }) => Object.hasOwn(itemAt(meant, index).first, name));
    return pair ? { variable: variableOf(name), levels, inModel: pair.basis === "model" } : [];
  });
  const ofKind = (wanted: string): ScriptLevels =>
    inference.design.factors.flatMap(({ name, kind, levels }) => (kind === wanted ? [[variableOf(name), levels]] : []));
  // afex refuses answers that do not vary.
  const hasMeans = inference.marginalMeans.some(({ means }) => means.some(({ se }) => se > TOLERANCE));
  const ranked = (hasMeans ? inference.rankTests : []).flatMap(({ effect, contrast }) =>
    contrast === null ? variableOf(effect) : [],
  );
  const kind = inference.ordinal ? "ordinal" : inference.logistic && "logistic";
  return {
    standing,
    between: ofKind("between"),
    within: ofKind("within"),
    needsCellMeans:
      hasMeans || [...inference.contrasts, ...inference.equivalenceTests].some(({ basis }) => basis === "model"),
    hasAnova: inference.anova.length > 0,
    hasMeans,
    ranked,
    mixed: kind && { kind, interactions: tests.interactions ?? true, isOfPairs: tested === "wins" },
    contrasts: listed.map((result) => comparisonOf(itemAt(meant, result.index), result)),
    pairwise,
    contrastCount: meant.length,
    equivalences: inference.equivalenceTests.map((result) => ({
      ...comparisonOf(itemAt(tests.equivalences, result.index), result),
      margin: result.margin,
    })),
  };
}

/** A level is detected when it is picked out three times in four. */
const DETECTED = 0.75;

function outlineSection({ results }: DataSet, id: string, runs: ScriptRun[]): ScriptSection {
  const scale = results.scaleDefinitions.find((each) => each.id === id);
  const [rated, chosen] = [results.scales[id], results.choices[id]];
  const driven = scale ? undefined : settingFor(results.driving?.outcomes, id);
  const fitted: FamilyResult[] = rated?.families ?? chosen?.detection ?? [];
  const families = fitted
    .filter(({ levels }) => levels.length > 0)
    .map(({ family, direction }) => ({ name: family, sign: direction === "rising" ? 1 : -1 }));
  const criterion = scale && rated ? scaleMiddle(rangeOf(scale)) : DETECTED;
  return {
    id,
    hasScores:
      !results.adaptive &&
      (Object.keys((rated ?? driven)?.stimuli ?? {}).length > 0 || Boolean(chosen?.detected.length)),
    hasPairScores: Boolean(chosen?.scores.length),
    curves: families.length > 0 ? { families, criterion, hasEquivalents: Boolean(rated) && families.length > 1 } : null,
    runs,
  };
}

export function outlineScripts(dataSet: DataSet, tests: StudyTests): ScriptOutline {
  const { results, versions, files } = dataSet;
  const { tested } = methodOf(newestOf(versions).protocol).analysis;
  const everyFactor = tests.variables.flatMap((dependent) => dependent.factors);
  const variableOf = variableNamer([...new Set(everyFactor.map(({ name }) => name))]);
  const sections = tests.variables
    .map((dependent) => {
      const runs = dependent.runs.map((run) => outlineRun(run, dependent, variableOf));
      return outlineSection(dataSet, dependent.id, runs.filter(hasOutput));
    })
    .filter(({ hasScores, hasPairScores, runs }) => hasScores || hasPairScores || runs.length > 0);
  const used = new Set(sections.flatMap(({ runs }) => runs.flatMap(variablesIn)));
  const factors = everyFactor.filter(({ name }) => used.has(variableOf(name)));
  const ofCurves = sections.some(({ curves }) => curves) ? ["family", "level"] : [];
  const names = [...new Set([...ofCurves, ...factors.map(({ name }) => name)])].filter((name) => name !== "stimulus");
  const isOfSession = (name: string) => name === "group" || name === "language";
  const conditions = levelsByStimulus(versions);
  const texts = [...conditions.values()].flatMap((levels) => Object.entries(levels).flat());
  return {
    isSimulated: results.simulated,
    ratingsPath: files.find(({ name }) => name === "ratings")?.path ?? "",
    tested,
    columns: names
      .filter((name) => isOfSession(name) || tested === "ratings" || tested === "choices")
      .map((column) => ({ variable: variableOf(column), column })),
    hasInertText: [...texts, ...factors.flatMap(({ levels }) => levels)].some((text) => FORMULA_START.test(text)),
    conditions: {
      stimuli: [...conditions.keys()],
      factors: names
        .filter((name) => !isOfSession(name))
        .map((name) => [variableOf(name), [...conditions.values()].map((levels) => settingFor(levels, name) ?? null)]),
    },
    isMatching: Boolean(results.adaptive?.standards?.length),
    isLogarithmic: testsLogarithms(versions),
    sections,
  };
}

function comparisonsIn({ contrasts, equivalences }: ScriptRun): ScriptComparison[] {
  return [...contrasts, ...equivalences];
}

function hasOutput(run: ScriptRun): boolean {
  return run.needsCellMeans || run.mixed !== null || comparisonsIn(run).length + run.pairwise.length > 0;
}

function variablesIn(run: ScriptRun): string[] {
  const model = run.needsCellMeans || run.mixed ? [...run.between, ...run.within] : [];
  const sides = comparisonsIn(run).flatMap(({ first, second }) => [...first, ...second]);
  return [...[...model, ...sides].map(([variable]) => variable), ...run.pairwise.map(({ variable }) => variable)];
}

/** The helpers that `body` calls, directly or through each other, in their own order. A helper calls only earlier ones. */
export function helpersUsedBy(body: string, helpers: Record<string, string>): string[] {
  const code = (text: string) => text.replace(/"(\\.|[^"\\\n])*"|#.*/g, "");
  const used: string[] = [];
  for (const [name, text] of Object.entries(helpers).toReversed())
    if (new RegExp(`\\b${name}\\b`).test(code([body, ...used].join("\n")))) used.unshift(text);
  return used;
}

export function openingComment({ isSimulated }: ScriptOutline, command: string): string {
  return [
    `# Computes the main tables of this data set again, from its CSV files. In this folder, run: ${command}`,
    "# Each table is printed, and kept in `results`. Ghostlap's own are in results/tables and results/tests.",
    ...(isSimulated ? ["# These ratings are simulated: no person took part."] : []),
  ].join("\n");
}
