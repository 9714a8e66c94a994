import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import type { Interval } from "@/lib/maths/bootstrap";
import {
  DEFAULT_SEED,
  drawCounts,
  FEWEST_PARTICIPANTS_FOR_INTERVAL,
  intervalBetween,
  NO_INTERVAL,
  percentileInterval,
  RESAMPLES,
} from "@/lib/maths/bootstrap";
import { randomStream } from "@/lib/maths/random";
import { compareText, mean, sum } from "@/lib/maths/summary";
import { listSome } from "../wording";

export interface Comparison {
  participant: string;
  first: string;
  second: string;
  /** The better of the two. A tie is half a win for each. */
  chosen: "first" | "second" | "tie";
}

export interface PairScore extends Interval {
  stimulus: string;
  /** Log odds, with a mean of 0: a lead of 1.1 is being preferred three times in four. */
  score: number | null;
  wins: number;
  comparisons: number;
  participants: number;
  /** From 1, where the stimuli fall into sets that were never compared. Each set has a scale of its own. */
  set?: number;
}

/** One stimulus's wins over one opponent. `reverse` is the number of the opposite edge. */
interface Edge {
  number: number;
  reverse: number;
  opponent: number;
}

const MOST_ROUNDS = 1000;
const CONVERGED = 1e-8;
/** Added each way to every compared pair, only where the likelihood has no maximum. */
export const STEADYING_WINS = 0.25;

function buildGraph(comparisons: readonly Comparison[], stimuli: readonly string[], participants: readonly string[]) {
  const stimulusNumbers = new Map(stimuli.map((name, number) => [name, number]));
  const participantNumbers = new Map(participants.map((name, number) => [name, number]));
  const choices = comparisons.map(({ participant, first, second, chosen }) => {
    const [one = 0, other = 0] = [first, second].map((name) => stimulusNumbers.get(name));
    const won = chosen === "tie" ? 0.5 : Number((chosen === "first") === one < other);
    const pair = Math.min(one, other) * stimuli.length + Math.max(one, other);
    return { participant: participantNumbers.get(participant) ?? 0, pair, won };
  });
  const pairs = [...groupBy(choices, ({ pair }) => pair)].sort(([first], [second]) => first - second);
  const edges = stimuli.map((): Edge[] => []);
  for (const [index, [pair]] of pairs.entries()) {
    const [lower, higher] = [Math.floor(pair / stimuli.length), pair % stimuli.length];
    edges[lower]?.push({ number: 2 * index, reverse: 2 * index + 1, opponent: higher });
    edges[higher]?.push({ number: 2 * index + 1, reverse: 2 * index, opponent: lower });
  }
  /** The wins along each edge, with each participant counted as often as `counts` says. */
  const tally = (counts: Int32Array) => {
    const wins = new Float64Array(2 * pairs.length);
    pairs.forEach(([, own], index) => {
      for (const { participant, won } of own) {
        wins[2 * index] = (wins[2 * index] ?? 0) + won * (counts[participant] ?? 0);
        wins[2 * index + 1] = (wins[2 * index + 1] ?? 0) + (1 - won) * (counts[participant] ?? 0);
      }
    });
    return wins;
  };
  const raters = (own: readonly Edge[]) =>
    new Set(own.flatMap(({ number }) => itemAt(pairs, number >> 1)[1].map(({ participant }) => participant))).size;
  return { edges, tally, raters };
}

function reachable(edges: readonly Edge[][], start: number, follow: (edge: Edge) => unknown): number {
  const reached = new Set([start]);
  for (const stimulus of reached)
    for (const edge of itemAt(edges, stimulus)) if (follow(edge)) reached.add(edge.opponent);
  return reached.size;
}

/** How many stimuli a chain of wins leads to from one, and how many a chain of losses, itself included. */
function chains(edges: readonly Edge[][], wins: Float64Array, start: number) {
  return {
    below: reachable(edges, start, ({ number }) => wins[number]),
    above: reachable(edges, start, ({ reverse }) => wins[reverse]),
  };
}

/** Maximum likelihood, by Newman's iteration. */
function fit(edges: readonly Edge[][], wins: Float64Array): number[] {
  const { below, above } = chains(edges, wins, 0);
  const extra = Math.min(below, above) === edges.length ? 0 : STEADYING_WINS;
  const strengths = edges.map(() => 1);
  for (let round = 0, change = 1; round < MOST_ROUNDS && change > CONVERGED; round++) {
    change = 0;
    edges.forEach((own, stimulus) => {
      const strength = strengths[stimulus] ?? 1;
      let up = 0;
      let down = 0;
      for (const { number, reverse, opponent } of own) {
        const other = strengths[opponent] ?? 1;
        up += (((wins[number] ?? 0) + extra) * other) / (strength + other);
        down += ((wins[reverse] ?? 0) + extra) / (strength + other);
      }
      change = Math.max(change, Math.abs(up / down / strength - 1));
      strengths[stimulus] = up / down;
    });
  }
  const scores = strengths.map(Math.log);
  const centre = mean(scores);
  return scores.map((score) => score - centre);
}

