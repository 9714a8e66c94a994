import { z } from "zod";
import { recruitmentSchema } from "@/lib/protocol/recruitment";
import { stageSchema } from "@/lib/protocol/stage";
import { publicBase } from "../http/origin";
import { statusOf } from "./describe";
import { participantPath, type Study } from "./study";

export const summarySchema = z.object({
  id: z.string(),
  title: z.string(),
  slug: z.string(),
  joinUrl: z.string(),
  status: z.enum(["draft", "opening", "open", "closed"]),
  stage: stageSchema.nullable().describe("The stage that new sessions join."),
  version: z.int().nullable().describe("The version that new sessions get."),
  revision: z.int(),
  openingError: z.string().nullable(),
  archived: z.boolean(),
  recruitment: recruitmentSchema.describe("For a viewer, the completion code and the return addresses are null."),
});

export type StudySummary = z.output<typeof summarySchema>;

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
