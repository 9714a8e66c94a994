import { type Extent, readExtent } from "../files/scratch";

// An editor can trim an MP4 without encoding it again, by noting in an edit list which of its frames to show. mediabunny
// applies only where the first edit starts.

/** In seconds, on the track's timeline as mediabunny gives it. */
export interface ShownSpan {
  from: number;
  to: number;
}

export const ALL_SHOWN: ShownSpan = { from: 0, to: Number.POSITIVE_INFINITY };

const NORMAL_RATE = 0x10000;
/** The media time of an edit that only waits. */
const EMPTY = -1;
/** Enough for the fields that are read here, and for more edits than are accepted. */
const READ_BYTES = 256;

const startOf = (box: Extent): Buffer => Buffer.from(readExtent({ ...box, length: Math.min(READ_BYTES, box.length) }));

/** The contents of the boxes at a path, such as `trak` or `edts`, `elst`. */
function* boxesAt(parent: Extent, ...[type, ...deeper]: string[]): Generator<Extent> {
  for (let at = 0; at + 8 <= parent.length; ) {
    const header = startOf({ ...parent, start: parent.start + at, length: parent.length - at });
    const stated = header.readUInt32BE(0);
    const headerLength = stated === 1 ? 16 : 8;
    const length = stated === 1 ? Number(header.readBigUInt64BE(8)) : stated || parent.length - at;
    if (length < headerLength || at + length > parent.length) return;
    if (header.toString("latin1", 4, 8) === type) {
      const box = { ...parent, start: parent.start + at + headerLength, length: length - headerLength };
      yield* deeper.length > 0 ? boxesAt(box, ...deeper) : [box];
    }
    at += length;
  }
}

/** The time scale of an `mvhd` box, or the track's id in a `tkhd` box. */
function numberAfterDates([box]: Iterable<Extent>): number | undefined {
  const fields = box && startOf(box);
  return fields?.readUInt32BE(fields[0] === 1 ? 20 : 12);
}

function* editsIn(list: Buffer): Generator<{ ticks: number; mediaTime: number; rate: number }> {
  const width = list[0] === 1 ? 8 : 4;
  for (let index = 0, at = 8; index < list.readUInt32BE(4); index++, at += 2 * width + 4) {
    yield {
      ticks: width === 8 ? Number(list.readBigUInt64BE(at)) : list.readUInt32BE(at),
      mediaTime: width === 8 ? Number(list.readBigInt64BE(at + 8)) : list.readInt32BE(at + 4),
      rate: list.readInt32BE(at + 2 * width),
    };
  }
}

/** Null if the track is cut in the middle, or is played at another speed. */
export function shownSpanOf(file: Extent, trackId: number): ShownSpan | null {
  const [movie] = boxesAt(file, "moov");
  if (!movie) return ALL_SHOWN;
  const track = [...boxesAt(movie, "trak")].find((each) => numberAfterDates(boxesAt(each, "tkhd")) === trackId);
  const [list] = track ? boxesAt(track, "edts", "elst") : [];
  const ticksPerSecond = numberAfterDates(boxesAt(movie, "mvhd"));
  if (!list || !ticksPerSecond) return ALL_SHOWN;
  // A fragmented file's list is written before its length is known.
  const [fragmented] = boxesAt(movie, "mvex");
  let [waited, span]: [number, ShownSpan | undefined] = [0, undefined];
  for (const { ticks, mediaTime, rate } of editsIn(startOf(list))) {
    if (mediaTime === EMPTY) waited += ticks;
    else if (span || rate !== NORMAL_RATE) return null;
    else {
      const to = ticks === 0 || fragmented ? ALL_SHOWN.to : (waited + ticks) / ticksPerSecond;
      span = { from: waited / ticksPerSecond, to };
    }
  }
  return span ?? ALL_SHOWN;
}
