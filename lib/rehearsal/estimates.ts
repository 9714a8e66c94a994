import { analyse } from "@/lib/analysis/analyse";
import { bradleyTerry, type PairScore } from "@/lib/analysis/choices/bradley-terry";
import { detectionThresholds } from "@/lib/analysis/choices/detection";
import { type FamilyResult, SCREENING_RULES } from "@/lib/analysis/types";
import { groupBy, itemAt } from "@/lib/arrays";
import type { Direction, NoAnswer } from "@/lib/maths/curve";
import { mean, meanShare } from "@/lib/maths/summary";
import { listFamilies } from "@/lib/protocol/design/families";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { Response } from "./responses";

export const ANSWER_KINDS = ["equivalent", "threshold", "score"] as const;
export type AnswerKind = (typeof ANSWER_KINDS)[number];

/** One number that a study reports. */
export interface Estimate {
  kind: AnswerKind;
  /** Unique within its kind. */
  name: string;
  value: number | null;
  reason: NoAnswer | null;
  /** Half its 95% interval: per cent for a level, and in its own units for a score. Infinite unless it is closed. */
  width: number;
}

export interface Findings {
  estimates: Estimate[];
  families: FamilyResult[];
}

interface Ends {
  low: number | null;
  high: number | null;
}

const halfWidth = ({ low, high }: Ends): number => (low === null || high === null ? Infinity : (high - low) / 2);

/** A share of a level that can be 0 means nothing, so such a family's tested span stands in for it. */
function levelWidth(ends: Ends, level: number | null, { axis, levels }: FamilyResult): number {
  if (level === null) return Infinity;
  const whole = axis === "log" ? level : itemAt(levels, levels.length - 1).level - itemAt(levels, 0).level;
  return (100 * halfWidth(ends)) / whole;
}

function thresholds(families: readonly FamilyResult[]): Estimate[] {
  return families.flatMap((family) => {
    if (!family.threshold) return [];
    const { level: value, reason } = family.threshold;
    return {
      kind: "threshold",
      name: family.family,
      value,
      reason,
      width: levelWidth(family.threshold, value, family),
    };
  });
}

const scoreOf = (name: string, value: number | null, width: number): Estimate => ({
  kind: "score",
  name,
  value,
  reason: null,
  width,
});

function directionsOf(protocol: Protocol): Record<string, Direction> {
  const opposite = { falling: "rising", rising: "falling" } as const;
  return Object.fromEntries(
    listFamilies(protocol).map(({ name, direction }) => [
      name,
      protocol.method === "detection" ? opposite[direction] : direction,
    ]),
  );
}

function ratingFindings(protocol: Protocol, scale: Scale, responses: readonly Response[], seed: number): Findings {
  const { stimuli, families, equivalence } = analyse(responses, {
    seed,
    scale: rangeOf(scale),
    directions: directionsOf(protocol),
    excludeFlagged: SCREENING_RULES.filter((rule) => protocol.exclude.includes(rule)),
  });
  const equivalents = families.flatMap((target) =>
    equivalence
      .filter(({ to }) => to === target.family)
      .flatMap(({ from, to, rows }) =>
        rows.map(
          (row): Estimate => ({
            kind: "equivalent",
            name: `${from} at ${row.level} → ${to}`,
            value: row.equivalent,
            reason: row.reason,
            width: levelWidth(row, row.equivalent, target),
          }),
        ),
      ),
  );
  const scores = Object.entries(stimuli).map(([name, { mos, ci95 }]) => scoreOf(name, mos, ci95 ?? Infinity));
  return { estimates: [...equivalents, ...thresholds(families), ...scores], families };
}

function detectionFindings(protocol: Protocol, responses: readonly Response[], seed: number): Findings {
  const trials = responses.flatMap(({ participant, family, level, rating }) =>
    family && typeof level === "number" ? { participant, family, level, correct: rating >= 0.5 } : [],
  );
  const families = detectionThresholds(trials, { seed, directions: directionsOf(protocol) });
  const scores = [...groupBy(responses, ({ stimulus }) => stimulus)].map(([name, own]) => {
    const people = [...groupBy(own, ({ participant }) => participant).values()];
    const detected = meanShare(people.map((answers) => mean(answers.map(({ rating }) => rating))));
    return scoreOf(name, detected.share, halfWidth(detected));
  });
  return { estimates: [...thresholds(families), ...scores], families };
}

export function pairScores(responses: readonly Response[], seed?: number): PairScore[] {
  const comparisons = responses.map(({ participant, stimulus, other, rating }) => {
    const chosen = rating === 0.5 ? "tie" : rating > 0.5 ? "first" : "second";
    return { participant, first: stimulus, second: other ?? stimulus, chosen } as const;
  });
  return bradleyTerry(comparisons, { seed }).scores;
}

/** Analyses one study, as its results page would. */
export function findingsOf(protocol: Protocol, scale: Scale, responses: readonly Response[], seed: number): Findings {
  if (protocol.method === "detection") return detectionFindings(protocol, responses, seed);
  if (protocol.method !== "pair") return ratingFindings(protocol, scale, responses, seed);
  const estimates = pairScores(responses, seed).map((each) => scoreOf(each.stimulus, each.score, halfWidth(each)));
  return { estimates, families: [] };
}
