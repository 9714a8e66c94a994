import { STUDY_ROUTES } from "@/lib/api/studies";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { answerWithProtocol, withProtocolText } from "@/lib/server/protocols/in-json";
import { factsOf } from "@/lib/server/protocols/stored";
import { readAnalysisLog, readAnalysisPlan } from "@/lib/server/studies/analysis-plan";
import { deleteStudy } from "@/lib/server/studies/delete";
import { bakingProgress } from "@/lib/server/studies/describe";
import { describeChanges } from "@/lib/server/studies/describe-changes";
import { draftOf } from "@/lib/server/studies/study";
import { studySummary } from "@/lib/server/studies/summary";
import { updateStudy } from "@/lib/server/studies/update";
import { listVersions } from "@/lib/server/studies/versions";

export const GET = studyRoute(STUDY_ROUTES["GET /studies/{id}"], async ({ study, request }) => {
  const fields = {
    ...studySummary(study, request.headers),
    baking: await bakingProgress(study),
    versions: await listVersions(study.id),
    ...(await readAnalysisPlan(study.id)),
    analysisLog: await readAnalysisLog(study.id),
  };
  return answerWithProtocol(fields, factsOf(await draftOf(study)).json);
});

export const PATCH = studyRoute(
  withProtocolText(STUDY_ROUTES["PATCH /studies/{id}"], "draft"),
  async ({ study, body, note, researcher }) => {
    const { revision, planChanges } = await updateStudy(study, body, researcher.label);
    note(describeChanges(study, { ...body, planChanges }));
    return { revision };
  },
);

// It writes its own entry in the audit log, in the transaction that deletes the study.
export const DELETE = studyRoute(STUDY_ROUTES["DELETE /studies/{id}"], ({ study, body, researcher }) =>
  deleteStudy(study, body.confirm, researcher),
);
