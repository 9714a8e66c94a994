import { isMissing } from "@/lib/tables/numbers";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { withThousands } from "@/lib/tables/thousands";
import { NumberList, type Series } from "../motion/series";
import { clockSeconds, wordedSeconds } from "./clock";
import { type ColumnRole, dimensionOf, isLabel, readHeader, readLongerHeader } from "./columns";

export interface DriveColumn {
  role: ColumnRole;
  index: number;
  /** NaN where a cell is empty. */
  values: Series;
  /** As the header, or a row of units under it, writes it. */
  unit: string;
  /** For a column of labels, whose values are places in this list. It is in order of first appearance. */
  names: string[];
}

export type ColumnPlace = Pick<DriveColumn, "role" | "index">;

const TRUTH_WORDS = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));
const NO_READING = /^(?:[-–]|none|nat)$/i;
const WITH_HEMISPHERE = /^([NSEW])? ?(\d{1,5}(?:\.\d+)?) ?°? ?([NSEW])?$/;
/** A column with more distinct cells than this numbers its rows, and labels nothing. */
const MOST_LABELS = 50_000;

function signedDegrees(cell: string): number | null {
  const [, before, degrees, after] = WITH_HEMISPHERE.exec(cell) ?? [];
  return degrees ? Number(degrees) * (/[SW]/.test(before ?? after ?? "") ? -1 : 1) : null;
}

/** Gathers one column's cells as numbers. */
export class ColumnReader {
  readonly list = new NumberList();
  readonly #names: string[] = [];
  readonly #codes: Map<string, number> | null;
  readonly #grouped: Grid["number"];
  #unit = "";
  #isSpoilt = false;

  /** A `lenient` column is only compared with others, so a cell that cannot be read spoils it, and not the file. */
  constructor(
    readonly grid: Grid,
    readonly place: ColumnPlace,
    readonly lenient: boolean,
  ) {
    const header = grid.header[place.index] ?? "";
    // Only groups that can be nothing but thousands: among positions, 1.500 is as likely a decimal.
    this.#grouped = withThousands(grid, true, () => {});
    this.#codes = isLabel(place.role) ? new Map() : null;
    const usual = readHeader(header, place.role);
    this.setUnit((usual.matches ? usual : (readLongerHeader(header, place.role) ?? usual)).unit);
  }

  /** "Unix time" says where a clock starts, and its size then gives the unit. */
  setUnit(unit: string): void {
    this.#unit = /^\W*(?:unix|epoch|utc)[\w\s]{0,10}\W*$/i.test(unit) ? "" : unit;
  }

  read(cell: string, line: number): number {
    if (this.#isSpoilt) return Number.NaN;
    if (this.#codes) return this.#code(cell, this.#codes);
    if (!this.lenient) return this.#number(cell, line);
    try {
      return this.#number(cell, line);
    } catch {
      this.#isSpoilt = true;
      return Number.NaN;
    }
  }

  #code(cell: string, codes: Map<string, number>): number {
    if (cell === "") return Number.NaN;
    const known = codes.get(cell);
    if (known !== undefined) return known;
    this.#isSpoilt = codes.size >= MOST_LABELS;
    codes.set(cell, this.#names.push(cell) - 1);
    return codes.size - 1;
  }

  #number(cell: string, line: number): number {
    const { role, index } = this.place;
    const number = this.grid.number(cell, line, index);
    if (number !== null) return number;
    if (isMissing(cell) || NO_READING.test(cell)) return Number.NaN;
    const grouped = this.#grouped(cell, line, index);
    if (grouped !== null) return grouped;
    if (role === "time") {
      const seconds = clockSeconds(cell) ?? wordedSeconds(cell);
      if (seconds === null)
        throw this.grid.error(`${quoted(cell)} is not a number, a time or a date with a time`, line, index);
      this.#unit = "s";
      return seconds;
    }
    const isFix = role === "latitude" || role === "longitude";
    const value = isFix ? signedDegrees(cell) : dimensionOf(role) ? null : TRUTH_WORDS.get(cell.toLowerCase());
    if (value === null || value === undefined) throw this.grid.error(`${quoted(cell)} is not a number`, line, index);
    return value;
  }

  column(): DriveColumn {
    const values = this.list.values();
    if (this.#isSpoilt) return { ...this.place, values: values.fill(Number.NaN), unit: "", names: [] };
    return { ...this.place, values, unit: this.#unit, names: this.#names };
  }
}
