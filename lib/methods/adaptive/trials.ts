import { isEasyTurn } from "@/lib/analysis/adaptive/procedures";
import { itemAt } from "@/lib/arrays";
import { randomStream, shuffled } from "@/lib/maths/random";
import { narrowedTo } from "@/lib/protocol/groups";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { benchmarkSlot, conditionSlot, isAttentionCheck } from "@/lib/protocol/slots";
import { orderTestTrials } from "@/lib/protocol/test-trials";
import type { ShownClip } from "@/lib/protocol/trial";
import { eachConditionAlone, type TestTrial, type TrialDesign } from "@/lib/protocol/trial-design";
import { williamsOrder } from "@/lib/protocol/williams";
import { type Track, tracksAmong } from "./tracks";

const ALONE = eachConditionAlone({ addsBenchmark: true, swapsSides: true });

/** A standard shows its clip of the same number, which on a made ladder is the same stretch of road. */
export function trackClips(
  { conditions }: Protocol,
  { standard }: Track,
  { condition, clip, isFirst }: { condition: number; clip: number; isFirst: boolean },
): ShownClip[] {
  const moving = { slot: conditionSlot(condition, clip), condition };
  const other =
    standard === undefined
      ? { slot: benchmarkSlot(moving.slot), condition: null }
      : { slot: conditionSlot(standard, clip % itemAt(conditions, standard).clips.length), condition: standard };
  return isFirst ? [moving, other] : [other, moving];
}

/** Each round has one trial of every track. Sides are shuffled, since a pattern would give the answers away. */
function interleave(protocol: Protocol, tracks: readonly Track[], place: number): TestTrial[] {
  const { trials = 0, easyEvery = null } = protocol.adaptive ?? {};
  const random = randomStream(protocol.seed, `tracks ${place}`);
  const turns = Array.from({ length: trials }, (_, turn) => turn);
  const sides = tracks.map(() => shuffled(turns, random).map((drawn) => (drawn + place) % 2 === 0));
  return turns.flatMap((turn) => {
    const balanced = williamsOrder(tracks.length, place);
    return (turn === 0 ? balanced : shuffled(balanced, random)).map((number): TestTrial => {
      const track = itemAt(tracks, number);
      const standIn = { condition: itemAt(track.rungs, 0), clip: 0, isFirst: itemAt(itemAt(sides, number), turn) };
      return {
        item: track.rungs,
        shown: trackClips(protocol, track, standIn),
        track: { number, ...track, firstClip: place + turn, ...(isEasyTurn(turn, easyEvery) && { easy: true }) },
      };
    });
  });
}

/** Tracks, with the conditions that are on no ladder spread among them. In matching those are the attention clips only. */
export function trackedTrials(hasStandards: boolean): TrialDesign {
  const showsAlone = (condition: Condition): boolean => !hasStandards || isAttentionCheck(condition);
  const divide = (protocol: Protocol, conditions: readonly number[] = [...protocol.conditions.keys()]) => {
    const tracks = tracksAmong(protocol, conditions, hasStandards);
    const onLadders = new Set(tracks.flatMap(({ rungs }) => rungs));
    const fixed = conditions.filter((at) => !onLadders.has(at) && showsAlone(itemAt(protocol.conditions, at)));
    return { tracks, fixed };
  };
  return {
    ...ALONE,
    conditionsPerTrial: hasStandards ? 2 : 1,
    showsAlone,
    countTrials(protocol) {
      const { tracks, fixed } = divide(protocol);
      return tracks.length * (protocol.adaptive?.trials ?? 0) + ALONE.countTrials(narrowedTo(protocol, fixed));
    },
    rounds: (protocol) => [divide(protocol).tracks.map(({ rungs }) => rungs)],
    order(protocol, conditions, place) {
      const { tracks, fixed } = divide(protocol, conditions);
      const trials = interleave(protocol, tracks, place);
      const others = orderTestTrials(ALONE, protocol, fixed, place);
      const total = trials.length + others.length;
      for (const [at, other] of others.entries())
        trials.splice(Math.floor(((at + 0.5) * total) / others.length), 0, other);
      // Fixed trials wait their turn too, or else a browser could tell the attention checks by fetching ahead.
      return trials.map((trial) => ({ ...trial, pending: true }));
    },
  };
}
