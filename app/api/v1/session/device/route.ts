import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { saveDevice } from "@/lib/server/sessions/progress";

export const PUT = participantRoute(PARTICIPANT_ROUTES["PUT /session/device"], ({ session, body }) =>
  saveDevice(session, body),
);
