"use client";

import type { ReactNode } from "react";
import {
  Area,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  ZIndexLayer,
} from "recharts";
import type { PlotPanel, PlotSeries } from "@/lib/figures/chart";
import { GRID, MUTED, RULE } from "@/lib/figures/palette";
import { barMarks, dashesOf, pointMarks, USUAL_BAND_OPACITY } from "@/lib/figures/series-marks";
import { Axes, FONT_SIZE } from "./axes";
import { Marks } from "./marks";

const STILL = { isAnimationActive: false, activeDot: false } as const;
const ABOVE_LINES = 700;
const USUAL_HEIGHT = 320;
const ROW_HEIGHT = 30;
const AXIS_HEIGHT = 70;

/** Bars, and markers with their intervals, are drawn as they are in print. */
function Symbols({ series }: Pick<PlotPanel, "series">): ReactNode {
  const [xScale, yScale, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!xScale || !yScale || !area) return null;
  const [x, y] = [(value: number) => xScale(value) ?? 0, (value: number) => yScale(value) ?? 0];
  const frame = { area, x, y, zoom: 1, typeSize: FONT_SIZE - 1 };
  return (
    <ZIndexLayer zIndex={ABOVE_LINES}>
      <Marks marks={series.flatMap((each) => [...barMarks(each, frame), ...pointMarks(each, frame)])} />
    </ZIndexLayer>
  );
}

function SeriesLines({
  line,
  band,
  bandOpacity = USUAL_BAND_OPACITY,
  lineStyle,
  thin,
  label,
  colour,
}: PlotSeries): ReactNode {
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
          strokeDasharray={dashesOf(lineStyle).join(" ") || undefined}
        />
      )}
    </>
  );
}

function usualHeight({ y, perRow = 1 }: PlotPanel): number {
  if (!y.named) return USUAL_HEIGHT;
  return AXIS_HEIGHT + ROW_HEIGHT * Math.max(y.ticks?.length ?? 0, 3) * Math.max(1, perRow / 2);
}

interface PlotProps {
  panel: PlotPanel;
  /** Of the upright axis, in pixels, to line up plots that lie one above another. */
  axisWidth?: number;
  /** Further recharts parts. */
  children?: ReactNode;
}

/** A chart on two numeric axes, as wide as its parent. */
export function Plot({ panel, axisWidth, children }: PlotProps): ReactNode {
  const { series, rules = [], height = usualHeight(panel) } = panel;
  const margin = { top: 10, right: 18, bottom: 2, left: 2 };
  return (
    <ComposedChart responsive width="100%" height={height} margin={margin} accessibilityLayer={false}>
      <CartesianGrid stroke={GRID} />
      <Axes panel={panel} height={height} axisWidth={axisWidth} />
      {rules.map(({ label, ...place }) => (
        <ReferenceLine
          key={`${place.x} ${place.y} ${label}`}
          {...place}
          stroke={RULE}
          label={label && { value: label, position: "insideTopRight", fill: MUTED, fontSize: FONT_SIZE - 1 }}
        />
      ))}
      {series.map((each, index) => (
        <SeriesLines key={index} {...each} />
      ))}
      <Symbols series={series} />
      {children}
    </ComposedChart>
  );
}
