import { z } from "zod";
import { groupBy } from "@/lib/arrays";
import { shownAnswers } from "@/lib/protocol/question-flow";
import { QUESTION_PAGES } from "@/lib/protocol/question-pages";
import type { Protocol } from "@/lib/protocol/schema";
import type { StoredSession } from "./stored";
import type { AnswerCounts } from "./types";

// What in a study's data could single a participant out, and how a file does without it.

/** An answer that fewer people gave can identify them. */
export const FEWEST_TO_SHOW = 5;

export interface Disclosure {
  /** Comments, typed answers and reasons for exclusion. */
  freeText: boolean;
  /** They can be matched with a recruitment service's own record. Without them, a time is only its day. */
  exactTimes: boolean;
  rareAnswers: boolean;
}

export const NOTHING_PERSONAL: Disclosure = { freeText: false, exactTimes: false, rareAnswers: false };
export const EVERY_DETAIL: Disclosure = { freeText: true, exactTimes: true, rareAnswers: true };

/** The parameters of an export, with what it holds if they are left out. */
export function disclosureFields(
  usual: Disclosure,
): Record<keyof Disclosure, z.ZodDefault<z.ZodType<boolean, string>>> {
  const asked = (key: keyof Disclosure, description: string) =>
    z.stringbool().default(usual[key]).describe(description);
  return {
    freeText: asked("freeText", "Include comments, typed answers and reasons for exclusion."),
    exactTimes: asked("exactTimes", "Give times in full, and not only their day."),
    rareAnswers: asked("rareAnswers", `Include questionnaire answers that fewer than ${FEWEST_TO_SHOW} people gave.`),
  };
}

/** Of one question's answers. A single rare one could be told from the rest, so the next rarest goes with it. */
export function answersToWithhold<Answer extends { count: number }>(answers: readonly Answer[]): Answer[] {
  const given = answers.filter(({ count }) => count > 0).sort((first, second) => first.count - second.count);
  const rare = given.filter(({ count }) => count < FEWEST_TO_SHOW).length;
  if (rare === 0) return [];
  return [...answers.filter(({ count }) => count === 0), ...given.slice(0, Math.max(2, rare))];
}

/** A count that is withheld is null. */
export interface SafeCounts extends Omit<AnswerCounts, "answers"> {
  answers: { answer: string; count: number | null }[];
}

export function safeCounts(questions: readonly AnswerCounts[]): SafeCounts[] {
  return questions.map((question) => {
    const withheld = answersToWithhold(question.answers);
    const answers = question.answers.map((each) => (withheld.includes(each) ? { ...each, count: null } : each));
    return { ...question, answers };
  });
}

export interface GivenAnswer {
  column: string;
  answer: string | number;
  count: number;
}

/** The answers that are safe to show, by their column of participants.csv. */
export type CommonAnswers = ReadonlyMap<string, ReadonlySet<string | number>>;

export function commonAnswers(given: readonly GivenAnswer[], columns: readonly string[]): CommonAnswers {
  const byColumn = groupBy(given, ({ column }) => column);
  return new Map(
    columns.map((column) => {
      const answers = byColumn.get(column) ?? [];
      const withheld = new Set(answersToWithhold(answers));
      return [column, new Set(answers.flatMap((each) => (withheld.has(each) ? [] : each.answer)))];
    }),
  );
}

/** The answer to a follow-up goes with the answer that led to it, which it would give away. */
export function withoutRareAnswers(session: StoredSession, protocol: Protocol, common: CommonAnswers): StoredSession {
  const shown = { ...session };
  for (const { name, field, questionsIn } of QUESTION_PAGES) {
    const answers = session[field];
    if (!answers) continue;
    const kept = Object.entries(answers).filter(([id, answer]) => common.get(`${name}_${id}`)?.has(answer) ?? true);
    shown[field] = shownAnswers(questionsIn(protocol), Object.fromEntries(kept));
  }
  return shown;
}

export function withoutExactTimes(session: StoredSession): StoredSession {
  const day = (time: string) => time.slice(0, "YYYY-MM-DD".length);
  return {
    ...session,
    createdAt: day(session.createdAt),
    completedAt: session.completedAt && day(session.completedAt),
    trials: session.trials.map((trial) => ("storedAt" in trial ? { ...trial, storedAt: day(trial.storedAt) } : trial)),
  };
}
