"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { apiUrl } from "@/lib/browser/api";
import type { Scale } from "@/lib/protocol/scales";
import { settingFor } from "@/lib/results/analysis-plan/plan";
import type { StudyTests, TestRun } from "@/lib/results/inference/types";
import { NoteList } from "../parts";
import { usePlanChange } from "../plan/use-plan-change";
import type { ResultsPageProps } from "../study-page";
import { AnovaTable, ComparisonTables, EstimateTables, RankTable, RatioTestTable } from "./run-tables";
import { Bullets, TestList } from "./test-list";
import { TestsForm } from "./tests-form";

function RunResults({ scale, run }: { scale: Scale; run: TestRun }): ReactNode {
  const { untested, caveats, marginalMeans, ordinal, logistic } = run.inference;
  const tables = { of: scale.id, run };
  const mixed = ordinal ?? logistic;
  return (
    <>
      {untested.length > 0 && (
        <Notice tone="warning">
          {[...new Set(untested.map(({ sentence }) => sentence))].map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </Notice>
      )}
      <NoteList notes={caveats} />
      <AnovaTable {...tables} />
      <ComparisonTables {...tables} />
      <RatioTestTable {...tables} />
      <RankTable {...tables} />
      {(marginalMeans.length > 0 || mixed) && (
        <details className="space-y-5">
          <summary className="cursor-pointer font-medium text-accent text-sm">
            {marginalMeans.length === 0 ? "Coefficients" : mixed ? "Marginal means and coefficients" : "Marginal means"}
          </summary>
          <EstimateTables {...tables} />
        </details>
      )}
    </>
  );
}

function Preregistered({ studyId, results, all }: ResultsPageProps & { all: StudyTests }): ReactNode {
  const { preregistration } = all;
  if (!preregistration) return <NoteList notes={all.departures} />;
  const { version, hash, hypotheses } = preregistration;
  const departures = [...all.departures, ...results.departures];
  const href = apiUrl("GET /studies/{id}/preregistration.md", { params: { id: studyId }, query: { version } });
  return (
    <Card
      title="Pre-registration"
      description={`It was frozen in version ${version} of the protocol, whose hash begins ${hash.slice(0, 8)}, before any of these answers.`}
      actions={
        <a className="link text-sm" href={href} download>
          Download the document
        </a>
      }
    >
      <Bullets items={hypotheses} />
      {departures.length > 0 && (
        <div className="space-y-1">
          <h3 className="font-semibold text-sm">Departures so far</h3>
          <Bullets items={departures} />
        </div>
      )}
    </Card>
  );
}

export function TestsPage(props: ResultsPageProps): ReactNode {
  const { studyId, canEdit, scale, results, testing } = props;
  const change = usePlanChange(studyId, testing?.analysisRevision);
  if (!testing) return null;
  const { tests: all, isLogarithmic } = testing;
  const runs = settingFor(all.scales, scale.id) ?? [];
  const planned = runs.find(({ source }) => source === "preregistration");
  const explored = runs.find((run) => run !== planned);
  return (
    <>
      <NoteList notes={all.notes} />
      <Preregistered {...props} all={all} />
      {planned && (
        <>
          <Card title={planned.standing === "planned" ? "Planned tests" : "The planned tests, on these people only"}>
            <TestList run={planned} />
          </Card>
          <RunResults scale={scale} run={planned} />
        </>
      )}
      <TestsForm
        key={`${results.stage} ${scale.id}`}
        {...{ all, scale, isLogarithmic, planned, explored }}
        change={canEdit ? change : null}
      />
      {explored && <RunResults scale={scale} run={explored} />}
    </>
  );
}
