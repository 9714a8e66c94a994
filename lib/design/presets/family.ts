import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import { conditionName } from "../families";

/** `clipsShown` below the number of clips rotates them across participants. */
export function family(
  name: string,
  levels: readonly number[],
  clipsAt: (level: number) => RecipeInput[],
  clipsShown: number | null = null,
): ProtocolInput["conditions"] {
  return levels.map((level) => ({
    name: conditionName(name, level),
    family: name,
    level,
    clips: clipsAt(level),
    clipsShown,
  }));
}
