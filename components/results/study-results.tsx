"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { Filtered, ShownStage } from "@/components/charts/marking";
import { FillSimulated } from "@/components/rehearsal/fill-simulated";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/analysis/wording";
import { methodOf } from "@/lib/methods";
import { isBipolar } from "@/lib/protocol/scales";
import { GROUP_COLUMN } from "@/lib/results/assigned-groups";
import { filterMark } from "@/lib/results/marked-table";
import { ErrorTable } from "./answer";
import { DataDownloads } from "./data-downloads";
import { NoteList, SideBySide } from "./parts";
import { PlanPage } from "./plan/plan-page";
import { Publish } from "./publish";
import { type ResultsPageProps, VIEWS, viewPath, viewsOf } from "./study-page";
import { StudyView } from "./study-views";
import { ResultsToolbar } from "./toolbar";

const TestsPage = dynamic(() => import("./tests/tests-page").then((module) => module.TestsPage));

function NoRatings({ studyId, canEdit, results, view }: ResultsPageProps): ReactNode {
  const { sessions, stage, errorEquivalence } = results;
  const page = (path: string, label: string) => (
    <Link className="link" href={`/admin/studies/${studyId}${path}`} prefetch={false}>
      {label}
    </Link>
  );
  if (sessions.filteredOut > 0)
    return (
      <Card
        title={
          results.filter?.question === GROUP_COLUMN ? "Nobody in this group has ratings" : "Nobody gave this answer"
        }
        description="Choose other people above."
      />
    );
  if (sessions.otherVersions > 0)
    return (
      <Card title="Every version with ratings is left out" description="Analysis plan, above, can bring one back." />
    );
  if (sessions.byRule + sessions.byResearcher > 0) {
    return (
      <Card
        title="Everybody is left out"
        description="Each session that has ratings was excluded. Raters, above, says why."
      />
    );
  }
  return (
    <>
      <Card title={`There are no ${stage} ratings yet`}>
        <p className="text-sm">
          The study's {page("", "Overview")} says how to collect some. Or{" "}
          {page("/rehearse", "fill it with simulated raters")} to see what the results will look like.
        </p>
        {view === "tests" && (
          <p className="text-sm">
            A test counts as planned only if it is stated before the first rating, under {page("/design", "Design")} →
            Pre-registration.
          </p>
        )}
        <FillSimulated studyId={studyId} canEdit={canEdit} />
      </Card>
      <SideBySide>
        {errorEquivalence.slice(0, 2).map((table) => (
          <ErrorTable key={`${table.from} ${table.to}`} subject={results} table={table} />
        ))}
      </SideBySide>
    </>
  );
}

function Body(props: ResultsPageProps): ReactNode {
  const { view, results, publishing } = props;
  const { analysed, started } = results.sessions;
  if (view === "plan") return <PlanPage {...props} />;
  if (publishing) return <Publish {...props} />;
  if (analysed === 0 && (view !== "raters" || started === 0)) return <NoRatings {...props} />;
  if (view === "tests") return <TestsPage {...props} />;
  if (viewsOf(results, props.scale, view).includes(view)) return <StudyView {...props} />;
  return (
    <>
      <NoteList
        notes={[`“${VIEWS[view]}” has nothing to show for ${props.scale.name} in this study, so this is its answer.`]}
      />
      <StudyView {...props} view="answer" />
    </>
  );
}

export function StudyResultsPage(props: ResultsPageProps): ReactNode {
  const { view, results } = props;
  const { filter, questions } = results;
  const asked = questions.find(({ column }) => column === filter?.question)?.label;
  return (
    <ShownStage value={results.stage}>
      <ResultsToolbar {...props} />
      {results.simulated && (
        <Notice tone="warning">
          These ratings are simulated. They come from a model, and say nothing about what people see.
          {isBipolar(props.scale) &&
            methodOf(results).scales.asks === "rating" &&
            " The model rates quality alone, so it does not even try to answer this scale's question."}
        </Notice>
      )}
      {props.isStale && results.sessions.analysed > 0 && (
        <FillSimulated studyId={props.studyId} canEdit={props.canEdit} besideResults />
      )}
      {results.plan === "changed" && view !== "plan" && (
        <Notice tone="neutral">
          The analysis departs from the frozen protocol in {counted(results.departures.length, "way")}.{" "}
          <Link className="link" href={viewPath(props, "plan")} prefetch={false}>
            See how
          </Link>
        </Notice>
      )}
      <NoteList
        notes={[
          filter &&
            (filter.question === GROUP_COLUMN
              ? `Only the group “${filter.answer}” is in these results.`
              : `Only those who answered “${filter.answer}” to “${asked}” are in these results.`),
          ...results.notes,
        ]}
      />
      <Filtered value={filterMark(filter)}>
        <Body {...props} />
      </Filtered>
      {(view === "answer" || view === "publish") && results.sessions.started > 0 && <DataDownloads {...props} />}
    </ShownStage>
  );
}
