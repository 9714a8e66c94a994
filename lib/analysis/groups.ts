import jStat from "jstat";
import { groupBy, itemAt } from "@/lib/arrays";
import { compareText, score, TOLERANCE, tQuantile } from "@/lib/maths/summary";
import { assessDataset, type Panel } from "./raters/panel";
import type { CodedRatings } from "./ratings/coded-ratings";
import { datasetOf, type ParticipantValues } from "./ratings/dataset";
import type { GroupDifference, UnpairedTest } from "./types";

// Where participants were assigned to groups, who may have seen other clips or read other instructions.

/** First less second, between different people. Null unless each side has two or more. */
export function welchTest(first: Float64Array, second: Float64Array): UnpairedTest | null {
  const [one, other] = [score(first), score(second)];
  if (one.sd === null || other.sd === null) return null;
  const counts = { firstN: one.n, secondN: other.n, difference: one.mos - other.mos };
  const [oneError, otherError] = [one.sd ** 2 / one.n, other.sd ** 2 / other.n];
  const error = Math.sqrt(oneError + otherError);
  if (error <= TOLERANCE) return { ...counts, ci95: 0, df: null, effectSize: null, p: null, pHolm: null };
  const df = error ** 4 / (oneError ** 2 / (one.n - 1) + otherError ** 2 / (other.n - 1));
  const pooled = Math.sqrt(((one.n - 1) * one.sd ** 2 + (other.n - 1) * other.sd ** 2) / (one.n + other.n - 2));
  const p = jStat.ibeta(df / (df + (counts.difference / error) ** 2), df / 2, 0.5);
  return { ...counts, ci95: tQuantile(0.975, df) * error, df, effectSize: counts.difference / pooled, p, pHolm: null };
}

/** By participant. Undefined unless there are several groups. */
export function groupsOf({ participants, groups }: CodedRatings): Map<string, string> | undefined {
  if (!groups || new Set(groups.values()).size < 2) return undefined;
  return new Map([...groups].map(([number, group]) => [itemAt(participants, number), group]));
}

/** Each rater is screened against their own group, so that a difference between the groups flags nobody. */
export function assessWithinGroups(ratings: CodedRatings, rows: Int32Array): Panel {
  const everybody = assessDataset(datasetOf(ratings, rows));
  if (!groupsOf(ratings)) return everybody;
  for (const own of groupBy(rows, (row) => ratings.groups?.get(ratings.participant[row] ?? 0)).values()) {
    for (const [name, { flags, reasons, correlation }] of assessDataset(datasetOf(ratings, Int32Array.from(own)))
      .participants) {
      Object.assign(everybody.participants.get(name) ?? {}, { flags, reasons, correlation });
    }
  }
  return everybody;
}

/** For each stimulus, the participants' means in each group that rated it. */
function cellsByGroup({ data, cells }: Panel, groups: ReadonlyMap<string, string>) {
  const split = ({ participants, values }: ParticipantValues) =>
    groupBy([...values.keys()], (at) => groups.get(itemAt(data.participants, participants[at] ?? 0)));
  return cells.flatMap((cell, index) =>
    [...split(cell)].flatMap(([group, places]) => {
      const values = Float64Array.from(places, (at) => cell.values[at] ?? 0);
      return group === undefined ? [] : { stimulus: itemAt(data.stimuli, index), group, values };
    }),
  );
}

/**
 * Compares each stimulus between the groups that saw it. With `everyPair`, also any two stimuli that no group saw both
 * of, which therefore have no paired difference.
 */
export function groupDifferences(
  panel: Panel,
  groups: ReadonlyMap<string, string>,
  everyPair: boolean,
): GroupDifference[] {
  const cells = cellsByGroup(panel, groups).sort((first, second) => compareText(first.group, second.group));
  const seenBy = new Map(
    [...groupBy(cells, ({ stimulus }) => stimulus)].map(([name, own]) => [name, own.map(({ group }) => group)]),
  );
  const isCompared = (first: string, second: string): boolean =>
    first === second || (everyPair && !seenBy.get(first)?.some((group) => seenBy.get(second)?.includes(group)));
  return cells.flatMap((first, index) =>
    cells.slice(index + 1).flatMap((second) => {
      const test =
        first.group !== second.group &&
        isCompared(first.stimulus, second.stimulus) &&
        welchTest(first.values, second.values);
      if (!test) return [];
      return {
        first: first.stimulus,
        firstGroup: first.group,
        second: second.stimulus,
        secondGroup: second.group,
        ...test,
      };
    }),
  );
}
