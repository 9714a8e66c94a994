import type { StudyRole } from "@/lib/api/declaration";
import type { StudyMember } from "@/lib/api/studies";
import { InputError } from "@/lib/input-error";
import { database } from "../runtime";

export async function listMembers(studyId: string): Promise<StudyMember[]> {
  const members = await database().member.findMany({
    where: { studyId },
    include: { user: true },
    orderBy: { user: { name: "asc" } },
  });
  return members.map(({ user, role }) => ({ name: user.name, email: user.email, role }));
}

/** A role of null removes the member. */
export async function setMember(studyId: string, email: string, role: StudyRole | null): Promise<void> {
  const user = await database().user.findUnique({ where: { email } });
  if (!user) throw new InputError(`No account has the email address ${email}. An owner can invite them.`);
  const member = { studyId, userId: user.id };
  if (role === null) await database().member.deleteMany({ where: member });
  else
    await database().member.upsert({
      where: { studyId_userId: member },
      create: { ...member, role },
      update: { role },
    });
}
