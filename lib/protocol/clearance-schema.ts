import { z } from "zod";
import { line, refuseDuplicates } from "./fields";
import type { QuestionOptions } from "./question-types";
import { checkQuestions, MOST_OPTIONS, MOST_QUESTIONS, QUESTION_FIELDS, type Question } from "./questions";

// The questions that clear a session for the clips. Only what `blindClearance` gives of them may reach a browser.

const { id, label, showIf } = QUESTION_FIELDS;

export const quotaSchema = z.int().min(1).max(1_000_000);
export const boundSchema = z.number().min(-1e9).max(1e9);

const eligibilityQuestionSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("choice"),
    id,
    label,
    showIf,
    options: z
      .array(
        z.strictObject({
          label: line(200).describe("The answer, as it is shown."),
          screensOut: z.boolean().optional().describe("Whoever gives this answer is screened out."),
          quota: quotaSchema
            .optional()
            .describe("Once this many hold a seat with this answer, the rest are screened out."),
        }),
      )
      .min(2)
      .max(MOST_OPTIONS)
      .describe("The answers to choose from."),
  }),
  z.strictObject({
    kind: z.literal("number"),
    id,
    label,
    showIf,
    least: boundSchema.optional().describe("A smaller answer screens out."),
    most: boundSchema.optional().describe("A larger answer screens out."),
  }),
]);

const comprehensionQuestionSchema = z.strictObject({
  id,
  label,
  options: z
    .array(
      z.strictObject({
        label: line(200).describe("The answer, as it is shown."),
        correct: z.boolean().optional().describe("Marks the one right answer."),
      }),
    )
    .min(2)
    .max(MOST_OPTIONS)
    .describe("The answers to choose from."),
});

/** Never defaulted, so that a protocol frozen without them keeps its hash. */
export const CLEARANCE_FIELDS = {
  eligibility: z
    .array(eligibilityQuestionSchema)
    .max(MOST_QUESTIONS)
    .optional()
    .describe("Asked straight after consent. Each must be answered, and can screen people out or fill a quota."),
  comprehension: z
    .strictObject({
      questions: z
        .array(comprehensionQuestionSchema)
        .min(1)
        .max(MOST_QUESTIONS)
        .describe("All of them must be answered rightly."),
      screensOut: z.boolean().default(true).describe("Whether someone who fails both tries is screened out."),
    })
    .optional()
    .describe("Asked after the instructions, with a second try."),
};

export type EligibilityQuestion = z.output<typeof eligibilityQuestionSchema>;
export type ComprehensionQuestion = z.output<typeof comprehensionQuestionSchema>;
export type ClearanceRules = z.output<z.ZodObject<typeof CLEARANCE_FIELDS>>;

function asAsked(
  question: (EligibilityQuestion | ComprehensionQuestion) & Pick<QuestionOptions, "optionLabels">,
): Question {
  const condition = "showIf" in question && question.showIf && { showIf: question.showIf };
  const common = { id: question.id, label: question.label, required: true, ...condition };
  return "options" in question
    ? {
        kind: "choice",
        ...common,
        options: question.options.map((option) => option.label),
        ...(question.optionLabels && { optionLabels: question.optionLabels }),
      }
    : { kind: "number", ...common };
}

/** The questions as they are put, with nothing of how they are judged. A step that has none is left out. */
export interface BlindClearance {
  eligibility?: Question[];
  comprehension?: Question[];
}

export function blindClearance({ eligibility, comprehension }: ClearanceRules): BlindClearance {
  return {
    ...(eligibility?.length ? { eligibility: eligibility.map(asAsked) } : {}),
    ...(comprehension && { comprehension: comprehension.questions.map(asAsked) }),
  };
}

function faultOfRules(question: EligibilityQuestion | ComprehensionQuestion): string | false {
  if (!("kind" in question))
    return question.options.filter(({ correct }) => correct).length !== 1 && "mark one option as the right answer";
  if (question.kind === "number")
    return (question.least ?? -Infinity) > (question.most ?? Infinity) && "the least admitted is above the most";
  const torn = question.options.find(({ screensOut, quota }) => screensOut && quota !== undefined);
  if (torn) return `"${torn.label}" screens out, so it cannot have a quota`;
  return question.options.every(({ screensOut }) => screensOut) && "every option screens out";
}

export function checkClearance(rules: ClearanceRules, context: z.RefinementCtx): void {
  const pages = [
    { path: ["eligibility"], questions: rules.eligibility ?? [] },
    { path: ["comprehension", "questions"], questions: rules.comprehension?.questions ?? [] },
  ];
  for (const { path, questions } of pages) {
    checkQuestions(questions.map(asAsked), context, path);
    for (const [index, question] of questions.entries()) {
      const message = faultOfRules(question);
      if (message) context.addIssue({ code: "custom", path: [...path, index], message });
      // An answer is stored as its option's text, so two alike could not be judged apart.
      const labels = "options" in question ? question.options.map((option) => option.label) : [];
      refuseDuplicates(labels, context, (at) => [...path, index, "options", at, "label"]);
    }
  }
}
