import type { Protocol } from "../schema";

type Offer = Pick<Protocol, "language" | "languages">;

/** A researcher's link proposes a language. A participant's own choice overrules it, and leaves the link with them. */
export const LANGUAGE_PARAMETERS = { chosen: "language", proposed: "lang" };

const primaryOf = (tag: string): string => tag.toLowerCase().replace(/-.*/, "");

/** Null for a tag that is not well formed. */
function scriptOf(tag: string): string | null {
  try {
    return new Intl.Locale(tag).maximize().script ?? null;
  } catch {
    return null;
  }
}

/** Whether one text serves both: `de-AT` reads `de`, but `zh-TW` has another script than `zh`. */
export function isSameLanguage(first: string, second: string): boolean {
  return first === second || (primaryOf(first) === primaryOf(second) && scriptOf(first) === scriptOf(second));
}

export function offeredLanguages({ language, languages }: Offer): string[] {
  return languages ?? [language];
}

/** The offered language that is nearest to the first of `wishes` that any is near to. */
export function matchLanguage(protocol: Offer, wishes: readonly (string | null | undefined)[]): string | undefined {
  const offered = offeredLanguages(protocol);
  for (const wish of wishes) {
    if (!wish) continue;
    const found =
      offered.find((tag) => tag.toLowerCase() === wish.toLowerCase()) ??
      offered.find((tag) => isSameLanguage(tag, wish)) ??
      offered.find((tag) => primaryOf(tag) === primaryOf(wish));
    if (found) return found;
  }
  return undefined;
}

export function chooseLanguage(protocol: Offer, wishes: readonly (string | null | undefined)[]): string {
  return matchLanguage(protocol, wishes) ?? protocol.languages?.[0] ?? protocol.language;
}

const MOST_WISHES = 20;

/** The tags of an `Accept-Language` header, most wanted first. */
export function acceptedLanguages(header: string | null): string[] {
  const weighted = (header ?? "").split(",", MOST_WISHES).map((part) => {
    const [tag = "", weight = "1"] = part.split(/;\s*q=/i);
    return { tag: tag.trim(), weight: Number(weight) };
  });
  return weighted
    .filter(({ tag, weight }) => tag !== "" && weight > 0)
    .sort((first, second) => second.weight - first.weight)
    .map(({ tag }) => tag);
}

/** As a reader of `readIn` calls it. A language that has no name there goes by its tag. */
export function languageName(tag: string, readIn = "en"): string {
  try {
    const name = new Intl.DisplayNames([readIn, "en"], { type: "language" }).of(tag) ?? tag;
    return name === tag ? tag : name.replace(/^./u, (first) => first.toLocaleUpperCase(readIn));
  } catch {
    return tag;
  }
}

/** Such as `German (de)`. */
export function languageLabel(tag: string): string {
  return languageName(tag) === tag ? tag : `${languageName(tag)} (${tag})`;
}
