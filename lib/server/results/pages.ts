import { inChunks } from "@/lib/arrays";
import { EVERY_TRIAL_FIELD, type SessionPage, type SessionsAsText, type TrialField } from "@/lib/results/session-page";
import { inTurn } from "../database/bulk";
import { database, runtime } from "../runtime";

// A few milliseconds' work for the embedded database, which can save no trial meanwhile.
const SESSIONS_PER_EMBEDDED_QUERY = 10;
const SESSIONS_PER_QUERY = 50;
// One is read while one is computed and one is sent.
const PAGES_AT_ONCE = 3;

/** Writing JSON is most of the database's work, so it writes only the wanted fields, and no key for each trial. */
function readSessions(ids: number[], fields: readonly TrialField[]): Promise<SessionsAsText[]> {
  const wants = (field: TrialField): boolean => fields.includes(field);
  return database().$queryRaw`
    WITH session AS (
      SELECT s.id, participant, "externalId", v.number AS version, stage, place, language, plan, device, "completionCode",
        "exclusionReason", payment, "paymentReason", s."createdAt", "completedAt", "withdrawnAt",
        CASE WHEN "withdrawnAt" IS NULL THEN "answersEligibility" END AS "answersEligibility",
        CASE WHEN "withdrawnAt" IS NULL THEN "comprehensionTries" END AS "comprehensionTries",
        CASE WHEN "withdrawnAt" IS NULL THEN comprehension END AS comprehension,
        CASE WHEN "withdrawnAt" IS NULL THEN "screenedOut" END AS "screenedOut",
        CASE WHEN "withdrawnAt" IS NULL THEN "answersBefore" END AS "answersBefore",
        CASE WHEN "withdrawnAt" IS NULL THEN "answersAfter" END AS "answersAfter"
      FROM "Session" s JOIN "Version" v ON v.id = s."versionId" WHERE s.id = ANY(${ids}::integer[]))
    SELECT (SELECT json_agg(session ORDER BY id) FROM session)::text AS sessions,
      '[' || string_agg("sessionId"::text, ',') || ']' AS "sessionId", '[' || string_agg(index::text, ',') || ']' AS index,
      '[' || string_agg(ratings::text, ',') FILTER (WHERE ${wants("ratings")}) || ']' AS ratings,
      '[' || string_agg(continuous::text, ',') FILTER (WHERE ${wants("continuous")}) || ']' AS continuous,
      '[' || string_agg(playback::text, ',') FILTER (WHERE ${wants("playback")}) || ']' AS playback,
      '[' || string_agg("earlierViewings"::text, ',') FILTER (WHERE ${wants("earlierViewings")}) || ']' AS "earlierViewings",
      '[' || string_agg(CASE WHEN cardinality(flags) > 0 THEN to_json(flags)::text ELSE '[]' END, ',')
        FILTER (WHERE ${wants("flags")}) || ']' AS flags,
      json_agg(comment) FILTER (WHERE ${wants("comment")})::text AS comment,
      json_agg("storedAt") FILTER (WHERE ${wants("storedAt")})::text AS "storedAt",
      CASE WHEN count(d."studyId") > 0 THEN json_agg(CASE WHEN d."studyId" IS NOT NULL THEN json_build_object(
        'record', d.record - 'checksums', 'hasChecksums', d.record -> 'checksums' IS NOT NULL,
        'isReplayed', d."replayedAt" IS NOT NULL, 'outcomes', d.outcomes, 'departsAt', d."departsAt") END)::text END AS drive
    FROM "Trial" LEFT JOIN (SELECT * FROM "DrivenTrial" WHERE ${wants("drive")} AND "sessionId" = ANY(${ids}::integer[])) d USING ("sessionId", index)
    WHERE "sessionId" = ANY(ARRAY(SELECT id FROM session WHERE "withdrawnAt" IS NULL))`;
}

/** `ids` are in ascending order. */
export async function readPage(ids: number[], fields = EVERY_TRIAL_FIELD): Promise<SessionPage> {
  const size = runtime().settings.DATABASE_URL === undefined ? SESSIONS_PER_EMBEDDED_QUERY : SESSIONS_PER_QUERY;
  const page: SessionPage = [];
  for (const some of inChunks(ids, size)) page.push(...(await inTurn(() => readSessions(some, fields))));
  return page;
}

/** The outcome for each page, in order. It works a few pages ahead of its reader, and no further. */
export async function* throughPages<Page, Outcome>(
  pages: readonly Page[],
  work: (page: Page, at: number) => Promise<Outcome>,
): AsyncGenerator<Outcome> {
  const started: Promise<Outcome>[] = [];
  for (const [at, page] of pages.entries()) {
    const outcome = work(page, at);
    // A failure is thrown in its turn, or not at all if the reader has gone by then.
    outcome.catch(() => {});
    started.push(outcome);
    if (started.length === PAGES_AT_ONCE) yield* started.splice(0, 1);
  }
  yield* started;
}
