import { itemAt } from "@/lib/arrays";
import { transposed } from "@/lib/maths/matrix";
import { mean } from "@/lib/maths/summary";
import { listSome } from "../wording";
import { cellCount, cellName, crossed, type Design, ofKind } from "./design";
import type { ModelFactor } from "./types";
import { Untestable } from "./untestable";

/** Each complete participant's mean in each cell of the within factors. */
export interface CellMeans {
  within: ModelFactor[];
  between: ModelFactor[];
  /** One for each cell of the between factors, or one for everybody. */
  groups: { people: Float64Array[]; means: Float64Array }[];
  /** Each person's means less their group's. */
  residuals: Float64Array[];
  participants: number;
  df: number;
}

export function incompleteParticipants(design: Design): string[] {
  const cells = cellCount(ofKind(design, "within"));
  return design.participants.filter(
    (_, person) => new Set(itemAt(design.answers, person).map(({ cell }) => cell)).size < cells,
  );
}

export function cellMeansOf(design: Design): CellMeans {
  const [within, between] = [ofKind(design, "within"), ofKind(design, "between")];
  const cells = cellCount(within);
  const members = crossed(between).map((places) => ({ places, people: [] as Float64Array[] }));
  for (const own of design.answers) {
    const [totals, counts] = [new Float64Array(cells), new Int32Array(cells)];
    for (const { cell, value } of own) {
      totals[cell % cells] = (totals[cell % cells] ?? 0) + value;
      counts[cell % cells] = (counts[cell % cells] ?? 0) + 1;
    }
    if (counts.includes(0)) continue;
    const { people } = itemAt(members, Math.floor(itemAt(own, 0).cell / cells));
    people.push(totals.map((total, cell) => total / itemAt(counts, cell)));
  }
  const participants = members.reduce((total, { people }) => total + people.length, 0);
  const empty = members.filter(({ people }) => people.length === 0).map(({ places }) => cellName(between, places));
  const refuse = (cause: string) => new Untestable("too-few", `${cause}, so there are no tests on cell means.`);
  if (participants === 0) throw refuse("Nobody answered in every cell");
  if (empty.length > 0) throw refuse(`Nobody in ${listSome(empty, 3)} answered in every cell`);
  if (participants === members.length)
    throw refuse(`Only one participant${between.length > 0 ? " in each group" : ""} answered in every cell`);
  const groups = members.map(({ people }) => ({ people, means: Float64Array.from(transposed(people), mean) }));
  const residuals = groups.flatMap(({ people, means }) =>
    people.map((own) => own.map((value, cell) => value - itemAt(means, cell))),
  );
  return { within, between, groups, residuals, participants, df: participants - groups.length };
}

/** Some groups and some within cells, by their places. */
export interface Margin {
  groups: number[];
  cells: number[];
}

/** All that has the levels which `allows` passes. */
export function marginWhere(
  { within, between }: CellMeans,
  allows: (factor: ModelFactor, level: string) => boolean,
): Margin {
  const placesIn = (factors: ModelFactor[]) =>
    factors.reduce(
      (places, factor) =>
        places.flatMap((place) =>
          factor.levels.flatMap((level, at) => (allows(factor, level) ? place * factor.levels.length + at : [])),
        ),
      [0],
    );
  return { groups: placesIn(between), cells: placesIn(within) };
}

function meanOver(values: Float64Array, cells: readonly number[]): number {
  return cells.reduce((total, cell) => total + (values[cell] ?? 0), 0) / cells.length;
}

/** The mean of each person in the margin. */
export function scoresIn(table: CellMeans, { groups, cells }: Margin): number[] {
  return groups.flatMap((group) => itemAt(table.groups, group).people.map((own) => meanOver(own, cells)));
}

const NOTHING: Margin = { groups: [], cells: [] };

/** A marginal mean, or one less another. Every group counts alike whatever its size, and their variance is pooled. */
export function estimateOf(table: CellMeans, added: Margin, taken = NOTHING): { estimate: number; se: number } {
  let [estimate, variance] = [0, 0];
  for (const [index, { people, means }] of table.groups.entries()) {
    const [adds, takes] = [added.groups.includes(index), taken.groups.includes(index)];
    if (!adds && !takes) continue;
    const weighed = (values: Float64Array) =>
      (adds ? meanOver(values, added.cells) / added.groups.length : 0) -
      (takes ? meanOver(values, taken.cells) / taken.groups.length : 0);
    estimate += weighed(means);
    variance += table.residuals.reduce((total, own) => total + weighed(own) ** 2, 0) / table.df / people.length;
  }
  return { estimate, se: Math.sqrt(variance) };
}

/** The deviation between people of the same group, in their means over some cells less those over others. */
export function pooledSd({ residuals, df }: CellMeans, cells: readonly number[], less?: readonly number[]): number {
  const squared = (own: Float64Array) => (meanOver(own, cells) - (less ? meanOver(own, less) : 0)) ** 2;
  return Math.sqrt(residuals.reduce((total, own) => total + squared(own), 0) / df);
}
