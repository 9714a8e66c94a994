import { screenRatings } from "@/lib/analysis/analyse";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { listSome } from "@/lib/analysis/wording";
import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { mean, score, sum, TOLERANCE } from "@/lib/maths/summary";
import { methodOf } from "@/lib/methods";
import type { Response } from "@/lib/methods/analysis";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import type { ComparedPair } from "./settings";

/** How much simulated raters vary in the comparison of two conditions, from which its power follows. */
export interface PairSpread {
  first: string;
  second: string;
  /** Whether it is the pair of median precision, where none was stated. */
  isTypical: boolean;
  /**
   * Where people answer both, one: their differences. Otherwise one for each condition. `share` is the share of all
   * participants who are in it.
   */
  samples: { sd: number; share: number }[];
}

/** The typical pair is sought among this many conditions, evenly spaced. */
const MOST_CONDITIONS = 24;

/** None in an adaptive study, where people do not meet the same conditions. */
export function comparableConditions({ conditions, adaptive }: Protocol): string[] {
  return adaptive ? [] : conditions.filter((each) => !isAttentionCheck(each)).map(({ name }) => name);
}

export function checkComparedPair(protocol: Protocol, pair: ComparedPair): void {
  if (protocol.adaptive)
    throw new InputError("an adaptive study compares no fixed conditions, so it has no power to give");
  const known = comparableConditions(protocol);
  if (known.length < 2) throw new InputError("power needs two conditions to compare");
  if (pair === "typical") return;
  const unknown = pair.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`the protocol has no condition "${unknown}" (it has ${listSome(known, 12)})`);
  if (pair[0] === pair[1]) throw new InputError(`"${pair[0]}" cannot be compared with itself`);
}

/** By condition, the mean of each rater whom the protocol's rules keep. Of pairs, it is their share of wins. */
function meansByCondition(protocol: Protocol, responses: readonly Response[]): Map<string, Map<string, number>> {
  const { analysis, trials } = methodOf(protocol);
  const rules = analysis.choices ? [] : SCREENING_RULES.filter((rule) => protocol.exclude.includes(rule));
  const { participants = {} } = rules.length > 0 ? screenRatings(responses) : {};
  const kept = responses.filter(
    ({ participant }) => !participants[participant]?.flags.some((rule) => rules.includes(rule)),
  );
  const opposite = (each: Response) => ({ ...each, stimulus: each.other ?? "", rating: 1 - each.rating });
  const answers = trials.conditionsPerTrial === 2 ? [...kept, ...kept.map(opposite)] : kept;
  const meansOf = (own: Response[]) =>
    new Map(
      [...groupBy(own, ({ participant }) => participant)].map(([name, rows]) => [
        name,
        mean(rows.map(({ rating }) => rating)),
      ]),
    );
  return new Map([...groupBy(answers, ({ stimulus }) => stimulus)].map(([name, own]) => [name, meansOf(own)]));
}

/** From a very large panel, with a list for each rater. Null if the answers of the pair do not vary. */
export function pairSpreadOf(protocol: Protocol, panel: readonly Response[][], pair: ComparedPair): PairSpread | null {
  const means = meansByCondition(protocol, panel.flat());
  const spreadOf = (first: string, second: string) => {
    const [one, other] = [means.get(first), means.get(second)];
    if (!one || !other) return [];
    const differences: number[] = [];
    for (const [name, value] of one) if (other.has(name)) differences.push(value - (other.get(name) ?? 0));
    const values = differences.length > 0 ? [differences] : [[...one.values()], [...other.values()]];
    const samples = values.map((own) => ({ sd: score(own).sd ?? 0, share: own.length / panel.length }));
    return samples.some(({ sd }) => sd > TOLERANCE) ? [{ first, second, isTypical: pair === "typical", samples }] : [];
  };
  if (pair !== "typical") return spreadOf(...pair)[0] ?? null;

  const all = comparableConditions(protocol);
  const length = Math.min(all.length, MOST_CONDITIONS);
  const names = Array.from({ length }, (_, at) => itemAt(all, Math.floor((at * all.length) / length)));
  const variance = ({ samples }: PairSpread) => sum(samples.map(({ sd, share }) => sd ** 2 / share));
  const spreads = names
    .flatMap((first, index) => names.slice(index + 1).flatMap((second) => spreadOf(first, second)))
    .sort((one, other) => variance(one) - variance(other));
  return spreads[spreads.length >> 1] ?? null;
}
