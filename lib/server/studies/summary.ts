import type { StudySummary } from "@/lib/api/studies";
import { publicBase } from "../http/origin";
import { statusOf } from "./describe";
import { participantPath, type Study } from "./study";

export function studySummary(study: Study, headers: Headers): StudySummary {
  const { id, title, slug, stage, openVersion, revision, openingError, archivedAt, recruitment } = study;
  const joinUrl = publicBase(headers) + participantPath(study);
  return {
    id,
    title,
    slug,
    joinUrl,
    status: statusOf(study),
    stage,
    version: openVersion,
    revision,
    openingError,
    archived: archivedAt !== null,
    recruitment,
  };
}
