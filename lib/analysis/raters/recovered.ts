import { mean } from "@/lib/maths/summary";
import type { Dataset } from "../ratings/dataset";
import { centred, groupMeans, groupProducts, groupSizes, groupStarts } from "../ratings/grouping";

const MOST_ROUNDS = 1000;
const CONVERGED = 1e-8;
const VARIANCE_FLOOR = 1e-8;
/** Below this the method has collapsed: the scores copy one participant. */
export const LEAST_INCONSISTENCY = 0.01;

export interface Recovery {
  scores: Float64Array;
  standardErrors: Float64Array;
  bias: Float64Array;
  inconsistency: Float64Array;
}

/** Each rating less the mean of its stimulus and the bias of its rater. */
export function plainResiduals(data: Dataset): Float64Array {
  const deviations = centred(data.stimulus, data.rating);
  return centred(data.participant, deviations, deviations);
}

/**
 * One round. Each participant's bias and inconsistency follow from the scores (steps 4 and 1), and each score's change
 * is the weighted mean of its residuals (steps 2 and 3). Rows are sorted by participant.
 */
function fitRound(data: Dataset, scores: Float64Array, residuals: Float64Array) {
  const { rating } = data;
  const stimulus = data.stimulus.of;
  const starts = groupStarts(data.participant);
  const bias = new Float64Array(data.participant.count);
  const inconsistency = new Float64Array(bias.length);
  const totals = new Float64Array(scores.length);
  const weights = new Float64Array(scores.length);
  for (let participant = 0; participant < bias.length; participant++) {
    const start = starts[participant] ?? 0;
    const end = starts[participant + 1] ?? 0;
    let total = 0;
    for (let row = start; row < end; row++) total += (rating[row] ?? 0) - (scores[stimulus[row] ?? 0] ?? 0);
    const ownBias = total / (end - start);
    let squares = 0;
    for (let row = start; row < end; row++) {
      const residual = (rating[row] ?? 0) - (scores[stimulus[row] ?? 0] ?? 0) - ownBias;
      residuals[row] = residual;
      squares += residual * residual;
    }
    const spread = Math.sqrt(squares / (end - start));
    const weight = 1 / (spread * spread + VARIANCE_FLOOR);
    for (let row = start; row < end; row++) {
      const rated = stimulus[row] ?? 0;
      totals[rated] = (totals[rated] ?? 0) + weight * (residuals[row] ?? 0);
      weights[rated] = (weights[rated] ?? 0) + weight;
    }
    bias[participant] = ownBias;
    inconsistency[participant] = spread;
  }
  return { bias, inconsistency, changes: totals.map((total, rated) => total / (weights[rated] ?? 0)) };
}

/** Alternating projection (ITU-T P.910 Annex E). If it collapses, the participants on whom it did. */
export function recoverScores(data: Dataset): Recovery | { collapsedOn: string[] } {
  const sizes = groupSizes(data.participant);
  if (sizes.length === 1) return { collapsedOn: data.participants };
  if (sizes.includes(1)) return { collapsedOn: data.participants.filter((_, index) => sizes[index] === 1) };
  const residuals = new Float64Array(data.rating.length);
  let scores = groupMeans(data.stimulus, data.rating);
  let inconsistency: Float64Array = new Float64Array(0);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { changes, inconsistency: spreads } = fitRound(data, scores, residuals);
    inconsistency = spreads;
    scores = scores.map((value, stimulus) => value + (changes[stimulus] ?? 0));
    if (Math.sqrt(changes.reduce((total, change) => total + change ** 2, 0)) < CONVERGED) break;
  }
  const collapsedOn = data.participants.filter((_, index) => (inconsistency[index] ?? 0) < LEAST_INCONSISTENCY);
  if (collapsedOn.length > 0) return { collapsedOn };

  centred(data.stimulus, residuals, residuals);
  const counts = groupSizes(data.stimulus);
  const standardErrors = groupProducts(data.stimulus, residuals, residuals).map(
    (squares, stimulus) => Math.sqrt(squares) / (counts[stimulus] ?? 0),
  );
  const { bias } = fitRound(data, scores, residuals);
  const shift = mean(bias);
  return {
    scores: scores.map((value) => value + shift),
    standardErrors,
    bias: bias.map((value) => value - shift),
    inconsistency,
  };
}
