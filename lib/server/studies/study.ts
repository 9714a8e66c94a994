import { NO_CONDITIONS } from "@/lib/design/empty";
import { InputError } from "@/lib/input-error";
import { type Recruitment, recruitmentSchema } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import type { Transaction } from "../database/json";
import type { Study as StudyRow } from "../generated/client";
import { notFound } from "../http/errors";
import { readDraft } from "../protocols/stored";
import { database } from "../runtime";

/** A study without its editable protocol, which is large and seldom needed. */
export interface Study extends Omit<StudyRow, "protocol" | "recruitment"> {
  recruitment: Recruitment;
}

export const WITHOUT_PROTOCOL = { protocol: true } as const;

export function asStudy(row: Omit<StudyRow, "protocol">): Study {
  return { ...row, recruitment: recruitmentSchema.parse(row.recruitment) };
}

export async function findStudy(where: { id: string } | { slug: string }): Promise<Study | null> {
  const row = await database().study.findUnique({ where, omit: WITHOUT_PROTOCOL });
  return row && asStudy(row);
}

export async function studyExists(id: string): Promise<boolean> {
  return (await database().study.count({ where: { id } })) > 0;
}

/** It may have no conditions yet. */
export function draftOf({ id }: Pick<Study, "id">): Promise<Protocol> {
  return readDraft(id);
}

/** The draft, for anything that runs it. */
export async function runnableDraftOf(study: Pick<Study, "id">): Promise<Protocol> {
  const protocol = await draftOf(study);
  if (protocol.conditions.length === 0) throw new InputError(NO_CONDITIONS);
  return protocol;
}

export const DEMO = { title: "Demo: how does the car look?", slug: "demo" };

/** Once the demo has been deleted, a real study can have its link name. */
export function isDemo({ title, slug }: Pick<Study, "title" | "slug">): boolean {
  return title === DEMO.title && slug === DEMO.slug;
}

export function participantPath({ slug }: Pick<Study, "slug">): string {
  return `/s/${slug}`;
}

/** Locks the study and only then reads it, so that what is read holds until the transaction ends. */
export async function lockedStudy(transaction: Transaction, id: string): Promise<Study> {
  await lockStudy(transaction, id);
  const row = await transaction.study.findUnique({ where: { id }, omit: WITHOUT_PROTOCOL });
  if (!row) throw notFound("study");
  return asStudy(row);
}

export async function lockStudy(transaction: Transaction, studyId: string): Promise<void> {
  await transaction.$queryRaw`SELECT 1 FROM "Study" WHERE id = ${studyId} FOR NO KEY UPDATE`;
}
