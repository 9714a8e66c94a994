import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { previewState } from "@/lib/server/sessions/preview";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/preview"], ({ study, query }) =>
  previewState(study, query.place, query.language),
);
