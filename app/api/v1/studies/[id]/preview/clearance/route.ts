import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { previewClearance } from "@/lib/server/sessions/preview";

export const POST = studyRoute(STUDY_ROUTES["POST /studies/{id}/preview/clearance"], ({ study, body }) =>
  previewClearance(study, body.given),
);
