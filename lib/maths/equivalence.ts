import { type IntervalMethod, positionsUnder } from "./bend";
import type { Interval } from "./bootstrap";
import { NO_INTERVAL, percentileInterval } from "./bootstrap";
import type { NoAnswer } from "./curve";
import { type Curve, type LevelAxis, readOff, valueAt } from "./curve";

export interface EquivalenceRow extends Interval {
  level: number;
  /** Read off the source curve. In an error-based table, the mean error. */
  rating: number;
  label: string | null;
  equivalent: number | null;
  reason: NoAnswer | null;
}

export interface EquivalenceTable {
  from: string;
  to: string;
  rows: EquivalenceRow[];
  /** Only where levels were read off a curve of ratings. */
  intervals?: IntervalMethod;
}

/** The word for a value, if it has one. */
type LabelFor = (value: number) => string | null;

export interface FamilyFit {
  family: string;
  levels: number[];
  axis: LevelAxis;
  curve: Curve;
  /** The curve of each resample. Empty where there are too few participants, or none. */
  resampled: Curve[];
  participants: number;
  intervals?: IntervalMethod;
}

/** The level at which a family has a value, and its interval from the value that each resample asks for. */
export function levelWithInterval(
  fit: FamilyFit,
  value: number,
  resampledValue: (resample: number) => number,
  participants: number,
): Interval & { level: number | null; reason: NoAnswer | null } {
  const estimate = readOff(fit.curve, fit.axis, value);
  if (estimate.reason === "flat-curve" || fit.resampled.length === 0) return { ...estimate, ...NO_INTERVAL };
  const firsts = new Float64Array(fit.resampled.length);
  const lasts = firsts.slice();
  fit.resampled.forEach((curve, resample) => {
    const positions = positionsUnder(fit.intervals, curve, resampledValue(resample));
    firsts[resample] = positions[0];
    lasts[resample] = positions[1];
  });
  const { low, high, interval } = percentileInterval(firsts, participants, lasts);
  const levelAt = (position: number | null) => (position === null ? null : fit.axis.level(position));
  return { ...estimate, low: levelAt(low), high: levelAt(high), interval };
}

function equivalenceTable(source: FamilyFit, target: FamilyFit, labelFor: LabelFor): EquivalenceTable {
  const participants = Math.min(source.participants, target.participants);
  // Levels that were pooled into one point have only their average, which is no level's own rating.
  const isFlat = source.levels.length > 1 && source.curve.values.length === 1;
  const rows = source.levels.map((level): EquivalenceRow => {
    const position = source.axis.position(level);
    const rating = valueAt(source.curve, position);
    const label = labelFor(rating);
    if (isFlat) return { level, rating, equivalent: null, ...NO_INTERVAL, label, reason: "flat-curve" };
    const resampledRating = (resample: number) => {
      const curve = source.resampled[resample];
      return curve ? valueAt(curve, position) : Number.NaN;
    };
    const { level: equivalent, reason, ...interval } = levelWithInterval(target, rating, resampledRating, participants);
    return { level, rating, equivalent, ...interval, label, reason };
  });
  return { from: source.family, to: target.family, rows, ...(target.intervals && { intervals: target.intervals }) };
}

/** One table for each ordered pair of families. */
export function equivalenceTables(fits: readonly FamilyFit[], labelFor: LabelFor = () => null): EquivalenceTable[] {
  return fits.flatMap((source) =>
    fits.filter((target) => target !== source).map((target) => equivalenceTable(source, target, labelFor)),
  );
}
