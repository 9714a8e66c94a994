import { itemAt } from "@/lib/arrays";
import { compareText } from "@/lib/maths/summary";
import type { Rating } from "../types";
import { type CodedRatings, codeRatings } from "./coded-ratings";
import {
  everyRow,
  type Grouping,
  groupSizes,
  groupStarts,
  pick,
  pickGroups,
  rankKeys,
  rowsWhere,
  sortByGroup,
} from "./grouping";

const LONGEST_SHORT_RUN = 16;

export interface FamilyLevel {
  family: string;
  level: number;
}

/** Ratings as columns, sorted by participant, stimulus, clip and rating: the order of the input leaves no trace. */
export interface Dataset {
  participants: string[];
  stimuli: string[];
  /** Sorted by family and level. Null stands for the rows that lack either. */
  levels: (FamilyLevel | null)[];
  participant: Grouping;
  stimulus: Grouping;
  /** A clip of a stimulus, or the stimulus where no clip is named. */
  unit: Grouping;
  level: Grouping;
  rating: Float64Array;
  /** NaN where it is not known. */
  trial: Float64Array;
  /** Each participant's first row for each unit. */
  firstShowings: Int32Array;
  /** Each run of rows in which one participant rates one unit more than once, as its start and its end. */
  repeats: [start: number, end: number][];
  hasClips: boolean;
}

/** Numbers the participants, stimuli, units and levels that have rows. Each grouping is of the names, or of the items. */
function rankNames({ participants, items }: CodedRatings, participant: Grouping, item: Grouping) {
  const inUse = (grouping: Grouping) => {
    const sizes = groupSizes(grouping);
    return rowsWhere(grouping.count, (group) => (sizes[group] ?? 0) > 0);
  };
  const used = inUse(item);
  const levels = items.map(({ family, level }) => (family && typeof level === "number" ? { family, level } : null));
  return {
    participant: rankKeys(participants, inUse(participant), compareText),
    stimulus: rankKeys(
      items.map(({ stimulus }) => stimulus),
      used,
      compareText,
    ),
    unit: rankKeys(
      items,
      used,
      (first, second) =>
        compareText(first.stimulus, second.stimulus) || compareText(first.clip ?? "", second.clip ?? ""),
    ),
    level: rankKeys(
      levels,
      used,
      (first, second) =>
        compareText(first?.family ?? "", second?.family ?? "") || (first?.level ?? 0) - (second?.level ?? 0),
    ),
  };
}

type Compare = (first: number, second: number) => number;

/** A run is nearly always two or three rows, which the built-in sort takes many times as long over. */
function sortRun(order: Int32Array, start: number, end: number, compare: Compare): void {
  if (end - start > LONGEST_SHORT_RUN) return void order.subarray(start, end).sort(compare);
  for (let next = start + 1; next < end; next++) {
    const row = order[next] ?? 0;
    let place = next;
    for (; place > start && compare(row, order[place - 1] ?? 0) < 0; place--) order[place] = order[place - 1] ?? 0;
    order[place] = row;
  }
}

/** Finds the runs of rows in which one participant rates one unit, and sorts each run of `order` by value. */
function sortShowings(
  order: Int32Array,
  participant: Int32Array,
  unit: Int32Array,
  { byTrial, byValue }: { byTrial: Compare; byValue: Compare },
): Pick<Dataset, "firstShowings" | "repeats"> {
  const firstShowings = new Int32Array(order.length);
  const repeats: Dataset["repeats"] = [];
  let runs = 0;
  for (let start = 0, end = 1; start < order.length; start = end++) {
    let earliest = order[start] ?? 0;
    for (; end < order.length && unit[end] === unit[start] && participant[end] === participant[start]; end++)
      if (byTrial(order[end] ?? 0, earliest) < 0) earliest = order[end] ?? 0;
    let first = start;
    if (end - start > 1) {
      repeats.push([start, end]);
      sortRun(order, start, end, byValue);
      while (order[first] !== earliest) first++;
    }
    firstShowings[runs++] = first;
  }
  return { firstShowings: firstShowings.subarray(0, runs), repeats };
}

