import { infer } from "@/lib/analysis/inference/infer";
import { simulatedAnswers, simulatedPairs } from "@/lib/analysis/inference/testing/designs";
import { type Inference, SIGNIFICANCE_LEVEL } from "@/lib/analysis/inference/types";
import { verdict } from "./support/verdict";

// A share of 5% is then known to within 0.7 points either way.
const STUDIES = 4000;
const STUDIES_WITH_SLOPES = 500;
const MARGIN = 0.5;

const design = { within: { a: 3, b: 2 }, between: { g: 2 }, sizes: [18, 22], effects: 0 };
const model = { within: ["a", "b"], between: ["g"] };
const sides = { first: { b: "b1" }, second: { b: "b2" } };

const tallies = new Map<string, { found: number; tests: number }>();
function tally(name: string, ps: readonly number[]): void {
  const { found = 0, tests = 0 } = tallies.get(name) ?? {};
  tallies.set(name, { found: found + ps.filter((p) => p < SIGNIFICANCE_LEVEL).length, tests: tests + ps.length });
}
const psOf = (tests: readonly { p: number }[] = []) => tests.map(({ p }) => p);
const correctedPs = ({ anova }: Inference) => anova.map(({ pCorrected }) => pCorrected);

function* shares(): Generator<[figure: string, share: number]> {
  for (const [name, { found, tests }] of tallies)
    yield [`${name}: ${((100 * found) / tests).toFixed(1)}% of ${tests}`, found / tests];
  tallies.clear();
}

let unfitted = 0;
for (let seed = 0; seed < STUDIES; seed++) {
  const answers = simulatedAnswers({ ...design, seed });
  const result = infer(answers, { ...model, pairwise: ["a"], tests: ["anova", "ranks"] });
  tally("ANOVA, corrected", correctedPs(result));
  tally("any of three contrasts, after Holm", [Math.min(...result.contrasts.map(({ pHolm }) => pHolm))]);
  for (const { test, contrast, p } of result.rankTests) if (contrast === null) tally(test, [p]);

  // The null hypothesis of equivalence is a true difference as large as the margin.
  const apart = answers.map((each) => (each.factors.b === "b1" ? { ...each, value: each.value + MARGIN } : each));
  const equivalences = [{ ...sides, margin: MARGIN }];
  tally("equivalence, at the margin", psOf(infer(apart, { ...model, equivalences, tests: [] }).equivalenceTests));

  // The mixed models take longer, and each study gives them several tests.
  if (seed % 8 !== 0) continue;
  const { ordinal } = infer(answers, { ...model, tests: ["mixed-model"] });
  const choices = simulatedAnswers({ ...design, points: 2, repeats: 3, seed });
  const { logistic } = infer(choices, { ...model, tests: ["mixed-model"] }, "choice");
  tally("likelihood ratios, ordinal", psOf(ordinal?.tests));
  tally("likelihood ratios, logistic", psOf(logistic?.tests));
  const ofPairs = infer(simulatedPairs({ ...design, seed }), { ...model, tests: ["mixed-model"] }).logistic;
  tally("likelihood ratios, pairs", psOf(ofPairs?.tests));
  unfitted += Number(!ordinal) + Number(!logistic) + Number(!ofPairs);
}
console.log("False positives in simulated studies of 3 × 2 conditions, with groups of 18 and 22 and no true effect.");
for (const [figure, share] of shares()) verdict(figure, "4 to 6%", share >= 0.04 && share <= 0.06);
console.log(`${unfitted} mixed models could not be fitted.`);

for (let seed = 0; seed < STUDIES_WITH_SLOPES; seed++) {
  const result = infer(simulatedAnswers({ within: { a: 3 }, sizes: [24], effects: 0, slopes: 1, repeats: 4, seed }), {
    within: ["a"],
  });
  tally("ANOVA, corrected", correctedPs(result));
  tally("likelihood ratio, ordinal", psOf(result.ordinal?.tests));
}
console.log("\nWhere each of 24 people has effects of their own (SD 1 in log odds), and rates 3 conditions 4 times:");
for (const [figure] of shares()) console.log(figure);
