import stringify from "safe-stable-stringify";
import { TRIALS_LIMIT } from "@/lib/limits";
import { DEFAULT_PAGES, fittedToMethod, usualInstructions, wordsFittedToMethod } from "../pages";
import type { Method, Protocol } from "../schema";
import { isAttentionCheck } from "../slots";
import { countTestTrials } from "../test-trials";
import { asksForChoice, USUAL_SCALES } from "./ready-scales";
import { newBenchmark, withNewCondition } from "./special-conditions";

// Thirty pairs of 20 s clips take about 25 minutes.
const USUAL_PAIRS = 30;

export function instructionsFor({ method, continuous, benchmark }: Protocol): string {
  return usualInstructions({ method, continuous: continuous !== "off", benchmark: benchmark !== null });
}

/** Instructions that the researcher has not rewritten follow the design. */
export function withInstructionsInStep(before: Protocol, after: Protocol): Protocol {
  const [old, instructions] = [instructionsFor(before), instructionsFor(after)];
  const written = after.pages.instructions;
  const isUsual = fittedToMethod(written, before.method) === old || written === DEFAULT_PAGES.instructions;
  const pages = isUsual && old !== instructions ? { ...after.pages, instructions } : after.pages;
  return { ...after, pages, words: wordsFittedToMethod(after.words, after.method) };
}

function withinTrialLimits(protocol: Protocol): Protocol {
  let fitted = protocol;
  if (protocol.method === "pair") {
    while (fitted.conditions.filter((condition) => !isAttentionCheck(condition)).length < 2) {
      fitted = withNewCondition(fitted, "hidden-benchmark");
    }
    const compared = fitted.conditions.filter((condition) => !isAttentionCheck(condition)).length;
    if ((compared * (compared - 1)) / 2 > USUAL_PAIRS) fitted = { ...fitted, pairsShown: USUAL_PAIRS };
  } else if (countTestTrials(protocol) > TRIALS_LIMIT) {
    fitted = { ...protocol, conditions: protocol.conditions.map((condition) => ({ ...condition, clipsShown: 1 })) };
  }
  return { ...fitted, repeats: Math.min(fitted.repeats, countTestTrials(fitted)) };
}

/** Switches the method, and adapts what depends on it, so that a valid protocol stays valid. */
export function withMethod(protocol: Protocol, method: Method): Protocol {
  if (method === protocol.method) return protocol;
  const bothRate = !asksForChoice(method) && !asksForChoice(protocol.method);
  const hasOwnScales = stringify(protocol.scales) !== stringify(USUAL_SCALES[protocol.method]);
  const continuous = bothRate ? protocol.continuous : "levels";
  const switched = withinTrialLimits({
    ...protocol,
    method,
    scales: bothRate && hasOwnScales ? protocol.scales : USUAL_SCALES[method],
    continuous: asksForChoice(method) ? "off" : continuous,
    benchmark: method === "single" ? newBenchmark(protocol) : null,
    pairsShown: null,
  });
  return withInstructionsInStep(protocol, switched);
}
