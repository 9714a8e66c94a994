import { studyRoute } from "@/lib/server/http/researcher-route";
import { cancelOpening } from "@/lib/server/studies/open";

export const POST = studyRoute({ summary: "Cancel a study's opening", access: "editor" }, ({ study, note }) => {
  note(`Cancelled the opening of version ${study.nextVersion}.`);
  return cancelOpening(study);
});
