import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { cancelOpening } from "@/lib/server/studies/open";

export const POST = studyRoute(STUDY_ROUTES["POST /studies/{id}/cancel-opening"], ({ study, note }) => {
  note(`Cancelled the opening of version ${study.nextVersion}.`);
  return cancelOpening(study);
});
