import { RESULT_ROUTES } from "@/lib/api/results";
import type { StudyResults } from "@/lib/results/types";
import { bytesResponse } from "@/lib/server/http/download";
import { holding } from "@/lib/server/http/json-response";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { readResults } from "@/lib/server/results/results";

export const GET = studyRoute(RESULT_ROUTES["GET /studies/{id}/results"], async ({ study, query }) =>
  holding<StudyResults>(bytesResponse((await readResults(study.id, query)).json, "application/json")),
);
