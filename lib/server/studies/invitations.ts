import { csvLine } from "@/lib/tables/write-csv";
import { database } from "../runtime";
import { newCode } from "../secrets";

const CODE_LENGTH = 20;

const linkOf = (joinUrl: string, code: string): string => `${joinUrl}?invite=${code}`;

export async function createInvitations(studyId: string, joinUrl: string, count: number): Promise<string[]> {
  const data = Array.from({ length: count }, () => ({ studyId, code: newCode(CODE_LENGTH) }));
  await database().invitation.createMany({ data });
  return data.map(({ code }) => linkOf(joinUrl, code));
}

/** `tried` counts the used links that have not been used live, and so work once more. */
export async function countInvitations(studyId: string): Promise<{ made: number; used: number; tried: number }> {
  const counts = await database().invitation.count({ where: { studyId }, select: { _all: true, usedAt: true } });
  const tried = await database().invitation.count({ where: { studyId, usedIn: { not: "live" } } });
  return { made: counts._all, used: counts.usedAt, tried };
}

/** It does not say whose session used a link: the researcher knows who was sent each, and ratings stay pseudonymous. */
export async function invitationsCsv(studyId: string, joinUrl: string): Promise<string> {
  const invitations = await database().invitation.findMany({
    where: { studyId },
    orderBy: [{ createdAt: "asc" }, { code: "asc" }],
  });
  const rows = invitations.map(({ code, createdAt, usedAt, usedIn }) => [
    linkOf(joinUrl, code),
    createdAt.toISOString(),
    usedAt !== null,
    usedIn,
  ]);
  return [["link", "createdAt", "used", "usedIn"], ...rows].map(csvLine).join("");
}
