import { expect, test } from "vitest";
import { blindProtocol } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { COMPREHENSION, ELIGIBILITY, FOLLOW_UPS } from "@/tests/support/clearance";
import { afterAnswers, NOTHING_ANSWERED } from "./clearance";
import { shownAnswers } from "./question-flow";
import { answersSchema } from "./questions";

const conditions = [{ name: "true", clips: [{ drive: { kind: "circle" } }] }];
const parse = (fields) => protocolSchema.parse({ conditions, ...fields });
const faults = (result) => result.error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) ?? [];
const faultsOf = (fields) => faults(protocolSchema.safeParse({ conditions, ...fields }));

test("a browser is sent the same, whichever answers screen out, fill a quota or are right", () => {
  const [drives, years] = ELIGIBILITY;
  const [task] = COMPREHENSION.questions;
  const other = parse({
    eligibility: [
      { ...drives, options: drives.options.map(({ label }, at) => ({ label, screensOut: at === 0 })) },
      { ...years, least: undefined, most: 7 },
    ],
    comprehension: {
      questions: [{ ...task, options: task.options.map(({ label }, at) => ({ label, correct: at === 0 })) }],
      screensOut: false,
    },
  });
  const sent = blindProtocol(parse({ eligibility: ELIGIBILITY, comprehension: COMPREHENSION }));
  expect(JSON.stringify(blindProtocol(other))).toBe(JSON.stringify(sent));
  expect(sent.eligibility).toHaveLength(2);
});

test("a number's bounds admit, and a follow-up that is not asked screens nobody out", () => {
  const protocol = parse({ eligibility: [ELIGIBILITY[0], { ...ELIGIBILITY[1], most: 5 }] });
  const fate = (answers) =>
    afterAnswers(protocol, NOTHING_ANSWERED, { step: "eligibility", triesUsed: 0, answers }).screenedOut;
  expect([1.9, 2, 5, 5.1].map((years) => fate({ drives: "Yes", years }))).toEqual([
    "ineligible",
    null,
    null,
    "ineligible",
  ]);
  expect(fate({ drives: "No" })).toBeNull();
  expect(() => fate({ drives: "Yes" })).toThrow("years: is required");
});

test("a follow-up is required only where it is asked, and takes no answer elsewhere", () => {
  const schema = answersSchema(parse({ questionnaires: { before: FOLLOW_UPS } }).questionnaires.before);
  const check = (answers) => faults(schema.safeParse(answers));
  for (const answers of [{}, { plays: "Never" }, { plays: "Often", likes_online: "Agree", likes_alone: "Neither" }])
    expect(check(answers)).toEqual([]);
  expect(check({ plays: "Often", likes_online: "Agree" })).toEqual([
    'likes_alone: is required after that answer to "plays"',
  ]);
  expect(check({ plays: "Never", likes_online: "Agree" })).toEqual([
    'likes_online: is not asked after that answer to "plays"',
  ]);
});

test("changing an answer closes the whole chain of follow-ups behind it", () => {
  const why = { kind: "text", id: "why", label: "Why?", showIf: { question: "likes_online", answers: ["Agree"] } };
  const { before } = parse({ questionnaires: { before: [...FOLLOW_UPS, why] } }).questionnaires;
  const entered = { plays: "Often", likes_online: "Agree", why: "Friends" };
  expect(shownAnswers(before, entered)).toEqual(entered);
  expect(shownAnswers(before, { ...entered, plays: "Never" })).toEqual({ plays: "Never" });
});

const choice = (...options) => ({ eligibility: [{ ...ELIGIBILITY[0], options }] });
const after = (...questions) => ({ questionnaires: { after: questions } });

test.each([
  [after(...FOLLOW_UPS.toReversed()), 'after.0.showIf: no choice named "plays" comes before'],
  [after({ ...FOLLOW_UPS[0], options: ["Daily", "Never"] }, FOLLOW_UPS[1]), '"Often" is not an option of "plays"'],
  [after(...FOLLOW_UPS, { kind: "text", id: "likes_alone", label: "?" }), 'after.2.id: "likes_alone" is used twice'],
  [choice({ label: "A", screensOut: true }, { label: "B", screensOut: true }), "every option screens out"],
  [choice({ label: "A", screensOut: true, quota: 3 }, { label: "B" }), "cannot have a quota"],
  [choice({ label: "A", screensOut: true }, { label: "A" }), '"A" is used twice'],
  [{ eligibility: [{ kind: "number", id: "age", label: "?", least: 9, most: 8 }] }, "above the most"],
  [{ comprehension: { questions: [{ id: "a", label: "?", options: [{ label: "A" }, { label: "B" }] }] } }, "mark one"],
])("questions that could not work are refused: %#", (fields, fault) => {
  expect(faultsOf(fields)).toEqual([expect.stringContaining(fault)]);
});
