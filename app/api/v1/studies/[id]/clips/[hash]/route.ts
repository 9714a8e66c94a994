import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { studyClip } from "@/lib/server/studies/stored-clips";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/clips/{hash}"], ({ study, param }) =>
  studyClip(study, param("hash")),
);
