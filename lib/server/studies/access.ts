import type { StudyRole } from "@/lib/api/declaration";

import { withoutCodes } from "@/lib/protocol/recruitment";
import type { Researcher } from "../accounts/researcher";
import { forbidden, notFound } from "../http/errors";
import { database } from "../runtime";
import { findStudy, type Study } from "./study";

export interface StudyAccess {
  study: Study;
  role: StudyRole;
}

async function roleIn(studyId: string, { isOwner, userId }: Researcher): Promise<StudyRole | undefined> {
  if (isOwner || userId === null) return "editor";
  return (await database().member.findUnique({ where: { studyId_userId: { studyId, userId } } }))?.role;
}

export function studyAsSeenBy(role: StudyRole, study: Study): Study {
  return role === "editor" ? study : { ...study, recruitment: withoutCodes(study.recruitment) };
}

/** Owners edit every study. To anyone else, a study that they are no member of does not exist. */
export async function authoriseStudy(researcher: Researcher, id: string, needed: StudyRole): Promise<StudyAccess> {
  const role = await roleIn(id, researcher);
  const study = role && (await findStudy({ id }));
  if (!role || !study) throw notFound("study");
  if (needed === "editor" && role !== "editor")
    throw forbidden("You may view this study, but only its editors may do this.");
  return { study: studyAsSeenBy(role, study), role };
}

/** The unarchived studies that someone may edit, newest first. */
export function listEditableStudies({ isOwner, userId }: Researcher): Promise<{ id: string; title: string }[]> {
  return database().study.findMany({
    where: { archivedAt: null, ...(!isOwner && { members: { some: { userId: userId ?? "", role: "editor" } } }) },
    select: { id: true, title: true },
    orderBy: { createdAt: "desc" },
  });
}
