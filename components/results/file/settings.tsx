import type { ReactNode } from "react";
import { z } from "zod";
import { Button } from "@/components/ui/button";
import { CheckboxField, InputField, SelectField } from "@/components/ui/field";
import { NumberField, submittedNumber } from "@/components/ui/number-field";
import type { FileOptions } from "@/lib/analysis/analyse-file";
import { LAYOUTS } from "@/lib/analysis/files/layout-types";
import { RATING_FIELDS } from "@/lib/analysis/files/rating-columns";
import type { RatingScale } from "@/lib/analysis/scale";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { InputError } from "@/lib/input-error";
import { DECIMAL_MARKS } from "@/lib/tables/numbers";

const SCALE_END = z.number().nullable();
const PAIRS = "pairs";
const PAIR_FIELDS = ["first", "second", "chosen"];

const LAYOUT_WORDS: Record<(typeof LAYOUTS)[number] | typeof PAIRS, string> = {
  long: "A row for each rating",
  "participant-rows": "A row for each participant",
  "stimulus-rows": "A row for each stimulus",
  slots: "Several stimuli and ratings to a row",
  counts: "Counts of each rating",
  pairs: "A row for each choice of two",
};

function scaleIn(ends: readonly (string | undefined)[], words: string | undefined): RatingScale | undefined {
  const labels = words?.split(",").map((word) => word.trim());
  if (labels && (labels.length < 2 || labels.includes("")))
    throw new InputError("Give two words or more, parted by commas.");
  if (ends.every((end) => end === undefined)) return labels && { min: 1, max: labels.length, labels };
  const [min = Number.NaN, max = Number.NaN] = ends.map((end) => submittedNumber(end) ?? undefined);
  if (!(min < max)) throw new InputError("Give both ends of the scale, with the lowest rating below the highest.");
  return { min, max, ...(labels && { labels }) };
}

export function optionsIn(form: FormData): FileOptions {
  const value = (name: string) => String(form.get(name) ?? "").trim() || undefined;
  const filterColumn = value("whereColumn");
  return {
    columns: Object.fromEntries(RATING_FIELDS.flatMap((field) => (value(field) ? [[field, value(field)]] : []))),
    layout: LAYOUTS.find((layout) => layout === value("layout")),
    pairs: value("layout") === PAIRS,
    sheet: value("sheet"),
    decimal: DECIMAL_MARKS.find((mark) => mark === value("decimal")),
    ignore: form.getAll("ignore").map(String),
    where: filterColumn ? [[filterColumn, value("whereValue") ?? ""]] : [],
    scale: scaleIn([value("min"), value("max")], value("labels")),
    direction: (["falling", "rising"] as const).find((direction) => direction === value("direction")),
    benchmark: value("benchmark"),
    levelsFromNames: form.has("levelsFromNames"),
    excludeFlagged: SCREENING_RULES.filter((rule) => form.has(rule)),
  };
}

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 font-semibold text-sm">{legend}</legend>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(12rem,1fr))] gap-3">{children}</div>
    </fieldset>
  );
}

/** Each hint is the setting's name on the command line, which is how the reader's messages name it. */
export function FileSettingsForm({ header, options }: { header: readonly string[]; options: FileOptions }): ReactNode {
  const columns = [...new Set(header)].filter(Boolean).map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
  const fields = RATING_FIELDS.filter((field) => options.pairs || !PAIR_FIELDS.includes(field));
  return (
    <div className="space-y-5 pt-4">
      <Group legend="Columns">
        {fields.map((field) => (
          <SelectField
            key={field}
            name={field}
            label={field.replace(/^./, (letter) => letter.toUpperCase())}
            hint={field === "rating" ? "--scale" : `--column ${field}`}
          >
            <option value="">Find it by name</option>
            {columns}
          </SelectField>
        ))}
      </Group>
      <Group legend="File">
        <SelectField name="layout" label="Layout" hint="--layout">
          <option value="">Work it out</option>
          {Object.entries(LAYOUT_WORDS).map(([layout, words]) => (
            <option key={layout} value={layout}>
              {words}
            </option>
          ))}
        </SelectField>
        <InputField name="sheet" label="Sheet" hint="--sheet" />
        <SelectField name="decimal" label="Decimal mark" hint="--decimal">
          <option value="">Work it out</option>
          {DECIMAL_MARKS.map((mark) => (
            <option key={mark}>{mark}</option>
          ))}
        </SelectField>
        <SelectField name="whereColumn" label="Keep only rows where" hint="--where">
          <option value="">Keep every row</option>
          {columns}
        </SelectField>
        <InputField name="whereValue" label="has the value" />
        <SelectField name="ignore" label="Columns without ratings" hint="--ignore, for a wide table" multiple size={3}>
          {columns}
        </SelectField>
      </Group>
      <Group legend="Scale">
        <NumberField name="min" schema={SCALE_END} label="Lowest rating" hint="--range" />
        <NumberField name="max" schema={SCALE_END} label="Highest rating" />
        <InputField name="labels" label="Words, worst first" hint="--labels, parted by commas" />
        <SelectField name="direction" label="As the level grows" hint="--direction">
          <option value="">As the file says, or else fall</option>
          <option value="falling">Ratings fall</option>
          <option value="rising">Ratings rise</option>
        </SelectField>
        <InputField name="benchmark" label="Hidden benchmark" hint="--benchmark: a stimulus's name" />
        <CheckboxField name="levelsFromNames" label="Take family and level from names" hint="Such as “spatial 7.5”" />
      </Group>
      <Group legend="Leave out raters flagged by">
        {SCREENING_RULES.map((rule) => (
          <CheckboxField key={rule} name={rule} label={rule} />
        ))}
      </Group>
      <Button type="submit" variant="primary">
        Analyse again
      </Button>
    </div>
  );
}
