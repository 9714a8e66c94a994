import { canScreenOut } from "@/lib/methods/plan";
import { COMPREHENSION_TRIES } from "@/lib/protocol/clearance";
import type { Cell } from "@/lib/tables/write-csv";
import type { StoredSession, StoredVersion } from "./stored";

// A study that screens nobody out, and checks no comprehension, has none of these columns.

interface SessionColumn {
  name: string;
  description: string;
  cell: (session: StoredSession) => Cell | undefined;
}

export function screenOutColumns(versions: readonly StoredVersion[]): SessionColumn[] {
  if (!versions.some(({ protocol }) => canScreenOut(protocol))) return [];
  const description = "Why the status is screened-out: ineligible, overQuota, failedComprehension or failedPractice.";
  return [{ name: "screenedOut", description, cell: ({ screenedOut }) => screenedOut }];
}

/** Each is described as its latest version asks it. */
export function comprehensionColumns(versions: readonly StoredVersion[]): SessionColumn[] {
  const asked = versions.flatMap(({ protocol }) => protocol.comprehension?.questions ?? []);
  const questions = [...new Map(asked.map((question) => [question.id, question])).values()];
  return Array.from({ length: COMPREHENSION_TRIES }, (_, at) =>
    questions.map(({ id, label, options }) => ({
      name: `comprehension${at + 1}_${id}`,
      description: `Try ${at + 1}: ${label} (the right answer is “${options.find(({ correct }) => correct)?.label}”)`,
      cell: ({ comprehensionTries }: StoredSession) => comprehensionTries?.[at]?.[id],
    })),
  ).flat();
}
