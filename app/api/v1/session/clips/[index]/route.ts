import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { participantRoute } from "@/lib/server/http/participant-route";
import { clipResponse, slotAt } from "@/lib/server/sessions/clips";
import { planThrough } from "@/lib/server/sessions/turns";

export const GET = participantRoute(
  PARTICIPANT_ROUTES["GET /session/clips/{index}"],
  async ({ session, param, query }) => {
    const plan = await planThrough(session, param("index"));
    return clipResponse(session.versionId, slotAt(plan, param("index"), query.part));
  },
);
