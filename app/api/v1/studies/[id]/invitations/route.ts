import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { createInvitations } from "@/lib/server/studies/invitations";
import { studySummary } from "@/lib/server/studies/summary";

export const POST = studyRoute(
  STUDY_ROUTES["POST /studies/{id}/invitations"],
  async ({ study, body, request, note }) => {
    note(String(body.count));
    return { links: await createInvitations(study.id, studySummary(study, request.headers).joinUrl, body.count) };
  },
);
