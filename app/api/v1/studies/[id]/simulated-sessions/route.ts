import { counted } from "@/lib/analysis/wording";
import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { clearSimulated, fillStatus, startFill } from "@/lib/server/rehearsal/fill";
import { runnableDraftOf } from "@/lib/server/studies/study";

export const GET = studyRoute(SESSION_ROUTES["GET /studies/{id}/simulated-sessions"], ({ study }) => fillStatus(study));

export const POST = studyRoute(
  SESSION_ROUTES["POST /studies/{id}/simulated-sessions"],
  async ({ study, body, note }) => {
    note(counted(body.participants, "simulated rater"));
    await runnableDraftOf(study);
    await startFill(study, body);
    return fillStatus(study);
  },
);

export const DELETE = studyRoute(SESSION_ROUTES["DELETE /studies/{id}/simulated-sessions"], async ({ study, note }) => {
  note(counted(await clearSimulated(study), "session"));
  return fillStatus(study);
});
