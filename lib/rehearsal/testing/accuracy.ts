import { analyse } from "@/lib/analysis/analyse";
import { LEVELS, type StudyPlan, simulatedStudy, trueEquivalent } from "@/lib/analysis/testing/studies";
import type { Rating } from "@/lib/analysis/types";
import { groupBy } from "@/lib/arrays";
import { presetProtocol } from "@/lib/design/presets";
import type { Interval } from "@/lib/maths/bootstrap";
import { randomStream } from "@/lib/maths/random";
import { median } from "@/lib/maths/summary";
import { ANSWER_KINDS } from "../estimates";
import type { ClipMeasures } from "../model";
import { fitPilot } from "../pilot";
import { type Rehearsal, rehearseMeasured } from "../rehearse";
import { rehearsalSchema, rehearsedScale } from "../settings";

export const PAPER = presetProtocol("thresholds");

/** Raters that share no code or curve with the rehearsal's. One in twenty clicks at random. */
export function outsideStudy(plan: StudyPlan): Rating[] {
  const random = randomStream(plan.seed ?? 1, "clickers");
  const people = groupBy(simulatedStudy(plan), (row) => row.participant);
  return [...people.values()].flatMap((rows) =>
    random() < 0.05 ? rows.map((row) => ({ ...row, rating: 1 + Math.floor(7 * random()) })) : rows,
  );
}

type RowTest = (row: { from: string; to: string; level: number }) => boolean;

export const isTrulyInRange: RowTest = ({ from, to, level }) => {
  const equivalent = trueEquivalent(from, level);
  const levels = LEVELS[to] ?? [];
  return equivalent >= Math.min(...levels) && equivalent <= Math.max(...levels);
};

/** The widths that `analyse` gives on these studies, summed up as a rehearsal sums up its own. */
export function obtainedWidths(studies: Rating[][], isInRange: RowTest): Record<string, number> {
  const each = studies.map((ratings, seed) => {
    const { equivalence, families, stimuli } = analyse(ratings, { seed });
    const percent = ({ low, high }: Interval, level: number | null) =>
      low !== null && high !== null && level !== null ? (50 * (high - low)) / level : Infinity;
    const rows = equivalence.flatMap(({ from, to, rows }) =>
      rows.filter(({ level }) => isInRange({ from, to, level })),
    );
    return {
      equivalent: median(rows.map((row) => percent(row, row.equivalent))),
      threshold: median(families.map(({ threshold }) => (threshold ? percent(threshold, threshold.level) : Infinity))),
      score: median(Object.values(stimuli).flatMap(({ announced, ci95 }) => (announced ? [] : (ci95 ?? Infinity)))),
    };
  });
  return Object.fromEntries(ANSWER_KINDS.map((kind) => [kind, median(each.map((widths) => widths[kind]))]));
}

export function predictedWidth({ groups }: Rehearsal, kind: string, participants: number): number {
  const typical = groups.find((group) => group.kind === kind)?.typical ?? [];
  return typical.find((size) => size.participants === participants)?.median ?? Infinity;
}

export function rehearseFromPilot(ratings: Rating[], measures: ClipMeasures, settings: object): Rehearsal {
  const pilot = fitPilot(PAPER, rehearsedScale(PAPER), ratings);
  return rehearseMeasured({ protocol: PAPER, pilot, settings: rehearsalSchema.parse(settings) }, measures);
}
