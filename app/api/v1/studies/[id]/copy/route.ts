import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { textOf } from "@/lib/server/protocols/stored";
import { createStudy } from "@/lib/server/studies/create";
import { draftOf } from "@/lib/server/studies/study";
import { studySummary } from "@/lib/server/studies/summary";

export const POST = studyRoute(
  STUDY_ROUTES["POST /studies/{id}/copy"],
  async ({ study, body, researcher, request, note }) => {
    note(body.slug);
    return studySummary(
      await createStudy({ ...body, protocol: textOf(await draftOf(study)) }, researcher.userId),
      request.headers,
    );
  },
);
