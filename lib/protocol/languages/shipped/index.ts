import type { Wording } from "../schema";
import { isSameLanguage } from "../tags";
import { SHIPPED_DRIVING } from "./driving";
import { SHIPPED_PAGES } from "./pages";
import { SHIPPED_PHRASES } from "./phrases";
import { SHIPPED_QUESTIONS } from "./questions";
import { SHIPPED_SCALES } from "./scales";
import { SHIPPED_LANGUAGES, type ShippedText } from "./shipped-text";
import { SHIPPED_VIDEO } from "./video";

export const SHIPPED_TEXTS = [
  ...SHIPPED_PHRASES,
  ...SHIPPED_PAGES,
  ...SHIPPED_SCALES,
  ...SHIPPED_QUESTIONS,
  ...SHIPPED_DRIVING,
  ...SHIPPED_VIDEO,
];

const BY_ENGLISH = new Map(SHIPPED_TEXTS.map((text) => [text.en, text]));
const BETWEEN_LABELS = " | ";
const LIST_MARK = /^(- |\d+\. )?/;

function lookUp(original: Wording, column: keyof ShippedText): Wording | undefined {
  if (Array.isArray(original)) {
    const labels = BY_ENGLISH.get(original.join(BETWEEN_LABELS))?.[column].split(BETWEEN_LABELS);
    return labels?.length === original.length ? labels : undefined;
  }
  // The usual instructions are put together from lines, to fit the design.
  const lines = original.split("\n").map((line) => {
    const words = line.replace(LIST_MARK, "");
    const translated = words === "" ? "" : BY_ENGLISH.get(words)?.[column];
    return translated === undefined ? undefined : line.slice(0, line.length - words.length) + translated;
  });
  return lines.includes(undefined) ? undefined : lines.join("\n");
}

/** Whether it is, word for word, one of Ghostlap's own English texts. */
export function isUsualText(original: Wording): boolean {
  return lookUp(original, "en") !== undefined;
}

function shippedAs(language: string): keyof ShippedText | undefined {
  return (["en", ...SHIPPED_LANGUAGES] as const).find((shipped) => isSameLanguage(shipped, language));
}

/** Undefined unless Ghostlap has all of the text in that language. */
export function shippedTranslation(original: Wording, language: string): Wording | undefined {
  const column = shippedAs(language);
  return column && lookUp(original, column);
}
