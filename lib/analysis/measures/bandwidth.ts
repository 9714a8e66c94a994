import { groupBy } from "@/lib/arrays";
import type { Interval } from "@/lib/maths/bootstrap";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL, intervalBetween, NO_INTERVAL } from "@/lib/maths/bootstrap";
import type { NoAnswer } from "@/lib/maths/curve";
import { axisFor, interpolate } from "@/lib/maths/curve";
import type { EquivalenceRow } from "@/lib/maths/equivalence";
import { mean } from "@/lib/maths/summary";
import { scaleMiddle } from "../scale";
import type { Analysis, ConditionMeasures } from "../types";
import { type MeasuredStimulus, measuredStimuli } from "./measured";

export interface BandwidthPoint {
  stimulus: string;
  family: string | null;
  level: number | null;
  packetsPerSecond: number;
  n: number;
  mos: number;
  ci95: number | null;
}

/** The interval is that of `saving`. */
export interface Saving extends Interval {
  from: string;
  to: string;
  level: number;
  rating: number;
  packetsPerSecond: number;
  equivalent: number | null;
  equivalentPacketsPerSecond: number | null;
  /** The fraction of packets saved by changing to the other family's equivalent level. Negative if it costs more. */
  saving: number | null;
  reason: NoAnswer | null;
}

export interface Bandwidth {
  /** From the cheapest up. */
  points: BandwidthPoint[];
  targetRating: number | null;
  /** The cheapest setting whose interval stays at or above the target. */
  cheapest: BandwidthPoint | null;
  /** Why there is none. */
  note: string | null;
  savings: Saving[];
}

/** A family's packet rate, straight between its tested levels on logarithmic axes. */
function rateCurve(members: readonly MeasuredStimulus[]) {
  const byLevel = [...groupBy(members, ({ level }) => level ?? 0)].sort(([first], [second]) => first - second);
  const levels = byLevel.map(([level]) => level);
  const rates = byLevel.map(([, same]) => mean(same.map(({ value }) => value)));
  const across = axisFor(levels);
  const up = axisFor(rates);
  const at = (level: number) =>
    up.level(interpolate(levels.map(across.position), rates.map(up.position), across.position(level)));
  return { levels, at, falls: (rates[0] ?? 0) >= (rates.at(-1) ?? 0) };
}

type RateCurve = ReturnType<typeof rateCurve>;

/** The savings over the interval of the equivalent level. An open end leaves open the end of the saving that it leads to. */
function savingInterval(row: EquivalenceRow, target: RateCurve, savingAt: (level: number) => number): Interval {
  if (row.interval === "none") return NO_INTERVAL;
  const inside = target.levels.filter((level) => level > (row.low ?? -Infinity) && level < (row.high ?? Infinity));
  const savings = [row.low, row.high, ...inside].flatMap((level) => (level === null ? [] : [savingAt(level)]));
  const [dearEnd, cheapEnd] = target.falls ? [row.low, row.high] : [row.high, row.low];
  return intervalBetween(
    dearEnd === null ? null : Math.min(...savings),
    cheapEnd === null ? null : Math.max(...savings),
  );
}

function savings(analysis: Analysis, measured: readonly MeasuredStimulus[]): Saving[] {
  const members = groupBy(measured, ({ family }) => family);
  // A rate is never guessed, so a family counts only if all its levels have one.
  const curves = new Map(
    analysis.families.flatMap(({ family, levels }) => {
      const curve = rateCurve(members.get(family) ?? []);
      return curve.levels.length === levels.length ? [[family, curve] as const] : [];
    }),
  );
  return analysis.equivalence.flatMap(({ from, to, rows }) => {
    const source = curves.get(from);
    const target = curves.get(to);
    if (!source || !target) return [];
    return rows.flatMap((row) => {
      const { level, rating, equivalent, reason } = row;
      const packetsPerSecond = source.at(level);
      if (packetsPerSecond === 0) return [];
      const savingAt = (other: number) => 1 - target.at(other) / packetsPerSecond;
      return {
        from,
        to,
        level,
        rating,
        packetsPerSecond,
        equivalent,
        reason,
        equivalentPacketsPerSecond: equivalent === null ? null : target.at(equivalent),
        saving: equivalent === null ? null : savingAt(equivalent),
        ...savingInterval(row, target, savingAt),
      };
    });
  });
}

function whyNoCheapest(points: readonly BandwidthPoint[], targetRating: number | null): string {
  if (points.length === 0) return "No rated condition has a packet rate.";
  if (targetRating === null) return "The scale is not known, so choose the rating that a setting must reach.";
  if (points.every(({ n }) => n < FEWEST_PARTICIPANTS_FOR_INTERVAL)) {
    return `No setting is recommended until at least ${FEWEST_PARTICIPANTS_FOR_INTERVAL} participants have rated it.`;
  }
  return `No tested setting has an interval that stays at or above ${targetRating}.`;
}

/** Rating against `packetsPerSecond`. It needs only the finished analysis, so a page can rerun it for any target. */
export function bandwidth(
  analysis: Analysis,
  conditions: readonly ConditionMeasures[],
  targetRating: number | null = analysis.method.scale && scaleMiddle(analysis.method.scale),
): Bandwidth {
  if (analysis.method.scale?.bipolar) {
    const note = "Neither end of this scale is the better one, so no setting is the cheapest that is good enough.";
    return { points: [], targetRating: null, cheapest: null, note, savings: [] };
  }
  // The true drive sends nothing, and is not a setting that a game could choose.
  const measured = measuredStimuli(analysis, conditions, "packetsPerSecond").filter(
    ({ value, family }) => value > 0 || family !== null,
  );
  const points = measured
    .map(({ stimulus, family, level, value, n, mos, ci95 }) => ({
      stimulus,
      family,
      level,
      n,
      mos,
      ci95,
      packetsPerSecond: value,
    }))
    .sort((first, second) => first.packetsPerSecond - second.packetsPerSecond || second.mos - first.mos);
  const reaches = ({ n, mos, ci95 }: BandwidthPoint) =>
    targetRating !== null && n >= FEWEST_PARTICIPANTS_FOR_INTERVAL && mos - (ci95 ?? 0) >= targetRating;
  const cheapest = points.find(reaches) ?? null;
  const note = cheapest ? null : whyNoCheapest(points, targetRating);
  return { points, targetRating, cheapest, note, savings: savings(analysis, measured) };
}
