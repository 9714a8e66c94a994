import type { FeedbackState } from "@/lib/analysis/feedback/continuous";
import { counted } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { type Chart, type ChartAxis, type PlotSeries, rowsAxis } from "@/lib/figures/chart";
import { INK } from "@/lib/figures/palette";
import { sum } from "@/lib/maths/summary";
import { type ChosenClip, FEEDBACK_STEP_SECONDS, type ClipFeedback as Feedback } from "../feedback";
import { decimals, finePercent, scoreSpan, shareSpan } from "../format";
import type { TimeShares } from "../types";
import { cutNote, MOST_ROWS_DRAWN, shareAxis } from "./axes";
import { trackMapChart } from "./track-map";

/** Each prints as another grey. */
export const FEEDBACK_LOOKS: { state: FeedbackState; label: string; colour: string }[] = [
  { state: "poor", label: "Poor", colour: "#e2701a" },
  { state: "ok", label: "Ok", colour: "#e8c15a" },
  { state: "good", label: "Good", colour: "#0b5394" },
  { state: "unanswered", label: "Unanswered", colour: "#eef1f4" },
];

function layerOf(shares: Record<FeedbackState, number>, layer: number): [low: number, high: number] {
  const low = sum(FEEDBACK_LOOKS.slice(0, layer).map(({ state }) => shares[state]));
  return [low, low + shares[itemAt(FEEDBACK_LOOKS, layer).state]];
}

export function timeSharesChart(all: readonly TimeShares[]): Chart | null {
  const drawn = all.slice(0, MOST_ROWS_DRAWN);
  if (drawn.length === 0) return null;
  const layers = FEEDBACK_LOOKS.map(({ label, colour }, layer) => ({
    label,
    colour,
    bars: drawn.flatMap(({ stimulus, shares }, row) => {
      const [from, to] = layerOf(shares, layer);
      return to > from ? { y: -row, from, to, title: `${stimulus}: ${finePercent(to - from)} ${label}` } : [];
    }),
  }));
  const points = drawn.map(({ shares: { poor }, poorCi95 }, row) => {
    const [low, high] = scoreSpan({ mos: poor, ci95: poorCi95 }) ?? [];
    const xSpan =
      low === undefined || high === undefined ? undefined : ([Math.max(0, low), Math.min(1, high)] as const);
    return { x: poor, y: -row, xSpan };
  });
  const slider = all.some(({ sliderMean }) => sliderMean !== null) ? " A slider counts by thirds." : "";
  const y = rowsAxis(drawn.map(({ stimulus }) => stimulus));
  const series: PlotSeries[] = [...layers, { colour: INK, marker: "none", points }];
  return {
    name: "continuous",
    title: "Share of time rated Poor, Ok and Good",
    caption: `Averaged within each participant first. The bar is the 95% interval of the share rated Poor.${slider}${cutNote(drawn.length, all.length, "conditions")}`,
    panels: [{ x: shareAxis("Share of the clip's time"), y, series }],
  };
}

function stackedShares(timeline: Feedback["timeline"]): PlotSeries[] {
  return FEEDBACK_LOOKS.map(({ label, colour }, layer) => ({
    label,
    colour,
    bandOpacity: 1,
    band: timeline.map(({ t, shares }) => {
      const [low, high] = layerOf(shares, layer);
      return { x: t, low, high };
    }),
  }));
}

function poorShare(timeline: Feedback["timeline"], participants: number): PlotSeries {
  const band = timeline.flatMap(({ t, shares }) => {
    const span = shareSpan(shares.poor, participants);
    return span ? { x: t, low: span[0], high: span[1] } : [];
  });
  return {
    colour: itemAt(FEEDBACK_LOOKS, 0).colour,
    band,
    line: timeline.map(({ t, shares }) => ({ x: t, y: shares.poor })),
  };
}

export const usualLag = ({ bestLag }: Feedback): number => bestLag?.lagSeconds ?? 0;

/** Along the clip's time and, unless it is a video with no log, along the ground. Feedback is moved earlier by `lag` seconds. */
export function clipFeedbackCharts(clip: ChosenClip, lag: number): [overTime: Chart, ...onGround: Chart[]] {
  const { bestLag, seconds, label, participants } = clip;
  const timeline = clip.timeline
    .slice(Math.round(lag / FEEDBACK_STEP_SECONDS))
    .map((point) => ({ ...point, t: Math.max(0, point.t - lag) }));
  const share = (name: string): ChartAxis => ({ ...shareAxis(name), ticks: [0, 0.5, 1] });
  const error: PlotSeries = {
    label: "Error",
    colour: INK,
    thin: true,
    line: clip.errors.map(({ t, error: y }) => ({ x: t, y })),
  };
  const x = { label: "Clip time (s)", domain: [0, seconds] as const };
  const hasErrors = clip.errors.length > 0;
  const fit = bestLag
    ? `Poor follows the error best at a lag of ${bestLag.lagSeconds} s (correlation ${decimals(bestLag.correlation)}).`
    : hasErrors
      ? "Poor does not rise with the error at any lag."
      : "This video has no log, so there is no error to set it against.";
  const lagged = `${label}, lag ${lag.toFixed(1)} s`;
  const overTime: Chart = {
    name: `feedback-${label}`,
    title: `Feedback${hasErrors ? " and error" : ""}: ${lagged}`,
    caption: `From ${counted(participants, "participant")}. ${participants > 1 ? `The ${hasErrors ? "middle" : "lower"} plot repeats Poor, with its 95% interval. ` : ""}Feedback is moved earlier by the reaction lag, to line up with its cause. ${fit}`,
    stacked: true,
    panels: [
      { x, y: share("Participants"), series: stackedShares(timeline) },
      { x, y: share("Poor"), series: [poorShare(timeline, participants)] },
      ...(hasErrors ? [{ x, y: { label: "Error (m)" }, series: [error], rules: [{ y: 0 }] }] : []),
    ],
  };
  if (!hasErrors) return [overTime];
  const poor = timeline.map(({ poorOfAnswered }) => poorOfAnswered);
  return [
    overTime,
    { name: `track-${label}`, title: `Where people said Poor: ${lagged}`, ...trackMapChart(clip, poor) },
  ];
}
