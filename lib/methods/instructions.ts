import { USUAL_CONSENT, USUAL_DEBRIEF } from "@/lib/protocol/pages";
import type { Protocol } from "@/lib/protocol/schema";
import { DEFAULT_WORDS, type Words } from "@/lib/protocol/words";
import { methodOf, USUAL_METHOD } from ".";
import type { Method } from "./method";

export const WHILE_ANY_PLAYS = "While a clip plays";

const forSecondClip = (text: string): string => text.replace(WHILE_ANY_PLAYS, "While the second clip plays");

/** Where the first clip takes no feedback, the texts must not ask for any. */
export function fittedToMethod(text: string, { presentation }: Method): string {
  return presentation.feedback === "last-clip" ? forSecondClip(text) : text;
}

/** Fits the phrases that say how to give feedback, unless the researcher has rewritten them. */
export function wordsFittedToMethod(words: Words, method: Method): Words {
  const fitted = { ...words };
  for (const key of ["howLevels", "howSlider"] as const) {
    const usual = DEFAULT_WORDS[key];
    if ([usual, forSecondClip(usual)].includes(words[key])) fitted[key] = fittedToMethod(usual, method);
  }
  return fitted;
}

function usualInstructions(
  method: Method,
  { continuous, benchmark }: { continuous: boolean; benchmark: boolean },
): string {
  const { opening, task } = method.words;
  const steps = [
    benchmark && "Clips announced as the **benchmark** show the car moving perfectly. Compare the others with them.",
    continuous &&
      `**${fittedToMethod(WHILE_ANY_PLAYS, method)}**, say how it looks right now. Change your answer whenever your impression changes.`,
    task,
  ].filter(Boolean);
  const list = steps.length > 1 ? steps.map((step, index) => `${index + 1}. ${step}`).join("\n") : task;
  const reassurance = method.hasRightAnswers ? "" : "There are no right or wrong answers. ";
  return `${opening}\n\n${list}\n\n${reassurance}Please keep this window in front while a clip plays.`;
}

export function instructionsFor(protocol: Protocol): string {
  const { continuous, benchmark } = protocol;
  return usualInstructions(methodOf(protocol), { continuous: continuous !== "off", benchmark: benchmark !== null });
}

/** The Markdown pages of a protocol that does not write its own. */
export const DEFAULT_PAGES: Protocol["pages"] = {
  consent: USUAL_CONSENT,
  instructions: usualInstructions(USUAL_METHOD, { continuous: true, benchmark: true }),
  debrief: USUAL_DEBRIEF,
};

export function consentFor(design: Pick<Protocol, "method">): string {
  return methodOf(design).words.consent ?? USUAL_CONSENT;
}
