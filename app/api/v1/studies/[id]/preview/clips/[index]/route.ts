import { z } from "zod";
import { BYTES_TYPE, bytesResponse } from "@/lib/server/http/download";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { partSchema } from "@/lib/server/sessions/clips";
import { placeSchema, previewClip } from "@/lib/server/sessions/preview";

export const GET = studyRoute(
  {
    summary: "Download a clip of the preview",
    access: "viewer",
    query: z.object({ place: placeSchema, part: partSchema }),
    answer: BYTES_TYPE,
  },
  async ({ study, query, param, request }) =>
    bytesResponse(await previewClip(study, query.place, param("index"), query.part, request.signal)),
);
