import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { INTERVAL_METHODS, type IntervalMethod, USUAL_INTERVALS } from "@/lib/maths/bend";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL, fewParticipantsNote, RESAMPLES } from "@/lib/maths/bootstrap";
import type { Direction } from "@/lib/maths/curve";
import { axisFor, type Curve, fitCurve, valueAt } from "@/lib/maths/curve";
import { type EquivalenceTable, equivalenceTables, type FamilyFit, levelWithInterval } from "@/lib/maths/equivalence";
import type { Score } from "@/lib/maths/summary";
import { score, TOLERANCE } from "@/lib/maths/summary";
import { type Dataset, type ParticipantValues, participantMeans } from "../ratings/dataset";
import { nearestLabel, type RatingScale, scaleMiddle } from "../scale";
import type { Analysis, AnalysisOptions, FamilyResult, Threshold } from "../types";
import { levelsToAdd } from "./levels-to-add";
import { type LevelResamples, resampleLevels } from "./resample-levels";
import { thresholdRatio } from "./threshold-ratio";

const DRAWING_STEPS = 24;

export interface FamilyOptions {
  seed: number;
  scale: RatingScale | null;
  resampleClips: boolean;
  intervals: IntervalMethod;
  /** Different people may then have rated a family's levels, and its thinnest level limits its intervals. */
  hasGroups?: boolean;
  directionOf(family: string): Direction;
  thresholdPairs?: AnalysisOptions["thresholdPairs"];
}

export function directionFinder(options: AnalysisOptions, usual: Direction): FamilyOptions["directionOf"] {
  const directions = new Map(Object.entries(options.directions ?? {}));
  return (family) => directions.get(family) ?? options.direction ?? usual;
}

/** A script may be in plain JavaScript, where a misspelt name would otherwise pass for a method. */
export function intervalMethod({ intervals = USUAL_INTERVALS }: AnalysisOptions): IntervalMethod {
  if (INTERVAL_METHODS.includes(intervals)) return intervals;
  throw new InputError(`intervals: expected ${INTERVAL_METHODS.join(" or ")}`);
}

type LevelScore = Score & { level: number };

/** The points of a curve from the first level to the last, corners included. */
function pointsToDraw({ levels, axis, curve }: FamilyFit): { level: number; rating: number }[] {
  const start = axis.position(itemAt(levels, 0));
  const span = axis.position(itemAt(levels, levels.length - 1)) - start;
  const steps = Array.from({ length: DRAWING_STEPS }, (_, step) => start + (span * step) / DRAWING_STEPS);
  const points = [...levels];
  for (const level of [...curve.positions, ...steps].map(axis.level)) {
    if (points.every((other) => Math.abs(other - level) > TOLERANCE * Math.abs(level))) points.push(level);
  }
  return points
    .sort((first, second) => first - second)
    .map((level) => ({ level, rating: valueAt(curve, axis.position(level)) }));
}

/** The two levels whose intervals are furthest apart against the direction, if any are apart. */
function clearestTurn(scores: readonly LevelScore[], sign: number): [number, number] | null {
  let widestGap = TOLERANCE;
  let turn: [number, number] | null = null;
  for (const [index, earlier] of scores.entries()) {
    for (const later of scores.slice(index + 1)) {
      if (earlier.ci95 === null || later.ci95 === null) continue;
      const gap = sign * (earlier.mos - later.mos) - earlier.ci95 - later.ci95;
      if (gap > widestGap) [widestGap, turn] = [gap, [earlier.level, later.level]];
    }
  }
  return turn;
}

function familyWarnings(fit: FamilyFit, scores: readonly LevelScore[]): string[] {
  const [expected, opposite] = fit.curve.sign > 0 ? ["rise", "fall"] : ["fall", "rise"];
  const turn = clearestTurn(scores, fit.curve.sign);
  const warnings: string[] = [];
  if (scores.length === 1) warnings.push("Only one level has ratings, so there is no curve to read a level from.");
  else if (fit.curve.values.length === 1) {
    warnings.push(`Ratings do not ${expected} as the level grows, so no level can be read from this family.`);
  }
  if (turn) {
    warnings.push(
      `Ratings clearly ${opposite} from level ${turn[0]} to ${turn[1]}, and a curve that can only ${expected} hides that. Check the family's direction, or whether its best level is in mid-range.`,
    );
  }
  if (fit.participants < FEWEST_PARTICIPANTS_FOR_INTERVAL) warnings.push(fewParticipantsNote(fit.participants));
  return warnings;
}

