"use client";

import type { ComponentProps, ReactNode } from "react";
import { SavedDraft } from "@/components/design/saved-draft";
import type { SentDraft } from "@/lib/protocol/sent-draft";
import { asAnalysed } from "@/lib/results/analysis-plan/applied";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { RehearsePage } from "./rehearse-page";

type RehearseDraftProps = Omit<ComponentProps<typeof RehearsePage>, "protocol"> & {
  sent: SentDraft;
  analysis: AnalysisPlan;
};

export function RehearseDraft({ sent, analysis, ...rest }: RehearseDraftProps): ReactNode {
  return (
    <SavedDraft studyId={rest.studyId} sent={sent}>
      {({ protocol }) => <RehearsePage protocol={asAnalysed({ protocol, analysis })} {...rest} />}
    </SavedDraft>
  );
}
