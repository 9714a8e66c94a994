import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { replayClip } from "@/lib/server/sessions/replay";

export const GET = studyRoute(
  SESSION_ROUTES["GET /studies/{id}/sessions/{participant}/clips/{index}"],
  ({ study, param, query }) => replayClip(study.id, param("participant"), param("index"), query.part),
);
