import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField, SelectField } from "@/components/ui/field";
import { columnWord } from "@/lib/analysis/files/advice";
import { listSome } from "@/lib/analysis/wording";
import type { Preview } from "./analyse-file";
import { filterParts, LABELS } from "./settings";

/** What the settings call each column, and what the user reads for it. */
export function columnChoices(preview: Preview): Map<string, string> {
  return new Map(
    preview.header.map((name, column) => {
      const word = columnWord(preview, column);
      return [word, word === name ? name : `Column ${column + 1}${name ? `: ${name}` : ""}`];
    }),
  );
}

export function columnsMeaning(preview: Preview, meaning: string): string[] {
  return preview.meanings.flatMap((each, column) => (each === meaning ? columnWord(preview, column) : []));
}

function optionsAmong(choices: ReadonlyMap<string, string>, chosen: string): ReactNode {
  return [...new Set([...choices.keys(), chosen])].filter(Boolean).map((word) => (
    <option key={word} value={word}>
      {choices.get(word) ?? word}
    </option>
  ));
}

interface ColumnFieldProps {
  label: string;
  choices: ReadonlyMap<string, string>;
  /** The columns that were taken for it, while the user has named none. */
  found: readonly string[];
  /** It may be made of several columns. */
  joins: boolean;
  value: string;
  onChange(value: string): void;
}

export function ColumnField({ label, choices, found, joins, value, onChange }: ColumnFieldProps): ReactNode {
  const parts = value === "" || choices.has(value) ? [value] : value.split("+");
  const shown = joins && value !== "" && !value.includes("*") ? [...parts, ""] : parts;
  const change = (at: number, word: string) => onChange(shown.with(at, word).filter(Boolean).join("+"));
  return (
    <div className="min-w-0 space-y-1">
      <SelectField label={label} value={shown[0]} onChange={({ target }) => change(0, target.value)}>
        <option value="">
          {value === "" && found.length > 0 ? `Found: ${listSome(found, 2)}` : "Find it by name"}
        </option>
        {optionsAmong(choices, shown[0] ?? "")}
      </SelectField>
      {[...shown.entries()].slice(1).map(([at, word]) => (
        <select
          key={at}
          className="control"
          aria-label={`${label}, column ${at + 1}`}
          value={word}
          onChange={({ target }) => change(at, target.value)}
        >
          <option value="">{word ? "Remove" : "Add a column to it"}</option>
          {optionsAmong(choices, word)}
        </select>
      ))}
    </div>
  );
}

interface ListProps {
  choices: ReadonlyMap<string, string>;
  values: readonly string[];
  onChange(values: string[]): void;
}

export function TickList({ legend, choices, values, onChange }: ListProps & { legend: string }): ReactNode {
  const ticked = new Set(values);
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-sm">{legend}</legend>
      <div className="wrap-anywhere max-h-32 space-y-1 overflow-y-auto rounded-md border border-line p-2">
        {[...new Set([...choices.keys(), ...values])].map((word) => (
          <CheckboxField
            key={word}
            label={choices.get(word) ?? word}
            checked={ticked.has(word)}
            onChange={() => onChange(ticked.has(word) ? values.filter((each) => each !== word) : [...values, word])}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function Filters({ preview, choices, values, onChange }: ListProps & { preview: Preview }): ReactNode {
  const id = useId();
  const words = [...choices.keys()];
  const cellsOf = (word: string) => [...new Set(preview.rows.flatMap((cells) => cells[words.indexOf(word)] || []))];
  return (
    <div className="col-span-full space-y-2">
      <div className="max-w-64">
        <SelectField
          label={LABELS.where}
          value=""
          onChange={({ target }) => onChange([...values, `${target.value}=${cellsOf(target.value)[0] ?? ""}`])}
        >
          <option value="">Keep only rows where…</option>
          {optionsAmong(choices, "")}
        </SelectField>
      </div>
      {[...values.map(filterParts).entries()].map(([at, { column, keeps, value }]) => {
        const change = (isKept: boolean, cell: string) =>
          onChange(values.with(at, `${column}${isKept ? "" : "!"}=${cell}`));
        const name = choices.get(column) ?? column;
        return (
          <div key={at} className="flex flex-wrap items-center gap-2 text-sm">
            <span className="wrap-anywhere">{name}</span>
            <div className="w-24">
              <select
                className="control"
                aria-label={`Test of ${name}`}
                value={keeps ? "is" : "is not"}
                onChange={({ target }) => change(target.value === "is", value)}
              >
                <option>is</option>
                <option>is not</option>
              </select>
            </div>
            <div className="w-40">
              <input
                className="control"
                aria-label={`Value of ${name}`}
                list={`${id}-${at}`}
                placeholder="empty"
                value={value}
                onChange={({ target }) => change(keeps, target.value)}
              />
            </div>
            <datalist id={`${id}-${at}`}>
              {cellsOf(column).map((cell) => (
                <option key={cell} value={cell} />
              ))}
            </datalist>
            <Button
              variant="quiet"
              size="small"
              aria-label={`Remove the filter on ${name}`}
              onClick={() => onChange(values.toSpliced(at, 1))}
            >
              Remove
            </Button>
          </div>
        );
      })}
    </div>
  );
}
