import { z } from "zod";
import { COMMENT_LIMIT_CHARACTERS } from "@/lib/limits";
import { identifier, line, refuseDuplicates } from "./fields";
import { shownQuestions, singleQuestions } from "./question-flow";
import type { Answers, Question, SingleQuestion } from "./question-types";

export type { Answers, Question };

export const MOST_QUESTIONS = 40;
export const MOST_OPTIONS = 30;
export const MOST_GRID_ITEMS = 30;
/** As many as fit in one row. */
const MOST_GRID_OPTIONS = 11;

export const QUESTION_FIELDS = {
  id: identifier.meta({ title: "Column" }),
  label: line(500).meta({ title: "Question" }),
  required: z.boolean().default(false).meta({ title: "Required" }),
  // Never defaulted, so that a protocol frozen without it keeps its hash.
  showIf: z
    .strictObject({
      question: line(81).describe("The id of that choice, or of a grid's item."),
      answers: z
        .array(line(200))
        .min(1, "choose an answer")
        .max(MOST_OPTIONS)
        .describe("The options that lead to this question."),
    })
    .optional()
    .describe("Asks it only of those who gave one of these answers to an earlier choice on the same page."),
};

export const questionSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("choice"),
    ...QUESTION_FIELDS,
    options: z.array(line(200)).min(2).max(MOST_OPTIONS).meta({ title: "Options" }),
  }),
  z.strictObject({ kind: z.literal("text"), ...QUESTION_FIELDS }),
  z.strictObject({ kind: z.literal("number"), ...QUESTION_FIELDS }),
  z.strictObject({
    kind: z.literal("grid"),
    ...QUESTION_FIELDS,
    options: z.array(line(200)).min(2).max(MOST_GRID_OPTIONS).meta({ title: "Options" }),
    items: z
      .array(
        z.strictObject({
          id: identifier.describe("The end of its column's name."),
          label: line(500).describe("The statement or question."),
        }),
      )
      .min(1)
      .max(MOST_GRID_ITEMS)
      .describe("Each is answered on the grid's options, and stored under the grid's id, an underscore and its own."),
  }),
]) satisfies z.ZodType<Question>;

/** The rules that span the questions of one page, which lies at `path` in the protocol. */
export function checkQuestions(questions: readonly Question[], context: z.RefinementCtx, path: PropertyKey[]): void {
  // A grid's own id is no column, but it names the grid on the page.
  const names = questions.flatMap((question, index) =>
    [question, ...(question.kind === "grid" ? singleQuestions([question]) : [])].map(({ id }) => ({ id, index })),
  );
  refuseDuplicates(
    names.map(({ id }) => id),
    context,
    (at) => [...path, names[at]?.index ?? 0, "id"],
  );
  for (const [index, { showIf }] of questions.entries()) {
    if (!showIf) continue;
    const earlier = singleQuestions(questions.slice(0, index)).find(({ id }) => id === showIf.question);
    const stray = showIf.answers.find((answer) => earlier?.kind !== "choice" || !earlier.options.includes(answer));
    if (stray === undefined) continue;
    const message =
      earlier?.kind === "choice"
        ? `"${stray}" is not an option of "${showIf.question}"`
        : `no choice named "${showIf.question}" comes before this question`;
    context.addIssue({ code: "custom", path: [...path, index, "showIf"], message });
  }
}

function answerSchema(question: SingleQuestion): z.ZodType<string | number> {
  if (question.kind === "choice") return z.enum(question.options);
  return question.kind === "number" ? z.number() : z.string().max(COMMENT_LIMIT_CHARACTERS);
}

/** A question that was not asked takes no answer, and needs none. */
export function answersSchema(questions: readonly Question[]): z.ZodType<Answers> {
  const singles = singleQuestions(questions);
  const schemaOf = (question: SingleQuestion): z.ZodType =>
    question.required && !question.showIf ? answerSchema(question) : answerSchema(question).optional();
  const fields = z.strictObject(Object.fromEntries(singles.map((question) => [question.id, schemaOf(question)])));
  return (fields as z.ZodType<Answers>).superRefine((answers, context) => {
    const shown = singleQuestions(shownQuestions(questions, answers)).map(({ id }) => id);
    for (const { id, required, showIf } of singles) {
      if (!showIf) continue;
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [id], message });
      const isAnswered = answers[id] !== undefined;
      if (!shown.includes(id) && isAnswered) refuse(`is not asked after that answer to "${showIf.question}"`);
      if (shown.includes(id) && required && !isAnswered)
        refuse(`is required after that answer to "${showIf.question}"`);
    }
  });
}
