import { FEEDBACK_STATES, type FeedbackLevel } from "./continuous";

/** The feedback of many showings, each in order of time. A large study has too many changes to give each an object. */
export interface ChangeColumns {
  /** Showing `n` has the changes from `starts[n]` up to `starts[n + 1]`. */
  starts: Int32Array;
  times: Float64Array;
  /** Each is a `levelCode`. */
  levels: Float64Array;
}

/** A slider's value, or below 0 for a state. */
export function levelCode(level: FeedbackLevel): number {
  return typeof level === "number" ? level : -1 - FEEDBACK_STATES.indexOf(level);
}

export function levelOfCode(code: number): FeedbackLevel {
  return code < 0 ? (FEEDBACK_STATES[-1 - code] ?? "unanswered") : code;
}
