import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { stateOf } from "@/lib/server/sessions/session";

export const GET = participantRoute(PARTICIPANT_ROUTES["GET /session"], ({ session }) => stateOf(session.id));
