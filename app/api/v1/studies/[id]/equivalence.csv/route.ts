import { RESULT_ROUTES } from "@/lib/api/results";
import { downloadTable } from "@/lib/server/exports/tables";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { briefResultsOf } from "@/lib/server/results/results";
import { takeSnapshot } from "@/lib/server/results/snapshot";
import { runtime } from "@/lib/server/runtime";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/equivalence.csv"], async ({ study, query, note }) => {
  note(query.stage);
  const { overview } = await briefResultsOf(await takeSnapshot(study.id, query), query);
  const bytes = await runtime().compute("equivalenceCsv", overview);
  return downloadTable(study, { stage: query.stage, name: "equivalence", format: "csv" }, bytes);
});
