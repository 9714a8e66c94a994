"use client";

import type { ReactNode } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { MUTED, seriesLook } from "@/components/charts/palette";
import type { PlotSeries } from "@/components/charts/plot";
import type { EquivalenceRatio } from "@/lib/analysis/levels/equivalence-ratio";
import { ratioTable } from "@/lib/analysis/result-tables";
import { labelled } from "@/lib/analysis/wording";
import { closedFormEquivalent } from "@/lib/results/drive";
import { type Pair, tableFor, useFamilyPair } from "./family-pair";
import { decimals, exact, figures, intervalText, NOTHING, spanOf, withUnit } from "./format";
import { type Finding, FindingList, NoteList, numeric, SavedTable, SideBySide, text } from "./parts";
import { type ScaleView, unitOf } from "./view";

/** Tables 1 and 2 of Kenny, McLoone, Ward and Delaney: the time-space equivalents of spatial thresholds. */
const PUBLISHED = [
  { level: 6, perceptual: 1.6, errorBased: 1.8 },
  { level: 7.5, perceptual: 2.35, errorBased: 4.1 },
  { level: 9, perceptual: 2.85, errorBased: 5.9 },
  { level: 10.5, perceptual: 4.5, errorBased: null },
];

const [BY_RATING, BY_ERROR] = [seriesLook(0), seriesLook(1)];
const CLOSED_FORM_STEPS = 24;
/** In m/s². Below it the drive is all but straight, and the closed form says nothing. */
const LEAST_BEND = 1;

function pointsOf<Row extends { level: number }>(rows: readonly Row[], value: (row: Row) => number | null) {
  return rows.flatMap((row) => {
    const y = value(row);
    return y === null ? [] : { x: row.level, y, row, title: `${exact(row.level)}: ${figures(y)}` };
  });
}

function closedForm(levels: readonly number[], acceleration: number): PlotSeries[] {
  if (acceleration < LEAST_BEND) return [];
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const line = Array.from({ length: CLOSED_FORM_STEPS + 1 }, (_, step) => {
    const x = low + ((high - low) * step) / CLOSED_FORM_STEPS;
    return { x, y: closedFormEquivalent(x, acceleration) };
  });
  return [{ label: `Closed form, for bends of ${figures(acceleration)} m/s²`, colour: MUTED, dashed: true, line }];
}

function verdict(view: ScaleView, { from }: Pair, ratios: readonly EquivalenceRatio[]): Finding {
  const label = "Do the tables by rating and by error agree?";
  const known = ratios.filter(({ ratio }) => ratio !== null);
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last) return { label, value: "No answer", detail: "No level has an equivalent in both tables." };
  const at = ({ ratio, level }: EquivalenceRatio) =>
    `${decimals(ratio)} at ${from} ${withUnit(exact(level), unitOf(view, from))}`;
  const course = first === last ? `Their ratio is ${at(first)}.` : `Their ratio goes from ${at(first)} to ${at(last)}.`;
  if (known.every(({ differs }) => differs === null))
    return { label, value: "Too few participants to say", detail: course };
  const apart = known.filter(({ differs }) => differs).map(({ level }) => exact(level));
  return apart.length === 0
    ? { label, value: "No difference is shown", detail: `${course} Every interval holds 1.` }
    : {
        label,
        value: `They differ at ${apart.length} of ${known.length} levels`,
        detail: `${course} Its interval leaves out 1 at ${apart.join(", ")}.`,
      };
}

/** Whether the perceptual and error-based tables part as thresholds grow, as the paper claims. */
export function Claim({ view }: { view: ScaleView }): ReactNode {
  const { pair, controls } = useFamilyPair(view);
  const ratios = view.results.ratios.filter(({ from, to }) => from === pair?.from && to === pair.to);
  if (!pair || ratios.length === 0) {
    return (
      <NoteList notes={["Setting ratings against error needs two families that have both ratings and mean errors."]} />
    );
  }
  const [source, target] = [pair.from, pair.to].map((name) => view.families.find((family) => family.name === name));
  const asInPaper = source?.thresholdOf === "spatial" && target?.thresholdOf === "time-space";
  const rated = pointsOf(tableFor(view.results.equivalence, pair)?.rows ?? [], ({ equivalent }) => equivalent);
  const byError = pointsOf(ratios, ({ errorBased }) => errorBased);
  const equivalents: PlotSeries[] = [
    {
      label: "By rating",
      ...BY_RATING,
      line: rated,
      points: rated.map((point) => ({ ...point, ySpan: spanOf(point.row) })),
    },
    { label: "By error", ...BY_ERROR, line: byError, points: byError },
  ];
  const own = pointsOf(ratios, ({ ratio }) => ratio);
  const quotients: PlotSeries[] = [
    {
      label: "These ratings",
      ...BY_RATING,
      line: own,
      points: own.map((point) => ({ ...point, ySpan: spanOf(point.row) })),
    },
  ];
  if (asInPaper) {
    equivalents.push(
      {
        label: "Kenny et al., by rating",
        ...BY_RATING,
        hollow: true,
        points: pointsOf(PUBLISHED, ({ perceptual }) => perceptual),
      },
      {
        label: "Kenny et al., by error",
        ...BY_ERROR,
        hollow: true,
        points: pointsOf(PUBLISHED, ({ errorBased }) => errorBased),
      },
      ...closedForm(
        ratios.map(({ level }) => level),
        source.bendAcceleration ?? 0,
      ),
    );
    const points = pointsOf(PUBLISHED, ({ perceptual, errorBased }) => errorBased && perceptual / errorBased);
    quotients.push({ label: "Kenny et al.", ...BY_RATING, hollow: true, points });
  }
  const x = { label: labelled(pair.from, unitOf(view, pair.from)) };
  const unit = unitOf(view, pair.to);
  return (
    <>
      {controls}
      <FindingList findings={[verdict(view, pair, ratios)]} />
      <SideBySide>
        <PlotFigure
          name={`${view.id}-equivalents`}
          title={`Equivalents by ${view.name} and by error`}
          caption={`With 95% intervals.${asInPaper ? " The closed form is the threshold that sends at the same moments in a steady bend. The published tables come from ten people, at a speed that the paper does not give." : ""}`}
          plot={{ x, y: { label: labelled(pair.to, unit) }, series: equivalents }}
        />
        {own.length > 0 && (
          <PlotFigure
            name={`${view.id}-ratios`}
            title={`Ratio of the tables, on ${view.name}`}
            caption="With 95% intervals, taking the error-based equivalent as exact. At 1, error predicts what people see."
            plot={{
              x,
              y: { label: "By rating ÷ by error" },
              series: quotients,
              rules: [{ y: 1, label: "The tables agree" }],
            }}
          />
        )}
      </SideBySide>
      <SavedTable<EquivalenceRatio>
        of={view.id}
        file={ratioTable(ratios)}
        caption="A dash is a level with no equivalent inside the tested range."
        rows={ratios}
        columns={[
          text(x.label, ({ level }) => exact(level)),
          numeric(labelled("By rating", unit), ({ perceptual }) => figures(perceptual)),
          numeric(labelled("By error", unit), ({ errorBased }) => figures(errorBased)),
          numeric("Ratio", ({ ratio }) => decimals(ratio)),
          numeric("95% interval", (row) => (row.ratio === null ? NOTHING : intervalText(row, decimals))),
        ]}
      />
    </>
  );
}
