import { z } from "zod";
import { InputError, parseInput } from "@/lib/input-error";
import { blindClearance, type ClearanceRules, type EligibilityQuestion } from "./clearance-schema";
import { type Answers, answersSchema } from "./questions";

// How a session is cleared for the clips, or screened out. The server alone runs this.

export const COMPREHENSION_TRIES = 2;

export const SCREEN_OUT_REASONS = ["ineligible", "overQuota", "failedComprehension", "failedPractice"] as const;
export type ScreenOutReason = (typeof SCREEN_OUT_REASONS)[number];

export const COMPREHENSION_OUTCOMES = ["first try", "second try", "failed"] as const;
type ComprehensionOutcome = (typeof COMPREHENSION_OUTCOMES)[number];

export const clearanceAnswersSchema = z.strictObject({
  step: z.enum(["eligibility", "comprehension"]),
  triesUsed: z
    .int()
    .min(0)
    .max(COMPREHENSION_TRIES - 1)
    .default(0)
    .describe("For the comprehension check, the tries before this one, so that sending it twice uses only one."),
  answers: z.record(z.string(), z.union([z.string(), z.number()])),
});

export type ClearanceAnswers = z.output<typeof clearanceAnswersSchema>;
export type ClearanceStep = ClearanceAnswers["step"];

/** What a session stores. */
export interface ClearanceRecord {
  answersEligibility: Answers | null;
  comprehensionTries: Answers[] | null;
  /** Null until the check is passed, or failed for the last time. */
  comprehension: ComprehensionOutcome | null;
  screenedOut: ScreenOutReason | null;
}

export const NOTHING_ANSWERED: ClearanceRecord = {
  answersEligibility: null,
  comprehensionTries: null,
  comprehension: null,
  screenedOut: null,
};

export type ScreenOutPlace = ClearanceStep | "practice";

export function screenOutPlace(reason: string): ScreenOutPlace {
  return reason === "failedPractice" ? "practice" : reason === "failedComprehension" ? "comprehension" : "eligibility";
}

/** What its browser is told. A full quota looks like any other answer that screens out. */
export interface Clearance {
  /** To be answered before any trial is taken. */
  due: ClearanceStep | null;
  /** Of the comprehension check. */
  triesUsed: number;
  screenedOut: { at: ScreenOutPlace; returnUrl: string | null } | null;
}

export function clearanceSteps({ eligibility, comprehension }: ClearanceRules): Record<ClearanceStep, boolean> {
  return { eligibility: Boolean(eligibility?.length), comprehension: comprehension !== undefined };
}

export function hasClearance(rules: ClearanceRules): boolean {
  return Object.values(clearanceSteps(rules)).includes(true);
}

function dueStep(rules: ClearanceRules, record: ClearanceRecord): ClearanceStep | null {
  if (record.screenedOut) return null;
  const asks = clearanceSteps(rules);
  if (asks.eligibility && !record.answersEligibility) return "eligibility";
  return asks.comprehension && !record.comprehension ? "comprehension" : null;
}

export function clearanceOf(rules: ClearanceRules, record: ClearanceRecord, returnUrl: string | null): Clearance {
  return {
    due: dueStep(rules, record),
    triesUsed: record.comprehensionTries?.length ?? 0,
    screenedOut: record.screenedOut && { at: screenOutPlace(record.screenedOut), returnUrl },
  };
}

function screensOut(question: EligibilityQuestion, answer: string | number | undefined): boolean {
  if (question.kind === "choice")
    return question.options.some((option) => option.screensOut && option.label === answer);
  return typeof answer === "number" && (answer < (question.least ?? -Infinity) || answer > (question.most ?? Infinity));
}

function afterTry({ comprehension }: ClearanceRules, record: ClearanceRecord, answers: Answers): ClearanceRecord {
  const comprehensionTries = [...(record.comprehensionTries ?? []), answers];
  const tried = { ...record, comprehensionTries };
  const isRight = comprehension?.questions.every(({ id, options }) =>
    options.some(({ label, correct }) => correct && label === answers[id]),
  );
  if (isRight) return { ...tried, comprehension: comprehensionTries.length === 1 ? "first try" : "second try" };
  if (comprehensionTries.length < COMPREHENSION_TRIES) return tried;
  return { ...tried, comprehension: "failed", screenedOut: comprehension?.screensOut ? "failedComprehension" : null };
}

/** The record after these answers, quotas apart. It is the same object if they come too late: the first ones stand. */
export function afterAnswers(rules: ClearanceRules, record: ClearanceRecord, given: ClearanceAnswers): ClearanceRecord {
  const { step, triesUsed } = given;
  const questions = blindClearance(rules)[step];
  if (!questions) throw new InputError(`step: this study has no ${step} questions`);
  const answers = parseInput(answersSchema(questions), given.answers, "answers");
  const due = dueStep(rules, record);
  if (due === "eligibility" && step !== due) throw new InputError("step: the eligibility questions come first");
  if (step !== due) return record;
  if (step === "eligibility") {
    const isOut = rules.eligibility?.some((question) => screensOut(question, answers[question.id]));
    return { ...record, answersEligibility: answers, screenedOut: isOut ? "ineligible" : null };
  }
  const stored = record.comprehensionTries?.length ?? 0;
  if (triesUsed > stored) throw new InputError("triesUsed: the first try has not been stored");
  return triesUsed < stored ? record : afterTry(rules, record, answers);
}

export interface Quota {
  question: string;
  label: string;
  answer: string;
  seats: number;
}

export interface QuotaSeats extends Quota {
  finished: number;
  underWay: number;
}

export function quotasOf({ eligibility = [] }: ClearanceRules): Quota[] {
  return eligibility.flatMap((question) =>
    (question.kind === "choice" ? question.options : []).flatMap(({ label: answer, quota }) =>
      quota === undefined ? [] : { question: question.id, label: question.label, answer, seats: quota },
    ),
  );
}
