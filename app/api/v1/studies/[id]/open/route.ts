import { type OpeningState, STUDY_ROUTES } from "@/lib/api/studies";
import { withStatus } from "@/lib/server/http/json-response";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { startOpening, waitUntilOpen } from "@/lib/server/studies/open";

export const POST = studyRoute(STUDY_ROUTES["POST /studies/{id}/open"], async ({ study, body, note, researcher }) => {
  note(body.stage);
  const opening = await startOpening(study, body.stage, body.pool ? researcher.label : undefined);
  const { warning } = opening;
  return (await waitUntilOpen(study, body.waitSeconds, opening))
    ? { status: "open" as const, warning }
    : withStatus<OpeningState>(202, { status: "opening", warning });
});
