import { CSV_TYPE } from "@/lib/api/declaration";
import { STUDY_ROUTES } from "@/lib/api/studies";
import { download } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { invitationsCsv } from "@/lib/server/studies/invitations";
import { studySummary } from "@/lib/server/studies/summary";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}/invitations.csv"], async ({ study, request }) =>
  download(
    `${study.slug}-invitations.csv`,
    CSV_TYPE,
    await invitationsCsv(study.id, studySummary(study, request.headers).joinUrl),
  ),
);
