import { cellWords, inWords } from "@/lib/analysis/inference/apa";
import { type ModelTest, SIGNIFICANCE_LEVEL } from "@/lib/analysis/inference/types";
import type { DependentVariable } from "@/lib/design/tests/dependent-variables";
import { hasModel, levelsOnSide, type Side, type StatedTests } from "@/lib/protocol/preregistration";

export function describeSide(side: Side): string {
  const named = levelsOnSide(side);
  return cellWords(
    named.map(([factor]) => factor),
    named.map(([, levels]) => inWords(levels)),
  );
}

/** Such as "the effects of sender (within participants) and group (between participants), and their interaction". */
function describeModel({ within, between, interactions }: StatedTests): string {
  const factors = inWords(
    Object.entries({ within, between }).flatMap(([kind, own]) =>
      own.length > 0 ? `${inWords(own)} (${kind} participants)` : [],
    ),
  );
  const count = within.length + between.length;
  if (count === 1) return `the effect of ${factors}`;
  const except = interactions === false ? ", which the mixed model leaves out" : "";
  return `the effects of ${factors}, and their interaction${count > 2 ? "s" : ""}${except}`;
}

export function listComparisons({ pairwise, contrasts, equivalences }: StatedTests): string[] {
  return [
    ...contrasts.map(({ first, second }) => `the contrast of ${describeSide(first)} against ${describeSide(second)}`),
    ...pairwise.map((factor) => `the contrasts of every two levels of ${factor}`),
    ...equivalences.map(
      ({ first, second, margin }) =>
        `the equivalence of ${describeSide(first)} and ${describeSide(second)} to within ±${margin}`,
    ),
  ];
}

/** A phrase for the model, and one for each comparison. */
export function listTests(tests: StatedTests): string[] {
  return [...(hasModel(tests) ? [describeModel(tests)] : []), ...listComparisons(tests)];
}

export type Procedure = Exclude<ModelTest, "means"> | "contrast" | "equivalence";

/** Those that the tests call for, if the answers allow. */
export function proceduresFor({ modelTests }: DependentVariable, tests: StatedTests): Procedure[] {
  return [
    ...(hasModel(tests) ? modelTests.filter((test) => test !== "means") : []),
    ...(tests.contrasts.length + tests.pairwise.length > 0 ? (["contrast"] as const) : []),
    ...(tests.equivalences.length > 0 ? (["equivalence"] as const) : []),
  ];
}

export interface TestsInUse {
  variable: DependentVariable;
  tests: StatedTests;
  procedures: Procedure[];
}

/** How these tests are computed, as phrases that follow "by". One that only some variables get names them. */
export function listProcedures(all: readonly TestsInUse[]): string[] {
  const namesIn = (some: readonly TestsInUse[]) => [...new Set(some.map(({ variable }) => variable.name))];
  const using = (procedure: Procedure) => all.filter(({ procedures }) => procedures.includes(procedure));
  const isCorrected = using("anova").some(({ tests }) => tests.within.length > 0);
  const { tested, outcome } = using("mixed-model")[0]?.variable ?? {};
  const mixed =
    tested === "wins"
      ? "a Bradley-Terry logistic mixed model of each choice, with a random intercept for each participant's leaning to the first of a pair"
      : `a ${outcome === "choice" ? "logistic" : "cumulative link"} mixed model with a random intercept for each participant`;
  const means = using("anova")[0]?.variable.tested === "wins" ? "shares of pairs won" : "cell means";
  const phrases: Record<Procedure, string> = {
    anova: `type III analysis of variance of each participant's ${means}${isCorrected ? ", with Greenhouse-Geisser correction" : ""}`,
    "mixed-model": `likelihood-ratio tests in ${mixed} and no random slopes`,
    ranks: "rank tests of each factor",
    contrast: "t tests and Wilcoxon's tests of contrasts, with Holm's correction for each set of them",
    equivalence: "two one-sided tests of equivalence, uncorrected",
  };
  return Object.entries(phrases).flatMap(([procedure, phrase]) => {
    const names = namesIn(using(procedure as Procedure));
    if (names.length === 0) return [];
    return names.length < namesIn(all).length ? `${phrase} (for ${inWords(names)})` : phrase;
  });
}

export const ALPHA_WORDS = `α = ${String(SIGNIFICANCE_LEVEL).slice(1)}`;
