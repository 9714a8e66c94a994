import { counted } from "@/lib/analysis/wording";
import { fillSchema } from "@/lib/rehearsal/settings";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { clearSimulated, fillStatus, startFill } from "@/lib/server/rehearsal/fill";
import { runnableDraftOf } from "@/lib/server/studies/study";

export const GET = studyRoute(
  { summary: "Count simulated sessions, and follow a fill", access: "viewer" },
  ({ study }) => fillStatus(study),
);

export const POST = studyRoute(
  { summary: "Fill the simulated stage", access: "editor", body: fillSchema },
  async ({ study, body, note }) => {
    note(counted(body.participants, "simulated rater"));
    await runnableDraftOf(study);
    await startFill(study, body);
    return Response.json(await fillStatus(study), { status: 202 });
  },
);

export const DELETE = studyRoute(
  { summary: "Clear the simulated stage", access: "editor" },
  async ({ study, note }) => {
    note(counted(await clearSimulated(study), "session"));
    return fillStatus(study);
  },
);
