import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { exportPreregistration } from "@/lib/server/studies/preregistration";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/preregistration.md"], ({ study, query }) =>
  exportPreregistration(study, query.version),
);
