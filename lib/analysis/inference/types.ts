/** Levels are compared as text, so 100 and "100" are one level. */
export type FactorLevel = string | number | boolean;

export type FactorLevels = Readonly<Record<string, FactorLevel | null | undefined>>;

/** One answer that counts. A choice is 1 or 0, and a tie 0.5. */
export interface Observation {
  participant: string;
  value: number;
  /** An answer that lacks one of the model's factors is left out of it, and counted. */
  factors: FactorLevels;
  /**
   * A choice between two conditions is two observations, a win for one and a loss for the other. That of the one
   * shown first has the other's levels here.
   */
  shownBefore?: FactorLevels;
}

/** The answers that have these levels, such as `{ sender: "spatial" }`. Several levels of a factor are averaged. */
export type ContrastSide = Readonly<Record<string, FactorLevel | readonly FactorLevel[]>>;

/** First less second. */
export interface PlannedContrast {
  first: ContrastSide;
  second: ContrastSide;
}

interface PlannedEquivalence extends PlannedContrast {
  /** The largest difference that does not matter, in the answers' own units. */
  margin: number;
}

export const MOST_WITHIN_FACTORS = 3;
export const MOST_BETWEEN_FACTORS = 2;
export const SIGNIFICANCE_LEVEL = 0.05;

export const MODEL_TESTS = ["anova", "mixed-model", "means", "ranks"] as const;
export type ModelTest = (typeof MODEL_TESTS)[number];

export interface Measure {
  /** It follows "the mean". */
  name: string;
  /** Of a difference, in the plural. */
  unit?: string;
  /** For choices, what an answer of 0 and one of 1 are called. Each follows "every answer is". */
  answers?: [string, string];
}

export const RIGHT_ANSWERS: Measure = { name: "share of right answers", answers: ["wrong", "right"] };
export const PAIRS_WON: Measure = { name: "share of pairs won" };

export interface InferenceOptions {
  /** Factors of which each participant meets every level. */
  within?: readonly string[];
  /** Factors of which each participant meets one level. */
  between?: readonly string[];
  /** Their p values are corrected together by Holm's method. They need no model, and may name any factor. */
  contrasts?: readonly PlannedContrast[];
  /** Factors of which every pair of levels is added to `contrasts`. */
  pairwise?: readonly string[];
  equivalences?: readonly PlannedEquivalence[];
  /** With `false`, the mixed model has main effects only. The ANOVA always has every interaction. */
  interactions?: boolean;
  /** The order of a factor's levels, whose first is the reference. Default: by number, or else by text. */
  levelOrder?: Readonly<Record<string, readonly FactorLevel[]>>;
  /** Default: all. Contrasts and equivalences are tested whenever they are stated. */
  tests?: readonly ModelTest[];
  /** What sentences call the values. Default: "rating", or for choices "share chosen". */
  measure?: Measure;
}

export type Outcome = "rating" | "choice";

export interface ModelFactor {
  name: string;
  kind: "within" | "between";
  levels: string[];
}

export interface DesignSummary {
  outcome: Outcome;
  /** Those between participants come first. */
  factors: ModelFactor[];
  /** The answers that have every factor, and the people who gave them. The mixed model uses all of these. */
  answers: number;
  participants: number;
  answersWithoutFactors: number;
  /** Those who lack a cell, and so are left out of all but the mixed model. */
  incomplete: string[];
}

/** A result in APA style, ready to paste. */
interface Worded {
  sentence: string;
}

export interface AnovaEffect extends Worded {
  /** Its factors, joined by colons as R does: those between participants first, and then in the order given. */
  effect: string;
  factors: string[];
  df1: number;
  df2: number;
  F: number;
  p: number;
  /** Greenhouse-Geisser. It is 1 where no correction applies. */
  epsilon: number;
  pCorrected: number;
  generalisedEta2: number;
  partialEta2: number;
}

