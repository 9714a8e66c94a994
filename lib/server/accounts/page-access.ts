import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { StudyRole } from "@/lib/api/declaration";
import { mendText } from "../http/body";
import { isHttpError } from "../http/errors";
import { authoriseStudy, type StudyAccess } from "../studies/access";
import { findResearcher, type Researcher } from "./researcher";
import { REQUESTED_URL_HEADER, signInPath } from "./return-path";

// Every admin page calls one of these itself: Next renders a page even when its layout redirects.

export const requireResearcher = cache(async (): Promise<Researcher> => {
  const asked = await headers();
  const researcher = await findResearcher(asked);
  return (
    researcher ?? redirect(signInPath(asked.get(REQUESTED_URL_HEADER) ?? "", process.env.GHOSTLAP_BASE_PATH ?? ""))
  );
});

export async function requireOwner(): Promise<Researcher> {
  const researcher = await requireResearcher();
  return researcher.isOwner ? researcher : notFound();
}

/** Turns a refusal from lib/server into the "not found" page. */
export async function orNotFound<Value>(work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    if (isHttpError(error) && error.status < 500) notFound();
    throw error;
  }
}

export const requireStudy = cache(async (id: string, needed: StudyRole): Promise<StudyAccess> => {
  return orNotFound(authoriseStudy(await requireResearcher(), mendText(id), needed));
});
