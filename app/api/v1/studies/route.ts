import { STUDY_ROUTES } from "@/lib/api/studies";
import { EMPTY_PRESET, emptyProtocol } from "@/lib/design/empty";
import { presetProtocol } from "@/lib/design/presets";
import { protocolText } from "@/lib/server/compute/protocols";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { withProtocolText } from "@/lib/server/protocols/in-json";
import { createStudy } from "@/lib/server/studies/create";
import { listStudies } from "@/lib/server/studies/describe";
import { studySummary } from "@/lib/server/studies/summary";

export const GET = researcherRoute(STUDY_ROUTES["GET /studies"], async ({ researcher, query, request }) => {
  const { studies, hasMore } = await listStudies(researcher, query);
  return { studies: studies.map((study) => studySummary(study, request.headers)), hasMore };
});

export const POST = researcherRoute(
  withProtocolText(STUDY_ROUTES["POST /studies"], "runnable"),
  async ({ researcher, body, request, note }) => {
    const { preset = "thresholds" } = body;
    const protocol = body.protocol ?? protocolText(preset === EMPTY_PRESET ? emptyProtocol() : presetProtocol(preset));
    const study = await createStudy({ ...body, protocol }, researcher.userId);
    note(body.preset ?? "", study.id);
    return studySummary(study, request.headers);
  },
);
