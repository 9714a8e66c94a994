import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { Badge } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { PlanOverview, VersionStanding } from "@/lib/results/analysis-plan/overview";
import type { AnalysisPatch } from "@/lib/results/analysis-plan/plan";
import { withPooled } from "@/lib/results/analysis-plan/pooling";
import { allOf } from "@/lib/results/describe-settings";
import type { ChangePlan } from "./use-plan-change";

function offerFor({ number, standing, obstacle }: VersionStanding, plan: PlanOverview): [string, AnalysisPatch] | null {
  const { leaveOut = [], pool } = plan.analysis;
  if (standing === "left-out") return ["Bring back", { leaveOut: leaveOut.filter((each) => each !== number) }];
  if (standing === "other-questions")
    return obstacle ? null : [`Pool with version ${plan.newest}`, { pool: withPooled(pool, [number, plan.newest]) }];
  const hasOthers = plan.versions.some((other) => other.number !== number && other.standing !== "left-out");
  return hasOthers ? ["Leave out", { leaveOut: [...leaveOut, number] }] : null;
}

function difference({ changes, obstacle }: VersionStanding, newest: number): string {
  if (changes.length === 0) return "None.";
  return `In version ${newest}, ${allOf(changes)}.${obstacle ? ` They cannot be pooled: ${obstacle}.` : ""}`;
}

interface PlanVersionsProps {
  plan: PlanOverview;
  stage: string;
  change: ChangePlan | null;
}

/** Nothing, while there is no choice to make. */
export function PlanVersions({ plan, stage, change }: PlanVersionsProps): ReactNode {
  const { versions, newest } = plan;
  if (versions.length < 2 && versions.every(({ standing }) => standing === "analysed")) return null;
  const action = (version: VersionStanding) => {
    const offer = offerFor(version, plan);
    return (
      change &&
      offer && (
        <ActionButton size="small" action={() => change(offer[1])}>
          {offer[0]}
        </ActionButton>
      )
    );
  };
  return (
    <Card
      title="Versions"
      description={`Those with ${stage} ratings. Versions pool by themselves if their method and scales are identical. Pool others only if people would have answered them alike. Conditions with different clips stay apart either way.`}
    >
      <Table
        caption="Versions"
        rows={versions}
        rowKey={({ number }) => number}
        columns={[
          { header: "Version", cell: ({ number }) => number },
          { header: "Sessions", cell: ({ sessions }) => sessions },
          {
            header: "In the results",
            cell: ({ standing }) =>
              standing === "analysed" ? <Badge tone="good">Analysed</Badge> : <Badge tone="warning">Left out</Badge>,
          },
          { header: "Differences in what was asked", cell: (version) => difference(version, newest) },
          ...(change ? [{ header: "Change", numeric: true, cell: action }] : []),
        ]}
      />
    </Card>
  );
}
