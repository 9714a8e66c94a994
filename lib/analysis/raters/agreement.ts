import { finiteOrNull, sum, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import type { Dataset } from "../ratings/dataset";
import { centred, groupByValue, groupMeans, groupProducts, groupSizes, pick, pickGroups } from "../ratings/grouping";
import type { RepeatConsistency } from "../types";

function midRanks(values: Float64Array): Float64Array {
  const ties = groupByValue(values);
  const counts = groupSizes(ties);
  const ranks = new Float64Array(ties.count);
  let below = 0;
  for (const [group] of [...ties.values.entries()].sort(([, first], [, second]) => first - second)) {
    ranks[group] = below + (counts[group] ?? 0) / 2;
    below += counts[group] ?? 0;
  }
  return pick(ranks, ties.of);
}

/** The ordinal distance is the squared difference of mid-ranks, so sums of squares replace the sums over pairs. */
export function krippendorffAlpha(data: Dataset): number | null {
  const sizes = groupSizes(pickGroups(data.unit, data.firstShowings));
  const isPaired = (row: number) => (sizes[data.unit.of[row] ?? 0] ?? 0) > 1;
  const paired = sizes.includes(1) ? data.firstShowings.filter(isPaired) : data.firstShowings;
  const unit = pickGroups(data.unit, paired);
  const ranks = midRanks(pick(data.rating, paired));
  const total = sumOfSquares(ranks);
  const deviations = centred(unit, ranks, ranks);
  const within = groupProducts(unit, deviations, deviations).map((squares, index) => {
    const size = sizes[index] ?? 0;
    return size > 1 ? (size * squares) / (size - 1) : 0;
  });
  return finiteOrNull(1 - ((ranks.length - 1) * sum(within)) / (ranks.length * total));
}

/** Needs every participant to have rated every unit: once only, unless the units are clips. */
export function icc2k(data: Dataset): number | null {
  const raters = data.participant.count;
  const units = data.unit.count;
  const rows = data.firstShowings;
  if (raters < 2 || units < 2 || rows.length !== raters * units) return null;
  if (!data.hasClips && rows.length !== data.rating.length) return null;
  const ratings = pick(data.rating, rows);
  const unitSquares = raters * sumOfSquares(groupMeans(pickGroups(data.unit, rows), ratings));
  const raterSquares = units * sumOfSquares(groupMeans(pickGroups(data.participant, rows), ratings));
  const betweenUnits = unitSquares / (units - 1);
  const residual = (sumOfSquares(ratings) - unitSquares - raterSquares) / ((units - 1) * (raters - 1));
  const total = betweenUnits + (raterSquares / (raters - 1) - residual) / units;
  return total > TOLERANCE ? (betweenUnits - residual) / total : null;
}

/** Over every pair of showings of one unit to one participant. `byParticipant` is NaN for those who had none. */
export function repeatConsistency(data: Dataset): { overall: RepeatConsistency; byParticipant: Float64Array } {
  const pairs = new Float64Array(data.participant.count);
  const differences = pairs.slice();
  let identical = 0;
  for (const [start, end] of data.repeats) {
    const size = end - start;
    // A run is sorted by rating, so each one is added once for every rating before it and taken once for each after.
    let total = 0;
    for (let index = 0, ties = 0; index < size; index++) {
      const rating = data.rating[start + index] ?? 0;
      total += (2 * index - size + 1) * rating;
      ties = index > 0 && rating === data.rating[start + index - 1] ? ties + 1 : 0;
      identical += ties;
    }
    const participant = data.participant.of[start] ?? 0;
    pairs[participant] = (pairs[participant] ?? 0) + (size * (size - 1)) / 2;
    differences[participant] = (differences[participant] ?? 0) + total;
  }
  const allPairs = sum(pairs);
  return {
    overall: {
      pairs: allPairs,
      meanDifference: finiteOrNull(sum(differences) / allPairs),
      identicalShare: finiteOrNull(identical / allPairs),
    },
    byParticipant: differences.map((total, participant) => total / (pairs[participant] ?? 0)),
  };
}
