import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { saveTrial } from "@/lib/server/sessions/save-trial";
import { recallSessionByToken } from "@/lib/server/sessions/session";

export const PUT = participantRoute(
  PARTICIPANT_ROUTES["PUT /session/trials/{index}"],
  ({ session, param, body }) => saveTrial(session, param("index"), body),
  recallSessionByToken,
);
