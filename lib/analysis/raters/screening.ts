import { FEWEST_PARTICIPANTS_FOR_INTERVAL } from "@/lib/maths/bootstrap";
import { mean, median, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import type { Dataset, ParticipantValues } from "../ratings/dataset";
import { groupMeans, groupProducts, groupSizes } from "../ratings/grouping";
import { LEAST_INCONSISTENCY, plainResiduals } from "./recovered";

/** Why each flagged participant was flagged, by their number. */
export type Reasons = Map<number, string>;

const OUTLYING_SHARE = 0.05;
const OUTLIER_IMBALANCE = 0.3;
const HIGHEST_CORRELATION_CUT = 0.7;
const INCONSISTENCY_FACTOR = 1.6;
const FEWEST_RATINGS_FOR_A_PATTERN = 6;

/** For each stimulus, the sums of the second and the fourth powers of its ratings' distances from `means`. */
function moments({ stimulus: { of }, rating }: Dataset, means: Float64Array) {
  const second = new Float64Array(means.length);
  const fourth = new Float64Array(means.length);
  for (let row = 0; row < rating.length; row++) {
    const stimulus = of[row] ?? 0;
    const deviation = (rating[row] ?? 0) - (means[stimulus] ?? 0);
    const square = deviation * deviation;
    second[stimulus] = (second[stimulus] ?? 0) + square;
    fourth[stimulus] = (fourth[stimulus] ?? 0) + square * square;
  }
  return { second, fourth };
}

/** For each participant, how many of their ratings are at least their stimulus's limit above its mean, and below it. */
function outliers({ participant, stimulus: { of }, rating }: Dataset, means: Float64Array, limits: Float64Array) {
  const above = new Int32Array(participant.count);
  const below = new Int32Array(participant.count);
  for (let row = 0; row < rating.length; row++) {
    const stimulus = of[row] ?? 0;
    const deviation = (rating[row] ?? 0) - (means[stimulus] ?? 0);
    if (Math.abs(deviation) < (limits[stimulus] ?? 0)) continue;
    const side = deviation > 0 ? above : below;
    const person = participant.of[row] ?? 0;
    side[person] = (side[person] ?? 0) + 1;
  }
  return { above, below };
}

/** BT.500, with the sample deviation, unanimous stimuli skipped, and each participant's own number of ratings. */
export function screenBt500(data: Dataset): Reasons {
  const means = groupMeans(data.stimulus, data.rating);
  const { second, fourth } = moments(data, means);
  const limits = groupSizes(data.stimulus).map((n, stimulus) => {
    const squares = second[stimulus] ?? 0;
    if (squares < TOLERANCE) return Number.POSITIVE_INFINITY;
    const kurtosis = (n * (fourth[stimulus] ?? 0)) / squares ** 2;
    const nearNormal = kurtosis >= 2 - TOLERANCE && kurtosis <= 4 + TOLERANCE;
    return (nearNormal ? 2 : Math.sqrt(20)) * Math.sqrt(squares / (n - 1)) - TOLERANCE;
  });
  const { above, below } = outliers(data, means, limits);
  const reasons: Reasons = new Map();
  groupSizes(data.participant).forEach((ratings, participant) => {
    const high = above[participant] ?? 0;
    const low = below[participant] ?? 0;
    if ((high + low) / ratings > OUTLYING_SHARE && Math.abs(high - low) / (high + low) < OUTLIER_IMBALANCE) {
      const reason = `${high + low} of ${ratings} ratings are far from the panel's, on both sides (${high} above, ${low} below).`;
      reasons.set(participant, reason);
    }
  });
  return reasons;
}

/**
 * For each participant, over the stimuli that they rated: the sums of squares and of products of their own means and
 * the panel's, each about its average.
 */
function covariation(participants: number, cells: readonly ParticipantValues[]) {
  const zeros = () => new Float64Array(participants);
  const [rated, ownTotals, panelTotals] = [zeros(), zeros(), zeros()];
  const hasCompany = new Uint8Array(participants);
  for (const { participants: people, values } of cells) {
    const panelMean = mean(values);
    for (let cell = 0; cell < values.length; cell++) {
      const person = people[cell] ?? 0;
      if (values.length > 1) hasCompany[person] = 1;
      rated[person] = (rated[person] ?? 0) + 1;
      ownTotals[person] = (ownTotals[person] ?? 0) + (values[cell] ?? 0);
      panelTotals[person] = (panelTotals[person] ?? 0) + panelMean;
    }
  }
  const [ownSquares, panelSquares, products] = [zeros(), zeros(), zeros()];
  for (const { participants: people, values } of cells) {
    const panelMean = mean(values);
    for (let cell = 0; cell < values.length; cell++) {
      const person = people[cell] ?? 0;
      const own = (values[cell] ?? 0) - (ownTotals[person] ?? 0) / (rated[person] ?? 0);
      const panel = panelMean - (panelTotals[person] ?? 0) / (rated[person] ?? 0);
      ownSquares[person] = (ownSquares[person] ?? 0) + own * own;
      panelSquares[person] = (panelSquares[person] ?? 0) + panel * panel;
      products[person] = (products[person] ?? 0) + own * panel;
    }
  }
  return { rated, hasCompany, ownSquares, panelSquares, products };
}

/** Each participant's correlation with the panel (NaN where either never varies, or they are all of it), and who falls short. */
export function screenCorrelation(data: Dataset, cells: readonly ParticipantValues[]) {
  const { rated, hasCompany, ownSquares, panelSquares, products } = covariation(data.participant.count, cells);
  const varies = (squares: Float64Array, index: number) => (squares[index] ?? 0) > TOLERANCE;
  const correlations = products.map((product, index) =>
    hasCompany[index] && varies(ownSquares, index) && varies(panelSquares, index)
      ? product / Math.sqrt((ownSquares[index] ?? 0) * (panelSquares[index] ?? 0))
      : Number.NaN,
  );

  const known = correlations.filter(Number.isFinite);
  const cut = Math.min(HIGHEST_CORRELATION_CUT, mean(known) - Math.sqrt(sumOfSquares(known) / known.length));
  const reasons: Reasons = new Map();
  correlations.forEach((correlation, index) => {
    const stimuli = rated[index] ?? 0;
    if (correlation <= cut) {
      reasons.set(index, `Correlation with the panel is ${correlation.toFixed(2)}; the cut is ${cut.toFixed(2)}.`);
    } else if (!varies(ownSquares, index) && varies(panelSquares, index) && stimuli >= FEWEST_RATINGS_FOR_A_PATTERN) {
      reasons.set(index, `Gave the same rating to all ${stimuli} stimuli, which the panel told apart.`);
    }
  });
  return { correlations, reasons };
}

/** The spread of residuals about the plain means, which cannot collapse. NaN for those with few ratings. */
function plainInconsistency(data: Dataset): Float64Array {
  const residuals = plainResiduals(data);
  const squares = groupProducts(data.participant, residuals, residuals);
  return groupSizes(data.participant).map((ratings, index) =>
    ratings < FEWEST_RATINGS_FOR_A_PATTERN ? Number.NaN : Math.sqrt((squares[index] ?? 0) / ratings),
  );
}

/** One early drop-out collapses the recovered scores, and must not switch off the rule that catches most. */
export function screenInconsistency(data: Dataset, recovered: Float64Array | null): Reasons {
  const spreads = recovered ?? plainInconsistency(data);
  const known = spreads.filter(Number.isFinite);
  const typical = median(known);
  const reasons: Reasons = new Map();
  if (!recovered && (known.length < FEWEST_PARTICIPANTS_FOR_INTERVAL || typical < LEAST_INCONSISTENCY)) return reasons;
  const name = recovered ? "Inconsistency" : "Scatter about the plain means";
  spreads.forEach((spread, index) => {
    if (spread > INCONSISTENCY_FACTOR * typical) {
      const reason = `${name} is ${spread.toFixed(2)}, over ${INCONSISTENCY_FACTOR} times the median of ${typical.toFixed(2)}.`;
      reasons.set(index, reason);
    }
  });
  return reasons;
}
