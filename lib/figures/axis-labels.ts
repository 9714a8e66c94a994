import type { AxisTicks } from "./axes";
import type { PlotPanel } from "./chart";
import type { Box, TextMark } from "./drawing";
import { LABEL_TYPE, SMALL_TYPE } from "./print";
import { depthOf, LEADING, type TextWidth, textLines, wrapNames, wrapText } from "./text";

// Each axis says first how much room its words need, and then sets them. No two of them overlap.

export const TICK_LENGTH = 2.5;
const GAP = 2;
const TICK_ROOM = TICK_LENGTH + GAP;
const LINE = SMALL_TYPE.size * LEADING;
/** Between neighbours on one line. */
const WORD_GAP = 4;
const MOST_TITLE_LINES = 3;
const MOST_NAME_LINES = 4;
/** What a page has room for, above a caption. */
const TALLEST_ROWS = 560;
const TURNED_LENGTH = 70;

export interface AxisLabels {
  /** From the plot's edge outwards. */
  depth: number;
  marks: (area: Box, place: (value: number) => number) => TextMark[];
}

const widest = (lines: readonly string[], widthOf: TextWidth): number =>
  lines.reduce((most, line) => Math.max(most, widthOf(line, SMALL_TYPE)), 0);

/** Leaves out each label that would touch one before it. The two at the ends are placed first. */
function uncrowded<Label extends { at: number; length: number }>(labels: readonly Label[]): Label[] {
  const isApart = (first: Label, second: Label) =>
    Math.abs(first.at - second.at) >= (first.length + second.length) / 2 - 1e-6;
  const kept: Label[] = [];
  for (const label of new Set([...labels.slice(0, 1), ...labels.slice(-1), ...labels]))
    if (kept.every((other) => isApart(label, other))) kept.push(label);
  return kept;
}

/** `height` is the plot's: as wanted, unless the axis has rows. A label at either end reaches `spill` beyond it. */
export function uprightLabels(
  { y: axis, perRow = 1, series }: PlotPanel,
  { ticks, labelOf, domain }: AxisTicks,
  room: { width: number; height: number },
  widthOf: TextWidth,
): AxisLabels & { height: number; spill: number } {
  const fits = (line: string) => widthOf(line, SMALL_TYPE) <= room.width * (axis.named ? 0.42 : 0.3);
  const pitch = (axis.named ? TALLEST_ROWS : room.height) / Math.max(1, ticks.length - 1);
  const mostLines = Math.max(1, Math.min(MOST_NAME_LINES, Math.floor((pitch - 1) / LINE)));
  const labels = ticks.map(labelOf);
  const wrapped = axis.named
    ? wrapNames(labels, fits, mostLines)
    : labels.map((each) => wrapText(each, fits, mostLines));
  const tallest = Math.max(1, ...wrapped.map(({ length }) => length)) * LINE;
  const comfortable = Math.max(tallest + 3, 6.5 * perRow + 1.5, series.some(({ bars }) => bars) ? 12 : 0);
  const rowHeight = Math.max(tallest, 3 * perRow, Math.min(comfortable, pitch));
  const height = axis.named ? Math.max(3, Math.min(domain[1] - domain[0], ticks.length + 1)) * rowHeight : room.height;
  const title = wrapText(axis.label, (line) => widthOf(line, LABEL_TYPE) <= height, MOST_TITLE_LINES);
  const depth = TICK_ROOM + widest(wrapped.flat(), widthOf) + (title.length > 0 ? depthOf(title, LABEL_TYPE) + GAP : 0);
  const marks: AxisLabels["marks"] = (area, place) => [
    ...textLines(
      title,
      { x: area.x - depth, y: area.y + height / 2 },
      { ...LABEL_TYPE, anchor: "middle", turned: true },
    ),
    ...uncrowded(
      wrapped.map((lines, at) => ({ lines, at: place(ticks[at] ?? 0), length: lines.length * LINE })),
    ).flatMap(({ lines, at, length }) =>
      textLines(lines, { x: area.x - TICK_ROOM, y: at - length / 2 }, { ...SMALL_TYPE, anchor: "end" }),
    ),
  ];
  return { depth, height, spill: axis.named ? 1 : tallest / 2, marks };
}

/** `width` is the plot's, and `overhang` how far a label may reach past its right end. */
export function levelLabels(
  { x: axis }: PlotPanel,
  { ticks, labelOf, domain }: AxisTicks,
  { width, overhang }: { width: number; overhang: number },
  widthOf: TextWidth,
): AxisLabels {
  const labels = ticks.map(labelOf);
  const slot = axis.named ? width / (domain[1] - domain[0]) : width / 2;
  const within = (length: number) => (line: string) => widthOf(line, SMALL_TYPE) <= length;
  const fits = within(slot - WORD_GAP);
  const isAwkward = (label: string) =>
    wrapText(label, fits).length > MOST_NAME_LINES || (slot < 40 && !label.split(/[ -]/).every(fits));
  const turned = axis.named && labels.some(isAwkward);
  const wrapped = turned
    ? wrapNames(labels, within(TURNED_LENGTH), Math.min(MOST_NAME_LINES, Math.floor(slot / LINE)))
    : labels.map((label) => wrapText(label, fits, MOST_NAME_LINES));
  const tickDepth =
    TICK_ROOM + (turned ? widest(wrapped.flat(), widthOf) : Math.max(0, ...wrapped.map(({ length }) => length)) * LINE);
  const title = wrapText(axis.label, (line) => widthOf(line, LABEL_TYPE) <= width, MOST_TITLE_LINES);
  const marks: AxisLabels["marks"] = (area, place) => {
    const top = area.y + area.height;
    const placed = wrapped.map((lines, tick) => {
      const length = turned ? lines.length * LINE : widest(lines, widthOf);
      const at = Math.min(place(ticks[tick] ?? 0), area.x + width + overhang - length / 2);
      // Further left lie the labels of the upright axis.
      return {
        lines,
        at: Math.max(at, area.x - TICK_LENGTH - 1 + length / 2),
        length: length + (turned ? 0 : WORD_GAP),
      };
    });
    return [
      ...uncrowded(placed).flatMap(({ lines, at, length }) =>
        turned
          ? textLines(lines, { x: at - length / 2, y: top + TICK_ROOM }, { ...SMALL_TYPE, anchor: "end", turned })
          : textLines(lines, { x: at, y: top + TICK_ROOM }, { ...SMALL_TYPE, anchor: "middle" }),
      ),
      ...textLines(title, { x: area.x + width / 2, y: top + tickDepth + GAP }, { ...LABEL_TYPE, anchor: "middle" }),
    ];
  };
  return { depth: tickDepth + GAP + depthOf(title, LABEL_TYPE), marks };
}
