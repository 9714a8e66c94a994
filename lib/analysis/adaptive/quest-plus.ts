import { itemAt } from "@/lib/arrays";

// QUEST+ (Watson, 2017), for a question with two answers and a uniform prior.

/** The chance of a yes, by how far the stimulus lies above the threshold. */
export type Psychometric = (distance: number) => number;

export interface QuestModel {
  thresholds: readonly number[];
  /** How many curves there are at each threshold: one for each slope and lapse rate. */
  curves: number;
  /** For each stimulus, by threshold and then by curve. */
  stimuli: { yes: Float64Array; logYes: Float64Array; logNo: Float64Array }[];
}

export interface Outcome {
  /** An index into the model's stimuli. */
  stimulus: number;
  yes: boolean;
}

/** A threshold with less of the posterior than this cannot sway a choice. */
const NEGLIGIBLE = 1e-9;
/** Entropies this close are a tie, so that no choice hangs on a processor's rounding. */
const TIE = 1e-10;

export function questModel(
  stimuli: readonly number[],
  thresholds: readonly number[],
  curves: readonly Psychometric[],
): QuestModel {
  const chancesAt = (stimulus: number) => {
    const yes = Float64Array.from(thresholds.flatMap((threshold) => curves.map((at) => at(stimulus - threshold))));
    return { yes, logYes: yes.map(Math.log), logNo: yes.map((chance) => Math.log1p(-chance)) };
  };
  return { thresholds, curves: curves.length, stimuli: stimuli.map(chancesAt) };
}

/** By threshold and then by curve. It depends on the outcomes alone, and not on their order. */
export function posteriorAfter(model: QuestModel, outcomes: readonly Outcome[]): Float64Array {
  const counts = new Int32Array(2 * model.stimuli.length);
  for (const { stimulus, yes } of outcomes) {
    const cell = 2 * stimulus + Number(yes);
    counts[cell] = itemAt(counts, cell) + 1;
  }
  const posterior = new Float64Array(model.thresholds.length * model.curves);
  const { length } = posterior;
  for (const [stimulus, { logYes, logNo }] of model.stimuli.entries()) {
    const noes = counts[2 * stimulus] ?? 0;
    const yeses = counts[2 * stimulus + 1] ?? 0;
    if (noes + yeses === 0) continue;
    for (let at = 0; at < length; at++)
      posterior[at] = (posterior[at] ?? 0) + noes * (logNo[at] ?? 0) + yeses * (logYes[at] ?? 0);
  }
  let most = -Infinity;
  let total = 0;
  for (let at = 0; at < length; at++) most = Math.max(most, posterior[at] ?? 0);
  for (let at = 0; at < length; at++) {
    posterior[at] = Math.exp((posterior[at] ?? 0) - most);
    total += posterior[at] ?? 0;
  }
  for (let at = 0; at < length; at++) posterior[at] = (posterior[at] ?? 0) / total;
  return posterior;
}

/** The chance of each threshold, whatever the slope and lapse rate. */
export function thresholdChances({ thresholds, curves }: QuestModel, posterior: Float64Array): number[] {
  return thresholds.map((_, threshold) => {
    let chance = 0;
    for (let at = threshold * curves; at < (threshold + 1) * curves; at++) chance += posterior[at] ?? 0;
    return chance;
  });
}

const surprise = (chance: number): number => (chance > 0 ? -chance * Math.log(chance) : 0);

/** The stimulus that leaves the least expected entropy in the threshold. No trial is spent on the slope for its own sake. */
export function mostInformative(model: QuestModel, posterior: Float64Array): number {
  const { curves, stimuli } = model;
  const chances = thresholdChances(model, posterior);
  let best = { stimulus: 0, entropy: Infinity };
  for (const [stimulus, { yes }] of stimuli.entries()) {
    let joint = 0;
    let anyYes = 0;
    let anyNo = 0;
    for (let threshold = 0; threshold < chances.length; threshold++) {
      const chance = chances[threshold] ?? 0;
      if (chance < NEGLIGIBLE) continue;
      let andYes = 0;
      for (let at = threshold * curves; at < (threshold + 1) * curves; at++)
        andYes += (posterior[at] ?? 0) * (yes[at] ?? 0);
      joint += surprise(andYes) + surprise(chance - andYes);
      anyYes += andYes;
      anyNo += chance - andYes;
    }
    const entropy = joint - surprise(anyYes) - surprise(anyNo);
    if (entropy < best.entropy - TIE) best = { stimulus, entropy };
  }
  return best.stimulus;
}
