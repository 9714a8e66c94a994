import type { LineStyle, Marker } from "./palette";

// What a figure shows, as plain JSON. A page draws it for the screen, and `layOut` for print.

export interface ChartAxis {
  /** With the unit, such as "Threshold (m)". */
  label: string;
  /** Only where every value is above 0. */
  log?: boolean;
  /** Default: round numbers that hold the data. */
  domain?: readonly [number, number];
  ticks?: readonly number[];
  /** One for each of `ticks`. */
  tickLabels?: readonly string[];
  /** Its ticks stand for things and not for numbers, so none may go unlabelled. */
  named?: boolean;
  percent?: boolean;
}

/** An end that is null is open: it is drawn dotted, to the edge of the plot. */
export type Span = readonly [low: number | null, high: number | null];

export interface PlotPoint {
  x: number;
  y: number;
  xSpan?: Span;
  ySpan?: Span;
  /** Shown under the pointer. */
  title?: string;
}

/** It lies along the row at `y`. */
interface PlotBar {
  y: number;
  from: number;
  to: number;
  /** Written inside, where it fits. */
  text?: string;
  title?: string;
}

export interface MarkerLook {
  colour: string;
  marker?: Marker | "none";
  hollow?: boolean;
}

/** Any of markers, a line, a band and bars, in one colour. Without a label it stays out of the legend. */
export interface PlotSeries extends MarkerLook {
  label?: string;
  points?: readonly PlotPoint[];
  /** A null breaks the line. */
  line?: readonly { x: number; y: number | null }[];
  lineStyle?: LineStyle;
  thin?: boolean;
  /** Its points are so many that full-sized markers would merge. */
  crowded?: boolean;
  band?: readonly { x: number; low: number; high: number }[];
  bandOpacity?: number;
  bars?: readonly PlotBar[];
}

export interface PlotPanel {
  /** Tells it from the figure's other panels, where its axes do not. */
  heading?: string;
  x: ChartAxis;
  y: ChartAxis;
  series: readonly PlotSeries[];
  /** Lines across the whole plot. */
  rules?: readonly { x?: number; y?: number; label?: string }[];
  /** On a screen, in pixels. */
  height?: number;
  /** How many markers lie one above another in each row of a named upright axis. */
  perRow?: number;
}

export interface MapShape {
  /** In metres. */
  points: readonly { x: number; y: number }[];
  colour: string;
  closed?: boolean;
  /** The opacity of its inside. */
  fill?: number;
  /** Its line's width on the ground. */
  metres?: number;
  /** Or else on a screen, in pixels. */
  weight?: number;
  lineStyle?: LineStyle;
}

/** The ground from above, with a scale bar. */
export interface MapPanel {
  /** What must be in sight, in metres. */
  window: { x: number; y: number; width: number; height: number };
  shapes: readonly MapShape[];
}

export type Panel = PlotPanel | MapPanel;

/** A key shows a marker, a line, or both; with neither, a block of colour. */
export interface LegendItem extends MarkerLook {
  label: string;
  line?: LineStyle;
}

export interface Chart {
  /** For the saved file. */
  name: string;
  /** A paper sets the title and the caption itself, so a saved figure does not show them. */
  title: string;
  caption?: string;
  panels: readonly Panel[];
  /** The panels lie one above another, and share their horizontal axis. */
  stacked?: boolean;
  /** Default: the labelled series. */
  legend?: readonly LegendItem[];
}

export const isMap = (panel: Panel): panel is MapPanel => "window" in panel;
export const isPlot = (panel: Panel): panel is PlotPanel => !isMap(panel);

export function legendOf({ legend, panels }: Pick<Chart, "legend" | "panels">): readonly LegendItem[] {
  if (legend) return legend;
  const series = panels.filter(isPlot).flatMap((panel) => panel.series);
  const items = series.flatMap(({ label, colour, marker = "circle", hollow, points, line, lineStyle = "solid" }) =>
    label ? { label, colour, hollow, marker: points && marker, line: line && lineStyle } : [],
  );
  return [...new Map(items.map((item) => [item.label, item])).values()];
}

/** An upright axis with a row for each name, the first at the top: row `n` lies at `-n`. */
export function rowsAxis(names: readonly string[]): ChartAxis {
  return {
    label: "",
    domain: [0.4 - names.length, 0.6],
    ticks: names.map((_, row) => -row).reverse(),
    tickLabels: names.toReversed(),
    named: true,
  };
}
