import { tQuantile } from "@/lib/maths/summary";
import { apaInterval, apaNumber, cellWords } from "./apa";
import { type CellMeans, estimateOf, marginWhere } from "./cell-means";
import { crossed, namesOfFactors, namesOfLevels } from "./design";
import { effectName, effectsOf } from "./effects";
import type { MarginalMean, MarginalMeans, Measure } from "./types";

/** For each main effect and interaction, the mean at each of its levels over those of the other factors. */
export function marginalMeansOf(table: CellMeans, measure: Measure): MarginalMeans[] {
  const { df } = table;
  const reach = tQuantile(0.975, df);
  const [, ...effects] = effectsOf([...table.between, ...table.within]);
  return effects.map((effect) => {
    const factors = namesOfFactors(effect);
    const means = crossed(effect).map((places): MarginalMean => {
      const levels = namesOfLevels(effect, places);
      const margin = marginWhere(table, (factor, level) => (levels[effect.indexOf(factor)] ?? level) === level);
      const { estimate: mean, se } = estimateOf(table, margin);
      return { levels, mean, se, df, low: mean - reach * se, high: mean + reach * se };
    });
    const each = means.map(
      ({ levels, mean, low, high }) =>
        `${apaNumber(mean)}, ${apaInterval(low, high)}, for ${cellWords(factors, levels)}`,
    );
    return {
      effect: effectName(effect),
      factors,
      means,
      sentence: `The marginal mean ${measure.name} was ${each.join("; ")}.`,
    };
  });
}
