import type { Method } from "./schema";
import { DEFAULT_WORDS, type Words } from "./words";

const OPENINGS: Record<Method, string> = {
  single: "You will watch a car drive in a series of short clips. In some of them, its movement is disturbed.",
  degradation:
    "You will watch a car drive in pairs of short clips. The first of each pair is the **benchmark**, in which the car moves perfectly. In the second, its movement may be disturbed.",
  pair: "You will watch a car drive in pairs of short clips. Its movement may be disturbed in either, or in both.",
  detection:
    "You will watch a car drive in pairs of short clips. In one of each pair the car moves perfectly. In the other, its movement is disturbed, sometimes very slightly.",
};

const TASKS: Record<Method, string> = {
  single: "**After each clip**, answer the questions about the clip as a whole.",
  degradation: "**After each pair**, say how the second clip compared with the first.",
  pair: "**After each pair**, say in which clip the car moved better. If they look alike, choose either.",
  detection: "**After each pair**, say which clip was disturbed. If you cannot tell, guess.",
};

export const WHILE_ANY_PLAYS = "While a clip plays";

/** Degradation takes no feedback on the benchmark, so its texts must not ask for any. */
export function fittedToMethod(text: string, method: Method): string {
  return method === "degradation" ? text.replace(WHILE_ANY_PLAYS, "While the second clip plays") : text;
}

/** Fits the phrases that say how to give feedback, unless the researcher has rewritten them. */
export function wordsFittedToMethod(words: Words, method: Method): Words {
  const fitted = { ...words };
  for (const key of ["howLevels", "howSlider"] as const) {
    const usual = DEFAULT_WORDS[key];
    if ([usual, fittedToMethod(usual, "degradation")].includes(words[key])) fitted[key] = fittedToMethod(usual, method);
  }
  return fitted;
}

export function usualInstructions(design: { method: Method; continuous: boolean; benchmark: boolean }): string {
  const { method, continuous, benchmark } = design;
  const steps = [
    benchmark && "Clips announced as the **benchmark** show the car moving perfectly. Compare the others with them.",
    continuous &&
      `**${fittedToMethod(WHILE_ANY_PLAYS, method)}**, say how it looks right now. Change your answer whenever your impression changes.`,
    TASKS[method],
  ].filter(Boolean);
  const list = steps.length > 1 ? steps.map((step, index) => `${index + 1}. ${step}`).join("\n") : TASKS[method];
  const reassurance = method === "detection" ? "" : "There are no right or wrong answers. ";
  return `${OPENINGS[method]}\n\n${list}\n\n${reassurance}Please keep this window in front while a clip plays.`;
}

/** The usual consent page, below a paragraph that says what the study is about. */
export function usualConsent(invitation: string): string {
  return `${invitation}

- **What is stored:** your ratings, your answers to any questions, and how well the clips played on your screen. Your name and network address are not stored.
- **How it is used:** ratings may be published under a random code that does not identify you.
- **It is voluntary:** you can stop at any time without giving a reason, and withdraw what you have given.
- **Comfort:** some clips show sudden movement. Please stop if you feel unwell.`;
}

/** The Markdown pages of a protocol that does not write its own. */
export const DEFAULT_PAGES: Record<"consent" | "instructions" | "debrief", string> = {
  consent: usualConsent(
    "You are invited to watch short clips of a racing car and to say how its movement looks to you. The results help game makers to decide how often a networked game must send updates.",
  ),
  instructions: usualInstructions({ method: "single", continuous: true, benchmark: true }),
  debrief: `Thank you for taking part. Networked games send a car's position only now and then, and guess it in between. Your ratings show how wrong that guess may get before people mind.`,
};
