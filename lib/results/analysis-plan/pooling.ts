import stringify from "safe-stable-stringify";
import { itemAt } from "@/lib/arrays";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { nameStimuli, type StimulusName } from "@/lib/protocol/stimuli";
import type { AnalysisPlan } from "./plan";

export interface NumberedProtocol {
  number: number;
  protocol: Protocol;
}

type Questions = Pick<Protocol, "method" | "scales" | "adaptive">;

interface NumberedQuestions {
  number: number;
  protocol: Questions;
}

/** Which end is better is a matter of analysis: no participant is shown it. */
function asShown({ bipolar: _, ...shown }: Scale & { bipolar?: boolean }): string {
  return stringify(shown);
}

export function isSameScale(first: Scale, second: Scale): boolean {
  return asShown(first) === asShown(second);
}

/** Adaptive tracks and fixed levels are analysed in different ways, so they never pool. */
const asked = ({ method, scales, adaptive }: Questions): string =>
  stringify([method, scales.map(asShown), ...(adaptive ? ["adaptive"] : [])]);

/** For each version, by number, a key that it shares with exactly those whose answers pool with its own. */
export function poolKeys(versions: readonly NumberedQuestions[], { pool = [] }: AnalysisPlan): Map<number, string> {
  const keys = new Map(versions.map(({ number, protocol }) => [number, asked(protocol)]));
  for (const numbers of pool) {
    const joined = numbers.flatMap((number) => keys.get(number) ?? []);
    for (const [number, key] of keys) if (joined.includes(key)) keys.set(number, itemAt(joined, 0));
  }
  return keys;
}

/** `versions` are in the order in which they may take the plain names. */
export function pooledNames(versions: readonly NumberedProtocol[], plan: AnalysisPlan): Map<number, StimulusName[]> {
  const keys = poolKeys(versions, plan);
  const isLeftOut = ({ number }: NumberedProtocol) => Number(plan.leaveOut?.includes(number) ?? false);
  const inOrder = versions.toSorted((first, second) => isLeftOut(first) - isLeftOut(second));
  return nameStimuli(inOrder, ({ number }) => keys.get(number));
}

/** The versions to analyse together, out of `versions`: the newest that has ratings, and those that pool with it. */
export function pooledWithNewest<Version extends { number: number }>(
  versions: readonly Version[],
  rated: Pick<ReadonlySet<number>, "has">,
  keys: ReadonlyMap<number, string>,
  { leaveOut = [] }: AnalysisPlan,
): Version[] {
  const wanted = versions.filter(({ number }) => !leaveOut.includes(number));
  // A version that is asked for by itself is shown, even if it is left out of the pool.
  const offered = wanted.length > 0 ? wanted : versions.slice(-1);
  const newest = offered.findLast(({ number }) => rated.has(number)) ?? itemAt(offered, offered.length - 1);
  return offered.filter(
    (each) => each === newest || (rated.has(each.number) && keys.get(each.number) === keys.get(newest.number)),
  );
}

/** Why the answers to two sets of questions can never be analysed together, or null if they can. */
export function poolingObstacle(first: Questions, second: Questions): string | null {
  if (first.method !== second.method) return "they use different methods";
  if (!first.adaptive !== !second.adaptive) return "one is adaptive and the other has fixed levels";
  const shared = first.scales.flatMap((scale) => {
    const other = second.scales.find(({ id }) => id === scale.id);
    return other ? { scale, other } : [];
  });
  if (shared.length === 0) return "they have no scale in common";
  const unlike = shared.find(
    ({ scale, other }) =>
      scale.kind !== other.kind ||
      rangeOf(scale).min !== rangeOf(other).min ||
      rangeOf(scale).max !== rangeOf(other).max,
  );
  return unlike ? `the scale “${unlike.other.name}” has another range of answers under the same column name` : null;
}

/** What a participant of the later version was asked differently, a phrase for each difference. */
export function questionChanges(earlier: Questions, later: Questions): string[] {
  if (earlier.method !== later.method) return [`the method changed from ${earlier.method} to ${later.method}`];
  if (!earlier.adaptive !== !later.adaptive) return [`the levels became ${later.adaptive ? "adaptive" : "fixed"}`];
  const labelsOf = (scale: Scale) => (scale.kind === "slider" ? [scale.low, scale.high] : scale.labels).join(", ");
  const dropped = earlier.scales.filter(({ id }) => later.scales.every((scale) => scale.id !== id));
  const changes = later.scales.flatMap((scale) => {
    const before = earlier.scales.find(({ id }) => id === scale.id);
    if (!before) return `the scale “${scale.name}” was added`;
    const parts = [
      ["name", before.name, scale.name],
      ["question", before.question, scale.question],
      ["labels", labelsOf(before), labelsOf(scale)],
    ] as const;
    return parts.flatMap(([part, from, to]) => {
      if (from === to) return [];
      const onlySpaces = from.replace(/\s/g, "") === to.replace(/\s/g, "");
      return `the ${part} of “${before.name}” changed ${onlySpaces ? "in spacing only" : `from “${from}” to “${to}”`}`;
    });
  });
  const all = [...changes, ...dropped.map(({ name }) => `the scale “${name}” was removed`)];
  return all.length === 0 && asked(earlier) !== asked(later) ? ["the scales changed their order or form"] : all;
}

/** The plan's sets, with these versions in one. */
export function withPooled(pool: readonly number[][] = [], numbers: readonly number[]): number[][] {
  const touches = (set: readonly number[]) => set.some((number) => numbers.includes(number));
  const joined = [...new Set([...numbers, ...pool.filter(touches).flat()])].sort((first, second) => first - second);
  return [...pool.filter((set) => !touches(set)), joined];
}

/** What opening a draft would do to the results of sessions that a stage already has. */
export interface PoolingWarning {
  /** Those that the results would lose, once somebody has rated the draft. */
  versions: number[];
  sessions: number;
  changes: string[];
  obstacle: string | null;
}

export interface RatedStage {
  /** At least those analysed, and those that the plan pools. Oldest first. */
  frozen: NumberedQuestions[];
  analysed: { number: number; sessions: number }[];
  analysis: AnalysisPlan;
}

export function poolingWarning(draft: Questions, { frozen, analysed, analysis }: RatedStage): PoolingWarning | null {
  const DRAFT = 0;
  const keys = poolKeys([...frozen, { number: DRAFT, protocol: draft }], analysis);
  const newest = frozen.find(({ number }) => number === analysed.at(-1)?.number);
  if (!newest || keys.get(newest.number) === keys.get(DRAFT)) return null;
  const joined = frozen.filter(({ number }) => keys.get(number) === keys.get(newest.number));
  return {
    versions: analysed.map(({ number }) => number),
    sessions: analysed.reduce((total, { sessions }) => total + sessions, 0),
    changes: questionChanges(newest.protocol, draft),
    obstacle: joined.map(({ protocol }) => poolingObstacle(protocol, draft)).find(Boolean) ?? null,
  };
}
