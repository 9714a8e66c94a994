import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { failPractice } from "@/lib/server/sessions/clearance";

export const POST = participantRoute(PARTICIPANT_ROUTES["POST /session/failed-practice"], ({ session }) =>
  failPractice(session),
);
