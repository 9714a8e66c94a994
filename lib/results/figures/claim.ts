import { labelled } from "@/lib/analysis/wording";
import type { Chart, PlotSeries } from "@/lib/figures/chart";
import { MUTED, seriesLook } from "@/lib/figures/palette";
import { closedFormEquivalent } from "../drive";
import { exact, figures, spanOf } from "../format";
import { type FamilyPair, type ScaleView, tableFor, unitOf } from "../scale-view";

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
  return [
    { label: `Closed form, for bends of ${figures(acceleration)} m/s²`, colour: MUTED, lineStyle: "dashed", line },
  ];
}

/** The equivalents by rating beside those by error, and their ratio. */
export function claimCharts(view: ScaleView, pair: FamilyPair): Chart[] {
  const ratios = view.results.ratios.filter(({ from, to }) => from === pair.from && to === pair.to);
  if (ratios.length === 0) return [];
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
  const both: Chart = {
    name: `${view.id}-equivalents`,
    title: `Equivalents by ${view.name} and by error`,
    caption: `With 95% intervals.${asInPaper ? " The closed form is the threshold that sends at the same moments in a steady bend. The published tables come from ten people, at a speed that the paper does not give." : ""}`,
    panels: [{ x, y: { label: labelled(pair.to, unitOf(view, pair.to)) }, series: equivalents }],
  };
  const rules = [{ y: 1, label: "The tables agree" }];
  const ratio: Chart = {
    name: `${view.id}-ratios`,
    title: `Ratio of the tables, on ${view.name}`,
    caption: "With 95% intervals, taking the error-based equivalent as exact. At 1, error predicts what people see.",
    panels: [{ x, y: { label: "By rating ÷ by error" }, series: quotients, rules }],
  };
  return own.length > 0 ? [both, ratio] : [both];
}
