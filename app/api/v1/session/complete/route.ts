import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { complete } from "@/lib/server/sessions/complete";

export const POST = participantRoute(PARTICIPANT_ROUTES["POST /session/complete"], ({ session }) => complete(session));
