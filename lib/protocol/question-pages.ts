import { blindClearance } from "./clearance-schema";
import type { Protocol } from "./schema";

/** The pages that ask people about themselves, in the order in which they come. A page's name begins its columns' names. */
export const QUESTION_PAGES = [
  {
    name: "eligibility",
    field: "answersEligibility",
    questionsIn: (protocol: Protocol) => blindClearance(protocol).eligibility ?? [],
  },
  { name: "before", field: "answersBefore", questionsIn: (protocol: Protocol) => protocol.questionnaires.before },
  { name: "after", field: "answersAfter", questionsIn: (protocol: Protocol) => protocol.questionnaires.after },
] as const;
