import type { ReactNode } from "react";
import { type RatedVersions, RatingsContext } from "@/components/design/analysis-note";
import { DesignPage } from "@/components/design/design-page";
import { requireStudy } from "@/lib/server/accounts/page-access";
import { factsOf, sentDraft } from "@/lib/server/protocols/stored";
import { readAnalysisPlan } from "@/lib/server/studies/analysis-plan";
import { readRatedStage } from "@/lib/server/studies/pooling-warning";
import { draftOf, type Study } from "@/lib/server/studies/study";
import { listVersions } from "@/lib/server/studies/versions";

/** Without the protocols' conditions, which the page has no use for and which can be large. */
async function ratedStage(study: Study): Promise<RatedVersions["rated"]> {
  for (const stage of ["live", "pilot"] as const) {
    const rated = await readRatedStage(study, stage);
    if (!rated) continue;
    const families = rated.frozen.flatMap(({ protocol }) => protocol.conditions.flatMap(({ family }) => family ?? []));
    const frozen = rated.frozen.map(({ number, protocol: { method, scales, adaptive } }) => ({
      number,
      protocol: { method, scales, adaptive },
    }));
    return { ...rated, frozen, stage, families: [...new Set(families)] };
  }
  return null;
}

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const protocol = await draftOf(study);
  const versions = await listVersions(study.id);
  const { analysis } = await readAnalysisPlan(study.id);
  const { hash } = factsOf(protocol);
  return (
    <RatingsContext value={{ studyId: study.id, analysis, rated: await ratedStage(study) }}>
      <DesignPage
        key={study.id}
        studyId={study.id}
        studyTitle={study.title}
        sent={sentDraft(protocol, study.revision)}
        readOnly={role === "viewer"}
        versions={{
          count: versions.length,
          open: study.nextVersion ?? (study.status === "open" ? study.openVersion : null),
          saved: versions.find((version) => version.hash === hash)?.number ?? null,
        }}
      />
    </RatingsContext>
  );
}
