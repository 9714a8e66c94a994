import { studyRoute } from "@/lib/server/http/researcher-route";
import { discardEdits, studyChangesSchema } from "@/lib/server/studies/update";

export const POST = studyRoute(
  { summary: "Discard a draft's edits", access: "editor", body: studyChangesSchema.pick({ revision: true }) },
  ({ study, body, note }) => {
    note(`Put the draft back to version ${study.openVersion}.`);
    return discardEdits(study, body.revision);
  },
);
