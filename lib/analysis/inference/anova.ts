import { itemAt } from "@/lib/arrays";
import { dot, type Matrix, positiveInverse, times } from "@/lib/maths/matrix";
import { sum } from "@/lib/maths/summary";
import { fTail } from "@/lib/maths/tails";
import { apaDf, apaNumber, apaP, apaShare, effectVerdict, effectWords } from "./apa";
import type { CellMeans } from "./cell-means";
import { namesOfFactors } from "./design";
import { type Effect, effectName, effectsOf, effectWeights } from "./effects";
import type { AnovaEffect } from "./types";
import { type Attempt, Untestable } from "./untestable";

/** An error this much smaller than the answers themselves is rounding. */
const NO_ERROR = 1e-20;

/** A within effect's own share of the data, and the error that it and its interactions with the groups are tested by. */
function stratumOf(table: CellMeans, effect: Effect) {
  const weights = effectWeights(table.within, effect);
  const residuals = weights.map((row) => times(table.residuals, row));
  const error = sum(residuals.map((own) => dot(own, own)));
  const squaredProducts = sum(residuals.map((own) => sum(residuals.map((other) => dot(own, other) ** 2))));
  const df = weights.length;
  const groupMeans = table.groups.map(({ means }) => means);
  return {
    effect,
    df,
    error,
    epsilon: df === 1 ? 1 : Math.min(1, error ** 2 / (df * squaredProducts)),
    means: weights.map((row) => times(groupMeans, row)),
  };
}

/** The sum of squares against the hypothesis that these weighted sums of the groups' means are all 0. */
function squaresAgainst({ groups }: CellMeans, weights: Matrix, means: Matrix): number {
  const overSizes = weights.map((row) => row.map((weight, group) => weight / itemAt(groups, group).people.length));
  const precision = positiveInverse(overSizes.map((row) => times(weights, row)));
  if (!precision) throw new RangeError("An effect's weights are not independent.");
  return sum(means.map((own) => times(weights, own)).map((sums) => dot(sums, times(precision, sums))));
}

function worded(result: Omit<AnovaEffect, "sentence">, isCorrected: boolean): AnovaEffect {
  const { factors, df1, df2, F, epsilon, pCorrected, generalisedEta2 } = result;
  const test = `F(${apaDf(df1 * epsilon)}, ${apaDf(df2 * epsilon)}) = ${apaNumber(F)}, ${apaP(pCorrected)}`;
  const correction = isCorrected ? ` (Greenhouse-Geisser ε = ${apaShare(epsilon)})` : "";
  const size = generalisedEta2 < 0.0005 ? "< .001" : `= ${apaShare(generalisedEta2, 3)}`;
  const verdict = effectVerdict(factors, pCorrected);
  return { ...result, sentence: `${verdict}, ${test}, generalised η² ${size}${correction}.` };
}

/** Type III, in afex's order. Generalised η² takes every factor to be manipulated. */
export function anovaOf(table: CellMeans, attempt: Attempt): AnovaEffect[] {
  const strata = effectsOf(table.within).map((effect) => stratumOf(table, effect));
  const allError = sum(strata.map(({ error }) => error));
  const size = sum(table.groups.flatMap(({ people }) => people.map((own) => dot(own, own))));
  const test = ({ effect: ofWithin, df, error, epsilon, means }: (typeof strata)[number], ofBetween: Effect) => {
    const effect = [...ofBetween, ...ofWithin];
    if (error <= NO_ERROR * size) {
      const words = effectWords(namesOfFactors(effect));
      throw new Untestable(
        "no-variation",
        `The ${words} has no F test, as its error term is 0: participants do not vary in it.`,
      );
    }
    const weights = effectWeights(table.between, ofBetween);
    const squares = squaresAgainst(table, weights, means);
    const [df1, df2] = [weights.length * df, table.df * df];
    const F = squares / df1 / (error / df2);
    const ps = { p: fTail(F, df1, df2), epsilon, pCorrected: fTail(F, df1 * epsilon, df2 * epsilon) };
    const sizes = { generalisedEta2: squares / (squares + allError), partialEta2: squares / (squares + error) };
    return worded(
      { effect: effectName(effect), factors: namesOfFactors(effect), df1, df2, F, ...ps, ...sizes },
      df > 1,
    );
  };
  return strata.flatMap((stratum) =>
    effectsOf(table.between)
      .filter((ofBetween) => ofBetween.length + stratum.effect.length > 0)
      .flatMap((ofBetween) => attempt({ test: "anova" }, () => test(stratum, ofBetween)) ?? []),
  );
}
