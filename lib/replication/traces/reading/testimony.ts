import { sum } from "@/lib/maths/summary";
import { allOf } from "@/lib/plain-words";
import { magnitude } from "../../state";
import { at, extentOf, NumberList, numbersFrom, type Positions, quantileOf, type Series } from "../motion/series";
import type { ColumnPlace, DriveColumn } from "./cells";
import { usualTick } from "./clock-units";
import { isVelocityPart } from "./columns";
import { columnsFor, columnsWhere } from "./find-columns";
import { statedUnit } from "./measured";
import { columnCalled, type DriveTable } from "./table";

/** A column that says how far the car went, apart from its positions. */
export interface Witness {
  role: "speed" | "distance";
  columns: DriveColumn[];
  called: string;
  unit: string | undefined;
  /** How far the positions go for each unit that it says, all in the file's own numbers. */
  ratio: number;
  /** Whether that ratio holds throughout, as it does where only a unit is wrong. */
  isSteady: boolean;
  /** Whether the positions keep up with it in every direction, as they do not where an axis is missing. */
  isEven: boolean;
}

/** What a file's columns say of its motion, before any has a unit. */
export interface Testimony {
  witnesses: Witness[];
  /** The positions' speed: a usual one while the car moves, and the highest. NaN without a clock. */
  briskPace: number;
  topPace: number;
  /** The clock's usual step. NaN without one. */
  tick: number;
}

/** Long enough to outweigh a fix's error, and short enough not to cut corners. */
const SPAN_SECONDS = 0.5;
const MOST_SPANS = 2000;
const MOST_OF_A_ROLE = 3;
/** How far a steady ratio's quartiles lie apart. A column called "s" or "v" may be a sector or a voltage. */
const STEADY_QUARTILES = { named: 1.5, lettered: 1.1 };
const EVEN_SHARE = 0.7;

export function witnessColumns(table: DriveTable): ColumnPlace[] {
  const parts = columnsWhere(table, isVelocityPart);
  const speeds = new Set([...columnsFor(table, "speed").slice(0, MOST_OF_A_ROLE), ...(parts.length <= 3 ? parts : [])]);
  return [
    ...[...speeds].map((index) => ({ role: "speed" as const, index })),
    ...columnsFor(table, "distance")
      .slice(0, MOST_OF_A_ROLE)
      .map((index) => ({ role: "distance" as const, index })),
  ];
}

interface Span {
  first: number;
  last: number;
  chord: number;
  ticks: number;
}

/** Short stretches, spread over the drive. Each begins and ends at a fresh position, since a logger repeats stale ones. */
function spansOf({ x, y }: Positions, time: Series, ticks: number): Span[] {
  const [firsts, lasts] = [new NumberList(), new NumberList()];
  for (let [first, row] = [0, 1]; row < time.length; row++) {
    const passed = Math.abs(at(time, row) - at(time, first));
    const isRestart = row > 1 && (at(time, row) - at(time, row - 1)) * (at(time, row - 1) - at(time, row - 2)) < 0;
    if (isRestart) first = row;
    else if (passed >= ticks && passed > 0 && (x[row] !== x[row - 1] || y[row] !== y[row - 1])) {
      firsts.push(first);
      lasts.push(row);
      first = row;
    }
  }
  const count = Math.min(MOST_SPANS, firsts.length);
  return Array.from({ length: count }, (_, place) => {
    const index = Math.floor((place * firsts.length) / count);
    const [first, last] = [at(firsts.values(), index), at(lasts.values(), index)];
    const chord = magnitude(at(x, last) - at(x, first), at(y, last) - at(y, first));
    return { first, last, chord, ticks: Math.abs(at(time, last) - at(time, first)) };
  });
}

/** A slow channel is written on some rows only. */
function held(values: Series): Series {
  let last = Number.NaN;
  return values.map((value) => {
    if (!Number.isNaN(value)) last = value;
    return last;
  });
}

