import { listFamilies } from "@/lib/design/families";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSlot } from "@/lib/protocol/slots";
import { type ClipSource, isVideo } from "@/lib/protocol/video-clip";

const [BEST, WORST] = [0.85, 0.15];
const MIDDLING = 0.5;

/** A video of which the model knows no error. */
export function isUnmeasured(clip: ClipSource): boolean {
  return isVideo(clip) && !clip.log && (clip.measures?.meanError ?? clip.measures?.lagAdjustedError) === undefined;
}

/** By slot. The model cannot see a video, so one with no error is placed by its level's rank in its family. */
export function assumedQualities(protocol: Protocol): Map<string, number> {
  const ranked = new Map<Condition, number>();
  for (const { members, direction } of listFamilies(protocol)) {
    const levels = [...new Set(members.map(({ level }) => level ?? 0))].sort((first, second) => first - second);
    if (direction === "rising") levels.reverse();
    for (const member of levels.length > 1 ? members : [])
      ranked.set(member, BEST + ((WORST - BEST) * levels.indexOf(member.level ?? 0)) / (levels.length - 1));
  }
  const qualities = new Map<string, number>();
  for (const [index, condition] of protocol.conditions.entries()) {
    const quality = condition.role === "hidden-benchmark" ? 1 : (ranked.get(condition) ?? MIDDLING);
    for (const [at, clip] of condition.clips.entries())
      if (isUnmeasured(clip)) qualities.set(conditionSlot(index, at), quality);
  }
  return qualities;
}
