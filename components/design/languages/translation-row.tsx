import type { ReactNode } from "react";
import { Markdown } from "@/components/participant/markdown";
import { Badge } from "@/components/ui/notice";
import { carriedOver } from "@/lib/design/translations";
import { losesPlaceholders, type WordingToTranslate, writtenIn } from "@/lib/protocol/languages/coverage";
import { isBlank, sameWording } from "@/lib/protocol/languages/freshness";
import type { Translation, Wording } from "@/lib/protocol/languages/schema";
import { languageName } from "@/lib/protocol/languages/tags";
import { writingDirection } from "@/lib/protocol/words";
import { EditButton, Problems } from "../controls";
import { useDesign } from "../design-context";

interface RowProps {
  wording: WordingToTranslate;
  language: string;
  /** A translation of the same original that is to be had without typing. */
  offer?: { label: string; translation: Translation };
  onChange: (translation: Translation) => void;
}

const BESIDE = "grid items-start gap-x-3 gap-y-1 sm:grid-cols-2";
const ORIGINAL = "wrap-anywhere whitespace-pre-wrap rounded-md bg-paper px-2.5 py-1.5 text-sm";
const CHARACTERS_PER_ROW = 38;
const MOST_ROWS = 22;

function rowsFor(text: string): number {
  const rows = text.split("\n").reduce((total, line) => total + 1 + Math.floor(line.length / CHARACTERS_PER_ROW), 0);
  return Math.min(MOST_ROWS, rows);
}

/** One text beside its original. */
export function TranslationRow({ wording, language, offer, onChange }: RowProps): ReactNode {
  const { draft } = useDesign();
  const { key, title, original, translation, freshness, kind } = wording;
  const text = carriedOver(translation, original);
  const texts = [text].flat();
  const isList = Array.isArray(original);
  const staleFrom = freshness === "stale" ? translation?.original : undefined;

  function type(index: number, typed: string): void {
    const next: Wording = isList ? texts.with(index, typed) : typed;
    // One keystroke does not bring a whole page up to date, so it stays stale until it is said to be.
    const staysStale = typeof staleFrom === "string" && !isList && !isBlank(next);
    onChange({ original: staysStale ? staleFrom : original, text: next });
  }

  return (
    <section aria-label={title} className="space-y-1.5">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h3 className="wrap-anywhere font-medium text-xs">{title}</h3>
        {freshness !== "current" && <Badge tone="warning">{freshness}</Badge>}
        {freshness === "current" && translation?.shipped && <Badge>model-translated</Badge>}
        <span className="flex-1" />
        {offer && !(freshness === "current" && sameWording(offer.translation.text, text)) && (
          <EditButton variant="quiet" onClick={() => onChange(offer.translation)}>
            {offer.label}
          </EditButton>
        )}
        {staleFrom !== undefined && !texts.some(isBlank) && (
          <EditButton onClick={() => onChange({ original, text })}>It is up to date now</EditButton>
        )}
      </div>
      {[original].flat().map((each, index) => (
        <div key={index} className={BESIDE}>
          <p lang={writtenIn(draft, wording)} dir="auto" className={ORIGINAL}>
            {each}
          </p>
          <textarea
            aria-label={`${isList ? each : title}, in ${languageName(language)}`}
            lang={language}
            dir={writingDirection(language)}
            rows={Math.max(rowsFor(each), rowsFor(texts[index] ?? ""))}
            value={texts[index]}
            onChange={({ target }) => type(index, target.value)}
            className="control block py-1.25"
          />
        </div>
      ))}
      {losesPlaceholders(wording) && (
        <p className="text-amber-900 text-xs">Keep what is in {"{braces}"} as the original has it: it is filled in.</p>
      )}
      <Problems at={`translations.${language}.${key}`} within />
      {staleFrom !== undefined && (
        <details className="space-y-1">
          <summary className="text-muted text-xs">What the original said when this was translated</summary>
          <p dir="auto" className={ORIGINAL}>
            {[staleFrom].flat().join("\n")}
          </p>
        </details>
      )}
      {kind === "page" && !isBlank(text) && (
        <details className="space-y-1">
          <summary className="text-muted text-xs">Preview</summary>
          <div lang={language} className="wrap-anywhere rounded-md bg-paper p-3 text-sm">
            <Markdown text={String(text)} />
          </div>
        </details>
      )}
    </section>
  );
}
