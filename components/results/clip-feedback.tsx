"use client";

import { type ReactNode, useState } from "react";
import type { ChartAxis } from "@/components/charts/axes";
import { Figure } from "@/components/charts/figure";
import { INK } from "@/components/charts/palette";
import { legendOf, Plot, type PlotSeries } from "@/components/charts/plot";
import { InputField } from "@/components/ui/field";
import { counted } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { sum } from "@/lib/maths/summary";
import { type ChosenClip, FEEDBACK_STEP_SECONDS, type ClipFeedback as Feedback } from "@/lib/results/feedback";
import { decimals, percent, shareSpan } from "./format";
import { ControlRow, NoteList } from "./parts";
import { STATES } from "./time-shares";
import { TrackMap } from "./track-map";

const LONGEST_LAG_SECONDS = 3;
const AXIS_WIDTH = 64;

function stackedShares(timeline: Feedback["timeline"]): PlotSeries[] {
  return STATES.map(({ state, label, colour }, layer) => ({
    label,
    colour,
    bandOpacity: 0.85,
    band: timeline.map(({ t, shares }) => {
      const low = sum(STATES.slice(0, layer).map((below) => shares[below.state]));
      return { x: t, low, high: low + shares[state] };
    }),
  }));
}

function poorShare(timeline: Feedback["timeline"], participants: number): PlotSeries {
  const band = timeline.flatMap(({ t, shares }) => {
    const span = shareSpan(shares.poor, participants);
    return span ? { x: t, low: span[0], high: span[1] } : [];
  });
  return { colour: itemAt(STATES, 0).colour, band, line: timeline.map(({ t, shares }) => ({ x: t, y: shares.poor })) };
}

/** `picker` chooses the clip. */
export function ClipFeedbackView({ clip, picker }: { clip: ChosenClip; picker?: ReactNode }): ReactNode {
  const { bestLag, seconds, label, participants } = clip;
  const [lag, setLag] = useState(bestLag?.lagSeconds ?? 0);
  if (participants === 0) {
    return (
      <>
        <ControlRow>{picker}</ControlRow>
        <NoteList notes={["Nobody in these results has seen this clip yet."]} />
      </>
    );
  }
  const timeline = clip.timeline
    .slice(Math.round(lag / FEEDBACK_STEP_SECONDS))
    .map((point) => ({ ...point, t: Math.max(0, point.t - lag) }));
  const feedback = stackedShares(timeline);
  const share = (name: string): ChartAxis => ({
    label: name,
    domain: [0, 1],
    ticks: [0, 0.5, 1],
    format: percent,
    width: AXIS_WIDTH,
  });
  const error: PlotSeries = {
    label: "Error",
    colour: INK,
    thin: true,
    line: clip.errors.map(({ t, error: y }) => ({ x: t, y })),
  };
  const x = { label: "Clip time (s)", domain: [0, seconds] as [number, number] };
  const fit = bestLag
    ? `Poor follows the error best at a lag of ${bestLag.lagSeconds} s (correlation ${decimals(bestLag.correlation)}).`
    : "Poor does not rise with the error at any lag.";
  const lagged = `${label}, lag ${lag.toFixed(1)} s`;
  return (
    <>
      <Figure
        name={`feedback-${label}`}
        title={`Feedback and error: ${lagged}`}
        legend={legendOf([...feedback, error])}
        caption={`From ${counted(participants, "participant")}. ${participants > 1 ? "The middle plot repeats Poor, with its 95% interval. " : ""}Feedback is moved earlier by the reaction lag, to line up with its cause. ${fit}`}
        controls={
          <ControlRow>
            {picker}
            <InputField
              label={`Reaction lag: ${lag.toFixed(1)} s`}
              type="range"
              className="block h-8 w-56"
              min={0}
              max={Math.min(LONGEST_LAG_SECONDS, seconds / 2)}
              step={FEEDBACK_STEP_SECONDS}
              value={lag}
              onChange={({ target }) => setLag(target.valueAsNumber)}
            />
          </ControlRow>
        }
      >
        <Plot x={x} y={share("Participants")} series={feedback} height={180} />
        <Plot x={x} y={share("Poor")} series={[poorShare(timeline, participants)]} height={180} />
        <Plot x={x} y={{ label: "Error (m)", width: AXIS_WIDTH }} series={[error]} rules={[{ y: 0 }]} height={180} />
      </Figure>
      <TrackMap
        name={`track-${label}`}
        title={`Where people said Poor: ${lagged}`}
        road={clip.road}
        path={clip.path}
        poor={timeline.map(({ poorOfAnswered }) => poorOfAnswered)}
      />
    </>
  );
}
