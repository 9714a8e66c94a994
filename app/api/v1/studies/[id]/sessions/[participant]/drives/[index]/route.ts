import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { readDrive } from "@/lib/server/sessions/replay";

export const GET = studyRoute(
  SESSION_ROUTES["GET /studies/{id}/sessions/{participant}/drives/{index}"],
  ({ study, param }) => readDrive(study.id, param("participant"), param("index")),
);