/** On the scale of log odds, against the first level of each factor. */
export interface ModelCoefficient extends Worded {
  /** Such as `sender=spatial:latencyMs=100`. */
  term: string;
  estimate: number;
  se: number;
  z: number;
  p: number;
  /** With Wald's 95% interval. */
  oddsRatio: number;
  low: number;
  high: number;
}

export interface LikelihoodRatioTest extends Worded {
  effect: string;
  factors: string[];
  chiSquare: number;
  df: number;
  p: number;
}

/** A cumulative logit model, or for choices a logistic one, with a random intercept for each participant. */
export interface MixedModel extends Worded {
  answers: number;
  participants: number;
  logLikelihood: number;
  participantSd: number;
  /** A logistic model's first is its `(intercept)`. */
  coefficients: ModelCoefficient[];
  /** Such as `3|4`, between neighbouring ratings that were given. A logistic model has none. */
  cutPoints: { cut: string; estimate: number; se: number }[];
  tests: LikelihoodRatioTest[];
}

export interface MarginalMean {
  /** One for each of the effect's factors. */
  levels: string[];
  mean: number;
  se: number;
  df: number;
  low: number;
  high: number;
}

export interface MarginalMeans extends Worded {
  effect: string;
  factors: string[];
  means: MarginalMean[];
}

export interface EstimatedDifference {
  /** Its place in `contrasts` or `equivalences`. Those of `pairwise` follow the stated contrasts. */
  index: number;
  first: string;
  second: string;
  /** `model` compares marginal means. Sides that the model does not hold get a paired t test, or else Welch's. */
  basis: "model" | "paired" | "welch";
  participants: number;
  difference: number;
  se: number;
  df: number;
}

export interface ContrastResult extends EstimatedDifference, Worded {
  /** The 95% interval, uncorrected. */
  low: number;
  high: number;
  t: number;
  p: number;
  pHolm: number;
  /** Cohen's d_z for the same people, and d for different ones. */
  effectSize: number | null;
}

/** Two one-sided tests. */
export interface EquivalenceResult extends EstimatedDifference, Worded {
  margin: number;
  /** The 90% interval, which lies inside the margin exactly when the sides are `equivalent`. */
  low: number;
  high: number;
  tLower: number;
  tUpper: number;
  /** The larger of the two. */
  p: number;
  equivalent: boolean;
}

export interface RankTest extends Worded {
  test: "friedman" | "kruskal-wallis" | "signed-rank" | "rank-sum";
  /** A factor, or the two sides of a contrast. */
  effect: string;
  /** The `index` of the contrast, or null for the test of a whole factor. */
  contrast: number | null;
  participants: number;
  /** χ², H, V or W, as R gives them. */
  statistic: number;
  df: number | null;
  p: number;
  /** Over the contrasts. */
  pHolm: number | null;
  /** Kendall's W, ε², or the rank-biserial correlation. */
  effectSize: number;
}

/** Why a result is missing. */
export interface Untested extends Worded {
  /** `design` stops every test of the model. */
  test: "design" | ModelTest | "contrast" | "equivalence";
  /** For a contrast or an equivalence. */
  index?: number;
  cause:
    | "no-answers"
    | "one-level"
    | "empty-cell"
    | "wrong-kind"
    | "too-few"
    | "too-large"
    | "no-variation"
    | "separation"
    | "no-convergence";
}

/** Plain JSON, which the order of the answers does not change. */
export interface Inference {
  design: DesignSummary;
  /** Empty for choices, unless they are tested as the pairs that each condition won. */
  anova: AnovaEffect[];
  /** For ratings. */
  ordinal: MixedModel | null;
  /** For choices. */
  logistic: MixedModel | null;
  marginalMeans: MarginalMeans[];
  contrasts: ContrastResult[];
  equivalenceTests: EquivalenceResult[];
  rankTests: RankTest[];
  untested: Untested[];
  /** Who was left out, and what the results rest on. Show these with them. */
  caveats: string[];
}
