import { itemAt } from "@/lib/arrays";
import { dot, type Matrix } from "@/lib/maths/matrix";
import { listSome } from "../wording";
import { effectWords } from "./apa";
import { cellCount, crossed, type Design, namesOfFactors } from "./design";
import type { Effect } from "./effects";
import type { OrdinalAnswers } from "./likelihood";
import { cellNamesIn, separation } from "./separation";
import type { ModelFactor } from "./types";
import { Untestable } from "./untestable";

// The Bradley-Terry model as a logistic one, with one answer for each choice:
//
//   logit P(the first is chosen) = intercept + the first's location − the second's location + sd · u
//
// Whatever a participant adds to both conditions cancels, so their random intercept is their leaning to the first.

/** The cells of the one shown first and of the other. */
type Pair = [first: number, second: number];

export interface PairedAnswers {
  pairs: Pair[];
  /** Each `cell` is a place in `pairs`, and the category 1 is a choice of the first. */
  answers: OrdinalAnswers;
}

/** Of a row's squared length. What is left of it below this is rounding. */
const NOTHING_LEFT = 1e-9;

/** `choices` are those of the conditions shown first, without ties. */
export function pairedAnswers(choices: Design["answers"], factors: readonly ModelFactor[]): PairedAnswers {
  const cells = cellCount(factors);
  const keyOf = ({ cell, second = 0 }: Design["answers"][number][number]) => cell * cells + second;
  const keys = [...new Set(choices.flat().map(keyOf))].sort((one, other) => one - other);
  const places = new Map(keys.map((key, place) => [key, place]));
  return {
    pairs: keys.map((key) => [Math.floor(key / cells), key % cells]),
    answers: choices.map((own) => own.map((each) => ({ cell: places.get(keyOf(each)) ?? 0, category: each.value }))),
  };
}

/** Those in which the two sides of some pair differ. An effect of the others alone cancels in every choice. */
export function comparedFactors({ pairs }: PairedAnswers, factors: readonly ModelFactor[]): ModelFactor[] {
  const cells = crossed(factors);
  return factors.filter((_, index) =>
    pairs.some(([first, second]) => cells[first]?.[index] !== cells[second]?.[index]),
  );
}

/** From weights over the cells to weights over the pairs. Refuses an effect that the pairs cannot tell from the rest. */
export function pairWeights(
  { pairs }: PairedAnswers,
  weights: Matrix,
  owners: readonly Effect[],
  model: string,
): Matrix {
  const rows = weights.map((row) =>
    Float64Array.from(pairs, ([first, second]) => itemAt(row, first) - itemAt(row, second)),
  );
  // Gram and Schmidt's method, starting from the intercept.
  const explained = [new Float64Array(pairs.length).fill(1 / Math.sqrt(pairs.length))];
  for (const [index, row] of rows.entries()) {
    const left = row.slice();
    for (const unit of explained) {
      const along = dot(left, unit);
      for (let pair = 0; pair < left.length; pair++) left[pair] = (left[pair] ?? 0) - along * (unit[pair] ?? 0);
    }
    const squared = dot(left, left);
    if (squared <= NOTHING_LEFT * dot(row, row)) {
      const effect = effectWords(namesOfFactors(itemAt(owners, index)));
      const cause = "Some conditions were never compared, even through others, or always came in the same order.";
      throw new Untestable(
        "empty-cell",
        `There is no ${model}, as the pairs shown cannot measure the ${effect}. ${cause}`,
      );
    }
    explained.push(left.map((weight) => weight / Math.sqrt(squared)));
  }
  return rows;
}

/** Names the conditions that always won or always lost. `effects` are the model's largest. */
export function checkPairSeparation(
  { pairs, answers }: PairedAnswers,
  factors: readonly ModelFactor[],
  effects: readonly Effect[],
  model: string,
): void {
  for (const effect of effects) {
    const names = cellNamesIn(factors, effect);
    const [winners, losers] = [new Set<string>(), new Set<string>()];
    for (const { cell, category } of answers.flat()) {
      const pair = itemAt(pairs, cell);
      const [winner, loser] = [itemAt(names, itemAt(pair, 1 - category)), itemAt(names, itemAt(pair, category))];
      if (winner === loser) continue;
      winners.add(winner);
      losers.add(loser);
    }
    for (const [verb, these, others] of [
      ["won", winners, losers],
      ["lost", losers, winners],
    ] as const) {
      const stuck = [...new Set(names)].filter((name) => these.has(name) && !others.has(name));
      if (stuck.length > 0) throw separation(model, `${listSome(stuck, 3)} ${verb} every pair`, effect);
    }
  }
}
