import jStat from "jstat";
import { itemAt } from "@/lib/arrays";
import type { Score } from "@/lib/maths/summary";
import { score, TOLERANCE } from "@/lib/maths/summary";
import type { ParticipantValues } from "./ratings/dataset";
import type { PairedDifference } from "./types";

/** First less second, over the participants who have both. Null where nobody has. */
export function pairedScore(first: ParticipantValues, second: ParticipantValues): Score | null {
  const differences = new Float64Array(Math.min(first.values.length, second.values.length));
  let pairs = 0;
  for (let own = 0, other = 0; own < first.values.length && other < second.values.length; ) {
    const gap = (first.participants[own] ?? 0) - (second.participants[other] ?? 0);
    if (gap === 0) differences[pairs++] = (first.values[own] ?? 0) - (second.values[other] ?? 0);
    if (gap <= 0) own++;
    if (gap >= 0) other++;
  }
  return pairs > 0 ? score(differences.subarray(0, pairs)) : null;
}

/** Paired t tests of every pair of stimuli, with Holm's correction over those that can be tested. */
export function pairedDifferences(stimuli: readonly string[], cells: readonly ParticipantValues[]): PairedDifference[] {
  const results: PairedDifference[] = [];
  for (const [index, first] of stimuli.entries()) {
    for (let other = index + 1; other < stimuli.length; other++) {
      const paired = pairedScore(itemAt(cells, index), itemAt(cells, other));
      if (!paired) continue;
      const { n, mos: difference, sd, ci95 } = paired;
      const effectSize = sd !== null && sd > TOLERANCE ? difference / sd : null;
      const p = effectSize === null ? null : jStat.ibeta((n - 1) / (n - 1 + n * effectSize ** 2), (n - 1) / 2, 0.5);
      results.push({ first, second: itemAt(stimuli, other), n, difference, ci95, effectSize, p, pHolm: null });
    }
  }
  return withHolm(results);
}

/** Fills in Holm's correction, over those that could be tested. */
export function withHolm<Test extends { p: number | null; pHolm: number | null }>(results: Test[]): Test[] {
  const tested = results.filter(({ p }) => p !== null).sort((first, second) => (first.p ?? 0) - (second.p ?? 0));
  let adjusted = 0;
  for (const [rank, result] of tested.entries()) {
    adjusted = Math.min(1, Math.max(adjusted, (tested.length - rank) * (result.p ?? 0)));
    result.pHolm = adjusted;
  }
  return results;
}
