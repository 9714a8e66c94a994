import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { GROUP_COLUMN } from "@/lib/results/assigned-groups";
import { SPLIT_BY_VERSION } from "@/lib/results/cohorts";
import { groupsChart } from "@/lib/results/figures/scores";
import { ratedScaleOf, scaleViewOf } from "@/lib/results/scale-view";
import { groupCohorts, studyWideTables } from "@/lib/results/tables";
import { Answer } from "./answer";
import { Choices } from "./choices";
import { Claim } from "./claim";
import { ClipFeedbackView } from "./clip-feedback";
import { CohortTables } from "./cohorts";
import { Driving } from "./driving";
import { wholeTables } from "./fetch-table";
import { GroupDifferences } from "./group-differences";
import { ControlRow, NoteList, named } from "./parts";
import { PredictionView } from "./prediction";
import { QuerySelect } from "./query-select";
import { RatingModelLink, RatingModelView } from "./rating-model";
import { Scores } from "./scores";
import { StudyBandwidth } from "./study-bandwidth";
import type { ResultsPageProps } from "./study-page";
import { StudyRaters } from "./study-raters";
import { TimeSharesView } from "./time-shares";

function Feedback({ results, clip, clips }: ResultsPageProps): ReactNode {
  if (!clip) return <NoteList notes={["Nobody in these results was asked for feedback during the clips."]} />;
  const options = clips.map(({ key, label }) => ({ label, query: { clip: key }, chosen: key === clip.key }));
  return (
    <>
      <ClipFeedbackView key={clip.key} clip={clip} picker={<QuerySelect label="Clip" options={options} />} />
      <TimeSharesView shares={results.continuous} file={named(studyWideTables(results), "continuous")} />
    </>
  );
}

function Groups({ results, scale, split }: ResultsPageProps): ReactNode {
  const hasVersions = results.versions.length > 1 || split === SPLIT_BY_VERSION;
  const splits = [
    ...results.questions,
    ...(hasVersions ? [{ column: SPLIT_BY_VERSION, label: "Version of the protocol" }] : []),
  ];
  const options = splits.map(({ column, label }) => ({ label, query: { split: column }, chosen: column === split }));
  const cohorts = groupCohorts(results, scale.id);
  const view = scaleViewOf(results, scale);
  return (
    <>
      <ControlRow>
        <QuerySelect label="Split by" options={options} />
      </ControlRow>
      {view && <Figure chart={groupsChart(view, cohorts)} />}
      <CohortTables subject={ratedScaleOf(results, scale)} prefix="groups" cohorts={cohorts} />
      {view && split === GROUP_COLUMN && <GroupDifferences view={view} />}
    </>
  );
}

/** One view of one scale, for results that have ratings. */
export function StudyView(props: ResultsPageProps): ReactNode {
  const { view: name, results, scale } = props;
  const subject = ratedScaleOf(results, scale);
  const view = scaleViewOf(results, scale);
  const choices = results.choices[scale.id];
  if (name === "feedback") return <Feedback {...props} />;
  if (name === "driving") return <Driving {...props} />;
  if (name === "groups") return <Groups {...props} />;
  if (name === "raters") return <StudyRaters {...props} />;
  if (!view) return choices && <Choices subject={subject} choices={choices} fetchWhole={wholeTables(props)} />;
  if (name === "scores") return <Scores view={view} />;
  if (name === "bandwidth") return <StudyBandwidth key={scale.id} {...props} scaleView={view} />;
  if (name === "model") return <RatingModelView {...props} scaleView={view} />;
  if (name !== "measures") return <Answer view={view} />;
  return (
    <>
      <Claim view={view} />
      <PredictionView view={view} />
      <RatingModelLink {...props} />
    </>
  );
}
