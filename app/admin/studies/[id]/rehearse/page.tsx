import type { ReactNode } from "react";
import { RehearseDraft } from "@/components/rehearsal/rehearse-draft";
import { requireStudy } from "@/lib/server/accounts/page-access";
import type { StudyPageProps } from "@/lib/server/http/page-query";
import { sentDraft } from "@/lib/server/protocols/stored";
import { readPilot } from "@/lib/server/rehearsal/pilot";
import { readAnalysisPlan } from "@/lib/server/studies/analysis-plan";
import { draftOf } from "@/lib/server/studies/study";

export default async function Page({ params }: StudyPageProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const { analysis } = await readAnalysisPlan(study.id);
  const protocol = await draftOf(study);
  const pilots = await readPilot(study.id, protocol);
  return (
    <RehearseDraft
      studyId={study.id}
      canEdit={role === "editor"}
      sent={sentDraft(protocol, study.revision)}
      analysis={analysis}
      pilots={pilots}
    />
  );
}
