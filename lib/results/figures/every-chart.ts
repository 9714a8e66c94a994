import { panelKey } from "@/lib/analysis/adaptive/tracks";
import type { AnalysedFile } from "@/lib/analysis/analyse-file";
import type { Inference } from "@/lib/analysis/inference/types";
import type { Chart } from "@/lib/figures/chart";
import { MOST_PANELS } from "@/lib/figures/print";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { outcomeViews } from "../driving/views";
import type { ChosenClip } from "../feedback";
import { type FileView, fileView } from "../file-view";
import { pageOfRaters } from "../raters-page";
import { hasMeasures, type RatedScale, ratedScaleOf, type ScaleView, scaleViewOf } from "../scale-view";
import type { StudyResults } from "../types";
import { shareAxis, wordedAxis } from "./axes";
import { bandwidthChart } from "./bandwidth";
import { claimCharts } from "./claim";
import { detectionCurvesChart, ratingCurvesChart } from "./curves";
import { distributionChart } from "./distribution";
import { clipFeedbackCharts, timeSharesChart, usualLag } from "./feedback";
import { interactionChart } from "./interaction";
import { predictionChart } from "./prediction";
import { fatigueChart, ratersChart } from "./raters";
import { pairScoresChart, scoresChart } from "./scores";
import { peopleChart } from "./tracks";

// The figures as the pages first show them, before anything is chosen.

function ratingCharts(view: ScaleView, flagged: ReadonlySet<string>, isSample = false): Chart[] {
  const { equivalence, bandwidth, prediction } = view.results;
  const [table] = equivalence;
  const predicted = prediction.find(({ points }) => points.length > 0);
  const measured = () => [
    ...(table ? claimCharts(view, table) : []),
    predicted ? predictionChart(view, predicted) : null,
  ];
  return [
    ratingCurvesChart(view, table),
    scoresChart(view),
    distributionChart(view),
    bandwidthChart(view, bandwidth),
    ...(hasMeasures(view.results) ? measured() : []),
    ratersChart(view, flagged, isSample),
    fatigueChart(view),
  ].filter((chart) => chart !== null);
}

function choiceCharts(subject: RatedScale, { scores, detection, adaptive }: ChoiceResults): Chart[] {
  const people = adaptive?.panels.slice(0, MOST_PANELS).map((panel) => {
    const own = adaptive.tracks.filter((track) => panelKey(track) === panelKey(panel));
    return own.length > 0 ? peopleChart({ subject, panel }, own) : null;
  });
  const charts = [pairScoresChart(subject, scores), ...(people ?? [detectionCurvesChart(subject, detection)])];
  return charts.filter((chart) => chart !== null);
}

export function studyCharts(whole: StudyResults, clip: ChosenClip | null): Chart[] {
  if (whole.sessions.analysed === 0) return [];
  const { results, paging } = pageOfRaters(whole, 1);
  const flagged = new Set(results.screening.flagged.map(({ participant }) => participant));
  const ofScales = results.scaleDefinitions.flatMap((scale) => {
    const [view, choices] = [scaleViewOf(results, scale), results.choices[scale.id]];
    if (view) return ratingCharts(view, flagged, paging.pages > 1);
    return choices ? choiceCharts(ratedScaleOf(results, scale), choices) : [];
  });
  const ofDriving = outcomeViews(results).map(
    (view) => ratingCurvesChart(view, view.results.equivalence[0]) ?? scoresChart(view),
  );
  const ofClip = clip && clip.participants > 0 ? clipFeedbackCharts(clip, usualLag(clip)) : [];
  return [...ofScales, ...ofDriving, ...ofClip, timeSharesChart(results.continuous)].filter((chart) => chart !== null);
}

export function fileInteractionChart(view: FileView, inference: Partial<Inference>): Chart | null {
  if (!view.ratings) return interactionChart(view.subject, inference, shareAxis("Share of answers"));
  return interactionChart(view.ratings, inference, wordedAxis(view.ratings.name, view.ratings.results.method.scale));
}

export function fileCharts(analysed: AnalysedFile, target?: number): Chart[] {
  const view = fileView(analysed, target);
  const tested = fileInteractionChart(view, analysed.results) ?? [];
  if (!view.ratings) return choiceCharts(view.subject, view.choices).concat(tested);
  const flagged = Object.entries(view.ratings.results.participants).flatMap(([name, { flags }]) =>
    flags.length > 0 ? name : [],
  );
  return ratingCharts(view.ratings, new Set(flagged)).concat(tested);
}
