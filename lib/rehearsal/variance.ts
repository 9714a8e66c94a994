import type { Rating } from "@/lib/analysis/types";
import { groupBy, itemAt } from "@/lib/arrays";
import { mean, sum, sumOfSquares } from "@/lib/maths/summary";

export interface VarianceParts {
  /** Between raters. */
  bias: number;
  /** Between the clips of one condition. */
  clips: number;
  /** Of one rater's mean for a condition, beyond their bias. */
  cell: number;
  /** What single ratings would need in order to give `cell`. It takes in raters' tastes, which repeats do not average out. */
  rating: number;
}

const ROUNDS = 30;

const ratingsOf = (rows: readonly Rating[]): number[] => rows.map(({ rating }) => rating);
const groupsOf = (rows: readonly Rating[], keyOf: (row: Rating) => unknown): Rating[][] => [
  ...groupBy(rows, keyOf).values(),
];

/** Each rater's bias by least squares, which allows for cells that are missing. Leaves residuals in `cells`. */
function removeEffects(cells: readonly Rating[]): Map<string, number> {
  const [raters, conditions] = [groupBy(cells, (cell) => cell.participant), groupsOf(cells, (cell) => cell.stimulus)];
  const centre = (group: readonly Rating[]): number => {
    const effect = mean(ratingsOf(group));
    for (const cell of group) cell.rating -= effect;
    return effect;
  };
  const biases = new Map<string, number>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const group of conditions) centre(group);
    for (const [name, group] of raters) biases.set(name, (biases.get(name) ?? 0) + centre(group));
  }
  return biases;
}

/** The usual estimate from mean squares between and within clips, pooled over conditions. */
function clipVariance(unbiased: readonly Rating[]): number {
  const totals = { between: 0, betweenFreedom: 0, within: 0, withinFreedom: 0, weight: 0 };
  for (const rows of groupsOf(unbiased, (row) => row.stimulus)) {
    const clips = groupsOf(rows, (row) => row.clip).map(ratingsOf);
    const within = sum(clips.map(sumOfSquares));
    totals.within += within;
    totals.withinFreedom += rows.length - clips.length;
    totals.between += sumOfSquares(ratingsOf(rows)) - within;
    totals.betweenFreedom += clips.length - 1;
    totals.weight += rows.length - sum(clips.map(({ length }) => length ** 2)) / rows.length;
  }
  if (totals.betweenFreedom === 0 || totals.withinFreedom === 0) return 0;
  return Math.max(0, (totals.between - (totals.betweenFreedom * totals.within) / totals.withinFreedom) / totals.weight);
}

/** Splits the scatter of ratings by its source. Null where too few overlap to tell noise from the rest. */
export function varianceParts(ratings: readonly Rating[]): VarianceParts | null {
  const showings = groupsOf(ratings, (row) => JSON.stringify([row.participant, row.stimulus]));
  const cells = showings.map((rows) => ({ ...itemAt(rows, 0), rating: mean(ratingsOf(rows)) }));
  const biases = removeEffects(cells);
  const conditions = groupBy(ratings, (row) => row.stimulus);
  const freedom = cells.length - biases.size - conditions.size + 1;
  if (freedom < 1) return null;
  const cell = sumOfSquares(ratingsOf(cells)) / freedom;
  const clips = clipVariance(
    ratings.map((row) => ({ ...row, rating: row.rating - (biases.get(row.participant) ?? 0) })),
  );

  // Where people saw different clips of a condition, those clips' differences are part of the cells' scatter.
  const countClips = (rows: readonly Rating[]): number => new Set(rows.map(({ clip }) => clip)).size;
  const pools = new Map([...conditions].map(([name, rows]) => [name, countClips(rows)]));
  const unshared = mean(showings.map((rows) => 1 / countClips(rows) - 1 / (pools.get(itemAt(rows, 0).stimulus) ?? 1)));
  return {
    bias: Math.max(0, sumOfSquares([...biases.values()]) / (biases.size - 1) - (cell * biases.size) / cells.length),
    clips,
    cell,
    rating: Math.max(0, cell - clips * unshared) / mean(showings.map(({ length }) => 1 / length)),
  };
}
