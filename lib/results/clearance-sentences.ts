import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { quotasOf } from "@/lib/protocol/clearance";
import type { ClearanceRules, EligibilityQuestion } from "@/lib/protocol/clearance-schema";
import { allOf, anyOf } from "./describe-settings";

function answersThatScreenOut(question: EligibilityQuestion): string[] {
  if (question.kind === "choice")
    return question.options.flatMap(({ label, screensOut }) => (screensOut ? `“${label}”` : []));
  const { least, most } = question;
  return [...(least === undefined ? [] : [`less than ${least}`]), ...(most === undefined ? [] : [`more than ${most}`])];
}

/** For the methods paragraph: who was let through to the clips. */
export function clearanceSentences(rules: ClearanceRules): string[] {
  const { eligibility = [], comprehension } = rules;
  const bars = eligibility.flatMap((question) => {
    const answers = answersThatScreenOut(question);
    return answers.length > 0 ? `${anyOf(answers)} to “${question.label}”` : [];
  });
  const quotas = [...groupBy(quotasOf(rules), ({ label }) => label)].map(
    ([label, own]) => `${allOf(own.map(({ seats, answer }) => `${seats} who answered “${answer}”`))} to “${label}”`,
  );
  return [
    bars.length > 0 && `After consent, people were screened out if they answered ${bars.join(", or ")}.`,
    quotas.length > 0 && `Quotas were set at ${quotas.join(", and at ")}.`,
    comprehension &&
      `Comprehension of the instructions was checked with ${counted(comprehension.questions.length, "question")} and a second try; anyone who failed both ${comprehension.screensOut ? "was screened out" : "still went on to the clips"}.`,
  ].filter((sentence) => typeof sentence === "string");
}
