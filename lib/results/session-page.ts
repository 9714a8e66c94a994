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

function parseSessions(text: SessionsAsText): StoredSession[] {
  const listOf = <Item>(name: keyof SessionsAsText): Item[] => JSON.parse(text[name] ?? "[]");
  const sessions = listOf<StoredSession & { id: number }>("sessions");
  for (const session of sessions) session.trials = [];
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const trials = listOf<number>("index").map((index): Record<string, unknown> => ({ index }));
  for (const field of EVERY_TRIAL_FIELD) {
    const values: unknown[] = field === "continuous" ? parseChanges(text.continuous ?? "[]") : listOf(field);
    values.forEach((value, at) => {
      (trials[at] ?? {})[field] = value;
    });
  }
  listOf<number>("sessionId").forEach((id, at) => {
    byId.get(id)?.trials.push(trials[at] as unknown as StoredTrial);
  });
  for (const { trials: own } of sessions) own.sort((first, second) => first.index - second.index);
  return sessions;
}

/** Their trials have only the fields that were read. */
export function sessionsOn(page: SessionPage): StoredSession[] {
  return page.flatMap(parseSessions);
}
