import { createContext, use } from "react";
import type { BlindProtocol } from "@/lib/protocol/blind";
import { freshnessOf } from "@/lib/protocol/languages/freshness";
import { fillWords, type Words } from "@/lib/protocol/words";

export const WordsContext = createContext<Words | null>(null);

export type Say = (key: keyof Words, values?: Record<string, string | number>) => string;

export function sayingOf(words: Words): Say {
  return (key, values) => fillWords(words[key], values);
}

/** Every fixed phrase on a participant's screen goes through this, so that a protocol can replace it. */
export function useSay(): Say {
  const words = use(WordsContext);
  if (!words) throw new Error("A participant's screen belongs inside a Frame.");
  return sayingOf(words);
}

/** The study's title, in the participant's language if its translation is current. */
export function shownTitle(title: string, { title: translation }: BlindProtocol): string {
  return freshnessOf(translation, title) === "current" ? String(translation?.text) : title;
}
