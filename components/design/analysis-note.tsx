"use client";

import Link from "next/link";
import { createContext, type ReactNode, use } from "react";
import { Notice } from "@/components/ui/notice";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { poolingWarning, type RatedStage } from "@/lib/results/analysis-plan/pooling";
import { describePoolingWarning } from "@/lib/results/analysis-plan/words";
import { useDesign } from "./design-context";

/** What a study's ratings mean for editing its design. */
export interface RatedVersions {
  studyId: string;
  analysis: AnalysisPlan;
  /** The live stage if it has any ratings, or else the pilot if that has. */
  rated: (RatedStage & { stage: "live" | "pilot"; families: string[] }) | null;
}

export const RatingsContext = createContext<RatedVersions>({ studyId: "", analysis: {}, rated: null });

/** Once there are live ratings, a new version is the wrong place to change their analysis: it would reach only some. */
export function useLiveRatings(): { analysis: AnalysisPlan; families: string[] } | null {
  const { analysis, rated } = use(RatingsContext);
  return rated?.stage === "live" ? { analysis, families: rated.families } : null;
}

/** Says where `what` is changed for sessions that exist. `fields` are the plan's names for it. */
export function AnalysisNote({ what, fields }: { what: string; fields: (keyof AnalysisPlan)[] }): ReactNode {
  const { studyId, analysis, rated } = use(RatingsContext);
  const link = (
    <Link
      className="link"
      href={`/admin/studies/${studyId}/results/plan${rated ? `?stage=${rated.stage}` : ""}`}
      prefetch={false}
    >
      analysis plan
    </Link>
  );
  if (rated?.stage === "live")
    return (
      <Notice>
        This study has live ratings, so {what} are changed in its {link}, for every session at once.
      </Notice>
    );
  if (fields.some((field) => field in analysis))
    return (
      <Notice tone="warning">
        The study's {link} sets {what} of its own, which come before these.
      </Notice>
    );
  return (
    rated && (
      <Notice>
        These {what} hold from the next version on. To try others on the pilot's ratings, change the {link}.
      </Notice>
    )
  );
}

export function PoolingNote(): ReactNode {
  const { rated } = use(RatingsContext);
  const { draft } = useDesign();
  const warning = rated && poolingWarning(draft, rated);
  if (!rated || !warning) return null;
  return (
    <Notice tone="warning">
      {describePoolingWarning(warning, rated.stage)} {!warning.obstacle && "You can pool them as you open it."}
    </Notice>
  );
}
