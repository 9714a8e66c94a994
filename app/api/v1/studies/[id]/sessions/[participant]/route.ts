import { SESSION_ROUTES } from "@/lib/api/sessions";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { changeSession, eraseSession, sessionDetail } from "@/lib/server/sessions/manage";

export const GET = studyRoute(
  SESSION_ROUTES["GET /studies/{id}/sessions/{participant}"],
  async ({ study, param, role }) => {
    return (await sessionDetail(study.id, param("participant"), role === "editor")).session;
  },
);

export const PATCH = studyRoute(
  SESSION_ROUTES["PATCH /studies/{id}/sessions/{participant}"],
  ({ study, param, body, note }) => {
    const marks = [
      body.exclusion === null && "included again",
      body.exclusion && "excluded",
      body.payment && `payment ${body.payment.status}`,
      body.withdrawn && "withdrawn",
    ];
    note(`${param("participant")}: ${marks.filter(Boolean).join(", ")}`);
    return changeSession(study.id, param("participant"), body);
  },
);

export const DELETE = studyRoute(
  SESSION_ROUTES["DELETE /studies/{id}/sessions/{participant}"],
  ({ study, param, note }) => {
    note(param("participant"));
    return eraseSession(study.id, param("participant"));
  },
);
