import { z } from "zod";
import { EMPTY_PRESET, emptyProtocol } from "@/lib/design/empty";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { protocolText } from "@/lib/server/compute/protocols";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { bodyWithProtocol } from "@/lib/server/protocols/in-json";
import { createStudy, studyNames } from "@/lib/server/studies/create";
import { listStudies, studyQuerySchema } from "@/lib/server/studies/describe";
import { studySummary, summarySchema } from "@/lib/server/studies/summary";

export const GET = researcherRoute(
  {
    summary: "List studies",
    access: "researcher",
    query: studyQuerySchema,
    answer: z.object({ studies: z.array(summarySchema), hasMore: z.boolean() }),
  },
  async ({ researcher, query, request }) => {
    const { studies, hasMore } = await listStudies(researcher, query);
    return { studies: studies.map((study) => studySummary(study, request.headers)), hasMore };
  },
);

const body = z
  .strictObject({
    ...studyNames,
    preset: z.enum([...PRESET_NAMES, EMPTY_PRESET]).optional(),
    protocol: protocolSchema.optional(),
  })
  .refine(
    ({ preset, protocol }) => (preset === undefined) !== (protocol === undefined),
    "give either a preset or a protocol",
  );

export const POST = researcherRoute(
  {
    summary: "Create a study",
    access: "researcher",
    ...bodyWithProtocol(body, "runnable"),
    answer: summarySchema,
    status: 201,
  },
  async ({ researcher, body, request, note }) => {
    const { preset = "thresholds" } = body;
    const protocol = body.protocol ?? protocolText(preset === EMPTY_PRESET ? emptyProtocol() : presetProtocol(preset));
    const study = await createStudy({ ...body, protocol }, researcher.userId);
    note(body.preset ?? "", study.id);
    return studySummary(study, request.headers);
  },
);
