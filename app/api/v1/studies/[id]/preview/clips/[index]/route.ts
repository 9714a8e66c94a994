import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { previewClip } from "@/lib/server/sessions/preview";

export const GET = studyRoute(
  STUDY_ROUTES["GET /studies/{id}/preview/clips/{index}"],
  ({ study, query, param, request }) => previewClip(study, query.place, param("index"), query, request.signal),
);
