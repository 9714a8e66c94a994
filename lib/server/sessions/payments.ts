import type { Stage } from "@/lib/protocol/stage";
import { csvLine } from "@/lib/tables/write-csv";
import { database } from "../runtime";
import { CODE_LETTERS, newCode } from "../secrets";
import { findStudy } from "../studies/study";

const OWN_CODE_LENGTH = 8;
const OWN_CODE = new RegExp(`^[${CODE_LETTERS.toUpperCase()}]{${OWN_CODE_LENGTH}}$`);

/** For a study with no fixed completion code. */
export const newOwnCode = (): string => newCode(OWN_CODE_LENGTH).toUpperCase();
export const looksLikeOwnCode = (code: string): boolean => OWN_CODE.test(code);

/** Whether the session finished before any withdrawal, which is what earns payment. */
export function finishedFirst(times: Record<"completedAt" | "withdrawnAt", Date | string | null>): boolean {
  const { completedAt, withdrawnAt } = times;
  return completedAt !== null && (withdrawnAt === null || new Date(completedAt) <= new Date(withdrawnAt));
}

/**
 * One id a line, as Prolific's bulk approval takes them. Someone with no id is listed by their completion code if that
 * is theirs alone, and otherwise by their pseudonym, which they know as their reference.
 */
export async function idsToPay(studyId: string, stage: Stage): Promise<string> {
  const fixedCode = (await findStudy({ id: studyId }))?.recruitment.completionCode;
  const sessions = await database().session.findMany({
    where: { studyId, stage },
    select: {
      externalId: true,
      completionCode: true,
      participant: true,
      payment: true,
      completedAt: true,
      withdrawnAt: true,
    },
    orderBy: { id: "asc" },
  });
  const holders = new Map<string | null, number>();
  for (const { completionCode } of sessions) holders.set(completionCode, (holders.get(completionCode) ?? 0) + 1);
  const ownCode = (code: string | null): string | null =>
    code && code !== fixedCode && looksLikeOwnCode(code) && holders.get(code) === 1 ? code : null;
  return sessions
    .filter((session) => session.payment === "approved" || (session.payment === "undecided" && finishedFirst(session)))
    .map(({ externalId, completionCode, participant }) =>
      csvLine([externalId ?? ownCode(completionCode) ?? participant]),
    )
    .join("");
}
