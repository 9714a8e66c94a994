import { z } from "zod";
import { draftSchema } from "@/lib/design/empty";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { answerWithProtocol, bodyWithProtocol } from "@/lib/server/protocols/in-json";
import { factsOf } from "@/lib/server/protocols/stored";
import { readAnalysisLog, readAnalysisPlan } from "@/lib/server/studies/analysis-plan";
import { DELETE_STUDY, deleteStudy } from "@/lib/server/studies/delete";
import { bakingProgress } from "@/lib/server/studies/describe";
import { describeChanges } from "@/lib/server/studies/describe-changes";
import { draftOf } from "@/lib/server/studies/study";
import { studySummary, summarySchema } from "@/lib/server/studies/summary";
import { studyChangesSchema, updateStudy } from "@/lib/server/studies/update";
import { listVersions } from "@/lib/server/studies/versions";

export const GET = studyRoute(
  { summary: "Read a study", access: "viewer", answer: summarySchema.extend({ protocol: draftSchema }).loose() },
  async ({ study, request }) => {
    const fields = {
      ...studySummary(study, request.headers),
      baking: await bakingProgress(study),
      versions: await listVersions(study.id),
      ...(await readAnalysisPlan(study.id)),
      analysisLog: await readAnalysisLog(study.id),
    };
    return answerWithProtocol(fields, factsOf(await draftOf(study)).json);
  },
);

export const PATCH = studyRoute(
  { summary: "Edit a study", access: "editor", ...bodyWithProtocol(studyChangesSchema, "draft") },
  async ({ study, body, note, researcher }) => {
    const { revision, planChanges } = await updateStudy(study, body, researcher.label);
    note(describeChanges(study, { ...body, planChanges }));
    return { revision };
  },
);

const confirmation = z.strictObject({
  confirm: z.string("give the study's link name, to confirm").max(200).describe("The study's link name."),
});

// It writes its own entry in the audit log, in the transaction that deletes the study.
export const DELETE = studyRoute(
  { summary: DELETE_STUDY, access: "editor", body: confirmation, audit: false },
  ({ study, body, researcher }) => deleteStudy(study, body.confirm, researcher),
);
