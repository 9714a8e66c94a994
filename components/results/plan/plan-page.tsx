"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { LocalTime } from "@/components/ui/local-time";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/analysis/wording";
import type { LoggedChange } from "@/lib/results/analysis-plan/overview";
import { type ResultsPageProps, viewPath } from "../study-page";
import { PlanForm } from "./plan-form";
import { PlanVersions } from "./plan-versions";
import { type ChangePlan, usePlanChange } from "./use-plan-change";

function Log({ log, change }: { log: readonly LoggedChange[]; change: ChangePlan | null }): ReactNode {
  if (log.length === 0) return null;
  return (
    <Card title="Changes" description="Undoing a change is logged as a change of its own.">
      <Table
        caption="Changes of the analysis plan"
        rows={log.toReversed()}
        rowKey={({ number }) => number}
        columns={[
          { header: "When", cell: ({ at }) => <LocalTime at={new Date(at)} /> },
          { header: "Who", cell: ({ actor }) => actor },
          { header: "What", cell: ({ changes }) => changes.map((each) => <p key={each}>{each}</p>) },
          {
            header: "Undo",
            numeric: true,
            cell: ({ undo }) =>
              undo ? (
                change && (
                  <ActionButton size="small" action={() => change(undo)}>
                    Undo
                  </ActionButton>
                )
              ) : (
                <span className="whitespace-nowrap text-muted">Changed since</span>
              ),
          },
        ]}
      />
    </Card>
  );
}

export function PlanPage(props: ResultsPageProps): ReactNode {
  const { studyId, canEdit, results, plan } = props;
  const changePlan = usePlanChange(studyId, plan?.analysisRevision);
  if (!plan) {
    const description = "The study's first version brings it. Until then, choose rules and directions under Design.";
    return <Card title="There is no analysis plan yet" description={description} />;
  }
  const change = canEdit ? changePlan : null;
  const kept = Object.keys(plan.analysis.keep ?? {});
  const reset = change && Object.keys(plan.analysis).length > 0 && (
    <DialogButton
      label="Return to the frozen protocol's plan"
      title="Return to the frozen protocol's plan?"
      submitLabel="Return to it"
      onSubmit={() => change(null)}
    >
      <p>Every change is taken back, in every stage. The log keeps them, and this too can be undone.</p>
    </DialogButton>
  );
  return (
    <>
      <Card
        title={
          results.plan === "changed"
            ? "The analysis departs from the frozen protocol"
            : "The analysis is as the frozen protocol planned"
        }
        description="What participants were shown cannot change, but how it is analysed can. A change applies at once to every session of every stage, on every page and export. It is logged, and stated in the methods paragraph."
        actions={reset}
      >
        {results.departures.length > 0 && (
          <ul className="wrap-anywhere max-w-4xl list-disc space-y-1 pl-5 text-sm">
            {results.departures.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        )}
      </Card>
      <PlanForm plan={plan} change={change}>
        <p className="text-muted text-sm">
          {kept.length > 0 &&
            `${counted(kept.length, "participant")} ${kept.length === 1 ? "is" : "are"} kept despite any rule. `}
          <Link className="link" href={viewPath(props, "raters")} prefetch={false}>
            Raters
          </Link>{" "}
          shows whom each rule flags, and lets an editor keep someone all the same.
        </p>
      </PlanForm>
      <PlanVersions plan={plan} stage={results.stage} change={change} />
      <Log log={plan.log} change={change} />
    </>
  );
}
