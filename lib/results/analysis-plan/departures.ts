import { scaleMiddle } from "@/lib/analysis/scale";
import { counted, INTERVAL_WORDS } from "@/lib/analysis/wording";
import { isBipolar, rangeOf } from "@/lib/protocol/scales";
import { EXCLUSION_RULES, plannedIntervals } from "@/lib/protocol/schema";
import { familiesOf, newestOf } from "../conditions";
import { allOf } from "../describe-settings";
import { ruleWords } from "../exclusions";
import type { StoredVersion } from "../stored";
import type { FlaggedRater } from "../types";
import { intervalsOf, readsLevels, scalesOf, targetOn } from "./applied";
import { questionChanges } from "./pooling";
import { DIRECTION_VERBS, versionList } from "./words";

function ofRules(versions: readonly StoredVersion[]): string[] {
  const rules = newestOf(versions).analysis?.exclude;
  const isPlanned = ({ protocol }: StoredVersion) =>
    EXCLUSION_RULES.every((rule) => protocol.exclude.includes(rule) === rules?.includes(rule));
  if (!rules || versions.every(isPlanned)) return [];
  return [
    rules.length === 0
      ? "No exclusion rule was applied to any session."
      : `The exclusion rules were changed for every session: participants were left out of every scale if ${ruleWords(rules)}.`,
  ];
}

function ofFamilies(versions: readonly StoredVersion[]): string[] {
  const planned = familiesOf(versions.map((version) => ({ ...version, analysis: undefined })));
  return familiesOf(versions).flatMap(({ name, direction, unit }, at) => {
    const before = planned[at] ?? { direction, unit };
    return [
      direction === before.direction
        ? []
        : `Ratings in the family “${name}” were taken to ${DIRECTION_VERBS[direction]} as the level grows, and not to ${DIRECTION_VERBS[before.direction]}.`,
      unit === before.unit
        ? []
        : `The unit of the family “${name}” was corrected from ${before.unit || "none"} to ${unit || "none"}.`,
    ].flat();
  });
}

function ofIntervals(versions: readonly StoredVersion[]): string[] {
  const used = intervalsOf(newestOf(versions));
  const others = versions.filter(({ protocol }) => readsLevels(protocol) && plannedIntervals(protocol) !== used);
  const [other] = others;
  if (!other) return [];
  const planner = others.length === versions.length ? "the protocol" : versionList(others.map(({ number }) => number));
  return [
    `Intervals for levels were made to ${INTERVAL_WORDS[used]}, where ${planner} planned the “${plannedIntervals(other.protocol)}” method.`,
  ];
}

function ofScales(newest: StoredVersion): string[] {
  return scalesOf(newest).flatMap((scale, at) => {
    const target = targetOn(newest, scale.id);
    const middle = scaleMiddle(rangeOf(scale));
    return [
      isBipolar(scale) === isBipolar(newest.protocol.scales[at] ?? scale)
        ? []
        : `${scale.name} was read as a scale on which ${isBipolar(scale) ? "neither end is better" : "higher is better"}.`,
      target === undefined || target === middle
        ? []
        : `The rating that a setting must reach on ${scale.name} was ${target}, and not the scale's middle of ${middle}.`,
    ].flat();
  });
}

function ofVersions(versions: readonly StoredVersion[], others: readonly number[]): string[] {
  const newest = newestOf(versions);
  const leftOut = others.filter((number) => newest.analysis?.leaveOut?.includes(number));
  const pooled = versions.flatMap(({ number, protocol }) => {
    const changes = questionChanges(protocol, newest.protocol);
    return changes.length > 0
      ? `Version ${number} was pooled with version ${newest.number}, in which ${allOf(changes)}.`
      : [];
  });
  return [...pooled, ...(leftOut.length > 0 ? [`The sessions of ${versionList(leftOut)} were left out.`] : [])];
}

/**
 * A sentence for each way in which these results depart from the analysis that their frozen protocols planned.
 * `others` are the versions that have ratings and are not analysed.
 */
export function departuresOf(
  versions: readonly StoredVersion[],
  others: readonly number[],
  flagged: readonly FlaggedRater[],
): string[] {
  const kept = flagged.filter(({ keptDespite }) => keptDespite).length;
  return [
    ...ofRules(versions),
    ...(kept > 0 ? [`A researcher kept ${counted(kept, "participant")} whom a rule would have left out.`] : []),
    ...ofVersions(versions, others),
    ...ofFamilies(versions),
    ...ofIntervals(versions),
    ...ofScales(newestOf(versions)),
  ];
}
