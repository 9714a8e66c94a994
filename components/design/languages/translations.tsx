import { type ComponentProps, type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/analysis/wording";
import { unusedTranslations, withTranslations } from "@/lib/design/translations";
import { toTranslate, type WordingToTranslate } from "@/lib/protocol/languages/coverage";
import { freshnessOf, sameWording } from "@/lib/protocol/languages/freshness";
import type { Translation } from "@/lib/protocol/languages/schema";
import { shippedTranslation } from "@/lib/protocol/languages/shipped";
import { isSameLanguage, languageName } from "@/lib/protocol/languages/tags";
import { TITLE_KEY } from "@/lib/protocol/languages/texts";
import type { Protocol } from "@/lib/protocol/schema";
import { Editable, EditButton } from "../controls";
import { useDesign } from "../design-context";
import { Paged } from "../paged";
import { TranslationRow } from "./translation-row";

const isGap = ({ freshness }: WordingToTranslate): boolean => freshness !== "current";

function withTitle(protocol: Protocol, language: string, original: string): WordingToTranslate[] {
  const wordings = toTranslate(protocol, language);
  if (isSameLanguage(protocol.language, language)) return wordings;
  const translation = protocol.translations?.[language]?.[TITLE_KEY];
  const title = { key: TITLE_KEY, title: "The study's title", original, shownAt: TITLE_KEY, kind: "phrase" } as const;
  return [{ ...title, translation, freshness: freshnessOf(translation, original) }, ...wordings];
}

function offerFor(
  wording: WordingToTranslate,
  all: readonly WordingToTranslate[],
  language: string,
): ComponentProps<typeof TranslationRow>["offer"] {
  const { original } = wording;
  const twin = isGap(wording) && all.find((each) => !isGap(each) && sameWording(each.original, original))?.translation;
  if (twin) return { label: "Use the translation that it has elsewhere", translation: twin };
  const text = shippedTranslation(original, language);
  return text === undefined ? undefined : { label: "Use Ghostlap's", translation: { original, text, shipped: true } };
}

function InOneLanguage({ language, wordings }: { language: string; wordings: WordingToTranslate[] }): ReactNode {
  const { draft, edit } = useDesign();
  // They are fixed when the box is ticked, so that a text does not vanish at its first keystroke.
  const [gapKeys, setGapKeys] = useState<string[] | null>(null);
  const listed = wordings.filter(({ key }) => gapKeys?.includes(key) ?? true);
  const unchecked = wordings.flatMap(({ key, translation, freshness }) =>
    translation?.shipped && freshness === "current" ? { key, translation } : [],
  );
  const unused = unusedTranslations(draft, language);
  const change = (entries: [string, Translation | undefined][]): void =>
    edit(withTranslations(draft, language, Object.fromEntries(entries)));
  const markChecked = (): void =>
    change(unchecked.map(({ key, translation: { original, text } }) => [key, { original, text }]));
  return (
    <>
      {unchecked.length > 0 && (
        <Notice>
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
            <p className="min-w-64 flex-1">
              Model-translated, and not checked by a native speaker: {counted(unchecked.length, "text")}. Have someone
              read them, above all the consent page and the scales, whose labels can shift ratings.
            </p>
            <EditButton onClick={markChecked}>A speaker has checked them</EditButton>
          </div>
        </Notice>
      )}
      {unused.length > 0 && (
        <p className="text-muted text-sm">
          Kept for texts that are no longer in the design: {counted(unused.length, "translation")}.{" "}
          <EditButton variant="quiet" onClick={() => change(unused.map((key) => [key, undefined]))}>
            Remove
          </EditButton>
        </p>
      )}
      <CheckboxField
        label="Only what is missing or stale"
        checked={gapKeys !== null}
        onChange={() => setGapKeys(gapKeys ? null : wordings.filter(isGap).map(({ key }) => key))}
      />
      {listed.length === 0 && <p className="text-muted text-sm">Nothing is missing or stale.</p>}
      <Paged
        noun="translations"
        items={listed}
        perPage={10}
        textOf={({ title, original, translation }) => `${title} ${original} ${translation?.text ?? ""}`}
      >
        {(shown) => (
          <Editable>
            {shown.map(({ item }) => (
              <TranslationRow
                key={item.key}
                wording={item}
                language={language}
                offer={offerFor(item, wordings, language)}
                onChange={(translation) => change([[item.key, translation]])}
              />
            ))}
          </Editable>
        )}
      </Paged>
    </>
  );
}

export function Translations(): ReactNode {
  const { draft, studyTitle } = useDesign();
  const [wanted, setWanted] = useState<string | null>(null);
  const languages = (draft.languages ?? [])
    .map((language) => ({ language, wordings: withTitle(draft, language, studyTitle) }))
    .filter(({ wordings }) => wordings.length > 0);
  const chosen = languages.find(({ language }) => language === wanted) ?? languages[0];
  if (!chosen) return null;
  return (
    <Card
      title="Translations"
      description="Each text beside its original. Where a translation is missing, or stale because the original has changed since, participants get the original."
    >
      <nav aria-label="Languages" className="flex flex-wrap gap-1">
        {languages.map(({ language, wordings }) => (
          <button
            key={language}
            type="button"
            aria-current={language === chosen.language || undefined}
            onClick={() => setWanted(language)}
            className="rounded-md px-3 py-1.5 font-medium text-muted text-sm hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent-dark"
          >
            {languageName(language)}
            {wordings.some(isGap) && (
              <span className="font-normal text-amber-900"> ({wordings.filter(isGap).length} to do)</span>
            )}
          </button>
        ))}
      </nav>
      <InOneLanguage key={chosen.language} {...chosen} />
    </Card>
  );
}
