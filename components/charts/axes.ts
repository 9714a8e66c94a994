import { getNiceTickValues } from "recharts";
import { GRID, INK, MUTED, RULE } from "./palette";

export interface ChartAxis {
  /** With the unit, such as "Threshold (m)". */
  label: string;
  /** Only where every value is above 0. */
  log?: boolean;
  /** Default: round numbers that hold the data. */
  domain?: [number, number];
  ticks?: number[];
  format?: (value: number) => string;
  /** Of an upright axis, in pixels, to line up plots that lie one above another. */
  width?: number;
}

const TICK_COUNT = 6;
const LOG_MARGIN = 0.06;
/** In pixels, so that a marker at the end of a range does not sit on the other axis. */
const INSET = 10;
export const FONT_SIZE = 12;

export const GRID_PROPS = { stroke: GRID };

function tickText(value: number): string {
  return String(Number(value.toPrecision(6)));
}

function logTicks(low: number, high: number): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, index) => 10 ** (first + index));
  const steps = high / low > 1000 ? [1] : high / low > 8 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = decades.flatMap((decade) => steps.map((step) => step * decade));
  const inside = ticks.filter((tick) => tick >= low && tick <= high);
  return inside.length > 1 ? inside : [low, high].map((end) => Number(end.toPrecision(2)));
}

function extent({ log, domain, ticks }: ChartAxis, values: readonly number[]): { domain: number[]; ticks: number[] } {
  const finite = domain ?? [...values, ...(ticks ?? [])].filter(Number.isFinite);
  const low = finite.reduce((least, value) => Math.min(least, value), finite[0] ?? 1);
  const high = finite.reduce((most, value) => Math.max(most, value), low);
  if (log) {
    const margin = domain ? 1 : Math.max((high / low) ** LOG_MARGIN, 1.02);
    return { domain: [low / margin, high * margin], ticks: ticks ?? logTicks(low / margin, high * margin) };
  }
  const round = getNiceTickValues([low, high], TICK_COUNT, true, "snap125");
  if (domain) return { domain, ticks: ticks ?? round.filter((tick) => tick >= low && tick <= high) };
  const start = round.findLast((tick) => tick <= low && tick < high) ?? low - 1;
  const end = round.find((tick) => tick >= high && tick > low) ?? high + 1;
  return { domain: [start, end], ticks: ticks ?? round.filter((tick) => tick >= start && tick <= end) };
}

/** Spread these on a recharts `XAxis` or `YAxis` that has to hold `values`. */
export function axisProps(side: "x" | "y", axis: ChartAxis, values: readonly number[]) {
  const format = axis.format ?? tickText;
  const range = extent(axis, values);
  const place =
    side === "x" ? ({ position: "insideBottom" } as const) : ({ position: "insideLeft", angle: -90 } as const);
  const longest = Math.max(1, ...range.ticks.map((tick) => format(tick).length));
  return {
    ...range,
    type: "number" as const,
    scale: axis.log ? ("log" as const) : ("linear" as const),
    allowDataOverflow: true,
    padding:
      axis.domain || axis.log
        ? undefined
        : side === "x"
          ? { left: INSET, right: INSET }
          : { top: INSET, bottom: INSET },
    tickFormatter: format,
    stroke: RULE,
    tick: { fill: MUTED, fontSize: FONT_SIZE },
    label: { value: axis.label, ...place, fill: INK, fontSize: FONT_SIZE, style: { textAnchor: "middle" as const } },
    ...(side === "x"
      ? { height: 46 }
      : { width: axis.width ?? Math.min(260, (axis.label ? 36 : 14) + 6.6 * longest), interval: 0 }),
  };
}
