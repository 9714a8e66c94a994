import { withSetting } from "@/lib/setting-paths";
import type { Protocol } from "../schema";
import { freshnessOf } from "./freshness";
import { shippedTranslation } from "./shipped";
import { listWordings } from "./texts";

function translate(protocol: Protocol, language: string): Protocol {
  const own = protocol.translations?.[language] ?? {};
  let shown = { ...protocol, language };
  for (const { key, original, shownAt, kind } of listWordings(protocol)) {
    const translation = own[key];
    // A version holds an entry for every text that it had. Only a phrase that a later release added has none.
    const added = !translation && kind === "phrase" ? shippedTranslation(original, language) : undefined;
    const text = freshnessOf(translation, original) === "current" ? translation?.text : added;
    if (text !== undefined) shown = withSetting(shown, shownAt, text);
  }
  return shown;
}

const known = new WeakMap<Protocol, Map<string, Protocol>>();

/** As a reader of one of its languages meets it. A text whose translation is missing or stale stays as the original. */
export function inLanguage(protocol: Protocol, language: string | null): Protocol {
  if (!protocol.languages || language === null) return protocol;
  const languages = known.get(protocol) ?? new Map<string, Protocol>();
  const shown = languages.get(language) ?? translate(protocol, language);
  known.set(protocol, languages.set(language, shown));
  return shown;
}
