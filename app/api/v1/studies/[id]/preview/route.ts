import { z } from "zod";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { placeSchema, previewState } from "@/lib/server/sessions/preview";

export const GET = studyRoute(
  { summary: "Preview a session on the draft", access: "viewer", query: z.object({ place: placeSchema }) },
  ({ study, query }) => previewState(study, query.place),
);
