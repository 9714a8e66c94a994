"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { apiUrl } from "@/lib/browser/api";
import { allOf } from "@/lib/results/describe-settings";
import { runChart } from "@/lib/results/figures/tests";
import type { StudyTests } from "@/lib/results/inference/types";
import { NoteList } from "../parts";
import { usePlanChange } from "../plan/use-plan-change";
import { type ResultsPageProps, testedVariableOf } from "../study-page";
import { RunResults } from "./run-results";
import { Bullets, TestList } from "./test-list";
import { TestsForm } from "./tests-form";

function Preregistered({ studyId, results, all }: ResultsPageProps & { all: StudyTests }): ReactNode {
  const { preregistration } = all;
  if (!preregistration) return <NoteList notes={all.departures} />;
  const { version, hash, hypotheses } = preregistration;
  const departures = [...all.departures, ...results.departures];
  const planned = all.variables.filter(({ runs }) => runs.some(({ source }) => source === "preregistration"));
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
      <p className="text-sm">
        {planned.length > 0
          ? `It plans tests of ${allOf(planned.map(({ name }) => name))}.`
          : "It plans no test of these results."}
      </p>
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
  const { studyId, canEdit, results, testing } = props;
  const change = usePlanChange(studyId, testing?.analysisRevision);
  const variable = testedVariableOf(props);
  if (!testing || !variable) return null;
  const planned = variable.runs.find(({ source }) => source === "preregistration");
  const explored = variable.runs.find((run) => run !== planned);
  return (
    <>
      <NoteList notes={[variable.note ?? null]} />
      <Preregistered {...props} all={testing.tests} />
      {planned && (
        <>
          <Card title={planned.standing === "planned" ? "Planned tests" : "The planned tests, on these people only"}>
            <TestList run={planned} />
          </Card>
          <RunResults variable={variable} run={planned} chart={runChart(variable, planned, results.scaleDefinitions)} />
        </>
      )}
      <TestsForm
        key={`${results.stage} ${variable.id}`}
        {...{ variable, planned, explored }}
        change={canEdit ? change : null}
      />
      {explored && (
        <RunResults variable={variable} run={explored} chart={runChart(variable, explored, results.scaleDefinitions)} />
      )}
    </>
  );
}
