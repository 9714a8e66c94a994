import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { listMembers, setMember } from "@/lib/server/studies/members";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/members"], async ({ study }) => ({
  members: await listMembers(study.id),
}));

export const PUT = studyRoute(STUDY_ROUTES["PUT /studies/{id}/members"], ({ study, body, note }) => {
  note(`${body.email}: ${body.role ?? "removed"}`);
  return setMember(study.id, body.email, body.role);
});
