import { commonAnswers, type Disclosure, type GivenAnswer } from "@/lib/results/disclosure";
import type { ExportColumn } from "@/lib/results/export-table";
import type { StoredVersion } from "@/lib/results/stored";
import type { ExportRequest } from "../compute/export-page";
import { inTurn } from "../database/bulk";
import type { Snapshot } from "../results/snapshot";
import { database } from "../runtime";

function countGivenAnswers({ studyId, stage }: Snapshot, numbers: number[], columns: string[]): Promise<GivenAnswer[]> {
  return database().$queryRaw`
    SELECT "column", answer, count(*)::integer AS count
    FROM "Session" s JOIN "Version" v ON v.id = s."versionId", LATERAL (
      SELECT 'before_' || key AS "column", value AS answer FROM jsonb_each(s."answersBefore") UNION ALL
      SELECT 'eligibility_' || key, value FROM jsonb_each(s."answersEligibility") UNION ALL
      SELECT 'after_' || key, value FROM jsonb_each(s."answersAfter")) given
    WHERE s."studyId" = ${studyId} AND s.stage = ${stage}::"Stage" AND s."withdrawnAt" IS NULL
      AND v.number = ANY(${numbers}::integer[]) AND "column" = ANY(${columns}::text[])
    GROUP BY 1, 2 ORDER BY 1, 2`;
}

/** What to leave out of a file of these versions' sessions. `columns` are those that it holds. */
export async function withholding(
  snapshot: Snapshot,
  versions: readonly StoredVersion[],
  columns: readonly ExportColumn[],
  wanted: Disclosure,
): Promise<Pick<ExportRequest, "columns" | "daysOnly" | "common">> {
  const request = { columns: columns.map(({ name }) => name), daysOnly: !wanted.exactTimes };
  const questions = columns
    .filter(({ personal, freeText }) => personal === "answer" && !freeText)
    .map(({ name }) => name);
  if (wanted.rareAnswers || questions.length === 0) return request;
  const numbers = versions.map(({ number }) => number);
  return {
    ...request,
    common: commonAnswers(await inTurn(() => countGivenAnswers(snapshot, numbers, questions)), questions),
  };
}

const DETAIL_WORDS: Record<keyof Disclosure, string> = {
  freeText: "free text",
  exactTimes: "exact times",
  rareAnswers: "rare answers",
};

/** For the audit log: how an export differs from what its route usually gives. */
export function describeDisclosure(wanted: Disclosure, usual: Disclosure): string {
  return (Object.keys(DETAIL_WORDS) as (keyof Disclosure)[])
    .filter((key) => wanted[key] !== usual[key])
    .map((key) => `, ${wanted[key] ? "with" : "without"} ${DETAIL_WORDS[key]}`)
    .join("");
}
