import { groupBy, itemAt } from "@/lib/arrays";
import { allOf } from "@/lib/plain-words";
import type { Protocol } from "../schema";
import { placeholders } from "../words";
import { type Freshness, freshnessOf } from "./freshness";
import type { Translation } from "./schema";
import { isUsualText } from "./shipped";
import { isSameLanguage, languageName } from "./tags";
import { listWordings, type ProtocolWording } from "./texts";

export interface WordingToTranslate extends ProtocolWording {
  translation: Translation | undefined;
  freshness: Freshness;
}

/** Ghostlap's own texts are English, whatever the researcher's are written in. */
export function writtenIn(
  { language }: Pick<Protocol, "language">,
  { original }: Pick<ProtocolWording, "original">,
): string {
  return isUsualText(original) ? "en" : language;
}

/** The texts that are written in another language than this one, and any others that have been given a wording in it. */
export function toTranslate(protocol: Protocol, language: string): WordingToTranslate[] {
  const foreign = new Set(["en", protocol.language].filter((tag) => !isSameLanguage(tag, language)));
  return listWordings(protocol).flatMap((wording) => {
    const translation = protocol.translations?.[language]?.[wording.key];
    const freshness = freshnessOf(translation, wording.original);
    return foreign.has(writtenIn(protocol, wording)) || freshness === "current"
      ? { ...wording, translation, freshness }
      : [];
  });
}

export function losesPlaceholders({ kind, freshness, original, translation }: WordingToTranslate): boolean {
  return (
    kind === "phrase" && freshness === "current" && placeholders(`${original}`) !== placeholders(`${translation?.text}`)
  );
}

const MOST_NAMED = 3;

/** Such as `the consent page and 2 other texts`. */
export function nameWordings(wordings: readonly ProtocolWording[]): string {
  const named = wordings.length > MOST_NAMED ? wordings.slice(0, MOST_NAMED - 1) : wordings;
  const others = wordings.length - named.length;
  const titles = named.map(({ title }) => title.replace(/^T/, "t"));
  return allOf(others > 0 ? [...titles, `${others} other texts`] : titles);
}

/** Where participants would meet texts that are not in their language. Languages that lack the same are named together. */
export function findGaps(protocol: Protocol): { languages: string; freshness: Freshness; wordings: string }[] {
  const gaps = (protocol.languages ?? []).flatMap((language) => {
    const byFreshness = groupBy(toTranslate(protocol, language), ({ freshness }) => freshness);
    return (["stale", "missing"] as const).flatMap((freshness) => {
      const wordings = byFreshness.get(freshness);
      return wordings ? { language, freshness, wordings: nameWordings(wordings) } : [];
    });
  });
  return [...groupBy(gaps, ({ freshness, wordings }) => freshness + wordings).values()].map((alike) => {
    const { freshness, wordings } = itemAt(alike, 0);
    return { languages: allOf(alike.map(({ language }) => languageName(language))), freshness, wordings };
  });
}

export function translationGaps(protocol: Protocol): string[] {
  return findGaps(protocol).map(
    ({ languages, freshness, wordings }) =>
      `In ${languages}, the translation is ${freshness} for ${wordings}, so participants get the original.`,
  );
}
