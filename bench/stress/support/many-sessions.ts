import { join as joinPath } from "node:path";
import { setTimeout } from "node:timers/promises";
import { openDurable } from "@/lib/server/database/durable";
import { newResearcher } from "@/tests/support/accounts";
import { runSql } from "@/tests/support/server";
import { openStudy } from "@/tests/support/studies";
import type { Installation } from "./installation";

export const SESSIONS = Number(process.env.STRESS_SESSIONS ?? 20_000);
const ORIGINALS = 100;

/** With the simulated sessions that `copySessions` copies. */
export async function openStudyToCopy(server) {
  // By the preset's name, which an older build knows too. A target makes each join count.
  const study = await openStudy(server, { preset: "thresholds", recruitment: { targetSessions: 100_000 } });
  await server.admin.post(`${study.path}/simulated-sessions`, { participants: ORIGINALS });
  while ((await server.admin.get(`${study.path}/simulated-sessions`)).sessions < ORIGINALS) await setTimeout(200);
  return { ...study, cookie: (await newResearcher(server, "owner")).cookie };
}

/** The server must be stopped, since the embedded database has one owner. */
export async function execute({ store }: Installation, sql: string): Promise<void> {
  if (store.databaseUrl) return void (await runSql(store.databaseUrl, sql));
  const database = await openDurable(joinPath(store.folder, "postgres"));
  await database.exec(sql).finally(() => database.close());
}

/** Copies the simulated sessions into the live stage, with their trials, until it has this many. */
export function copySessions(size: number): string {
  return `
    CREATE TEMPORARY TABLE copy AS SELECT n AS place, nextval('"Session_id_seq"') AS id, 1 + n % ${ORIGINALS} AS original
      FROM generate_series((SELECT count(*) FROM "Session" WHERE stage = 'live'), ${size - 1}) n;
    INSERT INTO "Session" SELECT made.* FROM copy JOIN "Session" s ON s.id = original, jsonb_populate_record(s,
      jsonb_build_object('id', copy.id, 'participant', 'p-' || copy.place, 'place', copy.place, 'stage', 'live')) made ORDER BY copy.id;
    INSERT INTO "Place" SELECT "versionId", stage, copy.place, id FROM copy JOIN "Session" USING (id);
    INSERT INTO "Trial" SELECT made.* FROM copy JOIN "Trial" t ON t."sessionId" = original,
      jsonb_populate_record(t, jsonb_build_object('sessionId', copy.id)) made;
    ANALYZE "Session"`;
}

export const setRules = (rules: string[]): string =>
  `UPDATE "Version" SET protocol = jsonb_set(protocol::jsonb, '{exclude}', '${JSON.stringify(rules)}')::json`;
