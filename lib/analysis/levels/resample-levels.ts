import { drawCounts, RESAMPLES } from "@/lib/maths/bootstrap";
import { dotProducts } from "@/lib/maths/dot-products";
import { packColumns } from "@/lib/maths/packed-columns";
import { type Random, randomStream } from "@/lib/maths/random";
import type { Dataset, ParticipantValues } from "../ratings/dataset";
import { everyRow, rowsWhere, sortByGroup } from "../ratings/grouping";

/** For each resample in turn, the mean rating at every level and the number of participants behind it. */
export interface LevelResamples {
  means: Float64Array;
  weights: Float64Array;
}

/** One clip of a level. Each participant's shares add up to 1 over the level's clips. */
interface ClipColumn {
  participants: number[];
  ratings: number[];
  shares: number[];
}

/** For each level, its clips. */
function clipColumns(data: Dataset): ClipColumn[][] {
  const clips = data.levels.map(() => new Map<number, ClipColumn>());
  const rows = sortByGroup(everyRow(data.rating.length), data.level);
  for (let start = 0, end = 0; start < rows.length; start = end) {
    const level = data.level.of[rows[start] ?? 0] ?? 0;
    const participant = data.participant.of[rows[start] ?? 0] ?? 0;
    while (data.level.of[rows[end] ?? -1] === level && data.participant.of[rows[end] ?? -1] === participant) end++;
    for (const row of rows.subarray(start, end)) {
      const unit = data.unit.of[row] ?? 0;
      const clip = clips[level]?.get(unit) ?? { participants: [], ratings: [], shares: [] };
      clips[level]?.set(unit, clip);
      clip.participants.push(participant);
      clip.ratings.push(data.rating[row] ?? 0);
      clip.shares.push(1 / (end - start));
    }
  }
  return clips.map((columns) => [...columns.values()]);
}

/** Whether some level has more clips than any one participant saw. */
export function rotatesClips(data: Dataset): boolean {
  if (!data.hasClips) return false;
  const clips = new Int32Array(data.level.count);
  const mostSeen = clips.slice();
  const seen = clips.slice();
  const viewer = clips.slice().fill(-1);
  const counted = new Uint8Array(data.unit.count);
  for (let showing = 0; showing < data.firstShowings.length; showing++) {
    const row = data.firstShowings[showing] ?? 0;
    const level = data.level.of[row] ?? 0;
    const unit = data.unit.of[row] ?? 0;
    const participant = data.participant.of[row] ?? 0;
    if (!counted[unit]) clips[level] = (clips[level] ?? 0) + 1;
    counted[unit] = 1;
    seen[level] = viewer[level] === participant ? (seen[level] ?? 0) + 1 : 1;
    viewer[level] = participant;
    mostSeen[level] = Math.max(mostSeen[level] ?? 0, seen[level] ?? 0);
  }
  return clips.some((total, level) => data.levels[level] && total > (mostSeen[level] ?? 0));
}

function sparseTotals({ participants, values }: ParticipantValues, counts: Int32Array): [number, number] {
  let total = 0;
  let weight = 0;
  for (let cell = 0; cell < values.length; cell++) {
    const count = counts[participants[cell] ?? 0] ?? 0;
    total += count * (values[cell] ?? 0);
    weight += count;
  }
  return [total, weight];
}

/** A level that most people rated gets a place for everybody, which is 0 for those who are absent from it. */
function spreadOut(
  { participants, values }: ParticipantValues,
  everybody: number,
): { values: Float64Array; absent: Int32Array } {
  const spread = new Float64Array(everybody).fill(Number.NaN);
  for (let cell = 0; cell < values.length; cell++) spread[participants[cell] ?? 0] = values[cell] ?? 0;
  const absent = rowsWhere(everybody, (participant) => Number.isNaN(spread[participant]));
  for (const participant of absent) spread[participant] = 0;
  return { values: spread, absent };
}

function countPresent(counts: Int32Array, absent: Int32Array): number {
  let present = counts.length;
  for (let index = 0; index < absent.length; index++) present -= counts[absent[index] ?? 0] ?? 0;
  return present;
}

function clipTotals(clips: readonly ClipColumn[], counts: Int32Array, random: Random): [number, number] {
  const clipCounts = new Int32Array(clips.length);
  drawCounts(clipCounts, random);
  let total = 0;
  let weight = 0;
  for (const [clip, { participants, ratings, shares }] of clips.entries()) {
    const clipCount = clipCounts[clip] ?? 0;
    if (clipCount === 0) continue;
    for (let cell = 0; cell < shares.length; cell++) {
      const share = clipCount * (counts[participants[cell] ?? 0] ?? 0) * (shares[cell] ?? 0);
      total += share * (ratings[cell] ?? 0);
      weight += share;
    }
  }
  return [total, weight];
}

/** Every level sees the same draw of participants, which keeps the pairing between families. */
export function resampleLevels(
  data: Dataset,
  columns: readonly ParticipantValues[],
  seed: number,
  resampleClips: boolean,
): LevelResamples {
  const participantRandom = randomStream(seed, "resample participants");
  const clipRandom = randomStream(seed, "resample clips");
  const everybody = data.participants.length;
  const clips = resampleClips ? clipColumns(data) : null;
  const levels = columns.flatMap((column, level) => (data.levels[level] ? { level, column } : []));
  const isCommon = ({ column }: { column: ParticipantValues }) => !clips && 2 * column.values.length >= everybody;
  const common = levels.filter(isCommon).map(({ level, column }) => ({ level, ...spreadOut(column, everybody) }));
  const { packed, unpack } = packColumns(common.map(({ values }) => values));
  const others = levels.filter((each) => !isCommon(each));

  const means = new Float64Array(RESAMPLES * columns.length);
  const weights = new Float64Array(means.length);
  const record = (resample: number, level: number, total: number, weight: number): void => {
    means[resample * columns.length + level] = total / weight;
    weights[resample * columns.length + level] = weight;
  };
  const pair = [new Int32Array(everybody), new Int32Array(everybody)] as const;
  for (let first = 0; first < RESAMPLES; first += pair.length) {
    for (const counts of pair) drawCounts(counts, participantRandom);
    const totals = dotProducts(...pair, packed).map(unpack);
    pair.forEach((counts, turn) => {
      common.forEach(({ level, absent }, at) => {
        record(first + turn, level, totals[turn]?.[at] ?? 0, countPresent(counts, absent));
      });
      for (const { level, column } of others) {
        const pool = clips?.[level];
        const [total, weight] = pool ? clipTotals(pool, counts, clipRandom) : sparseTotals(column, counts);
        record(first + turn, level, total, weight);
      }
    });
  }
  return { means, weights };
}
