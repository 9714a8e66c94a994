import { CSV_TYPE, download } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { invitationsCsv } from "@/lib/server/studies/invitations";
import { studySummary } from "@/lib/server/studies/summary";

export const GET = studyRoute(
  { summary: "Export the single-use links", access: "editor", answer: "text/csv", audit: true },
  async ({ study, request }) =>
    download(
      `${study.slug}-invitations.csv`,
      CSV_TYPE,
      await invitationsCsv(study.id, studySummary(study, request.headers).joinUrl),
    ),
);
