import { itemAt } from "@/lib/arrays";
import type { FactorLevels } from "../inference/types";
import type { Rating } from "../types";

/** What a row of ratings was about. Many rows share one. */
export interface RatedItem {
  stimulus: string;
  family: string | null;
  level: number | null;
  kind: string;
  clip: string | null;
  factors?: FactorLevels;
}

/** Ratings as columns of numbers, in any order. A large study has too many rows to give each an object. */
export interface CodedRatings {
  /** Each name comes once, and need not have any row. */
  participants: string[];
  items: RatedItem[];
  /** By position in `participants`, the assigned group of those who have one. */
  groups?: Map<number, string>;
  /** For each row, a position in `participants`. */
  participant: Int32Array;
  /** For each row, a position in `items`. */
  item: Int32Array;
  rating: Float64Array;
  /** NaN where it is not known. */
  trial: Float64Array;
  /** 1 for a row that is marked as excluded. */
  excluded: Uint8Array;
}

type Columns = Omit<CodedRatings, "participants" | "items" | "groups">;

function emptyColumns(rows: number): Columns {
  return {
    participant: new Int32Array(rows),
    item: new Int32Array(rows),
    rating: new Float64Array(rows),
    trial: new Float64Array(rows),
    excluded: new Uint8Array(rows),
  };
}

const COLUMN_NAMES = Object.keys(emptyColumns(0)) as (keyof Columns)[];

/** Gathers ratings one row at a time. */
export class RatingCoder {
  /** The number of rows so far. */
  length = 0;
  private columns: Columns;
  private readonly participants = new Map<string, number>();
  private lastParticipant = { name: null as string | null, number: 0 };
  private readonly groups = new Map<number, string>();
  private readonly items: RatedItem[] = [];
  private readonly itemNumbers = new Map<string, number>();
  /** By stimulus and clip, the item of their last row, which is nearly always that of their next. */
  private readonly lastItems = new Map<string, Map<string | null, number>>();

  constructor(expectedRows: number) {
    this.columns = emptyColumns(expectedRows);
  }

  participantNumber(name: string, group?: string | null): number {
    if (name !== this.lastParticipant.name) {
      const number = this.participants.get(name) ?? this.participants.size;
      this.participants.set(name, number);
      if (group) this.groups.set(number, group);
      this.lastParticipant = { name, number };
    }
    return this.lastParticipant.number;
  }

  itemNumber(
    stimulus: string,
    family: string | null,
    level: number | null,
    kind: string,
    clip: string | null,
    factors?: FactorLevels,
  ): number {
    const ofStimulus = this.lastItems.get(stimulus);
    const last = ofStimulus?.get(clip);
    if (last !== undefined) {
      const item = this.items[last];
      if (item?.family === family && item.level === level && item.kind === kind && item.factors === factors)
        return last;
    }
    const key = JSON.stringify([stimulus, family, String(level), kind, clip, factors]);
    const number =
      this.itemNumbers.get(key) ??
      this.items.push({ stimulus, family, level, kind, clip, ...(factors && { factors }) }) - 1;
    this.itemNumbers.set(key, number);
    this.lastItems.set(stimulus, (ofStimulus ?? new Map()).set(clip, number));
    return number;
  }

  add(participant: number, item: number, rating: number, trial: number | undefined, excluded: boolean): void {
    if (this.length === this.columns.rating.length) this.grow();
    const { columns, length: row } = this;
    columns.participant[row] = participant;
    columns.item[row] = item;
    columns.rating[row] = rating;
    columns.trial[row] = trial ?? Number.NaN;
    columns.excluded[row] = excluded ? 1 : 0;
    this.length++;
  }

  private grow(): void {
    const larger = emptyColumns(2 * this.length + 1);
    for (const name of COLUMN_NAMES) larger[name].set(this.columns[name]);
    this.columns = larger;
  }

  finish(): CodedRatings {
    const filled = Object.fromEntries(COLUMN_NAMES.map((name) => [name, this.columns[name].subarray(0, this.length)]));
    return {
      participants: [...this.participants.keys()],
      items: this.items,
      ...(this.groups.size > 0 && { groups: this.groups }),
      ...(filled as Columns),
    };
  }
}

export function codeRatings(ratings: readonly Rating[]): CodedRatings {
  const coder = new RatingCoder(ratings.length);
  for (const { participant, stimulus, family, level, kind, clip, rating, trial, excluded, group, factors } of ratings) {
    const item = coder.itemNumber(stimulus, family ?? null, level ?? null, kind ?? "test", clip ?? null, factors);
    // A column of numbers would turn text or null into a number, which the analysis could then not refuse.
    const value = typeof rating === "number" ? rating : Number.NaN;
    coder.add(coder.participantNumber(participant, group), item, value, trial, Boolean(excluded));
  }
  return coder.finish();
}

export function ratingRows(coded: CodedRatings): Rating[] {
  return Array.from(coded.rating, (rating, row) => {
    const { stimulus, family, level, kind, clip, factors } = itemAt(coded.items, coded.item[row] ?? 0);
    const participant = itemAt(coded.participants, coded.participant[row] ?? 0);
    const group = coded.groups?.get(coded.participant[row] ?? 0);
    const trial = Number.isNaN(coded.trial[row]) ? undefined : coded.trial[row];
    return {
      participant,
      stimulus,
      rating,
      family,
      level,
      kind,
      clip,
      excluded: coded.excluded[row] === 1,
      trial,
      ...(group && { group }),
      ...(factors && { factors }),
    };
  });
}
