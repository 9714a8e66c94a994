import type { ValueOptions } from "./rating-values";
import type { RowOptions } from "./row-reader";

export const LAYOUTS = ["long", "participant-rows", "stimulus-rows", "slots", "counts"] as const;
export type LayoutKind = (typeof LAYOUTS)[number];

export interface LayoutOptions extends RowOptions, ValueOptions {
  /** Default: long if there is a rating column, otherwise wide, by whether participants or stimuli have a column. */
  layout?: LayoutKind;
  /** The columns of a wide table that hold ratings, where they are not to be guessed. A star stands for any text. */
  only?: readonly string[];
  /** In a wide table, a participant's name that comes again is another person's. */
  namesakes?: boolean;
  /** Those of `factors` that make the stimulus, where no column names it. Default: all. */
  within?: readonly string[];
}

/**
 * The columns of each field. A wide table's header names either the participant or the stimulus, and any columns of
 * that field add to the name. If the other field has none, the rows are numbered.
 */
export interface RatingLayout {
  kind: LayoutKind;
  participant: number[];
  stimulus: number[];
  /** In a table of counts, the header of each is a rating. */
  ratings: number[];
  /** For each column of ratings, the column that names its stimulus. */
  slots?: Map<number, number>;
  /** In a long table, the column that says how many ratings a row stands for. */
  count?: number;
  /** The lines of a wide table that sum up the others. */
  summaryLines?: Set<number>;
  /** A wide table whose rows are screens, so that each participant has many. */
  ofScreens?: boolean;
}
