import { RESULT_ROUTES } from "@/lib/api/results";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { briefResultsOf } from "@/lib/server/results/results";
import { takeSnapshot } from "@/lib/server/results/snapshot";
import { testsOf } from "@/lib/server/results/tests";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/tests"], async ({ study, query }) => {
  const snapshot = await takeSnapshot(study.id, query);
  return testsOf(snapshot, await briefResultsOf(snapshot, query));
});
