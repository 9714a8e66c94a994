"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, ErrorBar, XAxis, YAxis } from "recharts";
import { axisProps, FONT_SIZE, GRID_PROPS } from "@/components/charts/axes";
import { Figure } from "@/components/charts/figure";
import { INK, MUTED, RULE } from "@/components/charts/palette";
import type { FeedbackState } from "@/lib/analysis/feedback/continuous";
import type { ResultTable } from "@/lib/analysis/result-tables";
import type { TimeShares as Shares } from "@/lib/results/types";
import { heightForRows, tickName } from "./forest";
import { figures, finePercent, percent, scoreText } from "./format";
import { numeric, SavedTable, text } from "./parts";

export const STATES: { state: FeedbackState; label: string; colour: string }[] = [
  { state: "poor", label: "Poor", colour: "#d55e00" },
  { state: "ok", label: "Ok", colour: "#e8c15a" },
  { state: "good", label: "Good", colour: "#0072b2" },
  { state: "unanswered", label: "Unanswered", colour: "#c3cad2" },
];

export function TimeSharesView({
  shares,
  file,
}: {
  shares: readonly Shares[];
  file: ResultTable | undefined;
}): ReactNode {
  const data = shares.map(({ stimulus, shares: own, poorCi95 }) => ({ ...own, stimulus, poorCi95 }));
  const hasSlider = shares.some(({ sliderMean }) => sliderMean !== null);
  return (
    <>
      <Figure
        name="continuous"
        title="Share of time rated Poor, Ok and Good"
        legend={STATES}
        caption={`Averaged within each participant first. The bar is the 95% interval of the share rated Poor.${hasSlider ? " A slider counts by thirds." : ""}`}
      >
        <BarChart
          responsive
          width="100%"
          height={heightForRows(data.length)}
          layout="vertical"
          data={data}
          margin={{ right: 24 }}
          accessibilityLayer={false}
        >
          <CartesianGrid {...GRID_PROPS} horizontal={false} />
          <XAxis {...axisProps("x", { label: "Share of the clip's time", domain: [0, 1], format: percent }, [])} />
          <YAxis
            type="category"
            dataKey="stimulus"
            width="auto"
            interval={0}
            tickFormatter={tickName}
            stroke={RULE}
            tick={{ fill: MUTED, fontSize: FONT_SIZE }}
          />
          {STATES.map(({ state, colour }) => (
            <Bar key={state} dataKey={state} stackId="time" fill={colour} isAnimationActive={false}>
              {state === "poor" && (
                <ErrorBar dataKey="poorCi95" direction="x" stroke={INK} width={3} isAnimationActive={false} />
              )}
            </Bar>
          ))}
        </BarChart>
      </Figure>
      <SavedTable<Shares>
        file={file}
        caption="Every clip starts unanswered, so shares are given of its whole time and of the time that had an answer."
        rows={shares}
        columns={[
          text("Condition", ({ stimulus }) => stimulus),
          numeric("Participants", ({ n }) => n),
          numeric("Good", ({ shares: { good } }) => finePercent(good)),
          numeric("Ok", ({ shares: { ok } }) => finePercent(ok)),
          numeric("Poor ± 95% interval", ({ shares: { poor }, poorCi95 }) =>
            scoreText({ mos: poor, ci95: poorCi95 }, finePercent),
          ),
          numeric("Unanswered", ({ shares: { unanswered } }) => finePercent(unanswered)),
          numeric("Good, of answered", ({ answered }) => finePercent(answered?.good)),
          numeric("Ok, of answered", ({ answered }) => finePercent(answered?.ok)),
          numeric("Poor, of answered", ({ answered }) => finePercent(answered?.poor)),
          ...(hasSlider ? [numeric<Shares>("Slider (0 to 100)", ({ sliderMean }) => figures(sliderMean))] : []),
        ]}
      />
    </>
  );
}
