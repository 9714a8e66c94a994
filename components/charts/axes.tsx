import type { ReactNode } from "react";
import { type BaseTickContentProps, useChartWidth, usePlotArea, XAxis, YAxis } from "recharts";
import { type AxisTicks, axisTicks } from "@/lib/figures/axes";
import type { ChartAxis, PlotPanel } from "@/lib/figures/chart";
import { INK, MUTED, RULE } from "@/lib/figures/palette";
import { lettersOf, wrapText } from "@/lib/figures/text";

export const FONT_SIZE = 12;
// In pixels.
const LINE = 13;
const LETTER = 6.3;
const TICK_ROOM = 14;
/** So that a marker at the end of a range does not sit on the other axis. */
const INSET = 10;
const WIDEST_NAMES = 300;
/** Of the chart's width. */
const NAMES_SHARE = 0.45;
const MOST_LINES = 2;
const TICK = { fill: MUTED, fontSize: FONT_SIZE };

/** Roughly. The letters of East Asia are twice as wide. */
const widthOf = (text: string): number =>
  LETTER * (lettersOf(text).length + (text.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0));

const wrapped = (text: string, width: number): string[] => wrapText(text, (line) => widthOf(line) <= width, MOST_LINES);

interface LinesProps {
  lines: readonly string[];
  x: number;
  /** Of the first line's top. */
  y: number;
  fill: string;
  textAnchor: "middle" | "end";
  transform?: string;
}

function Lines({ lines, x, y, ...look }: LinesProps): ReactNode {
  return (
    <text fontSize={FONT_SIZE} {...look}>
      {[...lines.entries()].map(([at, line]) => (
        <tspan key={at} x={x} y={y + (at + 0.8) * LINE}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

function scaleProps({ log }: ChartAxis, { domain, ticks, labelOf }: AxisTicks) {
  const scale = log ? ("log" as const) : ("linear" as const);
  return {
    domain,
    ticks,
    scale,
    type: "number" as const,
    allowDataOverflow: true,
    stroke: RULE,
    tickFormatter: labelOf,
  };
}

interface AxesProps {
  panel: PlotPanel;
  height: number;
  /** Of the upright axis, if it is not to fit its labels. */
  axisWidth?: number;
}

/** Inside a chart, to whose size the words are wrapped. */
export function Axes({ panel, height, axisWidth }: AxesProps): ReactNode {
  const [width = 0, area] = [useChartWidth(), usePlotArea()];
  const [across, up] = [axisTicks("x", panel), axisTicks("y", panel)];
  const room = Math.min(WIDEST_NAMES, Math.max(NAMES_SHARE * width, 100)) - TICK_ROOM;
  const names = new Map(up.ticks.map((tick) => [tick, wrapped(up.labelOf(tick), room)]));
  const [under, beside] = [wrapped(panel.x.label, Math.max(width, 200) - 10), wrapped(panel.y.label, height - 60)];
  const left =
    axisWidth ?? TICK_ROOM + (beside.length + 0.4) * LINE + Math.max(0, ...[...names.values()].flat().map(widthOf));
  const tickDepth = TICK_ROOM + (panel.x.named ? MOST_LINES : 1) * LINE;

  const upright = ({ x, y, payload }: BaseTickContentProps): ReactNode => {
    const lines = names.get(payload.value) ?? [];
    return (
      <Lines lines={lines} x={Number(x)} y={Number(y) - (lines.length * LINE) / 2} fill={MUTED} textAnchor="end" />
    );
  };
  // Where there is no room for a word under each tick, only every few are named.
  const slot = Math.max(1, width - left - 20) / across.ticks.length;
  const every = Math.ceil(Math.min(60, Math.max(...across.ticks.map(across.labelOf).map(widthOf)) + 6) / slot);
  const named = ({ x, y, payload }: BaseTickContentProps): ReactNode => (
    <Lines
      lines={wrapped(across.labelOf(payload.value), every * slot - 6)}
      x={Number(x)}
      y={Number(y)}
      fill={MUTED}
      textAnchor="middle"
    />
  );
  const half = Math.max(0, ...under.map(widthOf)) / 2;
  return (
    <>
      <XAxis
        {...scaleProps(panel.x, across)}
        dataKey="x"
        height={tickDepth + (under.length + 0.3) * LINE}
        padding={across.isInset ? { left: INSET, right: INSET } : undefined}
        {...(panel.x.named ? { interval: every - 1, tick: named } : { tick: TICK })}
      />
      <YAxis
        {...scaleProps(panel.y, up)}
        width={left}
        padding={up.isInset ? { top: INSET, bottom: INSET } : undefined}
        interval={0}
        tick={upright}
      />
      {area && (
        <>
          <Lines
            lines={under}
            x={Math.min(area.x + area.width / 2, width - half)}
            y={area.y + area.height + tickDepth}
            fill={INK}
            textAnchor="middle"
          />
          <Lines
            lines={beside}
            x={-area.y - area.height / 2}
            y={2}
            fill={INK}
            textAnchor="middle"
            transform="rotate(-90)"
          />
        </>
      )}
    </>
  );
}
