import type { Protocol } from "@/lib/protocol/schema";
import { conditionSlot, listClips, type SlotClip } from "@/lib/protocol/slots";

export interface ClipToBake extends SlotClip {
  /** What an error calls it. */
  name: string;
  /** A clip in a family needs the measures that are typical of its recipe. */
  withTypical: boolean;
}

export function clipsToBake(protocol: Protocol): ClipToBake[] {
  const conditions = new Map(
    protocol.conditions.flatMap((condition, index) =>
      condition.clips.map((_, clip) => [conditionSlot(index, clip), condition] as const),
    ),
  );
  return listClips(protocol).map((clip) => {
    const condition = conditions.get(clip.slot);
    return { ...clip, name: condition?.name ?? clip.slot, withTypical: Boolean(condition?.family) };
  });
}
