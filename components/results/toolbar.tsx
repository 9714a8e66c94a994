import Link from "next/link";
import type { ReactNode } from "react";
import { STAGE_LABELS } from "@/components/admin/status-badges";
import { counted } from "@/lib/analysis/wording";
import { STAGES } from "@/lib/protocol/stage";
import { ControlRow, VIEW_LINK_CLASS } from "./parts";
import { QuerySelect } from "./query-select";
import { type ResultsPageProps, testedVariableOf, VIEWS, viewPath, viewsOf } from "./study-page";

// Another stage or version can have other scales, questions and clips.
const AFRESH = {
  scale: null,
  variable: null,
  question: null,
  answer: null,
  split: null,
  clip: null,
  target: null,
  page: null,
};

function whoCounts({ results: { sessions, simulated } }: ResultsPageProps): string {
  const others = sessions.started - sessions.analysed;
  return [
    counted(sessions.analysed, simulated ? "simulated rater" : "participant"),
    sessions.unfinished > 0 && `${sessions.unfinished} of them unfinished`,
    others > 0 && `${counted(others, "session")} left out`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function ResultsToolbar(props: ResultsPageProps): ReactNode {
  const { view, results, scale, version, versionNumbers } = props;
  const { stage, filter, scaleDefinitions, questions } = results;
  const isOfWholeStudy = view === "publish" || view === "plan";
  const variables = props.testing?.tests.variables ?? scaleDefinitions;
  const isScale = (id: string) => scaleDefinitions.some((each) => each.id === id);
  const people = questions.flatMap(({ column, label, answers }) =>
    answers.map(({ answer, count }) => ({
      group: label,
      label: `${answer} (${count})`,
      query: { question: column, answer },
      chosen: filter?.question === column && filter.answer === answer,
    })),
  );
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <ControlRow>
          <QuerySelect
            label="Stage"
            options={STAGES.map((each) => ({
              label: STAGE_LABELS[each],
              query: { ...AFRESH, stage: each },
              chosen: each === stage,
            }))}
          />
          {view !== "plan" && (
            <QuerySelect
              label="Version"
              options={[undefined, ...versionNumbers].map((each) => ({
                label: each === undefined ? "All versions" : `Version ${each}`,
                query: { ...AFRESH, version: each === undefined ? null : String(each) },
                chosen: each === version,
              }))}
            />
          )}
          {!isOfWholeStudy && view !== "feedback" && variables.length > 1 && (
            <QuerySelect
              label={variables.length > scaleDefinitions.length ? "Scale or measure" : "Scale"}
              options={variables.map(({ id, name }) => ({
                label: name,
                query: { scale: isScale(id) ? id : scale.id, variable: isScale(id) ? null : id, target: null },
                chosen: id === (testedVariableOf(props) ?? scale).id,
              }))}
            />
          )}
          {!isOfWholeStudy && people.length > 0 && (
            <QuerySelect
              label="People"
              options={[{ label: "Everybody", query: { question: null, answer: null }, chosen: !filter }, ...people]}
            />
          )}
        </ControlRow>
        <p className="pb-1.5 text-muted text-sm">{whoCounts(props)}</p>
      </div>
      <nav aria-label="Results" className="flex flex-wrap gap-1">
        {viewsOf(results, scale, view).map((name) => (
          <Link
            key={name}
            href={viewPath(props, name)}
            prefetch={false}
            aria-current={name === view ? "page" : undefined}
            className={VIEW_LINK_CLASS}
          >
            {VIEWS[name]}
          </Link>
        ))}
      </nav>
    </div>
  );
}
