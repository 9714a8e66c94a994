import { listClips } from "@/lib/methods/plan";
import { ANNOUNCED_NAME, PRACTICE_NAME } from "@/lib/protocol/columns";
import type { Condition, FactorValue } from "@/lib/protocol/schema";
import { ANNOUNCED_SLOT, benchmarkSlot, conditionSlot, practiceSlot } from "@/lib/protocol/slots";
import { isVideo, type VideoFile } from "@/lib/protocol/video-clip";
import type { Measures } from "@/lib/replication/measures/measures";
import type { StoredVersion } from "./stored";

export interface ListedClip {
  /** The condition's name, or "practice" or "announced benchmark". */
  condition: string;
  family: string | null;
  level: number | null;
  role: Condition["role"] | null;
  factors: Record<string, FactorValue>;
  /** Among the condition's clips, from 1. */
  number: number;
  /** It is the undisturbed clip that the method shows with that one. */
  pairedBenchmark: boolean;
  /** As in the `clip` column of ratings.csv. */
  hash: string;
  seconds: number;
  measures: Measures;
  /** Only for an uploaded video. */
  video?: VideoFile;
}

export interface ClipListing {
  version: number;
  clips: ListedClip[];
}

/** The conditions' clips in order, then the practice and the announced benchmark, then the benchmarks paired with any. */
export function listStoredClips({ protocol, clips }: Pick<StoredVersion, "protocol" | "clips">): ListedClip[] {
  const noCondition = { family: null, level: null, role: null, factors: {} };
  const places = [
    ...protocol.conditions.flatMap(({ name, family, level, role, factors = {}, clips: own }, index) =>
      own.map((_, at) => ({
        slot: conditionSlot(index, at),
        condition: name,
        family,
        level,
        role,
        factors,
        number: at + 1,
      })),
    ),
    ...protocol.practice.map((_, at) => ({
      slot: practiceSlot(at),
      condition: PRACTICE_NAME,
      ...noCondition,
      number: at + 1,
    })),
    { slot: ANNOUNCED_SLOT, condition: ANNOUNCED_NAME, ...noCondition, number: 1 },
  ];
  const videos = new Map(
    listClips(protocol).flatMap(({ recipe }) => (isVideo(recipe) ? [[recipe.video.asset, recipe.video]] : [])),
  );
  return [false, true].flatMap((pairedBenchmark) =>
    places.flatMap(({ slot, ...place }) => {
      const stored = clips[pairedBenchmark ? benchmarkSlot(slot) : slot];
      if (!stored) return [];
      const { hash, seconds, measures } = stored;
      return [
        { ...place, pairedBenchmark, hash, seconds, measures, ...(videos.has(hash) && { video: videos.get(hash) }) },
      ];
    }),
  );
}