/** Of these rows, which are in ascending order. */
export function datasetOf(coded: CodedRatings, rows: Int32Array): Dataset {
  const names = pickGroups({ of: coded.participant, count: coded.participants.length }, rows);
  const items = pickGroups({ of: coded.item, count: coded.items.length }, rows);
  const ranks = rankNames(coded, names, items);
  // Each of these takes the place of the column that it is made from.
  const unsorted = {
    participant: pickGroups(ranks.participant, names.of, names.of),
    unit: pickGroups(ranks.unit, items.of, items.of),
  };
  const places = sortByGroup(sortByGroup(everyRow(rows.length), unsorted.unit), unsorted.participant);
  const participant = pickGroups(unsorted.participant, places);
  const unit = pickGroups(unsorted.unit, places);
  const order = pickGroups({ of: rows, count: coded.rating.length }, places, places).of;

  const { rating, trial, item } = coded;
  const levelOf = (row: number) => ranks.level.of[item[row] ?? 0] ?? 0;
  const byTrial: Compare = (first, second) => (trial[first] ?? 0) - (trial[second] ?? 0) || 0;
  const byValue: Compare = (first, second) =>
    (rating[first] ?? 0) - (rating[second] ?? 0) || byTrial(first, second) || levelOf(first) - levelOf(second);
  const showings = sortShowings(order, participant.of, unit.of, { byTrial, byValue });

  const sortedItems = pickGroups({ of: item, count: coded.items.length }, order).of;
  return {
    participants: ranks.participant.keys,
    stimuli: ranks.stimulus.keys,
    levels: ranks.level.keys,
    participant,
    stimulus: pickGroups(ranks.stimulus, sortedItems),
    unit,
    level: pickGroups(ranks.level, sortedItems),
    rating: pick(rating, order),
    trial: pick(trial, order),
    ...showings,
    hasClips: ranks.unit.keys.some(({ clip }) => clip),
  };
}

export function buildDataset(ratings: readonly Rating[]): Dataset {
  return datasetOf(codeRatings(ratings), everyRow(ratings.length));
}

/** One value for each participant who has any, in the order of their numbers. */
export interface ParticipantValues {
  participants: Int32Array;
  values: Float64Array;
}

/** For each group, each participant's mean of `values` over their rows in it. Rows must be sorted by participant. */
export function participantMeans(participant: Grouping, grouping: Grouping, values: Float64Array): ParticipantValues[] {
  const starts = groupStarts(grouping);
  const ends = starts.slice();
  const participants = new Int32Array(values.length);
  const means = new Float64Array(values.length);
  // For each group, the last participant who was seen in it, with the total and the number of their rows so far.
  const last = new Int32Array(grouping.count).fill(-1);
  const totals = new Float64Array(grouping.count);
  const sizes = new Int32Array(grouping.count);
  const [personOf, groupOf] = [participant.of, grouping.of];
  for (let row = 0; row < values.length; row++) {
    const group = groupOf[row] ?? 0;
    const person = personOf[row] ?? 0;
    const isNew = last[group] !== person;
    const total = (isNew ? 0 : (totals[group] ?? 0)) + (values[row] ?? 0);
    const size = (isNew ? 0 : (sizes[group] ?? 0)) + 1;
    const end = (ends[group] ?? 0) + (isNew ? 1 : 0);
    last[group] = person;
    totals[group] = total;
    sizes[group] = size;
    ends[group] = end;
    participants[end - 1] = person;
    means[end - 1] = total / size;
  }
  return Array.from(last, (_, group) => ({
    participants: participants.subarray(starts[group], ends[group]),
    values: means.subarray(starts[group], ends[group]),
  }));
}

/** The family and level of each stimulus: the lowest, should its rows disagree. */
export function stimulusLevels(data: Dataset): { levels: (FamilyLevel | null)[]; mixed: string[] } {
  const lowest = new Int32Array(data.stimuli.length).fill(-1);
  const mixed = new Set<number>();
  const rows = data.levels.some(Boolean) ? data.rating.length : 0;
  for (let row = 0; row < rows; row++) {
    const level = data.level.of[row] ?? 0;
    const stimulus = data.stimulus.of[row] ?? 0;
    const known = lowest[stimulus] ?? -1;
    if (known === level || !data.levels[level]) continue;
    if (known >= 0) mixed.add(stimulus);
    lowest[stimulus] = known < 0 ? level : Math.min(known, level);
  }
  return {
    levels: Array.from(lowest, (level) => data.levels[level] ?? null),
    mixed: [...mixed].map((stimulus) => itemAt(data.stimuli, stimulus)).sort(compareText),
  };
}
