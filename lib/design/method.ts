import { TRIALS_LIMIT } from "@/lib/limits";
import { methodOf } from "@/lib/methods";
import { DEFAULT_PAGES, fittedToMethod, wordsFittedToMethod } from "@/lib/methods/instructions";
import { countTestTrials, mostRepeats } from "@/lib/methods/plan";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { withSetting } from "@/lib/setting-paths";
import { sameSettings } from "./settings";
import { knowsBenchmark, newBenchmark, withNewCondition } from "./special-conditions";
import { mapPages, usualPages } from "./usual-pages";

/** The pages, and the phrases about feedback, follow the design unless the researcher has rewritten them. */
export function withInstructionsInStep(before: Protocol, after: Protocol): Protocol {
  const old = usualPages(before);
  const fitted = mapPages(after, (text, usual, name) => {
    const wasUsual = fittedToMethod(text, methodOf(before)) === old[name] || text === DEFAULT_PAGES[name];
    return wasUsual && usual !== old[name] ? usual : text;
  });
  return { ...fitted, words: wordsFittedToMethod(after.words, methodOf(after)) };
}

function withinTrialLimits(protocol: Protocol): Protocol {
  const { trials, adopt } = methodOf(protocol);
  let fitted = protocol;
  const compared = (): number => fitted.conditions.filter((condition) => !isAttentionCheck(condition)).length;
  while (trials.conditionsPerTrial === 2 && compared() < 2) fitted = withNewCondition(fitted, "hidden-benchmark");
  fitted = adopt?.(fitted) ?? fitted;
  if (countTestTrials(fitted) > TRIALS_LIMIT) {
    fitted = { ...fitted, conditions: fitted.conditions.map((condition) => ({ ...condition, clipsShown: 1 })) };
  }
  return { ...fitted, repeats: Math.min(fitted.repeats, mostRepeats(fitted)) };
}

export function hasOwnScales(protocol: Protocol): boolean {
  return !sameSettings(protocol.scales, methodOf(protocol).scales.usual);
}

export function takesFeedback(design: Pick<Protocol, "method">): boolean {
  return methodOf(design).presentation.feedback !== "none";
}

export function asksAlike(first: Pick<Protocol, "method">, second: Pick<Protocol, "method">): boolean {
  return methodOf(first).scales.asks === methodOf(second).scales.asks;
}

/** Whether scales can go from one design to the other as they are. */
export function keepsScales(from: Pick<Protocol, "method">, to: Pick<Protocol, "method">): boolean {
  return from.method === to.method || (asksAlike(from, to) && !methodOf(to).scales.ownsQuestion);
}

/** Switches the method, and adapts what depends on it, so that a valid protocol stays valid. */
export function withMethod(protocol: Protocol, method: string): Protocol {
  if (method === protocol.method) return protocol;
  const { scales, announcesBenchmark } = methodOf({ method });
  const continuous = takesFeedback(protocol) ? protocol.continuous : "levels";
  const switched = withinTrialLimits({
    ...withSetting(protocol, "adaptive", undefined),
    method,
    scales: keepsScales(protocol, { method }) && hasOwnScales(protocol) ? protocol.scales : scales.usual,
    continuous: takesFeedback({ method }) ? continuous : "off",
    benchmark: announcesBenchmark && knowsBenchmark(protocol) ? newBenchmark(protocol) : null,
    pairsShown: null,
  });
  return withInstructionsInStep(protocol, switched);
}
