import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { discardEdits } from "@/lib/server/studies/update";

export const POST = studyRoute(STUDY_ROUTES["POST /studies/{id}/discard-edits"], ({ study, body, note }) => {
  note(`Put the draft back to version ${study.openVersion}.`);
  return discardEdits(study, body.revision);
});
