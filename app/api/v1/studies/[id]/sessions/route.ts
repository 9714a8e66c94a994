import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { countSessions, listSessions } from "@/lib/server/sessions/monitor";

export const GET = studyRoute(SESSION_ROUTES["GET /studies/{id}/sessions"], async ({ study, role, query }) => ({
  ...(await listSessions({ study, role }, query)),
  counts: await countSessions(study.id, query.stage),
}));
