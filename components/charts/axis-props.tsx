import type { ReactNode } from "react";
import { type BaseTickContentProps, Text } from "recharts";
import { axisTicks } from "@/lib/figures/axes";
import type { PlotPanel } from "@/lib/figures/chart";
import { INK, MUTED, RULE } from "@/lib/figures/palette";
import { lettersOf, wrapText } from "@/lib/figures/text";

export const FONT_SIZE = 12;
/** In pixels, so that a marker at the end of a range does not sit on the other axis. */
const INSET = 10;
const LONGEST_NAME = 36;
const TICK = { fill: MUTED, fontSize: FONT_SIZE };

/** Roughly, in letters. Those of East Asia are twice as wide. */
const lengthOf = (text: string): number =>
  lettersOf(text).length + (text.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0);

/** Spread these on a recharts `XAxis` or `YAxis`. */
export function axisProps(side: "x" | "y", panel: PlotPanel) {
  const axis = panel[side];
  const { domain, ticks, labelOf, isInset } = axisTicks(side, panel);
  const labels = ticks.map((tick) => wrapText(labelOf(tick), (line) => lengthOf(line) <= LONGEST_NAME, 1).join(""));
  const place =
    side === "x" ? ({ position: "insideBottom" } as const) : ({ position: "insideLeft", angle: -90 } as const);
  const common = {
    domain,
    ticks,
    type: "number" as const,
    scale: axis.log ? ("log" as const) : ("linear" as const),
    allowDataOverflow: true,
    padding: isInset ? (side === "x" ? { left: INSET, right: INSET } : { top: INSET, bottom: INSET }) : undefined,
    // A chart would wrap it at any plain space.
    tickFormatter: (tick: number) => (labels[ticks.indexOf(tick)] ?? "").replaceAll(" ", "\u00a0"),
    stroke: RULE,
    tick: TICK,
    label: { value: axis.label, ...place, fill: INK, fontSize: FONT_SIZE, style: { textAnchor: "middle" as const } },
  };
  if (side === "y") {
    const longest = Math.max(1, ...labels.map(lengthOf));
    return { ...common, width: Math.min(280, (axis.label ? 36 : 14) + 6.6 * longest), interval: 0 };
  }
  if (!axis.named) return { ...common, height: 46 };
  const name = ({ x, y, width, payload }: BaseTickContentProps): ReactNode => (
    <Text
      {...TICK}
      x={x}
      y={y}
      width={Number(width) / ticks.length - 8}
      maxLines={2}
      textAnchor="middle"
      verticalAnchor="start"
    >
      {labelOf(payload.value)}
    </Text>
  );
  return { ...common, height: 58, interval: 0, tick: name };
}
