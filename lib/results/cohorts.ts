import { groupBy } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { analyseTrials, summarise } from "./analyse-trials";
import { countGroups, GROUP_COLUMN } from "./assigned-groups";
import { type CompactPage, type SessionFacts, trialsOn } from "./compact";
import { countLanguages } from "./languages";
import { questionsOf } from "./questions";
import type { StoredVersion } from "./stored";
import type { AnswerCounts, ResultOptions, SplitResults } from "./types";

export const SPLIT_BY_VERSION = "version";
const NO_ANSWER = "(no answer)";

/** The assigned groups, the languages and the multiple-choice questions, with every option that any of these versions offered. */
export function countAnswers(versions: readonly StoredVersion[], sessions: readonly SessionFacts[]): AnswerCounts[] {
  const asked = versions.toReversed().flatMap((version) => questionsOf([version]));
  const questions = [...groupBy(asked, ({ column }) => column)].flatMap(([column, wordings]) => {
    const choices = wordings.flatMap(({ question }) => (question.kind === "choice" ? question : []));
    const given = groupBy(sessions, ({ answers }) => answers[column]);
    const answers = [...new Set(choices.flatMap(({ options }) => options))].map((answer) => ({
      answer,
      count: given.get(answer)?.length ?? 0,
    }));
    return choices[0] ? { column, label: choices[0].label, answers } : [];
  });
  return [...countGroups(versions, sessions), ...countLanguages(versions, sessions), ...questions];
}

function findQuestion(questions: readonly AnswerCounts[], column: string, parameter: string): AnswerCounts {
  const found = questions.find((question) => question.column === column);
  if (found) return found;
  const known = questions.map((question) => question.column).join(", ") || "none";
  throw new InputError(`${parameter}: no multiple-choice question is named "${column}"; this study has ${known}`);
}

export function checkFilter(
  questions: readonly AnswerCounts[],
  { question, answer }: ResultOptions,
): { question: string; answer: string } | null {
  if (question === undefined && answer === undefined) return null;
  if (question === undefined || answer === undefined)
    throw new InputError("give both a question and an answer, or neither");
  const options = findQuestion(questions, question, "question").answers.map((each) => each.answer);
  if (!options.includes(answer)) throw new InputError(`answer: expected one of ${options.join(", ")}`);
  return { question, answer };
}

/** Analyses each group on its own. `sessions` are those that have ratings and are not left out. */
export function splitResults(
  versions: readonly StoredVersion[],
  pages: readonly CompactPage[],
  sessions: readonly SessionFacts[],
  questions: readonly AnswerCounts[],
  split: string,
): SplitResults[] {
  const byVersion = split === SPLIT_BY_VERSION;
  const lacking = split === GROUP_COLUMN ? "(no group)" : NO_ANSWER;
  const labels = byVersion
    ? versions.map(({ number }) => `Version ${number}`)
    : [...findQuestion(questions, split, "split").answers.map(({ answer }) => answer), lacking];
  const groups = groupBy(sessions, (session) =>
    byVersion ? `Version ${session.version}` : (session.answers[split] ?? lacking),
  );
  return [...new Set(labels)].flatMap((label) => {
    const own = new Set(groups.get(label));
    if (own.size === 0) return [];
    const trials = trialsOn(pages, { session: (session) => own.has(session) });
    return { label, participants: own.size, ...summarise(analyseTrials(versions, trials, () => false)) };
  });
}
