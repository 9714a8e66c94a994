import type { ReactNode } from "react";
import { RehearsePage } from "@/components/rehearsal/rehearse-page";
import { asAnalysed } from "@/lib/results/analysis-plan/applied";
import { requireStudy } from "@/lib/server/accounts/page-access";
import type { StudyPageProps } from "@/lib/server/http/page-query";
import { readPilot } from "@/lib/server/rehearsal/pilot";
import { readAnalysisPlan } from "@/lib/server/studies/analysis-plan";
import { draftOf } from "@/lib/server/studies/study";

export default async function Page({ params }: StudyPageProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const { analysis } = await readAnalysisPlan(study.id);
  const protocol = asAnalysed({ protocol: await draftOf(study), analysis });
  const pilots = await readPilot(study.id, protocol);
  return <RehearsePage studyId={study.id} canEdit={role === "editor"} protocol={protocol} pilots={pilots} />;
}
