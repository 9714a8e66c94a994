import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { listVersionClips } from "@/lib/server/studies/stored-clips";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/clips"], ({ study, query }) =>
  listVersionClips(study, query.version),
);
