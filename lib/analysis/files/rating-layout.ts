import type { Grid } from "@/lib/tables/read-grid";
import { type ColumnMapping, findColumn, namedColumn, plainName, requireColumn } from "./rating-columns";

export const LAYOUTS = ["long", "participant-rows", "stimulus-rows"] as const;
export type LayoutKind = (typeof LAYOUTS)[number];

export interface LayoutOptions {
  columns?: ColumnMapping;
  /** Default: long if there is a rating column, otherwise wide, by whether participants or stimuli have a column. */
  layout?: LayoutKind;
  /** Columns of a wide table that hold no ratings. */
  ignore?: readonly string[];
}

/** Where a participant or a stimulus has no column, the header of each rating column names it. */
export interface RatingLayout {
  kind: LayoutKind;
  participant: number | undefined;
  stimulus: number | undefined;
  ratings: number[];
  /** Columns of a wide table that sum up the others, or remark on them. */
  summaries: number[];
}

const SUMMARY = /^(?:total|sum|mean|average|avg|median|mos|dmos|sd|std|stdev|stddev|ci|ci95|count)$/;

const REMARKS = /^(?:comment|remark|note)s?$/;

export function isSummaryName(name: string): boolean {
  return SUMMARY.test(plainName(name));
}

function guessKind(grid: Grid, mapping: ColumnMapping): LayoutKind {
  if (findColumn(grid, "rating", mapping) !== undefined) return "long";
  const hasParticipant = findColumn(grid, "participant", mapping) !== undefined;
  const hasStimulus = findColumn(grid, "stimulus", mapping) !== undefined;
  if (hasParticipant === hasStimulus || grid.header.filter(Boolean).length < 3) return "long";
  return hasParticipant ? "participant-rows" : "stimulus-rows";
}

/** `used` are the columns that hold other fields. */
export function findLayout(grid: Grid, options: LayoutOptions, used: readonly (number | undefined)[]): RatingLayout {
  const mapping = options.columns ?? {};
  const kind = options.layout ?? guessKind(grid, mapping);
  const ignored = (options.ignore ?? []).map((name) => namedColumn(grid, name));
  if (kind === "long") {
    const orWide = ", or give a wide table's layout (--layout participant-rows or stimulus-rows)";
    return {
      kind,
      participant: requireColumn(grid, "participant", mapping, orWide),
      stimulus: requireColumn(grid, "stimulus", mapping, orWide),
      ratings: [requireColumn(grid, "rating", mapping)],
      summaries: [],
    };
  }
  const key = findColumn(grid, kind === "participant-rows" ? "participant" : "stimulus", mapping) ?? 0;
  const rest = [...grid.header.keys()].filter((column) => ![key, ...used, ...ignored].includes(column));
  const summaries = rest.filter((column) =>
    [SUMMARY, REMARKS].some((names) => names.test(plainName(grid.header[column] ?? ""))),
  );
  return {
    kind,
    participant: kind === "participant-rows" ? key : undefined,
    stimulus: kind === "stimulus-rows" ? key : undefined,
    ratings: rest.filter((column) => !summaries.includes(column)),
    summaries,
  };
}
