import type { View } from "@/lib/clip/view";
import { benchmarkOf } from "@/lib/replication/benchmark";
import type { Condition, Protocol } from "./schema";
import type { TrialDesign } from "./trial-design";
import { type ClipSource, isVideo } from "./video-clip";

// A slot names a clip by its place in the protocol. Stored sessions refer to these names, so they never change.
export const ANNOUNCED_SLOT = "benchmark";
export const practiceSlot = (index: number): string => `practice/${index}`;
export const conditionSlot = (condition: number, clip: number): string => `${condition}/${clip}`;
export const benchmarkSlot = (slot: string): string => `${slot}/benchmark`;

export interface SlotClip {
  slot: string;
  recipe: ClipSource;
  view: View;
}

export function isAttentionCheck({ role }: Condition): boolean {
  return role === "attention-low" || role === "attention-high";
}

/** In a valid protocol, each video that is shown with a benchmark has one. */
function benchmarkBeside(clip: ClipSource): ClipSource {
  return isVideo(clip) ? { video: clip.benchmark ?? clip.video } : benchmarkOf(clip);
}

/** Every clip that some participant of this protocol may be shown. */
export function clipsUnder(design: TrialDesign, protocol: Protocol): SlotClip[] {
  const { view } = protocol;
  const withBenchmark = (clip: SlotClip, needed: boolean): SlotClip[] =>
    needed ? [clip, { ...clip, slot: benchmarkSlot(clip.slot), recipe: benchmarkBeside(clip.recipe) }] : [clip];
  return [
    ...protocol.practice.flatMap((recipe, index) =>
      withBenchmark({ slot: practiceSlot(index), recipe, view }, design.addsBenchmark),
    ),
    ...(protocol.benchmark ? [{ slot: ANNOUNCED_SLOT, recipe: protocol.benchmark.recipe, view }] : []),
    ...protocol.conditions.flatMap((condition, index) =>
      condition.clips.flatMap((recipe, clip) =>
        withBenchmark(
          { slot: conditionSlot(index, clip), recipe, view: condition.view ?? view },
          design.addsBenchmark && design.showsAlone(condition),
        ),
      ),
    ),
  ];
}