function compare(
  spans: readonly Span[],
  isNamed: boolean,
  travelIn: (span: Span) => number,
): Pick<Witness, "ratio" | "isSteady" | "isEven"> | null {
  const told = spans.map((span) => ({ ...span, travel: travelIn(span) })).filter(({ travel }) => travel > 0);
  // An odometer that counts whole kilometres is silent for most of the way.
  if (told.length === 0 || 2 * sum(told.map(({ chord }) => chord)) <= sum(spans.map(({ chord }) => chord))) return null;
  // By speed, so that the wandering of a parked car counts for little.
  const ratios = told.map(({ chord, travel, ticks }) => ({ ratio: chord / travel, weight: travel / ticks }));
  ratios.sort((first, second) => first.ratio - second.ratio);
  const total = sum(ratios.map(({ weight }) => weight));
  const quantile = (share: number) => {
    let passed = 0;
    for (const { ratio, weight } of ratios) {
      passed += weight;
      if (passed >= share * total) return ratio;
    }
    return Number.NaN;
  };
  const ratio = quantile(0.5);
  return ratio > 0 && Number.isFinite(ratio)
    ? {
        ratio,
        isSteady: quantile(0.75) < STEADY_QUARTILES[isNamed ? "named" : "lettered"] * quantile(0.25),
        isEven: quantile(0.1) > EVEN_SHARE * ratio,
      }
    : null;
}

/** `tickSeconds` need only be about right. Without a clock, only a distance can bear witness. */
export function takeTestimony(
  table: DriveTable,
  columns: readonly DriveColumn[],
  path: Positions,
  clock: Series | null,
  tickSeconds: number,
): Testimony {
  const time = clock ?? numbersFrom(path.x.length, (row) => row);
  const spans = spansOf(path, time, clock ? Math.min(SPAN_SECONDS / tickSeconds, extentOf(time) / 4) : 1);
  const witnessOf = (role: Witness["role"], parts: DriveColumn[]): Witness[] => {
    const [first] = parts;
    const unit = first ? statedUnit(table, first) : null;
    if (!first || unit === null) return [];
    const values = parts.map((part) => held(part.values));
    const size = (row: number) => Math.sqrt(values.reduce((total, part) => total + at(part, row) ** 2, 0));
    const isNamed = parts.length > 1 || unit !== undefined || !/^[sv]$/i.test(table.grid.header[first.index] ?? "");
    const found = compare(spans, isNamed, ({ first, last }) => {
      if (role === "distance") return size(last) - size(first);
      let travel = 0;
      for (let row = first; row < last; row++)
        travel += (Math.abs(at(time, row + 1) - at(time, row)) * (size(row) + size(row + 1))) / 2;
      return travel;
    });
    const called = allOf(parts.map(({ index }) => columnCalled(table, index)));
    return found && (isNamed || found.isSteady) ? [{ role, columns: parts, called, unit, ...found }] : [];
  };
  const speeds = clock ? columns.filter(({ role }) => role === "speed") : [];
  const parts = speeds.filter(({ index }) => isVelocityPart(table.grid.header[index] ?? ""));
  const wholes = parts.length > 1 ? speeds.filter((column) => !parts.includes(column)) : speeds;
  const paces = Float64Array.from(spans, ({ chord, ticks }) => (clock ? chord / ticks : Number.NaN));
  return {
    witnesses: [
      ...wholes.flatMap((column) => witnessOf("speed", [column])),
      ...(parts.length > 1 ? witnessOf("speed", parts) : []),
      ...columns.filter(({ role }) => role === "distance").flatMap((column) => witnessOf("distance", [column])),
    ],
    briskPace: clock ? quantileOf(paces, 0.75) : Number.NaN,
    tick: clock ? usualTick(clock) : Number.NaN,
    topPace: clock ? quantileOf(paces, 1) : Number.NaN,
  };
}
