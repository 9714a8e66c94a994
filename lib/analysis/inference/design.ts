import { itemAt } from "@/lib/arrays";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { compareText } from "@/lib/maths/summary";
import { counted, listSome } from "../wording";
import { cellWords, inWords } from "./apa";
import type { FactorLevel, FactorLevels, InferenceOptions, ModelFactor, Observation } from "./types";
import { Untestable } from "./untestable";

/** The answers that have every factor, sorted so that the order of the input leaves no trace. */
export interface Design {
  /** Those between participants come first. */
  factors: ModelFactor[];
  participants: string[];
  /** For each participant. `cell` is a place in `crossed(factors)`, and `second` that of an answer's `shownBefore`. */
  answers: { cell: number; value: number; second?: number }[][];
}

/** An own key only, as a factor may be called `constructor`. */
export function levelIn(factors: FactorLevels, name: string): string | undefined {
  const level = Object.hasOwn(factors, name) ? factors[name] : undefined;
  return level === undefined || level === null || level === "" ? undefined : String(level);
}

export function orderedLevels(
  name: string,
  found: ReadonlySet<string>,
  { levelOrder = {} }: InferenceOptions,
): string[] {
  const stated: readonly FactorLevel[] = (Object.hasOwn(levelOrder, name) && levelOrder[name]) || [];
  const levels = [...found].sort(compareText);
  if (levels.every((level) => Number.isFinite(Number(level)))) levels.sort((one, other) => Number(one) - Number(other));
  return [...new Set([...stated.map(String).filter((level) => found.has(level)), ...levels])];
}

export function cellCount(factors: readonly ModelFactor[]): number {
  return factors.reduce((cells, { levels }) => cells * levels.length, 1);
}

/** Every combination of levels, as their places. The last factor changes fastest. */
export function crossed(factors: readonly ModelFactor[]): number[][] {
  return factors.reduce<number[][]>(
    (cells, { levels }) => cells.flatMap((cell) => levels.map((_, level) => [...cell, level])),
    [[]],
  );
}

export function namesOfFactors(factors: readonly ModelFactor[]): string[] {
  return factors.map(({ name }) => name);
}

export function namesOfLevels(factors: readonly ModelFactor[], places: readonly number[]): string[] {
  return factors.map(({ levels }, index) => itemAt(levels, itemAt(places, index)));
}

export function cellName(factors: readonly ModelFactor[], places: readonly number[]): string {
  return cellWords(namesOfFactors(factors), namesOfLevels(factors, places));
}

export function ofKind({ factors }: Pick<Design, "factors">, kind: ModelFactor["kind"]): ModelFactor[] {
  return factors.filter((factor) => factor.kind === kind);
}

export function designOf(observations: readonly Observation[], options: InferenceOptions): Design {
  const { within = [], between = [] } = options;
  const names = [...between, ...within];
  // Answers share their levels, so each set of those is looked at once.
  const hasAll = (levels: FactorLevels) => names.every((name) => levelIn(levels, name) !== undefined);
  const whole = [...new Set(observations.map(({ factors }) => factors))].filter(hasAll);
  const factors = names.map((name, index): ModelFactor => {
    const found = new Set(whole.map((levels) => String(levels[name])));
    return { name, kind: index < between.length ? "between" : "within", levels: orderedLevels(name, found, options) };
  });
  const places = factors.map(({ name, levels }) => ({ name, of: new Map(levels.map((level, at) => [level, at])) }));
  const cellOf = (levels: FactorLevels) =>
    places.reduce((sofar, { name, of }) => sofar * of.size + (of.get(String(levels[name])) ?? 0), 0);
  const cells = new Map(whole.map((levels) => [levels, cellOf(levels)]));
  const answers = new Map<string, Design["answers"][number]>();
  for (const { participant, value, factors, shownBefore } of observations) {
    const cell = cells.get(factors);
    if (cell === undefined) continue;
    const own = answers.get(participant) ?? [];
    if (own.length === 0) answers.set(participant, own);
    own.push(shownBefore && hasAll(shownBefore) ? { cell, value, second: cellOf(shownBefore) } : { cell, value });
  }
  for (const own of answers.values())
    own.sort(
      (one, other) => one.cell - other.cell || one.value - other.value || (one.second ?? -1) - (other.second ?? -1),
    );
  const participants = [...answers.keys()].sort(compareText);
  return { factors, participants, answers: participants.map((name) => answers.get(name) ?? []) };
}

function checkKind({ factors, participants, answers }: Design, cells: number[][], index: number): void {
  const { name, kind } = itemAt(factors, index);
  const varies = (own: Design["answers"][number]) =>
    own.some(({ cell }) => cells[cell]?.[index] !== cells[itemAt(own, 0).cell]?.[index]);
  const varied = participants.filter((_, person) => varies(itemAt(answers, person)));
  if (kind === "within" && varied.length === 0) {
    const sentence = `Nobody met more than one level of ${name}, so it is a factor between participants, not within them.`;
    throw new Untestable("wrong-kind", sentence);
  }
  if (kind === "between" && varied.length > 0) {
    const who = `${counted(varied.length, "participant")} (${listSome(varied)})`;
    throw new Untestable(
      "wrong-kind",
      `${who} met more than one level of ${name}, so it is no factor between participants.`,
    );
  }
}

/** Refuses a design on which no model can stand. */
export function checkDesign(design: Design): Design {
  const { factors, answers } = design;
  const names = inWords(namesOfFactors(factors));
  if (answers.length === 0)
    throw new Untestable("no-answers", `No answer has a level of ${names}, so there is nothing to test.`);
  for (const { name, levels } of factors) {
    if (levels.length > 1) continue;
    throw new Untestable(
      "one-level",
      `The factor ${name} has only one level, ${levels[0]}, so it can have no effect. Leave it out of the model.`,
    );
  }
  if (cellCount(factors) > CONDITIONS_LIMIT) {
    throw new Untestable(
      "too-large",
      `The levels of ${names} make ${cellCount(factors)} cells, over the limit of ${CONDITIONS_LIMIT}.`,
    );
  }
  const cells = crossed(factors);
  for (const index of factors.keys()) checkKind(design, cells, index);
  const filled = new Set<number>();
  for (const own of answers) for (const { cell } of own) filled.add(cell);
  const empty = cells.filter((_, cell) => !filled.has(cell)).map((places) => cellName(factors, places));
  if (empty.length > 0) {
    const count = empty.length === 1 ? "One cell is" : `${empty.length} cells are`;
    const advice = "Leave out a factor, or compare the conditions with contrasts.";
    throw new Untestable(
      "empty-cell",
      `${count} empty, so the model cannot be fitted: nobody answered ${listSome(empty, 3)}. ${advice}`,
    );
  }
  if (answers.length < 2)
    throw new Untestable("too-few", "There is only one participant, and a test needs two or more.");
  return design;
}
