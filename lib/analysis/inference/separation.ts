import { groupBy, itemAt } from "@/lib/arrays";
import { listSome } from "../wording";
import { cellName, crossed } from "./design";
import type { Effect } from "./effects";
import type { OrdinalAnswers } from "./likelihood";
import type { ModelFactor } from "./types";
import { Untestable } from "./untestable";

/** The lowest and highest category in each cell of an effect. */
function rangesIn(answers: OrdinalAnswers, factors: readonly ModelFactor[], effect: Effect) {
  const names = crossed(factors).map((places) =>
    cellName(
      effect,
      effect.map((factor) => itemAt(places, factors.indexOf(factor))),
    ),
  );
  return [...groupBy(answers.flat(), ({ cell }) => itemAt(names, cell))].map(([name, own]) => ({
    name,
    lowest: own.reduce((lowest, { category }) => Math.min(lowest, category), Infinity),
    highest: own.reduce((highest, { category }) => Math.max(highest, category), 0),
  }));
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
  const separated = (cause: string) =>
    new Untestable("separation", `The ${model} has no estimates because of separation: ${cause}`);
  const last = categories.length - 1;
  for (const effect of effects) {
    const ranges = rangesIn(answers, factors, effect);
    for (const end of [last, 0]) {
      const stuck = ranges.filter(({ lowest, highest }) => lowest === end && highest === end).map(({ name }) => name);
      if (stuck.length === 0) continue;
      const advice = effect.length > 1 ? " A model of main effects only may still fit." : "";
      throw separated(
        `every answer for ${listSome(stuck, 3)} is ${categories[end]}, so its odds are infinite.${advice}`,
      );
    }
    for (let middle = 1; middle < last; middle++) {
      if (ranges.some(({ lowest, highest }) => lowest < middle && highest > middle)) continue;
      const cell = effect.length > 1 ? "cell" : `level of ${effect[0]?.name}`;
      throw separated(
        `no ${cell} has answers both below and above ${categories[middle]}, so the cut points are infinitely far apart.`,
      );
    }
  }
  if (answers.every((own) => own.every(({ category }) => category === own[0]?.category)))
    throw separated("nobody's answers vary, so the participants' deviation has no bound.");
}
