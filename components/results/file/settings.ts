import { readNumber } from "@/components/forms/typed-numbers";
import type { FileOptions } from "@/lib/analysis/analyse-file";
import { LAYOUTS } from "@/lib/analysis/files/layout-types";
import { RATING_FIELDS, type RatingField } from "@/lib/analysis/files/rating-columns";
import type { RatingScale } from "@/lib/analysis/scale";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { InputError } from "@/lib/input-error";
import { INTERVAL_METHODS } from "@/lib/maths/bend";
import { DECIMAL_MARKS } from "@/lib/tables/numbers";

/** Each control's label. But for the columns, the scale's ends and choices, a key is its flag's name. */
export const LABELS = {
  participant: "Participant",
  stimulus: "Stimulus",
  rating: "Rating",
  first: "First stimulus",
  second: "Second stimulus",
  chosen: "Chosen",
  correct: "Right or wrong",
  count: "Count",
  family: "Family",
  level: "Level",
  kind: "Kind of trial",
  clip: "Clip",
  excluded: "Excluded",
  trial: "Trial number",
  layout: "Layout",
  header: "Header",
  sheet: "Sheet",
  decimal: "Decimal mark",
  missing: "Codes for no answer",
  choiceCodes: "Codes of the choices",
  namesakes: "A repeated name is another person",
  where: "Filters",
  ignore: "Columns to ignore",
  only: "Columns of ratings",
  min: "Lowest rating",
  max: "Highest rating",
  labels: "Words, worst first",
  direction: "As the level grows",
  intervals: "Intervals for levels",
  benchmark: "Hidden benchmark",
  levelsFromNames: "Take family and level from names",
  excludeFlagged: "Leave out raters flagged by",
} satisfies Record<RatingField, string> & Record<string, string>;

export const LAYOUT_WORDS = {
  long: "A row for each rating",
  "participant-rows": "A row for each participant",
  "stimulus-rows": "A row for each stimulus",
  slots: "Several stimuli and ratings to a row",
  counts: "Counts of each rating",
  pairs: "A row for each choice",
} satisfies Record<(typeof LAYOUTS)[number] | "pairs", string>;

const LISTS = ["where", "ignore", "only", "excludeFlagged"] as const;
const SWITCHES = ["namesakes", "levelsFromNames"] as const;

export type SettingKey = keyof typeof LABELS;
export type ListKey = (typeof LISTS)[number];
export type SwitchKey = (typeof SWITCHES)[number];
export type TextKey = Exclude<SettingKey, ListKey | SwitchKey>;
/** As they were typed or chosen. */
export type Settings = Partial<Record<TextKey, string> & Record<ListKey, string[]> & Record<SwitchKey, boolean>>;

export const isList = (key: SettingKey): key is ListKey => LISTS.some((each) => each === key);
export const isSwitch = (key: SettingKey): key is SwitchKey => SWITCHES.some((each) => each === key);
export const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The parts of a filter such as "phase!=practice". */
export function filterParts(filter: string): { column: string; keeps: boolean; value: string } {
  const [, column = "", not, value = ""] = /^(.*?)(!?)=(.*)$/s.exec(filter) ?? [];
  return { column, keeps: !not, value };
}

const typed = (text: string | undefined) => text?.trim() || undefined;
const itemsIn = (text: string | undefined) =>
  typed(text)
    ?.split(",")
    .map((item) => item.trim());

function scaleOf(settings: Settings): RatingScale | undefined {
  const labels = itemsIn(settings.labels);
  if (labels && (labels.length < 2 || labels.includes("")))
    throw new InputError(`Under “${LABELS.labels}”, give two words or more, parted by commas.`);
  const ends = [settings.min, settings.max].map(typed);
  if (ends.every((end) => end === undefined)) return labels && { min: 1, max: labels.length, labels };
  const [min = Number.NaN, max = Number.NaN] = ends.map((end) => (end === undefined ? end : readNumber(end)));
  if (!(min < max)) throw new InputError("Give both ends of the scale, with the lowest rating below the highest.");
  return { min, max, ...(labels && { labels }) };
}

/** Throws an `InputError` for a setting that is typed only in part. */
export function optionsOf(settings: Settings): FileOptions {
  const choiceCodes = itemsIn(settings.choiceCodes);
  if (choiceCodes && (![2, 3].includes(choiceCodes.length) || new Set(choiceCodes).size < choiceCodes.length))
    throw new InputError(`Under “${LABELS.choiceCodes}”, give two different codes, or three with one for a tie.`);
  const filters = (settings.where ?? []).map(filterParts);
  const filtersThat = (keeps: boolean) =>
    filters.filter((each) => each.keeps === keeps).map(({ column, value }) => [column, value] as const);
  return {
    columns: Object.fromEntries(RATING_FIELDS.flatMap((field) => (settings[field] ? [[field, settings[field]]] : []))),
    layout: LAYOUTS.find((layout) => layout === settings.layout),
    pairs: settings.layout === "pairs",
    header: settings.header === "none" ? "none" : Number(settings.header) || undefined,
    sheet: typed(settings.sheet),
    decimal: DECIMAL_MARKS.find((mark) => mark === settings.decimal),
    missing: itemsIn(settings.missing),
    choiceCodes,
    namesakes: settings.namesakes,
    ignore: settings.ignore,
    only: settings.only,
    where: filtersThat(true),
    whereNot: filtersThat(false),
    scale: scaleOf(settings),
    direction: (["falling", "rising"] as const).find((direction) => direction === settings.direction),
    intervals: INTERVAL_METHODS.find((method) => method === settings.intervals),
    benchmark: typed(settings.benchmark),
    levelsFromNames: settings.levelsFromNames,
    excludeFlagged: SCREENING_RULES.filter((rule) => settings.excludeFlagged?.includes(rule)),
  };
}

/** The flags of `ghostlap analyse` for settings that `optionsOf` takes. */
export function flagsOf(settings: Settings): string[] {
  const { scale } = optionsOf(settings);
  return (Object.keys(LABELS) as SettingKey[]).flatMap((key) => {
    if (key === "excludeFlagged") return settings[key]?.length ? [flagOf(key), settings[key].join()] : [];
    if (isList(key)) return (settings[key] ?? []).flatMap((value) => [flagOf(key), value]);
    if (isSwitch(key)) return settings[key] ? flagOf(key) : [];
    const value = typed(settings[key]);
    if (value === undefined || key === "max") return [];
    if (key === "min") return ["--range", `${scale?.min}..${scale?.max}`];
    if (key === "rating") return ["--scale", value];
    if (key === "layout" && value === "pairs") return "--pairs";
    return RATING_FIELDS.some((field) => field === key) ? ["--column", `${key}=${value}`] : [flagOf(key), value];
  });
}
