import { type ReactNode, useState } from "react";
import { Labelled } from "@/components/forms/labelled";
import { CheckboxField } from "@/components/ui/field";
import { LANGUAGES_LIMIT, languageTag } from "@/lib/protocol/languages/schema";
import { SHIPPED_LANGUAGES } from "@/lib/protocol/languages/shipped/shipped-text";
import { languageLabel, offeredLanguages } from "@/lib/protocol/languages/tags";
import { withSetting } from "@/lib/setting-paths";
import { Choice, EditButton, FIELD_GRID, Problems } from "../controls";
import { useDesign } from "../design-context";

export function OfferedLanguages(): ReactNode {
  const { draft, edit } = useDesign();
  const [startsOpen] = useState(draft.languages !== undefined);
  const [typed, setTyped] = useState("");
  const [refused, setRefused] = useState(false);
  const offered = offeredLanguages(draft);
  const isFull = offered.length >= LANGUAGES_LIMIT;
  const known = [draft.language, "en", ...SHIPPED_LANGUAGES, ...Object.keys(draft.translations ?? {}), ...offered];

  const offer = (tags: string[]): void =>
    edit(withSetting(draft, "languages", tags.join() === draft.language ? undefined : tags));

  function add(): void {
    const { data: tag } = languageTag.safeParse(typed.trim());
    setRefused(tag === undefined);
    if (tag === undefined) return;
    if (!offered.some((each) => each.toLowerCase() === tag.toLowerCase())) offer([...offered, tag]);
    setTyped("");
  }

  return (
    <details open={startsOpen || undefined} className="space-y-4">
      <summary className="font-medium text-sm">Offer other languages</summary>
      <p className="text-muted text-sm">
        Participants choose before consent, and their results are pooled. Ghostlap's own texts come in German, French,
        Spanish, Japanese, Chinese and Arabic. These are model-translated, and no native speaker has checked them.
      </p>
      <div className="grid gap-x-4 gap-y-2 sm:grid-cols-3">
        {[...new Set(known)].map((tag) => (
          <CheckboxField
            key={tag}
            label={languageLabel(tag)}
            checked={offered.includes(tag)}
            disabled={offered.includes(tag) ? offered.length === 1 : isFull}
            onChange={({ target }) =>
              offer(target.checked ? [...offered, tag] : offered.filter((each) => each !== tag))
            }
          />
        ))}
      </div>
      <Problems at="languages" within />
      <div className={FIELD_GRID}>
        <Labelled
          title="Another language's tag"
          fault={refused ? "Use a language tag such as it or pt-BR." : undefined}
          control={(control) => (
            <div className="flex gap-2">
              <input
                {...control}
                value={typed}
                disabled={isFull}
                onChange={({ target }) => setTyped(target.value)}
                onKeyDown={({ key }) => key === "Enter" && add()}
              />
              <EditButton disabled={isFull} onClick={add}>
                Add
              </EditButton>
            </div>
          )}
        />
        {offered.length > 1 && (
          <Choice
            title="Usual language"
            description="For anyone whose link and browser propose none of these."
            options={Object.fromEntries(offered.map((tag) => [tag, languageLabel(tag)]))}
            value={offered[0] ?? ""}
            onChange={(first: string) => offer([first, ...offered.filter((each) => each !== first)])}
          />
        )}
      </div>
    </details>
  );
}
