import { type ChangeColumns, levelCode } from "@/lib/analysis/feedback/change-columns";
import { FEEDBACK_STATES } from "@/lib/analysis/feedback/continuous";
import type { ContinuousChange } from "@/lib/protocol/answer";

// As plain numbers, which the compiler can put straight into the loop.
const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const CLOSING_BRACE = 125;
/** With no more digits than this, a number and its power of ten are exact, so their quotient is rounded only once. */
const MOST_DIGITS = 9;
const SHORTEST_CHANGE = '{"t":0,"level":0}'.length;

/** By the code of a state's first letter. */
const STATES = { codes: new Int8Array(256), lengths: new Uint8Array(256) };
for (const state of FEEDBACK_STATES) {
  STATES.codes[state.charCodeAt(0)] = levelCode(state);
  STATES.lengths[state.charCodeAt(0)] = JSON.stringify(state).length;
}

/** Puts the number at `from` into its row. It gives the place after it, or -1 if it is too long. */
function readNumber(bytes: Uint8Array, from: number, column: Float64Array, row: number): number {
  let digits = 0;
  let divisor = 0;
  let at = from;
  for (; at - from <= MOST_DIGITS; at++) {
    const digit = (bytes[at] as number) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = (digits * 10 + digit) | 0;
      divisor = (divisor * 10) | 0;
    } else if (digit === POINT - ZERO) divisor = 1;
    else {
      column[row] = digits / (divisor || 1);
      return at;
    }
  }
  return -1;
}

/**
 * Reads changes that are in order and written like {"t":1.57,"level":"good"}, with or without the spaces that Postgres
 * adds. It gives the row after the last, or -1 for JSON of any other form.
 */
function readUsualForm(bytes: Uint8Array, from: number, to: number, columns: ChangeColumns, firstRow: number): number {
  const { times, levels } = columns;
  const { codes, lengths } = STATES;
  let row = firstRow;
  for (let at = from + 1; at < to - 1; row++) {
    if (bytes[at] === SPACE) at++;
    at += '{"t"'.length;
    if (bytes[at++] !== COLON) return -1;
    at = readNumber(bytes, bytes[at] === SPACE ? at + 1 : at, times, row);
    if (at < 0 || bytes[at++] !== COMMA) return -1;
    if (row > firstRow && (times[row] as number) < (times[row - 1] as number)) return -1;
    if (bytes[at] === SPACE) at++;
    at += '"level"'.length;
    if (bytes[at++] !== COLON) return -1;
    if (bytes[at] === SPACE) at++;
    if (bytes[at] === QUOTE) {
      const initial = bytes[at + 1] as number;
      levels[row] = codes[initial] as number;
      at += lengths[initial] as number;
    } else at = readNumber(bytes, at, levels, row);
    if (at < 0 || bytes[at] !== CLOSING_BRACE) return -1;
    at += "},".length;
  }
  return row;
}

function readAnyForm(bytes: Uint8Array, { times, levels }: ChangeColumns, firstRow: number): number {
  const changes: ContinuousChange[] = JSON.parse(new TextDecoder().decode(bytes));
  let row = firstRow;
  for (const { t, level } of changes.sort((first, second) => first.t - second.t)) {
    times[row] = t;
    levels[row++] = levelCode(level);
  }
  return row;
}

/**
 * From a JSON array of trials' feedback, which are wanted in the given order. That feedback is most of what a study
 * stores, and `JSON.parse` takes ten times as long over it.
 */
export function parseChanges(json: string, order: readonly number[]): ChangeColumns {
  const bytes = new Uint8Array(json.length);
  // Feedback is all ASCII, and no change holds a bracket.
  const isAscii = new TextEncoder().encodeInto(json, bytes).read === json.length;
  const ends = [0];
  for (let at = json.indexOf("]"); at >= 0 && at < json.length - 1; at = json.indexOf("]", at + 1)) ends.push(at + 1);
  if (!isAscii || ends.length !== order.length + 1) throw new Error("Stored feedback has an unknown form.");

  const room = Math.ceil(json.length / SHORTEST_CHANGE);
  const starts = new Int32Array(order.length + 1);
  const columns = { starts, times: new Float64Array(room), levels: new Float64Array(room) };
  let row = 0;
  order.forEach((trial, place) => {
    const from = json.indexOf("[", ends[trial] || 1);
    const to = ends[trial + 1] ?? 0;
    const usualEnd = readUsualForm(bytes, from, to, columns, row);
    row = usualEnd < 0 ? readAnyForm(bytes.subarray(from, to), columns, row) : usualEnd;
    starts[place + 1] = row;
  });
  return { starts, times: columns.times.subarray(0, row), levels: columns.levels.subarray(0, row) };
}
