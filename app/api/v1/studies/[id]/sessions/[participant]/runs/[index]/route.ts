import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { replayRun } from "@/lib/server/sessions/replay";

export const GET = studyRoute(
  SESSION_ROUTES["GET /studies/{id}/sessions/{participant}/runs/{index}"],
  ({ study, param, query }) => replayRun(study.id, param("participant"), param("index"), query.part),
);
