"use client";

import type { ReactNode } from "react";
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, XAxis, YAxis } from "recharts";
import { axisProps, type ChartAxis, FONT_SIZE, GRID_PROPS } from "./axes";
import { DASHES, type LegendItem, type MarkerLook } from "./marker";
import { MUTED, RULE } from "./palette";
import { type PlotPoint, Points } from "./points";

/** Any of markers, a line and a band, in one colour. Without a label it stays out of the legend. */
export interface PlotSeries extends MarkerLook {
  label?: string;
  points?: readonly PlotPoint[];
  /** A null breaks the line. */
  line?: readonly { x: number; y: number | null }[];
  band?: readonly { x: number; low: number; high: number }[];
  bandOpacity?: number;
  dashed?: boolean;
  thin?: boolean;
}

export interface PlotProps {
  x: ChartAxis;
  y: ChartAxis;
  series: readonly PlotSeries[];
  /** Lines across the whole plot. */
  rules?: readonly { x?: number; y?: number; label?: string }[];
  height?: number;
  /** Further recharts parts, such as a `Tooltip`. */
  children?: ReactNode;
}

export function legendOf(series: readonly PlotSeries[]): LegendItem[] {
  return series.flatMap(({ label, colour, marker, hollow, points, line, dashed }): LegendItem[] => {
    const stroke = line && (dashed ? "dashed" : "solid");
    return label ? [{ label, colour, hollow, marker: points && (marker ?? "circle"), line: stroke }] : [];
  });
}

function valuesOn(side: "x" | "y", { series, rules = [] }: PlotProps): number[] {
  const values = series.flatMap(({ points = [], line = [], band = [] }) => [
    ...points.flatMap((point) => [point[side], ...(point[`${side}Span`] ?? [])]),
    ...line.map((point) => point[side]),
    ...band.flatMap(({ x, low, high }) => (side === "x" ? [x] : [low, high])),
  ]);
  return [...values, ...rules.map((rule) => rule[side])].filter((value) => typeof value === "number");
}

const STILL = { isAnimationActive: false, activeDot: false } as const;

function SeriesParts({ points, line, band, bandOpacity = 0.16, dashed, thin, label, ...look }: PlotSeries): ReactNode {
  const { colour } = look;
  return (
    <>
      {band && (
        <Area
          {...STILL}
          data={band.map(({ x, low, high }) => ({ x, range: [low, high] }))}
          dataKey="range"
          stroke="none"
          fill={colour}
          fillOpacity={bandOpacity}
          tooltipType="none"
        />
      )}
      {line && (
        <Line
          {...STILL}
          data={[...line]}
          dataKey="y"
          name={label}
          dot={false}
          stroke={colour}
          strokeWidth={thin ? 1 : 2}
          strokeDasharray={dashed ? DASHES : undefined}
        />
      )}
      {points && <Points points={points} {...look} />}
    </>
  );
}

/** A chart on two numeric axes, as wide as its parent. */
export function Plot(props: PlotProps): ReactNode {
  const { x, y, series, rules = [], height = 320, children } = props;
  const margin = { top: 10, right: 18, bottom: 2, left: 2 };
  return (
    <ComposedChart responsive width="100%" height={height} margin={margin} accessibilityLayer={false}>
      <CartesianGrid {...GRID_PROPS} />
      <XAxis dataKey="x" {...axisProps("x", x, valuesOn("x", props))} />
      <YAxis {...axisProps("y", y, valuesOn("y", props))} />
      {rules.map(({ label, ...place }) => (
        <ReferenceLine
          key={`${place.x} ${place.y} ${label}`}
          {...place}
          stroke={RULE}
          label={label && { value: label, position: "insideTopRight", fill: MUTED, fontSize: FONT_SIZE - 1 }}
        />
      ))}
      {series.map((each, index) => (
        <SeriesParts key={index} {...each} />
      ))}
      {children}
    </ComposedChart>
  );
}
