"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/browser/api";
import type { AnalysisPatch } from "@/lib/results/analysis-plan/plan";

export type ChangePlan = (analysis: AnalysisPatch | null) => Promise<unknown>;

/** Given the revision that the page shows, a colleague's newer change refuses this one, and is then shown. */
export function usePlanChange(studyId: string, analysisRevision?: number): ChangePlan {
  const router = useRouter();
  return (analysis) =>
    api("PATCH /studies/{id}", { params: { id: studyId }, body: { analysis, analysisRevision } }).catch((failure) => {
      router.refresh();
      throw failure;
    });
}
