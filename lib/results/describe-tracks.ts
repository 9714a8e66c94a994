import { PROCEDURES } from "@/lib/analysis/adaptive/procedures";
import { taskFor } from "@/lib/analysis/adaptive/tasks";
import { counted } from "@/lib/analysis/wording";
import type { Protocol } from "@/lib/protocol/schema";
import { allOf } from "./describe-settings";

/** For the methods paragraph. Null unless the protocol is adaptive. */
export function describeTracks({ adaptive, scales }: Protocol): string | null {
  if (!adaptive) return null;
  const { procedure, trials, easyEvery, standards = [] } = adaptive;
  const task = taskFor(standards.length > 0);
  const length = `an adaptive track of ${counted(trials, "trial")}`;
  const named = allOf(standards.map((name) => `“${name}”`));
  const end = task.easyEnds.length > 1 ? "either end of the ladder in turn" : "the strongest flaw";
  return [
    standards.length === 0
      ? `Each family of two levels or more had ${length}, and a session's tracks were interleaved.`
      : `With ${named} as ${standards.length > 1 ? "standards" : "the standard"}, every other family of two levels or more had ${length} against ${standards.length > 1 ? "each" : "it"}, and a session's tracks were interleaved.`,
    `Levels were chosen by ${PROCEDURES[procedure].phrase({ task })}${scales.length > 1 ? ", from the answers on the first scale" : ""}.`,
    easyEvery !== null && easyEvery <= trials && `One trial in ${easyEvery} was easy instead, and showed ${end}.`,
    "Of a level's clips, the one that the participant had seen least was shown.",
  ]
    .filter(Boolean)
    .join(" ");
}
