import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField, InputField, SelectField } from "@/components/ui/field";
import type { RatingField } from "@/lib/analysis/files/rating-columns";
import { slotPatterns } from "@/lib/analysis/files/slots";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { INTERVAL_LABELS } from "@/lib/results/analysis-plan/words";
import type { ChangeSettings } from "./advised";
import type { Preview } from "./analyse-file";
import { ColumnField, columnChoices, columnsMeaning, Filters, TickList } from "./column-controls";
import { LABELS, LAYOUT_WORDS, type Settings, type SwitchKey, type TextKey } from "./settings";

const FIELDS = {
  ratings: ["participant", "stimulus", "rating", "family", "level", "count", "kind", "clip", "excluded", "trial"],
  choices: ["participant", "first", "second", "chosen", "correct", "family", "level", "count", "kind", "excluded"],
} satisfies Record<string, RatingField[]>;
const JOINED: RatingField[] = ["participant", "stimulus", "first", "second"];
const HEADER_LINES = Array.from({ length: 20 }, (_, at) => String(at + 1));

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 font-semibold text-sm">{legend}</legend>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(12rem,1fr))] gap-3">{children}</div>
    </fieldset>
  );
}

interface SettingsFormProps {
  preview: Preview;
  settings: Settings;
  onChange: ChangeSettings;
}

export function SettingsForm({ preview, settings, onChange }: SettingsFormProps): ReactNode {
  const set = (changes: Settings) => onChange((current) => ({ ...current, ...changes }));
  const text = (key: TextKey) => ({
    label: LABELS[key],
    value: settings[key] ?? "",
    onChange: ({ target }: { target: { value: string } }) => set({ [key]: target.value }),
  });
  const tick = (key: SwitchKey) => ({
    label: LABELS[key],
    checked: settings[key] ?? false,
    onChange: () => set({ [key]: !settings[key] }),
  });
  const select = (key: TextKey, choices: [value: string, words: string][], otherwise = "Work it out") => (
    <SelectField {...text(key)}>
      <option value="">{otherwise}</option>
      {choices.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </SelectField>
  );

  const isPairs = settings.layout === "pairs";
  const columns = columnChoices(preview);
  const slots = slotPatterns(preview.header).map((pattern) => [pattern, `${pattern} (one for each slot)`] as const);
  // A setting that is in force stays in sight, whatever the layout.
  const [own, others] = isPairs ? [FIELDS.choices, FIELDS.ratings] : [FIELDS.ratings, FIELDS.choices];
  const fields = new Set<RatingField>([...own, ...others.filter((field) => settings[field])]);
  const isWide = !preview.meanings.includes("participant") || !preview.meanings.includes("stimulus");
  const rated = isWide ? columnsMeaning(preview, "rating") : [];
  const { excludeFlagged, namesakes, min, max, labels } = settings;
  const hasScale = !isPairs || Boolean(excludeFlagged?.length || namesakes || min || max || labels);
  const headerLines = [...new Set([...HEADER_LINES, settings.header ?? ""])].filter((line) => Number(line) > 0);
  return (
    <div className="space-y-5 pt-4">
      <Group legend="File">
        {select("layout", Object.entries(LAYOUT_WORDS))}
        {select("header", [
          ["none", "There is none"],
          ...headerLines.map((line): [string, string] => [line, `Line ${line}`]),
        ])}
        {select("decimal", [
          ["point", "Point"],
          ["comma", "Comma"],
        ])}
        <InputField {...text("sheet")} hint="Its name, in a workbook" />
      </Group>
      <Group legend="Columns">
        {[...fields].map((field) => (
          <ColumnField
            key={field}
            label={LABELS[field]}
            choices={field === "stimulus" || field === "rating" ? new Map([...columns, ...slots]) : columns}
            found={columnsMeaning(preview, field)}
            joins={JOINED.includes(field)}
            value={settings[field] ?? ""}
            onChange={(value) => set({ [field]: value })}
          />
        ))}
      </Group>
      <Group legend="What counts">
        {!isPairs && (
          <TickList
            legend={LABELS.only}
            choices={columns}
            values={settings.only?.length ? settings.only : rated}
            onChange={(only) => set({ only })}
          />
        )}
        <TickList
          legend={LABELS.ignore}
          choices={columns}
          values={settings.ignore ?? []}
          onChange={(ignore) => set({ ignore })}
        />
        {hasScale && (
          <>
            <TickList
              legend={LABELS.excludeFlagged}
              choices={new Map(SCREENING_RULES.map((rule) => [rule, rule]))}
              values={settings.excludeFlagged ?? []}
              onChange={(rules) => set({ excludeFlagged: rules })}
            />
            <CheckboxField {...tick("namesakes")} hint="In a wide table" />
          </>
        )}
        <Filters
          preview={preview}
          choices={columns}
          values={settings.where ?? []}
          onChange={(where) => set({ where })}
        />
      </Group>
      <Group legend="Answers">
        {(isPairs || settings.choiceCodes) && (
          <InputField {...text("choiceCodes")} hint="For the first, the second and any tie, such as 1,2" />
        )}
        <InputField {...text("missing")} hint="Such as -1,99" />
        {hasScale && (
          <>
            <InputField {...text("min")} />
            <InputField {...text("max")} />
            <InputField {...text("labels")} hint="Parted by commas" />
          </>
        )}
        {select(
          "direction",
          [
            ["falling", "Ratings fall"],
            ["rising", "Ratings rise"],
          ],
          "As the file says, or else fall",
        )}
        {select("intervals", Object.entries(INTERVAL_LABELS), "The file's, or else curved")}
        <InputField {...text("benchmark")} hint="A stimulus's name" />
        <CheckboxField {...tick("levelsFromNames")} hint="Such as “spatial 7.5”" />
      </Group>
      <Button onClick={() => onChange(() => ({}))}>Clear the settings</Button>
    </div>
  );
}
