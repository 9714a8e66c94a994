import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DEFAULT_WORDS, type Words as Phrases } from "@/lib/protocol/words";
import { Editable, EditButton, EditCard, FIELD_GRID, TextSetting, useSetting } from "../controls";
import { useDesign } from "../design-context";
import { OfferedLanguages } from "../languages/offered-languages";
import { Translations } from "../languages/translations";
import { Paged } from "../paged";

const KEYS = Object.keys(DEFAULT_WORDS) as (keyof Phrases)[];
const ONE_LINE_CHARACTERS = 80;

function Phrase({ name }: { name: keyof Phrases }): ReactNode {
  const { value, onChange } = useSetting<string>(`words.${name}`);
  const original = DEFAULT_WORDS[name];
  return (
    <div className="grid grid-cols-[1fr_4.5rem] items-end gap-2">
      <TextSetting at={`words.${name}`} title={original} rows={original.length > ONE_LINE_CHARACTERS ? 2 : undefined} />
      {value !== original && (
        <EditButton variant="quiet" aria-label={`Restore: ${original}`} onClick={() => onChange(original)}>
          Restore
        </EditButton>
      )}
    </div>
  );
}

export function WordsSection(): ReactNode {
  const { words } = useDesign().draft;
  return (
    <>
      <EditCard
        title="Language"
        description="The language that you write this design's texts in. Browsers and screen readers are told of it."
      >
        <div className={FIELD_GRID}>
          <TextSetting at="language" title="Language tag" description="Such as en, de or pt-BR." />
        </div>
        <OfferedLanguages />
      </EditCard>
      <Translations />
      <Card
        title="Words"
        description="Every fixed phrase that a participant can see, under its original. Keep what is in {braces}: it is filled in."
      >
        <Paged noun="words" items={KEYS} perPage={15} textOf={(key) => `${key} ${DEFAULT_WORDS[key]} ${words[key]}`}>
          {(shown) => (
            <Editable className="space-y-3">
              {shown.map(({ item }) => (
                <Phrase key={item} name={item} />
              ))}
            </Editable>
          )}
        </Paged>
      </Card>
    </>
  );
}
