import type { Translation, Wording } from "./schema";

/** The spaces round a text are ignored, since saving drops them. */
export function sameWording(first: Wording, second: Wording): boolean {
  const [one, other] = [[first].flat(), [second].flat()];
  return (
    typeof first === typeof second &&
    one.length === other.length &&
    one.every((text, index) => text.trim() === other[index]?.trim())
  );
}

export function isBlank(text: Wording): boolean {
  return [text].flat().every((each) => each.trim() === "");
}

export type Freshness = "current" | "stale" | "missing";

/** Only a current translation is ever shown. One that lacks a label counts as missing. */
export function freshnessOf(translation: Translation | undefined, original: Wording): Freshness {
  if (!translation || isBlank(translation.text)) return "missing";
  if (!sameWording(translation.original, original)) return "stale";
  return [translation.text].flat().some(isBlank) ? "missing" : "current";
}
