import type { PanelResult } from "@/lib/analysis/adaptive/tracks";
import { analyse } from "@/lib/analysis/analyse";
import { type FamilyResult, SCREENING_RULES } from "@/lib/analysis/types";
import { itemAt } from "@/lib/arrays";
import { listFamilies } from "@/lib/design/families";
import { axisFor, type Direction, type NoAnswer } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import type { ChoiceResults, Response } from "@/lib/methods/analysis";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import { type Protocol, plannedIntervals } from "@/lib/protocol/schema";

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

type TestedLevels = Pick<FamilyResult, "axis"> & { levels: { level: number }[] };

/** A share of a level that can be 0 means nothing, so such a family's tested span stands in for it. */
function levelWidth(ends: Ends, level: number | null, { axis, levels }: TestedLevels): number {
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
  return Object.fromEntries(listFamilies(protocol).map(({ name, direction }) => [name, direction]));
}

function ratingFindings(protocol: Protocol, scale: Scale, responses: readonly Response[], seed: number): Findings {
  const { stimuli, families, equivalence } = analyse(responses, {
    seed,
    scale: rangeOf(scale),
    directions: directionsOf(protocol),
    intervals: plannedIntervals(protocol),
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

function panelEstimate(panel: PanelResult): Estimate {
  const { family, standard, ladder, level: value, reason } = panel;
  const width = levelWidth(panel, value, { axis: axisFor(ladder).kind, levels: ladder.map((level) => ({ level })) });
  if (!standard) return { kind: "threshold", name: family, value, reason, width };
  return { kind: "equivalent", name: `${standard.family} at ${standard.level} → ${family}`, value, reason, width };
}

function choiceFindings({ scores, detected, detection, adaptive }: ChoiceResults): Findings {
  const estimates = [
    ...(adaptive?.panels.map(panelEstimate) ?? thresholds(detection)),
    ...detected.map((each) => scoreOf(each.stimulus, each.share, halfWidth(each))),
    ...scores.map((each) => scoreOf(each.stimulus, each.score, halfWidth(each))),
  ];
  return { estimates, families: adaptive ? [] : detection };
}

/** Analyses one study, as its results page would. */
export function findingsOf(protocol: Protocol, scale: Scale, responses: readonly Response[], seed: number): Findings {
  const { choices } = methodOf(protocol).analysis;
  if (!choices) return ratingFindings(protocol, scale, responses, seed);
  const stimuli = [...new Set(responses.map(({ stimulus }) => stimulus))];
  return choiceFindings(
    choices.analyse(responses, {
      stimuli,
      directions: directionsOf(protocol),
      intervals: plannedIntervals(protocol),
      seed,
    }),
  );
}
