import { execFileSync } from "node:child_process";
import { infer } from "@/lib/analysis/inference/infer";
import { simulatedAnswers } from "@/lib/analysis/inference/testing/designs";
import { tableAsCsv } from "@/lib/tables/write-table";
import { verdict } from "./support/verdict";

// Needs Debian's r-cran-ordinal. Times are the processor's, and ours is of a first run, before anything is compiled.

const CLMM = `
  rows <- read.csv(file("stdin"), stringsAsFactors = TRUE)
  library(ordinal)
  took <- system.time(fit <- clmm(ordered(rating) ~ a + b + (1 | participant), rows, nAGQ = 10))
  cat(took[["user.self"]] + took[["sys.self"]], format(as.numeric(logLik(fit)), digits = 12))
`;

const answers = simulatedAnswers({ within: { a: 7, b: 4 }, sizes: [200] });

function timedFit(interactions: boolean) {
  const before = process.cpuUsage();
  const { ordinal } = infer(answers, { within: ["a", "b"], interactions, tests: ["mixed-model"] });
  const { user, system } = process.cpuUsage(before);
  return { seconds: (user + system) / 1e6, logLikelihood: ordinal?.logLikelihood ?? Number.NaN };
}

const ours = timedFit(false);
const input = tableAsCsv({
  columns: ["participant", "a", "b", "rating"],
  rows: answers.map(({ participant, factors, value }) => [participant, factors.a ?? null, factors.b ?? null, value]),
});
const printed = execFileSync("Rscript", ["-e", CLMM], { input, encoding: "utf8" });
const [seconds = Number.NaN, logLikelihood = Number.NaN] = printed.split(" ").map(Number);

console.log("The ordinal model of two main effects, on simulated ratings of 7 × 4 conditions by 200 participants.");
console.log(
  `Ours, with both likelihood-ratio tests: ${ours.seconds.toFixed(2)} s. One fit by clmm: ${seconds.toFixed(1)} s.`,
);
verdict(`${(seconds / ours.seconds).toFixed(0)} times as fast`, "at least 5", seconds >= 5 * ours.seconds);
const gap = Math.abs(ours.logLikelihood - logLikelihood);
verdict(`the log likelihoods differ by ${gap.toExponential(1)}`, "under 1e-3", gap < 1e-3);
console.log(`Ours with the interaction too, and three tests: ${timedFit(true).seconds.toFixed(2)} s.`);

// A data set fits this for each scale, whatever the size of its study.
const many = simulatedAnswers({ within: { stimulus: 14 }, sizes: [20_000], repeats: 2 });
const before = process.cpuUsage();
infer(many, { within: ["stimulus"], tests: ["mixed-model"] });
const { user, system } = process.cpuUsage(before);
console.log(`Ours on 14 conditions, rated twice by 20,000 participants: ${((user + system) / 1e6).toFixed(1)} s.`);