/** The comparisons of each set of stimuli that are linked by them, in the order of the sets' first names. */
function linkedSets(comparisons: readonly Comparison[]): Comparison[][] {
  const opponents = new Map<string, Set<string>>();
  for (const { first, second } of comparisons) {
    opponents.set(first, (opponents.get(first) ?? new Set<string>()).add(second));
    opponents.set(second, (opponents.get(second) ?? new Set<string>()).add(first));
  }
  const leaders = new Map<string, string>();
  for (const leader of [...opponents.keys()].sort(compareText)) {
    const reached = new Set(leaders.has(leader) ? [] : [leader]);
    for (const stimulus of reached) {
      leaders.set(stimulus, leader);
      for (const opponent of opponents.get(stimulus) ?? []) reached.add(opponent);
    }
  }
  const sets = [...groupBy(comparisons, ({ first }) => leaders.get(first) ?? "")];
  return sets.sort(([one], [other]) => compareText(one, other)).map(([, own]) => own);
}

/** The scores of one linked set, the best first, and the stimuli whose lead or lag has no bound. */
function scoreSet(used: readonly Comparison[], seed: number): { scores: PairScore[]; unbounded: string[] } {
  const stimuli = [...new Set(used.flatMap(({ first, second }) => [first, second]))].sort(compareText);
  if (stimuli.length > CONDITIONS_LIMIT) {
    throw new InputError(`${stimuli.length} stimuli are over the limit of ${CONDITIONS_LIMIT}`);
  }
  const participants = [...new Set(used.map(({ participant }) => participant))].sort(compareText);
  const { edges, tally, raters } = buildGraph(used, stimuli, participants);
  const counts = new Int32Array(participants.length).fill(1);
  const wins = tally(counts);
  const fitted = fit(edges, wins);
  const random = randomStream(seed, "resample participants");
  const resampled = Array.from({ length: RESAMPLES }, () => {
    drawCounts(counts, random);
    return fit(edges, tally(counts));
  });

  const unbounded: string[] = [];
  const scores = stimuli.map((stimulus, index): PairScore => {
    const own = itemAt(edges, index);
    const won = sum(own.map(({ number }) => wins[number] ?? 0));
    const lost = sum(own.map(({ reverse }) => wins[reverse] ?? 0));
    const record = { stimulus, wins: won, comparisons: won + lost, participants: raters(own) };
    const estimates = Float64Array.from(resampled, (resample) => itemAt(resample, index));
    const { low, high, interval } = percentileInterval(estimates, record.participants);
    // Nothing says how far ahead a group is that never lost to the majority, nor how far behind one that never won.
    const { below, above } = chains(edges, wins, index);
    const top = above <= edges.length / 2;
    const foot = below <= edges.length / 2;
    if (top || foot) unbounded.push(stimulus);
    const ends = interval === "none" ? NO_INTERVAL : intervalBetween(foot ? null : low, top ? null : high);
    return { ...record, score: itemAt(fitted, index), ...ends };
  });
  return { scores: scores.sort((first, second) => (second.score ?? 0) - (first.score ?? 0)), unbounded };
}

/** Bradley-Terry scores, the best first in each linked set of stimuli, with intervals from resampling participants. */
export function bradleyTerry(
  comparisons: readonly Comparison[],
  { seed = DEFAULT_SEED }: { seed?: number } = {},
): { scores: PairScore[]; notes: string[] } {
  const used = comparisons.filter(({ first, second }) => first !== second);
  if (used.length === 0) return { scores: [], notes: ["There are no choices between two different stimuli yet."] };
  const sets = linkedSets(used).map((own) => scoreSet(own, seed));
  const scores = sets.flatMap((each, at) =>
    each.scores.map((score) => (sets.length > 1 ? { ...score, set: at + 1 } : score)),
  );
  const unbounded = sets.flatMap((each) => each.unbounded);

  const notes: string[] = [];
  if (sets.length > 1) {
    notes.push(
      `The stimuli fall into ${sets.length} sets that were never compared with each other. Each set's scores have a mean of 0, so compare scores only within a set.`,
    );
  }
  if (unbounded.length > 0) {
    notes.push(
      `${listSome(unbounded)} always won or always lost against the rest, so the size of that gap is not known. The scores add ${STEADYING_WINS} of a win each way to every pair.`,
    );
  }
  if (scores.some((score) => score.participants < FEWEST_PARTICIPANTS_FOR_INTERVAL)) {
    notes.push(`A stimulus has an interval once ${FEWEST_PARTICIPANTS_FOR_INTERVAL} participants have compared it.`);
  }
  return { scores, notes };
}
