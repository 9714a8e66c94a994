import { z } from "zod";
import type { Chart } from "./chart";
import { LINE_STYLES, MARKERS } from "./palette";
import { MOST_PANELS } from "./print";

const MOST_TICKS = 500;
const MOST_VALUES = 100_000;

const number = z.number().min(-1e15).max(1e15);
const text = z.string().max(10_000);
const colour = z.string().regex(/^#[\da-f]{6}$/i, "expected a colour such as #0072b2");
const opacity = z.number().min(0).max(1);
const lineStyle = z.enum(LINE_STYLES);
const list = <Item extends z.ZodType>(item: Item, most = MOST_VALUES) => z.array(item).max(most).readonly();
const span = z.tuple([number.nullable(), number.nullable()]).readonly().optional();
const look = { colour, marker: z.enum([...MARKERS, "none"]).optional(), hollow: z.boolean().optional() };

const axis = z.object({
  label: text,
  log: z.boolean().optional(),
  domain: z.tuple([number, number]).readonly().optional(),
  ticks: list(number, MOST_TICKS).optional(),
  tickLabels: list(text, MOST_TICKS).optional(),
  named: z.boolean().optional(),
  percent: z.boolean().optional(),
});

const series = z.object({
  ...look,
  label: text.optional(),
  points: list(z.object({ x: number, y: number, xSpan: span, ySpan: span }), 5000).optional(),
  line: list(z.object({ x: number, y: number.nullable() })).optional(),
  lineStyle: lineStyle.optional(),
  thin: z.boolean().optional(),
  crowded: z.boolean().optional(),
  band: list(z.object({ x: number, low: number, high: number })).optional(),
  bandOpacity: opacity.optional(),
  bars: list(
    z.object({ y: number, from: number, to: number, text: z.string().max(20).optional() }),
    MOST_TICKS,
  ).optional(),
});

const plot = z.object({
  heading: text.optional(),
  x: axis,
  y: axis,
  series: list(series, 2000),
  rules: list(z.object({ x: number.optional(), y: number.optional(), label: text.optional() }), 20).optional(),
  perRow: z.int().min(1).max(1000).optional(),
});

const size = z.number().min(1e-6).max(1e9);
const shape = z.object({
  points: list(z.object({ x: number, y: number })),
  colour,
  closed: z.boolean().optional(),
  fill: opacity.optional(),
  metres: size.optional(),
  weight: z.number().min(0).max(100).optional(),
  lineStyle: lineStyle.optional(),
});
const map = z.object({
  window: z.object({ x: number, y: number, width: size, height: size }),
  shapes: list(shape, 20_000),
});

/** It drops what only a screen shows, such as the words under the pointer. */
export const chartSchema: z.ZodType<Chart, Chart> = z.object({
  name: text,
  title: text,
  panels: z
    .array(z.union([plot, map]))
    .min(1)
    .max(MOST_PANELS)
    .readonly(),
  stacked: z.boolean().optional(),
  legend: list(z.object({ ...look, label: text, line: lineStyle.optional() }), 2000).optional(),
});
