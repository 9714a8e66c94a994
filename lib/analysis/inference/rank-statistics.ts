import { groupBy, itemAt } from "@/lib/arrays";
import { sum } from "@/lib/maths/summary";
import { chiSquareTail, twoSidedZ } from "@/lib/maths/tails";

// As R's tests of the same names give them. Each is null where everything ties.

export interface RankStatistic {
  statistic: number;
  df: number | null;
  p: number;
  effectSize: number;
}

/** Below this many values, and without ties, p is exact. */
const EXACT_BELOW = 50;

/** Means of whole ratings that are equal must tie, though their last bits differ. */
const rounded = (value: number): number => Math.round(value * 1e9) / 1e9;

/** Ties share their mean rank. `ties` is the sum of t³ − t over them. */
function ranked(values: readonly number[]): { ranks: number[]; ties: number } {
  const runs = [...groupBy(values.keys(), (place) => rounded(itemAt(values, place)))].sort(
    ([one], [other]) => one - other,
  );
  const ranks = values.map(() => 0);
  let [below, ties] = [0, 0];
  for (const [, places] of runs) {
    for (const place of places) ranks[place] = below + (places.length + 1) / 2;
    below += places.length;
    ties += places.length ** 3 - places.length;
  }
  return { ranks, ties };
}

/** `ways` counts how each value of a symmetric statistic can come about. */
function exactP(ways: Float64Array, statistic: number): number {
  const nearer = Math.min(statistic, ways.length - 1 - statistic);
  return Math.min(1, (2 * sum(ways.subarray(0, nearer + 1))) / sum(ways));
}

/** With a continuity correction. */
function approximateP(distance: number, variance: number): number {
  return twoSidedZ((distance - Math.sign(distance) / 2) / Math.sqrt(variance));
}

function addShifted(target: Float64Array, source: Float64Array, shift: number): void {
  for (let total = target.length - 1; total >= shift; total--)
    target[total] = (target[total] ?? 0) + (source[total - shift] ?? 0);
}

function signedRankWays(count: number): Float64Array {
  const ways = new Float64Array((count * (count + 1)) / 2 + 1).fill(1, 0, 1);
  for (let rank = 1; rank <= count; rank++) addShifted(ways, ways, rank);
  return ways;
}

/** Each of the first sample's values beats from none to all of the second's. */
function rankSumWays(first: number, second: number): Float64Array {
  const ways = Array.from({ length: first + 1 }, () => new Float64Array(first * second + 1).fill(1, 0, 1));
  for (let beaten = 1; beaten <= second; beaten++)
    for (let size = 1; size <= first; size++) addShifted(itemAt(ways, size), itemAt(ways, size - 1), beaten);
  return itemAt(ways, first);
}

/** Wilcoxon's V. Differences of 0 are dropped. */
export function signedRank(first: readonly number[], second: readonly number[]): RankStatistic | null {
  const differences = first.map((value, person) => rounded(value - itemAt(second, person))).filter(Boolean);
  const { length: n } = differences;
  if (n === 0) return null;
  const { ranks, ties } = ranked(differences.map(Math.abs));
  const statistic = sum(ranks.filter((_, place) => itemAt(differences, place) > 0));
  const expected = (n * (n + 1)) / 4;
  const p =
    n < EXACT_BELOW && ties === 0 && n === first.length
      ? exactP(signedRankWays(n), statistic)
      : approximateP(statistic - expected, (n * (n + 1) * (2 * n + 1)) / 24 - ties / 48);
  return { statistic, df: null, p, effectSize: statistic / expected - 1 };
}

/** Wilcoxon's W, which is Mann and Whitney's U. */
export function rankSum(first: readonly number[], second: readonly number[]): RankStatistic | null {
  const [n, m] = [first.length, second.length];
  const { ranks, ties } = ranked([...first, ...second]);
  if (ties === (n + m) ** 3 - (n + m)) return null;
  const statistic = sum(ranks.slice(0, n)) - (n * (n + 1)) / 2;
  const expected = (n * m) / 2;
  const p =
    Math.max(n, m) < EXACT_BELOW && ties === 0
      ? exactP(rankSumWays(n, m), statistic)
      : approximateP(statistic - expected, ((n * m) / 12) * (n + m + 1 - ties / ((n + m) * (n + m - 1))));
  return { statistic, df: null, p, effectSize: statistic / expected - 1 };
}

/** Each level has a score for each participant, in the same order. */
export function friedman(levels: readonly (readonly number[])[]): RankStatistic | null {
  const people = itemAt(levels, 0).map((_, person) => ranked(levels.map((scores) => itemAt(scores, person))));
  const [n, k] = [people.length, levels.length];
  const spread = n * k * (k + 1) - sum(people.map(({ ties }) => ties)) / (k - 1);
  if (spread === 0) return null;
  const totals = levels.map((_, level) => sum(people.map(({ ranks }) => itemAt(ranks, level))));
  const statistic = (12 * sum(totals.map((total) => (total - (n * (k + 1)) / 2) ** 2))) / spread;
  return { statistic, df: k - 1, p: chiSquareTail(statistic, k - 1), effectSize: statistic / (n * (k - 1)) };
}

export function kruskalWallis(levels: readonly (readonly number[])[]): RankStatistic | null {
  const { ranks, ties } = ranked(levels.flat());
  const { length: n } = ranks;
  if (ties === n ** 3 - n) return null;
  const between = sum(levels.map(({ length }) => length * (sum(ranks.splice(0, length)) / length - (n + 1) / 2) ** 2));
  const statistic = (12 * between) / (n * (n + 1)) / (1 - ties / (n ** 3 - n));
  const df = levels.length - 1;
  return { statistic, df, p: chiSquareTail(statistic, df), effectSize: statistic / (n - 1) };
}
