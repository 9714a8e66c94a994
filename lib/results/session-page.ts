import type { ChangeColumns } from "@/lib/analysis/feedback/change-columns";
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

function parseSessions(text: SessionsAsText): StoredSession[] {
  const sessions = listIn<StoredSession & { id: number }>(text.sessions);
  for (const session of sessions) session.trials = [];
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const trials = listIn<number>(text.index).map((index): Record<string, unknown> => ({ index }));
  for (const field of EVERY_TRIAL_FIELD) {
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

/** Their trials have only the fields that were read. */
export function sessionsOn(page: SessionPage): StoredSession[] {
  return page.flatMap(parseSessions);
}

/** In order of session and index. */
function changesOn(page: SessionPage): ChangeColumns {
  const read = page.filter(({ continuous }) => continuous);
  const ids = read.flatMap(({ sessionId }) => listIn<number>(sessionId));
  const indices = read.flatMap(({ index }) => listIn<number>(index));
  const order = [...ids.keys()].sort(
    (first, second) => itemAt(ids, first) - itemAt(ids, second) || itemAt(indices, first) - itemAt(indices, second),
  );
  const lists = read.map(({ continuous }) => continuous ?? "");
  return parseChanges(lists.length === 1 ? lists.join() : `[${lists.map((list) => list.slice(1, -1)).join()}]`, order);
}

/** The same sessions, with their trials' feedback apart and in the same order. It is empty if it was not read. */
export function sessionsAndChangesOn(page: SessionPage): { sessions: StoredSession[]; changes: ChangeColumns } {
  return {
    sessions: sessionsOn(page.map((text) => ({ ...text, continuous: null }))),
    changes: changesOn(page),
  };
}
