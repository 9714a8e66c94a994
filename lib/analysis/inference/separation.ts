import { itemAt } from "@/lib/arrays";
import { listSome } from "../wording";
import { cellName, crossed } from "./design";
import type { Effect } from "./effects";
import type { OrdinalAnswers } from "./likelihood";
import type { ModelFactor } from "./types";
import { Untestable } from "./untestable";

/** For each cell of the factors, the name of the effect's cell that it lies in. */
export function cellNamesIn(factors: readonly ModelFactor[], effect: Effect): string[] {
  return crossed(factors).map((places) =>
    cellName(
      effect,
      effect.map((factor) => itemAt(places, factors.indexOf(factor))),
    ),
  );
}

/** `effect` is the one that would be infinite, if that is known. */
export function separation(model: string, cause: string, effect: Effect = []): Untestable {
  const advice = effect.length > 1 ? " A model of main effects only may still fit." : "";
  const sentence = `The ${model} has no estimates because of separation: ${cause}, so an estimate would be infinite.`;
  return new Untestable("separation", sentence + advice);
}

/** The lowest and highest category in each cell of an effect. */
function rangesIn(answers: OrdinalAnswers, factors: readonly ModelFactor[], effect: Effect) {
  const names = cellNamesIn(factors, effect);
  const ranges = new Map(names.map((name) => [name, { name, lowest: Infinity, highest: 0 }]));
  const ofCells = names.flatMap((name) => ranges.get(name) ?? []);
  for (const own of answers) {
    for (const { cell, category } of own) {
      const range = itemAt(ofCells, cell);
      range.lowest = Math.min(range.lowest, category);
      range.highest = Math.max(range.highest, category);
    }
  }
  return [...ranges.values()];
}

/**
 * Names the answers that would send an estimate to infinity. `effects` are the model's largest. With every interaction
 * no other answers can, save through the participants' deviation. `categories` and `model` are for the sentence.
 */
export function checkSeparation(
  answers: OrdinalAnswers,
  factors: readonly ModelFactor[],
  effects: readonly Effect[],
  { categories, model }: { categories: readonly string[]; model: string },
): void {
  const last = categories.length - 1;
  for (const effect of effects) {
    const ranges = rangesIn(answers, factors, effect);
    for (const end of [last, 0]) {
      const stuck = ranges.filter(({ lowest, highest }) => lowest === end && highest === end).map(({ name }) => name);
      if (stuck.length > 0)
        throw separation(model, `every answer for ${listSome(stuck, 3)} is ${categories[end]}`, effect);
    }
    for (let middle = 1; middle < last; middle++) {
      if (ranges.some(({ lowest, highest }) => lowest < middle && highest > middle)) continue;
      const cell = effect.length > 1 ? "cell" : `level of ${effect[0]?.name}`;
      throw separation(model, `no ${cell} has answers both below and above ${categories[middle]}`);
    }
  }
  if (answers.every((own) => own.every(({ category }) => category === own[0]?.category)))
    throw separation(model, "nobody's answers vary");
}
