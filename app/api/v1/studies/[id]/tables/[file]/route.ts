import { RESULT_ROUTES } from "@/lib/api/results";
import { downloadTable } from "@/lib/server/exports/tables";
import { notFound } from "@/lib/server/http/errors";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { readResults } from "@/lib/server/results/results";
import { runtime } from "@/lib/server/runtime";
import { TABLE_FORMATS } from "@/lib/tables/write-table";

export const GET = studyRoute(
  RESULT_ROUTES["GET /studies/{id}/tables/{file}"],
  async ({ study, query, param, note }) => {
    const format = TABLE_FORMATS.find((each) => param("file").endsWith(`.${each}`));
    if (!format) throw notFound("format: use csv, xlsx or tex");
    const name = param("file").slice(0, -`.${format}`.length);
    const { json } = await readResults(study.id, query);
    const bytes = await runtime().compute("tableFile", { json, name, format });
    if (!bytes) throw notFound("table, or it has no rows yet");
    note(`${query.stage} ${name}`);
    return downloadTable(study, { stage: query.stage, name, format }, bytes);
  },
);
