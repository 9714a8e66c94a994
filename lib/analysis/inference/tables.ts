import { type ResultTable, table } from "../result-tables";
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

/** The tests in APA style. Coefficients and means, of which there can be hundreds, have their sentences beside them. */
export function inferenceSentences({
  anova,
  ordinal,
  logistic,
  contrasts,
  equivalenceTests,
  rankTests,
}: Inference): string[] {
  const model = ordinal ?? logistic;
  return [...anova, ...(model ? [model, ...model.tests] : []), ...contrasts, ...equivalenceTests, ...rankTests].map(
    ({ sentence }) => sentence,
  );
}
