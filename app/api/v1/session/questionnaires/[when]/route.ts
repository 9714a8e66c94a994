import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { saveQuestionnaire } from "@/lib/server/sessions/progress";

export const PUT = participantRoute(
  PARTICIPANT_ROUTES["PUT /session/questionnaires/{when}"],
  ({ session, param, body }) => saveQuestionnaire(session, param("when"), body.answers),
);
