import { RESULT_ROUTES } from "@/lib/api/results";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { readResults } from "@/lib/server/results/results";
import { runtime } from "@/lib/server/runtime";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/tables"], async ({ study, query }) => ({
  tables: await runtime().compute("listTables", (await readResults(study.id, query)).json),
}));
