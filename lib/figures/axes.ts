import type { ChartAxis, PlotPanel } from "./chart";

const MOST_STEPS = 6;
const LOG_MARGIN = 0.06;
const ROUNDING = 1e-9;

export interface AxisTicks {
  domain: [number, number];
  ticks: number[];
  labelOf: (tick: number) => string;
  /** Its ends were not asked for, so the data may lie on them and need a little room. */
  isInset: boolean;
}

function logTicks(low: number, high: number): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, index) => 10 ** (first + index));
  const steps = high / low > 1000 ? [1] : high / low > 8 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = decades.flatMap((decade) => steps.map((step) => step * decade));
  const inside = ticks.filter((tick) => tick >= low && tick <= high);
  return inside.length > 1 ? inside : [low, high].map((end) => Number(end.toPrecision(2)));
}

/** Round numbers from one at or below `low` to one at or above `high`. */
function roundTicks(low: number, high: number): number[] {
  const least = (high - low) / MOST_STEPS;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((each) => each * decade >= least * (1 - ROUNDING)) ?? 10);
  const [first, last] = [Math.floor(low / step + ROUNDING), Math.ceil(high / step - ROUNDING)];
  return Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toPrecision(14)));
}

function extent({ log, domain, ticks }: ChartAxis, values: readonly number[]): Pick<AxisTicks, "domain" | "ticks"> {
  const held = (domain ?? [...values, ...(ticks ?? [])]).filter(
    (value) => Number.isFinite(value) && (!log || value > 0),
  );
  const least = held.reduce((known, value) => Math.min(known, value), held[0] ?? 1);
  const most = held.reduce((known, value) => Math.max(known, value), least);
  const isPoint = most - least <= ROUNDING * Math.abs(most);
  if (log) {
    const margin = domain && !isPoint ? 1 : Math.max((most / least) ** LOG_MARGIN, 1.02);
    const [low, high] = [least / margin, most * margin];
    return { domain: [low, high], ticks: [...(ticks ?? logTicks(low, high))] };
  }
  const room = isPoint ? Math.max(1, Math.abs(most) / 10) : 0;
  const round = roundTicks(least - room, most + room);
  const [low, high] = domain && !isPoint ? [least, most] : [round[0] ?? 0, round.at(-1) ?? 1];
  return { domain: [low, high], ticks: [...(ticks ?? round.filter((tick) => tick >= low && tick <= high))] };
}

function valuesOn(side: "x" | "y", { series, rules = [] }: PlotPanel): number[] {
  const values = series.flatMap(({ points = [], line = [], band = [], bars = [] }) => [
    ...points.flatMap((point) => [point[side], ...(point[`${side}Span`] ?? [])]),
    ...line.map((point) => point[side]),
    ...band.flatMap(({ x, low, high }) => (side === "x" ? [x] : [low, high])),
    ...bars.flatMap(({ y, from, to }) => (side === "x" ? [from, to] : [y])),
  ]);
  return [...values, ...rules.map((rule) => rule[side])].filter((value) => typeof value === "number");
}

/** The same on a screen and in print. */
export function axisTicks(side: "x" | "y", panel: PlotPanel): AxisTicks {
  const axis = panel[side];
  const numberOf = (tick: number) => String(Number(tick.toPrecision(10))).replace(/^-/, "−");
  return {
    ...extent(axis, axis.domain ? [] : valuesOn(side, panel)),
    labelOf: (tick) =>
      axis.tickLabels?.[axis.ticks?.indexOf(tick) ?? -1] ??
      (axis.percent ? `${numberOf(100 * tick)}%` : numberOf(tick)),
    isInset: !axis.domain && !axis.log,
  };
}

/** Where a value lies between the places of the axis's two ends. */
export function placer(log: boolean | undefined, domain: readonly [number, number], start: number, end: number) {
  const position = log ? (value: number) => Math.log(Math.max(value, Number.MIN_VALUE)) : (value: number) => value;
  const [low, high] = [position(domain[0]), position(domain[1])];
  return (value: number): number => start + ((end - start) * (position(value) - low)) / (high - low);
}
