import { COMPREHENSION_OUTCOMES } from "@/lib/protocol/clearance";
import { singleQuestions } from "@/lib/protocol/question-flow";
import { QUESTION_PAGES } from "@/lib/protocol/question-pages";
import type { Question, SingleQuestion } from "@/lib/protocol/question-types";
import { anyOf } from "./describe-settings";
import type { StoredSession, StoredVersion } from "./stored";

export interface AskedQuestion {
  /** Its name in participants.csv and in a filter. */
  column: string;
  question: SingleQuestion;
  /** For the codebook. */
  description: string;
  /** It is about the person, so a rare answer could single them out. */
  personal: boolean;
  answerOf: (session: StoredSession) => string | number | undefined;
}

const COMPREHENSION: AskedQuestion = {
  column: "comprehension",
  question: {
    kind: "choice",
    id: "comprehension",
    label: "Comprehension check",
    required: true,
    options: [...COMPREHENSION_OUTCOMES],
  },
  description: "The comprehension check was passed at the first try or the second try, or failed.",
  personal: false,
  answerOf: ({ comprehension }) => comprehension ?? undefined,
};

function remarksOn(question: Question, page: string): string {
  const { showIf } = question;
  const scale = question.kind === "grid" ? ` (${question.options.join(", ")})` : "";
  if (!showIf) return scale;
  return `${scale} (asked only if ${page}_${showIf.question} is ${anyOf(showIf.answers.map((answer) => `“${answer}”`))})`;
}

/** Each question of these versions, once, as its latest version asks it. A comprehension check counts as one. */
export function questionsOf(versions: readonly StoredVersion[]): AskedQuestion[] {
  const asked = QUESTION_PAGES.flatMap(({ name, field, questionsIn }) =>
    versions
      .flatMap(({ protocol }) => questionsIn(protocol))
      .flatMap((whole) =>
        singleQuestions([whole]).map((question) => ({
          column: `${name}_${question.id}`,
          question,
          description: question.label + remarksOn(whole, name),
          personal: true,
          answerOf: (session: StoredSession) => session[field]?.[question.id],
        })),
      ),
  );
  const checks = versions.some(({ protocol }) => protocol.comprehension) ? [COMPREHENSION] : [];
  return [...new Map(asked.map((each) => [each.column, each])).values(), ...checks];
}
