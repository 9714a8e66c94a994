import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { withdraw } from "@/lib/server/sessions/progress";

export const POST = participantRoute(PARTICIPANT_ROUTES["POST /session/withdraw"], ({ session }) => withdraw(session));
