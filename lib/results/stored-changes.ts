import { FEEDBACK_STATES } from "@/lib/analysis/feedback/continuous";
import type { ContinuousChange } from "@/lib/protocol/answer";
import { plainNumber } from "@/lib/tables/numbers";

// Postgres writes a change in one way, whatever was sent: {"t": 1.57, "level": "good"}
const BEFORE_TIME = '{"t": ';
const BEFORE_LEVEL = ', "level": ';
const COMMA = ",".charCodeAt(0);
const STATE_BY_INITIAL = new Map(FEEDBACK_STATES.map((state) => [state.charCodeAt(0), state]));

/** It throws if the text there is not JSON. */
function valueIn(text: string, start: number, end: number): number {
  const number = plainNumber(text, start, end);
  return Number.isNaN(number) ? JSON.parse(text.slice(start, end)) : number;
}

function changeIn(text: string, start: number, end: number): ContinuousChange {
  let timeEnd = start + BEFORE_TIME.length;
  while (timeEnd < end && text.charCodeAt(timeEnd) !== COMMA) timeEnd++;
  if (timeEnd >= end || text[timeEnd + BEFORE_LEVEL.length - 1] !== " ")
    throw new Error(`Stored feedback has an unknown form: ${text.slice(start, start + 60)}`);
  const levelStart = timeEnd + BEFORE_LEVEL.length;
  const state = STATE_BY_INITIAL.get(text.charCodeAt(levelStart + 1));
  const isState = state?.length === end - levelStart - '""'.length;
  return {
    t: valueIn(text, start + BEFORE_TIME.length, timeEnd),
    level: isState ? state : valueIn(text, levelStart, end),
  };
}

/**
 * What `JSON.parse` makes of an array of trials' continuous feedback, in a fraction of its time. That feedback is
 * most of what a study stores.
 */
export function parseChanges(text: string): ContinuousChange[][] {
  const trials: ContinuousChange[][] = [];
  let changes: ContinuousChange[] = [];
  for (let at = 1; at < text.length - 1; at++) {
    if (text[at] === "{") {
      const end = text.indexOf("}", at);
      changes.push(changeIn(text, at, end));
      at = end;
    } else if (text[at] === "]") {
      trials.push(changes);
      changes = [];
    }
  }
  return trials;
}
