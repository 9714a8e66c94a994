import { PARTICIPANT_ROUTES } from "@/lib/api/participants";
import { bytesResponse } from "@/lib/server/http/download";
import { participantRoute } from "@/lib/server/http/participant-route";
import { clipBytes, slotAt } from "@/lib/server/sessions/clips";

export const GET = participantRoute(
  PARTICIPANT_ROUTES["GET /session/clips/{index}"],
  async ({ session, param, query }) =>
    bytesResponse(await clipBytes(session.versionId, slotAt(session.plan, param("index"), query.part))),
);
