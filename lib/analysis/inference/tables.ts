import { type ResultTable, table } from "../result-tables";
import { apaNumber } from "./apa";
import type { Inference, MixedModel } from "./types";

function mixedModelTables(model: MixedModel | null, name: string, title: string): ResultTable[] {
  if (!model) return [];
  const coefficients = ["term", "estimate", "se", "z", "p", "oddsRatio", "low", "high"] as const;
  return [
    table(`${name}-fit`, title, [model], ["answers", "participants", "logLikelihood", "participantSd"]),
    table(`${name}-tests`, "Likelihood-ratio tests", model.tests, ["effect", "chiSquare", "df", "p"]),
    table(`${name}-coefficients`, "Coefficients and odds ratios", model.coefficients, [...coefficients]),
    table(`${name}-cut-points`, "Cut points", model.cutPoints, ["cut", "estimate", "se"]),
  ];
}

/** Every table that has rows. */
export function inferenceTables(inference: Inference): ResultTable[] {
  const means = inference.marginalMeans.flatMap(({ effect, means }) =>
    means.map((mean) => ({ effect, ...mean, levels: mean.levels.join(", ") })),
  );
  const anova = ["effect", "df1", "df2", "F", "p", "epsilon", "pCorrected", "generalisedEta2"] as const;
  const difference = ["first", "second", "basis", "participants", "difference", "low", "high", "df"] as const;
  const equivalence = ["margin", "tLower", "tUpper", "p", "equivalent"] as const;
  const ranks = ["effect", "test", "participants", "statistic", "df", "p", "pHolm", "effectSize"] as const;
  return [
    table("anova", "Analysis of variance", inference.anova, [...anova]),
    ...mixedModelTables(inference.ordinal, "ordinal", "Cumulative link mixed model"),
    ...mixedModelTables(inference.logistic, "logistic", "Logistic mixed model"),
    table("marginal-means", "Marginal means", means, ["effect", "levels", "mean", "se", "df", "low", "high"]),
    table("contrasts", "Contrasts", inference.contrasts, [...difference, "t", "p", "pHolm", "effectSize"]),
    table("equivalence-tests", "Equivalence tests, with 90% intervals", inference.equivalenceTests, [
      ...difference,
      ...equivalence,
    ]),
    table("rank-tests", "Rank tests", inference.rankTests, [...ranks]),
  ].filter(({ rows }) => rows.length > 0);
}

export function cutPointSentences({ cutPoints }: MixedModel): { sentence: string }[] {
  const each = cutPoints.map(
    ({ cut, estimate, se }) => `${apaNumber(estimate)} (SE = ${apaNumber(se)}) between ${cut.replace("|", " and ")}`,
  );
  return each.length > 0 ? [{ sentence: `The cut points between ratings, in log odds, were ${each.join("; ")}.` }] : [];
}

/** Every result in APA style, in the order of the tables. */
export function inferenceSentences(inference: Inference): string[] {
  const { anova, ordinal, logistic, marginalMeans, contrasts, equivalenceTests, rankTests } = inference;
  const model = ordinal ?? logistic;
  const ofModel = model ? [model, ...model.tests, ...model.coefficients, ...cutPointSentences(model)] : [];
  return [...anova, ...ofModel, ...marginalMeans, ...contrasts, ...equivalenceTests, ...rankTests].map(
    ({ sentence }) => sentence,
  );
}
