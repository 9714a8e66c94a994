import { STUDY_ROUTES } from "@/lib/api/studies";
import { listEvents } from "@/lib/server/audit";
import { studyRoute } from "@/lib/server/http/researcher-route";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/events"], ({ study, query }) =>
  listEvents(study.id, query.before),
);
