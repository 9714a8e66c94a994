import { counted, INTERVAL_WORDS } from "@/lib/analysis/wording";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import type { StatedTests } from "@/lib/protocol/preregistration";
import { allOf } from "../describe-settings";
import { listTests } from "../inference/words";
import type { ExclusionRule } from "../types";
import type { SettingChange } from "./plan";
import type { PoolingWarning } from "./pooling";

export const RULE_LABELS: Record<ExclusionRule, [label: string, hint: string]> = {
  attention: ["Failed an attention check", "An instructed answer was wrong, or an obvious clip was misjudged."],
  playback: ["Clips played badly", "Many trials stuttered, were interrupted, or played in a hidden page."],
  "too-fast": ["Answered too fast", "Answers arrived sooner than the clips could have played."],
  bt500: ["An outlier by ITU-R BT.500", "Ratings often far from the others', on both sides."],
  correlation: ["Disagrees with the others", "Ratings correlate poorly with the rest of the panel's."],
  inconsistency: ["Inconsistent", "Ratings scatter far more than the others' do."],
};

export const INTERVAL_LABELS: Record<IntervalMethod, string> = {
  curved: "Curved: allow for a bend",
  straight: "Straight: take the line as exact",
};

export const INTERVALS_HINT =
  "Nobody rated the levels between those tested. Straight intervals are narrower, but miss the truth too often where ratings drop sharply.";

export function versionList(numbers: readonly number[]): string {
  return `${numbers.length === 1 ? "version" : "versions"} ${allOf(numbers.map(String))}`;
}

export const DIRECTION_VERBS: Record<Direction, string> = { falling: "fall", rising: "rise" };

const AS_PLANNED = "as the protocol planned";

/** For the log. */
export function describeChange({ field, name, to }: SettingChange): string {
  switch (field) {
    case "exclude": {
      const labels = (to as ExclusionRule[] | null)?.map((rule) => `“${RULE_LABELS[rule][0]}”`);
      return `Exclusion rules: ${labels ? allOf(labels) || "none" : AS_PLANNED}.`;
    }
    case "intervals":
      return `Intervals for levels ${to ? INTERVAL_WORDS[to as IntervalMethod] : `are ${AS_PLANNED}`}.`;
    case "pool": {
      const sets = (to as number[][] | null)?.map(versionList);
      return sets ? `Pooled despite their scales: ${sets.join("; ")}.` : "Only versions with identical scales pool.";
    }
    case "leaveOut":
      return to ? `Left out: ${versionList(to as number[])}.` : "No version is left out by choice.";
    case "directions":
      return `Ratings in “${name}” ${to ? `${DIRECTION_VERBS[to as Direction]} as the level grows` : `move ${AS_PLANNED}`}.`;
    case "units":
      return `The unit of “${name}”: ${to === null ? AS_PLANNED : to || "none"}.`;
    case "targets":
      return `The rating to reach on ${name}: ${to ?? "the scale's middle"}.`;
    case "bipolar":
      return `The scale ${name}: ${to === null ? AS_PLANNED : to ? "neither end is better" : "higher is better"}.`;
    case "tests":
      return `Exploratory tests of ${name}: ${to ? listTests(to as StatedTests).join("; ") || "none" : "no longer chosen"}.`;
    case "keep":
      return to ? `${name} is kept despite any rule.` : `${name} is held to the rules.`;
  }
}

export function describePoolingWarning(
  { versions, sessions, changes, obstacle }: PoolingWarning,
  stage: string,
): string {
  const earlier = `${counted(sessions, `${stage} session`)} of ${versionList(versions)}`;
  const loss = `Once it has ${stage} ratings, the results will leave out the ${earlier}, on every scale`;
  return `In this design, ${allOf(changes)}. ${loss}${obstacle ? `. The two cannot be pooled: ${obstacle}.` : ", unless the two are pooled."}`;
}
