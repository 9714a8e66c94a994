import { type ChangeColumns, levelOfCode } from "@/lib/analysis/feedback/change-columns";
import { itemAt } from "@/lib/arrays";
import type { StoredSession, StoredTrial } from "./stored";
import { parseChanges } from "./stored-changes";

/** A trial's index is always read. */
export type TrialField = Exclude<keyof StoredTrial, "index">;

export const EVERY_TRIAL_FIELD: readonly TrialField[] = [
  "ratings",
  "continuous",
  "playback",
  "earlierViewings",
  "comment",
  "flags",
  "storedAt",
  "drive",
];

/**
 * What one query read, as JSON arrays: one of sessions, and one for each field of their trials. The latter are in step
 * with each other, and null for a field that was not read or if there is no trial.
 */
export type SessionsAsText = Record<"sessions" | "sessionId" | "index" | TrialField, string | null>;

/** Sessions as text, which can go to a compute thread without being parsed on the way. */
export type SessionPage = SessionsAsText[];

function listIn<Item>(json: string | null): Item[] {
  return JSON.parse(json ?? "[]");
}

/** Without their trials' feedback. */
function parseSessions(text: SessionsAsText): StoredSession[] {
  const sessions = listIn<StoredSession & { id: number }>(text.sessions);
  for (const session of sessions) session.trials = [];
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const trials = listIn<number>(text.index).map((index): Record<string, unknown> => ({ index }));
  for (const field of EVERY_TRIAL_FIELD.filter((each) => each !== "continuous")) {
    listIn(text[field]).forEach((value, at) => {
      (trials[at] ?? {})[field] = value;
    });
  }
  listIn<number>(text.sessionId).forEach((id, at) => {
    byId.get(id)?.trials.push(trials[at] as unknown as StoredTrial);
  });
  for (const { trials: own } of sessions) own.sort((first, second) => first.index - second.index);
  return sessions;
}

/** In order of session and index. */
function changesOn(page: SessionPage): ChangeColumns {
  const read = page.filter(({ continuous }) => continuous);
  const numbers = (name: "sessionId" | "index") =>
    ([] as number[]).concat(...read.map((text) => listIn<number>(text[name])));
  const [ids, indices] = [numbers("sessionId"), numbers("index")];
  const order = [...ids.keys()].sort(
    (first, second) => (ids[first] ?? 0) - (ids[second] ?? 0) || (indices[first] ?? 0) - (indices[second] ?? 0),
  );
  const lists = read.map(({ continuous }) => continuous ?? "");
  return parseChanges(
    lists.length === 1 ? itemAt(lists, 0) : `[${lists.map((list) => list.slice(1, -1)).join()}]`,
    order,
  );
}

/** Their trials have only the fields that were read, and the feedback of those trials stands apart, in the same order. */
export function sessionsAndChangesOn(page: SessionPage): { sessions: StoredSession[]; changes: ChangeColumns } {
  return { sessions: page.flatMap(parseSessions), changes: changesOn(page) };
}

/** Their trials have only the fields that were read. */
export function sessionsOn(page: SessionPage): StoredSession[] {
  const { sessions, changes } = sessionsAndChangesOn(page);
  const { starts, times, levels } = changes;
  for (const [number, trial] of (starts.length > 1 ? sessions.flatMap(({ trials }) => trials) : []).entries()) {
    trial.continuous = [];
    for (let at = starts[number] ?? 0; at < (starts[number + 1] ?? 0); at++)
      trial.continuous.push({ t: times[at] ?? 0, level: levelOfCode(levels[at] ?? 0) });
  }
  return sessions;
}
