import type { IntervalMethod } from "@/lib/maths/bend";
import type { Interval } from "@/lib/maths/bootstrap";
import type { Direction, NoAnswer } from "@/lib/maths/curve";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { Score, Share } from "@/lib/maths/summary";
import type { FactorLevels } from "./inference/types";
import type { ThresholdRatio } from "./levels/threshold-ratio";
import type { RatingScale } from "./scale";

export interface Rating {
  participant: string;
  stimulus: string;
  rating: number;
  family?: string | null;
  level?: number | null;
  /** `practice` is left out. `reference` and `attention` get a mean score and enter nothing else. */
  kind?: string;
  clip?: string | null;
  excluded?: boolean;
  /** The group to which the participant was assigned. */
  group?: string | null;
  /** Position in the session. Where it is given, it decides which showing of a clip was the first. */
  trial?: number;
  /** The row's level of each factor that it can be tested by. */
  factors?: FactorLevels;
}

export const SCREENING_RULES = ["bt500", "correlation", "inconsistency"] as const;
export type ScreeningRule = (typeof SCREENING_RULES)[number];

export interface AnalysisOptions {
  /** Default 1. */
  seed?: number;
  /** Default `falling`. */
  direction?: Direction;
  /** By family, in place of `direction`. */
  directions?: Readonly<Record<string, Direction>>;
  /** With `null`, for unknown, there are no labels and no acceptability thresholds. */
  scale?: RatingScale | null;
  /** Leave out the raters whom any of these rules flags. Screening runs once, on everybody. */
  excludeFlagged?: readonly ScreeningRule[];
  /** Default: where some level has more clips than any one participant saw, which is a rotated pool. */
  resampleClips?: boolean;
  /** For levels. Default `curved`, which allows for a bend between two tested levels. */
  intervals?: IntervalMethod;
  /** The stimulus that is the hidden benchmark, for relative scores. */
  benchmark?: string;
  /** Families whose acceptability thresholds are to be compared. */
  thresholdPairs?: readonly (readonly [first: string, second: string])[];
  /** Compare every pair of stimuli. */
  differences?: boolean;
}

export interface StimulusResult extends Score {
  /** Rows, counting repeats. */
  ratings: number;
  family: string | null;
  level: number | null;
  /** An announced benchmark or attention clip, which has a mean score only. */
  announced: boolean;
  label: string | null;
  recovered: number | null;
  recoveredSe: number | null;
  /** Ratings below the scale's middle. */
  poorOrWorse: Share | null;
  /** Each participant's rating less their rating of the hidden benchmark. */
  relative: Score | null;
}

export interface ParticipantResult {
  ratings: number;
  bias: number | null;
  inconsistency: number | null;
  correlation: number | null;
  /** Mean absolute difference between showings of the same clip. */
  repeatDifference: number | null;
  flags: ScreeningRule[];
  /** One sentence for each flag, in the same order. */
  reasons: string[];
  /** By `excludeFlagged`. */
  leftOut: boolean;
}

export interface Threshold extends Interval {
  /** The scale's middle. */
  rating: number;
  level: number | null;
  reason: NoAnswer | null;
  /** Without a level: the side of `rating` on which every tested level lies, if they share one. `above` includes it. */
  side: "above" | "below" | null;
}

export interface FamilyResult {
  family: string;
  direction: Direction;
  /** The axis on which the curve's pieces are straight. */
  axis: "log" | "linear";
  participants: number;
  levels: (Score & { level: number; fitted: number })[];
  /** Dense enough to draw on either kind of axis. */
  curve: { level: number; rating: number }[];
  /** Null where the scale is unknown. */
  threshold: Threshold | null;
  /** Absent for adaptive tracks, which have no curve. */
  intervals?: IntervalMethod;
  /** Where the tested levels are too far apart to say how the curve runs between them. */
  levelsToAdd: number[];
  warnings: string[];
}

export interface RepeatConsistency {
  pairs: number;
  meanDifference: number | null;
  identicalShare: number | null;
}

export interface Fatigue {
  /** Residuals (rating less the stimulus's mean and the rater's bias) at each position in the session. */
  positions: { trial: number; n: number; mean: number; sd: number | null; ci95: number | null }[];
  /** Participants' mean change of residual from one trial to the next. */
  drift: { n: number; perTrial: number; ci95: number | null } | null;
}

export interface PairedDifference {
  first: string;
  second: string;
  /** Participants who rated both. */
  n: number;
  /** First less second. */
  difference: number;
  ci95: number | null;
  /** Cohen's d_z. */
  effectSize: number | null;
  p: number | null;
  pHolm: number | null;
}

/** Welch's t test, of first less second. */
export interface UnpairedTest {
  firstN: number;
  secondN: number;
  difference: number;
  ci95: number;
  df: number | null;
  /** Cohen's d. */
  effectSize: number | null;
  p: number | null;
  pHolm: number | null;
}

export interface GroupDifference extends UnpairedTest {
  /** The stimuli, which can be the same. */
  first: string;
  second: string;
  firstGroup: string;
  secondGroup: string;
}

/** How often each rating was given to each tested stimulus, counting repeats. */
export interface Distribution {
  /** The scale's points, or else five equal parts of it. A rating on a boundary is in the higher part. */
  classes: { from: number; to: number }[];
  stimuli: { stimulus: string; counts: number[] }[];
}

export interface Analysis {
  /** Only where participants were assigned to several groups. */
  groupDifferences?: GroupDifference[];
  stimuli: Record<string, StimulusResult>;
  distribution: Distribution;
  participants: Record<string, ParticipantResult>;
  agreement: { krippendorffAlpha: number | null; icc2k: number | null; repeats: RepeatConsistency };
  equivalence: EquivalenceTable[];
  families: FamilyResult[];
  /** Only for `thresholdPairs`. */
  thresholdRatios?: ThresholdRatio[];
  fatigue: Fatigue;
  /** Null unless asked for. */
  differences: PairedDifference[] | null;
  /** Rows. `rows` is the sum of the others. */
  counts: { rows: number; used: number; announced: number; practice: number; excluded: number; flagged: number };
  /** What really ran. */
  method: {
    seed: number;
    resamples: number;
    resampleClips: boolean;
    intervals: IntervalMethod;
    scale: RatingScale | null;
    excludeFlagged: ScreeningRule[];
  };
  /** What is missing, and why, in plain words. */
  notes: string[];
}

/** Objective measures of a stimulus, such as `packetsPerSecond` and `meanError`. */
export interface ConditionMeasures {
  stimulus: string;
  measures: Readonly<Record<string, number>>;
}
