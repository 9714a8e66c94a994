import type { Scale } from "@/lib/protocol/scales";
import type { PlanOverview } from "@/lib/results/analysis-plan/overview";
import type { ChosenClip } from "@/lib/results/feedback";
import type { StudyTests, TestedVariable } from "@/lib/results/inference/types";
import type { RaterPaging } from "@/lib/results/raters-page";
import type { RatingModelFile } from "@/lib/results/rating-model";
import { hasMeasures } from "@/lib/results/scale-view";
import type { StudyResults } from "@/lib/results/types";

export const VIEWS = {
  answer: "Answer",
  scores: "Scores",
  tests: "Tests",
  driving: "Driving",
  bandwidth: "Bandwidth",
  measures: "Measures",
  model: "Rating model",
  feedback: "During the clips",
  groups: "Groups",
  raters: "Raters",
  plan: "Analysis plan",
  publish: "Publish",
};

export type ViewName = keyof typeof VIEWS;

export interface ResultsPageProps {
  studyId: string;
  canEdit: boolean;
  view: ViewName;
  results: StudyResults;
  /** For the views that show raters: `results` then holds one page of them, and otherwise none. */
  raterPaging: RaterPaging | null;
  scale: Scale;
  /** The one that was asked for, and all that could be. */
  version: number | undefined;
  versionNumbers: number[];
  split: string | undefined;
  /** The filter in the address, which some views keep without applying it. */
  people: { question?: string; answer?: string };
  /** A rating to reach that is being tried on this scale, in place of the analysis plan's. */
  target: number | undefined;
  /** Whether simulated sessions took another design than the draft. */
  isStale: boolean;
  /** For the view of the analysis plan, once the study has a version. */
  plan: PlanOverview | null;
  /** For the view of statistical tests, once there are ratings. */
  testing: { tests: StudyTests; analysisRevision: number; variable: string | undefined } | null;
  /** For the views that draw continuous feedback. */
  clips: { key: string; label: string }[];
  clip: ChosenClip | null;
  /** For the view of the rating model. */
  ratingModel: { model: RatingModelFile } | { problem: string } | null;
  /** For the view that publishes. */
  publishing: { slug: string; methods: string; mayExportIds: boolean } | null;
}

/** What the view of tests shows. A `variable` in the address is one that is no scale, and comes before the scale. */
export function testedVariableOf({ testing, scale }: ResultsPageProps): TestedVariable | undefined {
  const withId = (id: string | undefined) => testing?.tests.variables.find((variable) => variable.id === id);
  return withId(testing?.variable) ?? withId(scale.id);
}

/**
 * Those that have something to show on this scale. Before any ratings, that is few. A study of one or two
 * families seldom gives a useful model, so that view is then reached from Measures.
 */
export function viewsOf(results: StudyResults, { id }: Pick<Scale, "id">, current?: ViewName): ViewName[] {
  const { hasFeedback, questions, versions, sessions } = results;
  const scale = sessions.analysed > 0 ? results.scales[id] : undefined;
  const shown: Partial<Record<ViewName, boolean>> = {
    // Without families, the answer is the scores.
    scores: scale !== undefined && scale.families.length > 0,
    tests: sessions.analysed > 0,
    bandwidth: scale !== undefined && scale.bandwidth.points.length > 0,
    measures: scale !== undefined && hasMeasures(scale),
    driving: sessions.analysed > 0 && results.driving !== undefined,
    model: scale !== undefined && (current === "model" || (hasMeasures(scale) && scale.families.length > 2)),
    feedback: hasFeedback,
    groups: sessions.analysed > 0 && (questions.length > 0 || versions.length > 1),
    raters: sessions.started > 0,
    plan: versions.length > 0,
    publish: sessions.started > 0,
  };
  return (Object.keys(VIEWS) as ViewName[]).filter((view) => shown[view] ?? true);
}

/** It keeps all that was chosen, so that nothing is forgotten between views. */
export function viewPath(
  { studyId, results, version, scale, people, split, target }: ResultsPageProps,
  view: ViewName,
): string {
  const query = queryText({ stage: results.stage, version, scale: scale.id, ...people, split, target });
  return `/admin/studies/${studyId}/results${view === "answer" ? "" : `/${view}`}${query}`;
}

function queryText(parameters: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(parameters).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  return `?${new URLSearchParams(given)}`;
}
