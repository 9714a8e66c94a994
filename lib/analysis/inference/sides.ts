import { groupBy } from "@/lib/arrays";
import { compareText, mean, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import { welchTest } from "../groups";
import { counted, listSome } from "../wording";
import { cellWords, inWords } from "./apa";
import { type CellMeans, estimateOf, marginWhere, pooledSd, scoresIn } from "./cell-means";
import { levelIn } from "./design";
import type { ContrastSide, EstimatedDifference, InferenceOptions, Observation, PlannedContrast } from "./types";
import { Untestable } from "./untestable";

/** What the two sides of a contrast come to, whichever test is then made of them. */
export interface ComparedSides {
  estimate: Omit<EstimatedDifference, "index">;
  /** What an effect size is measured in. */
  sd: number | null;
  /** Each participant's mean. Null where the sides have some of their people in common, but not all. */
  scores: { first: number[]; second: number[]; arePaired: boolean } | null;
  /** Who was left out of this comparison alone. */
  caveat?: string;
}

type Measured = Omit<ComparedSides, "estimate"> & Omit<EstimatedDifference, "index" | "first" | "second">;

export function levelsOfSide(side: ContrastSide): Map<string, string[]> {
  return new Map(Object.entries(side).map(([factor, levels]) => [factor, [levels].flat().map(String)]));
}

function sideWords(side: ContrastSide): string {
  const levels = levelsOfSide(side);
  return cellWords([...levels.keys()], [...levels.values()].map(inWords));
}

function nothingToCompare(cause: Untestable["reason"], { first, second }: PlannedContrast, why: string): Untestable {
  return new Untestable(cause, `There is no test of ${sideWords(first)} against ${sideWords(second)}, as ${why}.`);
}

const OVERLAP = "some answers belong to both";

function inModel(table: CellMeans, contrast: PlannedContrast): Measured {
  const marginOf = (side: ContrastSide) => {
    const levels = levelsOfSide(side);
    for (const { name, levels: known } of [...table.between, ...table.within]) {
      const unknown = levels.get(name)?.find((level) => !known.includes(level));
      if (unknown !== undefined)
        throw nothingToCompare("no-answers", contrast, `the model has no answer for ${cellWords([name], [unknown])}`);
    }
    return marginWhere(table, ({ name }, level) => levels.get(name)?.includes(level) ?? true);
  };
  const [one, other] = [marginOf(contrast.first), marginOf(contrast.second)];
  const sharedGroups = one.groups.filter((group) => other.groups.includes(group)).length;
  if (sharedGroups > 0 && one.cells.some((cell) => other.cells.includes(cell)))
    throw nothingToCompare("wrong-kind", contrast, OVERLAP);
  const { estimate: difference, se } = estimateOf(table, one, other);
  // The error is pooled over every group, so everybody counts.
  const estimate = { basis: "model", participants: table.participants, difference, se, df: table.df } as const;
  const arePaired = sharedGroups === one.groups.length && sharedGroups === other.groups.length;
  if (!arePaired && sharedGroups > 0) return { ...estimate, sd: null, scores: null };
  const sd = arePaired
    ? pooledSd(table, one.cells, other.cells)
    : Math.hypot(pooledSd(table, one.cells), pooledSd(table, other.cells)) / Math.SQRT2;
  return { ...estimate, sd, scores: { first: scoresIn(table, one), second: scoresIn(table, other), arePaired } };
}

/** By participant. Repeats are averaged first, so that a repeated stimulus weighs no more than another. */
function meansOf(answers: readonly Observation[], side: ContrastSide): Map<string, number> {
  const names = ["stimulus", ...Object.keys(side)];
  const sortedMean = (values: number[]) => mean(Float64Array.from(values).sort());
  const people = [...groupBy(answers, ({ participant }) => participant)].sort(([one], [other]) =>
    compareText(one, other),
  );
  return new Map(
    people.map(([participant, own]) => {
      const cells = groupBy(own, ({ factors }) => JSON.stringify(names.map((name) => levelIn(factors, name))));
      return [participant, sortedMean([...cells.values()].map((cell) => sortedMean(cell.map(({ value }) => value))))];
    }),
  );
}

function directly(observations: readonly Observation[], contrast: PlannedContrast): Measured {
  const answersOf = (side: ContrastSide) => {
    const wanted = [...levelsOfSide(side)];
    const answers = observations.filter(({ factors }) =>
      wanted.every(([name, levels]) => levels.includes(levelIn(factors, name) ?? "")),
    );
    for (const [name, levels] of wanted) {
      const absent = levels.find((level) => !answers.some(({ factors }) => levelIn(factors, name) === level));
      if (absent !== undefined)
        throw nothingToCompare("no-answers", contrast, `nobody answered ${sideWords({ ...side, [name]: absent })}`);
    }
    return answers;
  };
  const [firstAnswers, secondAnswers] = [answersOf(contrast.first), answersOf(contrast.second)];
  if (new Set([...firstAnswers, ...secondAnswers]).size < firstAnswers.length + secondAnswers.length)
    throw nothingToCompare("wrong-kind", contrast, OVERLAP);
  const [one, other] = [meansOf(firstAnswers, contrast.first), meansOf(secondAnswers, contrast.second)];
  const both = [...one.keys()].filter((name) => other.has(name));
  if (both.length === 0) return unpaired([...one.values()], [...other.values()], contrast);
  if (both.length === 1) throw nothingToCompare("too-few", contrast, "only one participant answered both");
  const measured = paired(
    both.map((name) => one.get(name) ?? 0),
    both.map((name) => other.get(name) ?? 0),
  );
  const lacking = [...one.keys(), ...other.keys()].filter((name) => !one.has(name) || !other.has(name));
  if (lacking.length === 0) return measured;
  const sides = `${sideWords(contrast.first)} with ${sideWords(contrast.second)}`;
  const who = `${counted(lacking.length, "participant")} who answered only one of them (${listSome(lacking)})`;
  return { ...measured, caveat: `The comparison of ${sides} leaves out ${who}.` };
}

function paired(first: number[], second: number[]): Measured {
  const differences = first.map((value, person) => value - (second[person] ?? 0));
  const { length } = differences;
  const sd = Math.sqrt(sumOfSquares(differences) / (length - 1));
  const estimate = { difference: mean(differences), se: sd / Math.sqrt(length), df: length - 1 };
  return { basis: "paired", participants: length, ...estimate, sd, scores: { first, second, arePaired: true } };
}

function unpaired(first: number[], second: number[], contrast: PlannedContrast): Measured {
  const test = welchTest(Float64Array.from(first), Float64Array.from(second));
  if (!test) throw nothingToCompare("too-few", contrast, "each needs two participants or more");
  const participants = first.length + second.length;
  const squaredError = (scores: number[]) => sumOfSquares(scores) / (scores.length - 1) / scores.length;
  return {
    basis: "welch",
    participants,
    difference: test.difference,
    se: Math.sqrt(squaredError(first) + squaredError(second)),
    df: test.df ?? 0,
    sd: Math.sqrt((sumOfSquares(first) + sumOfSquares(second)) / (participants - 2)),
    scores: { first, second, arePaired: false },
  };
}

/** `table` is null without a model, or if the model has no cell means. */
export function compareSides(
  observations: readonly Observation[],
  table: CellMeans | null,
  { within = [], between = [] }: InferenceOptions,
  contrast: PlannedContrast,
): ComparedSides {
  const sides = [contrast.first, contrast.second].map((side) => Object.keys(side));
  const isOfModel = sides.flat().every((name) => within.includes(name) || between.includes(name));
  const averagedOver = within.filter((name) => sides.some((named) => !named.includes(name)));
  // Over cells that are not all there, the two means would be of different things.
  if (isOfModel && !table && averagedOver.length > 0)
    throw nothingToCompare("empty-cell", contrast, `it needs the model's means over ${inWords(averagedOver)}`);
  const { sd, scores, caveat, ...estimate } =
    isOfModel && table ? inModel(table, contrast) : directly(observations, contrast);
  if (estimate.se <= TOLERANCE)
    throw nothingToCompare("no-variation", contrast, "the difference does not vary between participants");
  const names = { first: sideWords(contrast.first), second: sideWords(contrast.second) };
  return { estimate: { ...names, ...estimate }, sd, scores, caveat };
}
