import { listSome } from "@/lib/analysis/wording";
import { listFamilies } from "@/lib/design/families";
import { methodOf } from "@/lib/methods";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { rotatesClipsOfLevels } from "@/lib/protocol/trial-design";
import { isRecipe } from "@/lib/protocol/video-clip";
import type { AnswerGroup } from "./answers";
import type { Pilot } from "./pilot";
import { isUnmeasured } from "./unmeasured";

function missingAnswers(protocol: Protocol): string | false {
  if (protocol.adaptive) return false;
  const families = listFamilies(protocol).length;
  const { levels, lacksEquivalents } = methodOf(protocol).analysis;
  if (levels && families === 0)
    return "No condition has a family and a level, so there is no curve to read a level from.";
  if (lacksEquivalents) return lacksEquivalents;
  return families === 1 && "Equivalent levels need two families, and this protocol has one.";
}

function pilotNotes({ conditions }: Protocol, pilot: Pilot): (string | false)[] {
  const piloted = new Set(pilot.conditions.map(({ name }) => name));
  const modelled = conditions.filter((each) => !isAttentionCheck(each) && !piloted.has(each.name));
  return [
    "The pilot's curves are taken as true, and go on in a straight line beyond its levels. A small pilot can mislead.",
    modelled.length > 0 &&
      `The pilot says nothing of ${listSome(modelled.map(({ name }) => name))}, for which the model stands in.`,
  ];
}

/** What a rehearsal cannot say, and why. */
export function rehearsalNotes(protocol: Protocol, answers: readonly AnswerGroup[], pilot: Pilot | null): string[] {
  const { conditions, exclude, groups } = protocol;
  const thresholds = answers.find(({ kind }) => kind === "threshold")?.answers ?? [];
  const flat = thresholds.filter(({ reason }) => reason === "flat-curve").map(({ name }) => name);
  const rotates = rotatesClipsOfLevels(protocol);
  const isRated = !methodOf(protocol).analysis.choices;
  const notes = [
    ...(pilot
      ? pilotNotes(protocol, pilot)
      : [
          `These figures follow from the model's guess at how people rate. Run a pilot${protocol.adaptive ? " at fixed levels" : ""} before you rely on them.`,
        ]),
    !pilot &&
      conditions.some(({ clips }) => clips.filter(isRecipe).some(({ scenario }) => scenario)) &&
      "The model rates only how wrong a car's position is. It cannot tell how a scenario's driving looks, or who won.",
    !pilot &&
      conditions.some(({ clips }) => clips.some(isUnmeasured)) &&
      "The model cannot see a video. One with no log and no mean error is rated by its level's rank alone, from good to poor.",
    missingAnswers(protocol),
    answers.length === 0 &&
      "No condition is under test, or every simulated rater was excluded, so there are no answers.",
    flat.length > 0 &&
      `No level can be read from ${listSome(flat)}: there is one level, or ratings do not move in the stated direction.`,
    isRated &&
      rotates &&
      "Clips are rotated, so intervals cover the choice of clips too. Past some point only more clips narrow them.",
    groups !== undefined &&
      `Numbers of participants are for all ${groups.length} groups together, so each group has that share of them.`,
    Boolean(groups?.some(({ instructions }) => instructions !== undefined)) &&
      "Simulated raters read no instructions, so a group's own make no difference here.",
    exclude.length > 0 && "Numbers of participants include those whom the protocol's rules then leave out.",
  ];
  return notes.filter((note) => note !== false);
}
