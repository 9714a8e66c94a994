import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { closeStudy } from "@/lib/server/studies/open";

export const POST = studyRoute(STUDY_ROUTES["POST /studies/{id}/close"], ({ study }) => closeStudy(study));
