import { toTranslate } from "@/lib/protocol/languages/coverage";
import { isBlank, sameWording } from "@/lib/protocol/languages/freshness";
import type { Translation, Translations, Wording } from "@/lib/protocol/languages/schema";
import { shippedTranslation } from "@/lib/protocol/languages/shipped";
import { listWordings, TITLE_KEY } from "@/lib/protocol/languages/texts";
import type { Protocol } from "@/lib/protocol/schema";
import { withSetting } from "@/lib/setting-paths";
import { sameSettings } from "./settings";

/** Typed or checked by a researcher. Only they may replace or remove it. */
function isOwn(translation: Translation | undefined): boolean {
  return translation !== undefined && !translation.shipped && !isBlank(translation.text);
}

function blankFor(original: Wording): Wording {
  return Array.isArray(original) ? original.map(() => "") : "";
}

function inStep(protocol: Protocol, language: string): Translations {
  const wanted = protocol.languages?.includes(language) ? toTranslate(protocol, language) : [];
  const spare = new Map(Object.entries(protocol.translations?.[language] ?? {}));
  const placed = new Map<string, Translation>();
  const place = (key: string, from: string | undefined): void => {
    const translation = from === undefined ? undefined : spare.get(from);
    if (from === undefined || !translation) return;
    placed.set(key, translation);
    spare.delete(from);
  };
  const unplaced = () => wanted.filter(({ key }) => !placed.has(key));
  for (const { key, original, translation } of wanted)
    if (translation && sameWording(translation.original, original)) place(key, key);
  // A translation follows its text to a new key, as when a question's column is renamed.
  for (const { key, original } of unplaced()) {
    const fits = (each: Translation): boolean => !isBlank(each.text) && sameWording(each.original, original);
    place(key, [...spare].find(([from, each]) => from !== TITLE_KEY && fits(each))?.[0]);
  }
  for (const { key, original } of unplaced()) {
    const old = spare.get(key);
    const shipped = shippedTranslation(original, language);
    // A stale translation stays, as the start of the new one.
    if (isOwn(old) || (old && !shipped && !isBlank(old.text))) place(key, key);
    else placed.set(key, shipped ? { original, text: shipped, shipped: true } : { original, text: blankFor(original) });
  }
  return Object.fromEntries([...[...spare].filter(([, each]) => isOwn(each)), ...placed]);
}

/**
 * Gives every text an entry in every language that it needs one in: Ghostlap's own translation, or else a blank. This
 * is done as a protocol is edited or saved and never as it is read, so a later release cannot reword a frozen version.
 */
export function withTranslationsInStep(protocol: Protocol): Protocol {
  const languages = new Set([...(protocol.languages ?? []), ...Object.keys(protocol.translations ?? {})]);
  const filled = [...languages]
    .map((language) => [language, inStep(protocol, language)] as const)
    .filter(([, translations]) => Object.keys(translations).length > 0);
  const translations = filled.length > 0 ? Object.fromEntries(filled) : undefined;
  return sameSettings(translations, protocol.translations)
    ? protocol
    : withSetting(protocol, "translations", translations);
}

/** `undefined` removes a translation. */
export function withTranslations(
  protocol: Protocol,
  language: string,
  changes: Record<string, Translation | undefined>,
): Protocol {
  const entries = Object.entries({ ...protocol.translations?.[language], ...changes });
  const own = Object.fromEntries(entries.flatMap(([key, translation]) => (translation ? [[key, translation]] : [])));
  return { ...protocol, translations: { ...protocol.translations, [language]: own } };
}

/** The keys of translations whose text has left the design. They are kept in case it comes back. */
export function unusedTranslations(protocol: Protocol, language: string): string[] {
  const used = new Set([TITLE_KEY, ...listWordings(protocol).map(({ key }) => key)]);
  return Object.keys(protocol.translations?.[language] ?? {}).filter((key) => !used.has(key));
}

/** A stale translation as the start of the new one. Each label stays with its original, and a new one is blank. */
export function carriedOver(translation: Translation | undefined, original: Wording): Wording {
  if (!translation || typeof translation.text !== typeof original) return blankFor(original);
  const { original: before, text } = translation;
  if (!Array.isArray(original) || sameWording(before, original)) return text;
  return original.map((label) => text[[before].flat().findIndex((each) => sameWording(each, label))] ?? "");
}

/** Combines two people's translations text by text. Where both have changed one, mine stands. */
export function mergeTranslations(
  ...sides: [base: Protocol, mine: Protocol, theirs: Protocol]
): Pick<Protocol, "translations"> & { theirChanges: string[]; clashes: string[] } {
  const [translations, theirChanges, clashes]: [Record<string, Translations>, Set<string>, string[]] = [
    {},
    new Set(),
    [],
  ];
  const keysOf = (holders: (object | undefined)[]): string[] => Object.keys(Object.assign({}, ...holders));
  for (const language of keysOf(sides.map((side) => side.translations))) {
    const held = sides.map((side) => side.translations?.[language]);
    const merged: Translations = {};
    for (const key of keysOf(held)) {
      const [base, mine, theirs] = held.map((side) => side?.[key]);
      const typed = (side: Translation | undefined): boolean =>
        (isOwn(side) || isOwn(base)) && !sameSettings(side, base);
      if (typed(theirs)) theirChanges.add(`translations.${language}`);
      if (typed(theirs) && typed(mine) && !sameSettings(mine, theirs)) clashes.push(`translations.${language}.${key}`);
      const chosen = !typed(mine) && (typed(theirs) || sameSettings(base, mine)) ? theirs : mine;
      if (chosen) merged[key] = chosen;
    }
    translations[language] = merged;
  }
  return { translations, theirChanges: [...theirChanges], clashes };
}
