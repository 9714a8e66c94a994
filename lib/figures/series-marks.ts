import type { LegendItem, MarkerLook, PlotPoint, PlotSeries, Span } from "./chart";
import { type Box, type Mark, outlineOf, type PathMark, polyline, rounded } from "./drawing";
import { greyOf, type LineStyle, type Marker, MUTED, PAPER } from "./palette";

/** Where a panel's values lie. Lengths here are those of a screen, and `zoom` turns them into the drawing's. */
export interface PlotFrame {
  area: Box;
  x: (value: number) => number;
  y: (value: number) => number;
  zoom: number;
  typeSize: number;
}

const DASHES: Record<LineStyle, number[]> = {
  solid: [],
  dashed: [5, 4],
  dotted: [1.8, 2.6],
  "dash-dot": [8, 3, 2, 3],
  "long-dash": [12, 4],
};

export const dashesOf = (style: LineStyle = "solid", zoom = 1): number[] => DASHES[style].map((each) => each * zoom);

const CORNERS: Record<Exclude<Marker, "circle">, number[]> = {
  square: [-3.6, -3.6, 3.6, -3.6, 3.6, 3.6, -3.6, 3.6],
  diamond: [0, -5, 5, 0, 0, 5, -5, 0],
  triangle: [0, -5, 4.8, 3.6, -4.8, 3.6],
  wedge: [0, 5, 4.8, -3.6, -4.8, -3.6],
  cross: [-1, -5, 1, -5, 1, -1, 5, -1, 5, 1, 1, 1, 1, 5, -1, 5, -1, 1, -5, 1, -5, -1, -1, -1],
};
/** Blacker than other text, to be read on a middle grey. */
const BLACK = "#000000";
const RADIUS = 4;
const CROWDED_ZOOM = 0.55;
const CAP = 3.5;
/** Of a row's height. */
const BAR_THICKNESS = 0.8;
const BLOCK_EDGE = { stroke: MUTED, width: 0.6 };
export const USUAL_BAND_OPACITY = 0.16;

function markerOutline(marker: Marker, x: number, y: number, zoom: number): string {
  if (marker === "circle") {
    const radius = rounded(RADIUS * zoom);
    const half = (way: number) => `a${radius} ${radius} 0 1 0 ${2 * way * radius} 0`;
    return `M${rounded(x - radius)} ${rounded(y)}${half(1)}${half(-1)}Z`;
  }
  const lengths = CORNERS[marker].map((length) => length * zoom);
  const corners = lengths.flatMap((across, at) => (at % 2 ? [] : [[x + across, y + (lengths[at + 1] ?? 0)] as const]));
  return `${polyline(corners)}Z`;
}

function markerMarks(
  { colour, marker = "circle", hollow }: MarkerLook,
  x: number,
  y: number,
  zoom: number,
): PathMark[] {
  if (marker === "none") return [];
  return [{ d: markerOutline(marker, x, y, zoom), fill: hollow ? PAPER : colour, stroke: colour, width: 1.4 * zoom }];
}

function armMarks(point: PlotPoint, side: "x" | "y", colour: string, frame: PlotFrame): PathMark[] {
  const { area, zoom } = frame;
  const [x, y] = [frame.x(point.x), frame.y(point.y)];
  const edges = side === "x" ? [area.x, area.x + area.width] : [area.y + area.height, area.y];
  const at = (along: number, across = 0) =>
    side === "x" ? ([along, y + across] as const) : ([x + across, along] as const);
  const span: Span | [] = point[`${side}Span`] ?? [];
  return span.map((end, which) => {
    const wanted = end === null ? (edges[which] ?? 0) : frame[side](end);
    const to = Math.min(Math.max(wanted, Math.min(...edges)), Math.max(...edges));
    const arm = { d: polyline([[x, y], at(to)]), stroke: colour, width: 1.3 * zoom };
    if (end === null || Math.abs(to - wanted) > 0.5 * zoom) return { ...arm, dashes: dashesOf("dotted", zoom) };
    return { ...arm, d: arm.d + polyline([at(to, -CAP * zoom), at(to, CAP * zoom)]) };
  });
}

/** Markers with their intervals. */
export function pointMarks(series: PlotSeries, whole: PlotFrame): PathMark[] {
  const frame = series.crowded ? { ...whole, zoom: CROWDED_ZOOM * whole.zoom } : whole;
  return (series.points ?? []).flatMap((point) =>
    [
      ...armMarks(point, "x", series.colour, frame),
      ...armMarks(point, "y", series.colour, frame),
      ...markerMarks(series, frame.x(point.x), frame.y(point.y), frame.zoom),
    ].map((mark) => ({ ...mark, title: point.title })),
  );
}

export function barMarks({ bars = [], colour }: PlotSeries, { x, y, zoom, typeSize }: PlotFrame): Mark[] {
  return bars.flatMap(({ from, to, y: row, text, title }): Mark[] => {
    const height = Math.min(BAR_THICKNESS * Math.abs(y(row + 1) - y(row)), 2 * typeSize);
    const box = { x: x(from), y: y(row) - height / 2, width: x(to) - x(from), height };
    const bar = { d: outlineOf(box), fill: colour, ...BLOCK_EDGE, width: BLOCK_EDGE.width * zoom, title };
    // The text is a number, and no digit is wider than this.
    if (!text || box.width < (0.6 * text.length + 0.5) * typeSize || height < typeSize) return [bar];
    const place = { x: box.x + box.width / 2, y: y(row) + 0.35 * typeSize, anchor: "middle" } as const;
    return [bar, { text, ...place, size: typeSize, colour: greyOf(colour) < 0.44 ? PAPER : BLACK }];
  });
}

export function bandMarks({ band = [], colour, bandOpacity }: PlotSeries, { x, y, area }: PlotFrame): PathMark[] {
  if (band.length === 0) return [];
  const edge = (end: "low" | "high") => band.map((point) => [x(point.x), y(point[end])] as const);
  const d = `${polyline([...edge("low"), ...edge("high").reverse()])}Z`;
  return [{ d, fill: colour, fillOpacity: bandOpacity ?? USUAL_BAND_OPACITY, clip: area }];
}

export function lineMarks({ line = [], colour, thin, lineStyle }: PlotSeries, frame: PlotFrame): PathMark[] {
  const { area, zoom } = frame;
  const steps = line.map(({ x, y }, at) =>
    y === null ? "" : `${(line[at - 1]?.y ?? null) === null ? "M" : "L"}${rounded(frame.x(x))} ${rounded(frame.y(y))}`,
  );
  const look = { stroke: colour, width: (thin ? 1 : 2) * zoom, dashes: dashesOf(lineStyle, zoom), clip: area };
  return steps.some(Boolean) ? [{ d: steps.join(""), ...look }] : [];
}

/** A legend's key, which fills `box`. */
export function keyMarks(item: LegendItem, box: Box, zoom: number): PathMark[] {
  const { line, marker, colour } = item;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (!line && !marker) {
    const block = { x: x - 6 * zoom, y: y - 5 * zoom, width: 12 * zoom, height: 10 * zoom };
    return [{ d: outlineOf(block), fill: colour, ...BLOCK_EDGE, width: BLOCK_EDGE.width * zoom }];
  }
  const stroke = { d: `${polyline([[box.x, y]])}h${rounded(box.width)}`, stroke: colour, width: 1.6 * zoom };
  return [
    ...(line ? [{ ...stroke, dashes: dashesOf(line, zoom) }] : []),
    ...(marker ? markerMarks(item, x, y, zoom) : []),
  ];
}
