import { z } from "zod";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { textOf } from "@/lib/server/protocols/stored";
import { createStudy, studyNames } from "@/lib/server/studies/create";
import { draftOf } from "@/lib/server/studies/study";
import { studySummary, summarySchema } from "@/lib/server/studies/summary";

export const POST = studyRoute(
  { summary: "Copy a study", access: "viewer", body: z.strictObject(studyNames), answer: summarySchema, status: 201 },
  async ({ study, body, researcher, request, note }) => {
    note(body.slug);
    return studySummary(
      await createStudy({ ...body, protocol: textOf(await draftOf(study)) }, researcher.userId),
      request.headers,
    );
  },
);
