import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { saveClearance } from "@/lib/server/sessions/clearance";

export const PUT = participantRoute(PARTICIPANT_ROUTES["PUT /session/clearance"], ({ session, body }) =>
  saveClearance(session, body),
);
