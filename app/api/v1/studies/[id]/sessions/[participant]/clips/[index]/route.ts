import { SESSION_ROUTES } from "@/lib/api/sessions";
import { bytesResponse } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { replayClip } from "@/lib/server/sessions/replay";

export const GET = studyRoute(
  SESSION_ROUTES["GET /studies/{id}/sessions/{participant}/clips/{index}"],
  async ({ study, param, query }) =>
    bytesResponse(await replayClip(study.id, param("participant"), param("index"), query.part)),
);
