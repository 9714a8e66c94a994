import { RESULT_ROUTES } from "@/lib/api/results";
import { downloadTable } from "@/lib/server/exports/tables";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { readResults } from "@/lib/server/results/results";
import { runtime } from "@/lib/server/runtime";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/thresholds.csv"], async ({ study, query, note }) => {
  note(query.stage);
  const bytes = await runtime().compute("thresholdsCsv", (await readResults(study.id, query)).json);
  return downloadTable(study, { stage: query.stage, name: "thresholds", format: "csv" }, bytes);
});