function countParticipants(columns: readonly ParticipantValues[], everybody: number): number {
  const seen = new Uint8Array(everybody);
  for (const { participants } of columns)
    for (let cell = 0; cell < participants.length; cell++) seen[participants[cell] ?? 0] = 1;
  return seen.reduce((total, flag) => total + flag, 0);
}

function resampledCurves(from: LevelResamples, first: number, positions: number[], direction: Direction): Curve[] {
  const stride = from.means.length / RESAMPLES;
  return Array.from({ length: RESAMPLES }, (_, resample) => {
    const start = resample * stride + first;
    const end = start + positions.length;
    return fitCurve(positions, from.means.subarray(start, end), from.weights.subarray(start, end), direction);
  });
}

function thresholdOf(fit: FamilyFit, scores: readonly LevelScore[], rating: number): Threshold {
  const crossing = levelWithInterval(fit, rating, () => rating, fit.participants);
  if (crossing.level !== null) return { rating, ...crossing, side: null };
  // A flat fit is an average that says nothing of any one level, so the means decide.
  const values = crossing.reason === "flat-curve" ? scores.map(({ mos }) => mos) : fit.curve.values;
  const above = values.filter((value) => value >= rating - TOLERANCE).length;
  return { rating, ...crossing, side: above === values.length ? "above" : above === 0 ? "below" : null };
}

function describeFamily(
  fit: FamilyFit,
  scores: LevelScore[],
  tables: readonly EquivalenceTable[],
  settings: FamilyOptions,
): FamilyResult {
  const threshold = settings.scale && thresholdOf(fit, scores, scaleMiddle(settings.scale));
  const equivalents = tables.flatMap(({ to, rows }) => (to === fit.family ? rows : []));
  return {
    family: fit.family,
    direction: settings.directionOf(fit.family),
    axis: fit.axis.kind,
    participants: fit.participants,
    levels: scores.map((item) => ({ ...item, fitted: valueAt(fit.curve, fit.axis.position(item.level)) })),
    curve: pointsToDraw(fit),
    threshold,
    intervals: settings.intervals,
    levelsToAdd: levelsToAdd(fit, threshold ? [...equivalents, threshold] : equivalents),
    warnings: familyWarnings(fit, scores),
  };
}

export function analyseFamilies(
  data: Dataset,
  settings: FamilyOptions,
): Pick<Analysis, "families" | "equivalence" | "thresholdRatios"> {
  const members = data.levels.flatMap((level, index) => (level ? [{ ...level, index }] : []));
  if (members.length === 0) return { families: [], equivalence: [] };
  const columns = participantMeans(data.participant, data.level, data.rating);
  const resamples = resampleLevels(data, columns, settings.seed, settings.resampleClips);

  const fitted = [...groupBy(members, (member) => member.family)].map(([family, own]) => {
    const direction = settings.directionOf(family);
    const levels = own.map(({ level }) => level);
    const axis = axisFor(levels);
    const positions = levels.map(axis.position);
    const scores = own.map(({ level, index }) => ({ level, ...score(itemAt(columns, index).values) }));
    const means = scores.map(({ mos }) => mos);
    const weights = scores.map(({ n }) => n);
    const ownColumns = own.map(({ index }) => itemAt(columns, index));
    const participants = countParticipants(ownColumns, data.participants.length);
    const fit: FamilyFit = {
      family,
      levels,
      axis,
      curve: fitCurve(positions, means, weights, direction),
      resampled: resampledCurves(resamples, itemAt(own, 0).index, positions, direction),
      participants: settings.hasGroups ? Math.min(...weights) : participants,
      intervals: settings.intervals,
    };
    return { fit, scores, participants };
  });
  const fits = fitted.map(({ fit }) => fit);
  const { scale, thresholdPairs } = settings;
  const thresholdRatios = thresholdPairs?.flatMap((pair) => {
    const [first, second] = pair.map((name) => fits.find(({ family }) => family === name));
    return scale && first && second ? thresholdRatio(first, second, scaleMiddle(scale)) : [];
  });
  const equivalence = equivalenceTables(fits, (rating) => nearestLabel(scale, rating));
  const families = fitted.map(({ fit, scores, participants }) => ({
    ...describeFamily(fit, scores, equivalence, settings),
    participants,
  }));
  return { ...(thresholdRatios && { thresholdRatios }), families, equivalence };
}
