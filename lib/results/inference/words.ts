import { cellWords, inWords } from "@/lib/analysis/inference/apa";
import { type ModelTest, SIGNIFICANCE_LEVEL } from "@/lib/analysis/inference/types";
import type { TestedValues } from "@/lib/methods/analysis";
import { hasModel, levelsOnSide, type ScaleTests, type Side } from "@/lib/protocol/preregistration";
import type { Scale } from "@/lib/protocol/scales";
import { modelTestsFor, TESTED } from "./tested";

export function describeSide(side: Side): string {
  const named = levelsOnSide(side);
  return cellWords(
    named.map(([factor]) => factor),
    named.map(([, levels]) => inWords(levels)),
  );
}

/** Such as "sender × latency (within participants) × group (between)". */
export function describeModel({ within, between }: ScaleTests): string {
  return [
    ...(within.length > 0 ? [`${within.join(" × ")} (within participants)`] : []),
    ...(between.length > 0 ? [`${between.join(" × ")} (between participants)`] : []),
  ].join(" × ");
}

export function listComparisons({ pairwise, contrasts, equivalences }: ScaleTests): string[] {
  return [
    ...contrasts.map(({ first, second }) => `a contrast of ${describeSide(first)} against ${describeSide(second)}`),
    ...pairwise.map((factor) => `contrasts of every two levels of ${factor}`),
    ...equivalences.map(
      ({ first, second, margin }) =>
        `the equivalence of ${describeSide(first)} and ${describeSide(second)} to within ±${margin}`,
    ),
  ];
}

/** A phrase for the model, and one for each comparison. */
export function listTests(tests: ScaleTests): string[] {
  const only = tests.interactions === false ? ", with main effects only in the mixed model" : "";
  return [...(hasModel(tests) ? [`the model ${describeModel(tests)}${only}`] : []), ...listComparisons(tests)];
}

/** How these tests are computed, as phrases that follow "by" or "with". */
export function listProcedures(tested: TestedValues, asked: readonly { scale: Scale; tests: ScaleTests }[]): string[] {
  const modelled = asked.filter(({ tests }) => hasModel(tests));
  const uses = (test: ModelTest) => modelled.some(({ scale }) => modelTestsFor(tested, scale).includes(test));
  const corrected = modelled.some(({ tests }) => tests.within.length > 0) ? ", with Greenhouse-Geisser correction" : "";
  const mixed = TESTED[tested].outcome === "rating" ? "cumulative link" : "logistic";
  return [
    uses("anova") && `type III analysis of variance of each participant's cell means${corrected}`,
    uses("mixed-model") &&
      `likelihood-ratio tests in a ${mixed} mixed model with a random intercept for each participant and no random slopes`,
    uses("ranks") && "rank tests of each factor",
    asked.some(({ tests }) => tests.contrasts.length + tests.pairwise.length > 0) &&
      "t tests and Wilcoxon's tests of contrasts, with Holm's correction within each scale",
    asked.some(({ tests }) => tests.equivalences.length > 0) && "two one-sided tests of equivalence, uncorrected",
  ].filter((phrase) => phrase !== false);
}

export const ALPHA_WORDS = `α = ${String(SIGNIFICANCE_LEVEL).slice(1)}`;
