import { inChunks, itemAt } from "@/lib/arrays";
import { type AxisTicks, axisTicks, placer } from "./axes";
import { levelLabels, TICK_LENGTH, uprightLabels } from "./axis-labels";
import type { PlotPanel, PlotSeries } from "./chart";
import { type Box, type Mark, polyline, rounded } from "./drawing";
import { GRID, INK, MUTED, RULE } from "./palette";
import { HEADING_TYPE, PRINT_ZOOM, SMALL_TYPE } from "./print";
import { bandMarks, barMarks, lineMarks, type PlotFrame, pointMarks } from "./series-marks";
import { depthOf, type TextWidth, textLines, wrapNames } from "./text";

const OVERHANG = 8;
const PANEL_GAP = 2 * OVERHANG + 2;
const ROW_GAP = 4;
/** Many panels are made lower, so that they fit on a page with a legend and a caption. */
const PAGE_ROOM = 580;
const AXIS_ROOM = 36;
const LEAST_HEIGHT = 66;
/** So that a marker at the end of a range does not sit on the other axis. */
const INSET = 5;

/** A rule's label could lie over the data, so in print it goes in the legend. */
export const LABELLED_RULE = { colour: INK, line: "dash-dot" } as const;

function frameOf(panel: PlotPanel, area: Box, x: AxisTicks, y: AxisTicks): PlotFrame {
  const [across = 0, up = 0] = [x, y].map(({ isInset }) => (isInset ? INSET : 0));
  return {
    area,
    x: placer(panel.x.log, x.domain, area.x + across, area.x + area.width - across),
    y: placer(panel.y.log, y.domain, area.y + area.height - up, area.y + up),
    zoom: PRINT_ZOOM,
    typeSize: SMALL_TYPE.size,
  };
}

function plotMarks({ series, rules = [] }: PlotPanel, frame: PlotFrame, x: AxisTicks, y: AxisTicks): Mark[] {
  const { x: left, y: top, width, height } = frame.area;
  const upright = (value: number, length: number) => `${polyline([[frame.x(value), top + height]])}v${rounded(length)}`;
  const level = (value: number, length: number) => `${polyline([[left, frame.y(value)]])}h${rounded(length)}`;
  const atTicks = (up: number, across: number) =>
    [...x.ticks.map((tick) => upright(tick, up)), ...y.ticks.map((tick) => level(tick, across))].join("");
  const ruled = rules.map(({ label, ...at }): PlotSeries => {
    const line = [0, 1].map((end) => ({
      x: at.x ?? itemAt(x.domain, end),
      y: at.y ?? itemAt(y.domain, end),
    }));
    return {
      line,
      thin: true,
      ...(label ? { colour: LABELLED_RULE.colour, lineStyle: LABELLED_RULE.line } : { colour: RULE }),
    };
  });
  const axes = `${polyline([[left, top]])}v${rounded(height)}h${rounded(width)}`;
  return [
    { d: atTicks(-height, width), stroke: GRID, width: 0.4 },
    ...series.flatMap((each) => [...bandMarks(each, frame), ...barMarks(each, frame)]),
    { d: axes + atTicks(TICK_LENGTH, -TICK_LENGTH), stroke: MUTED, width: 0.5 },
    ...[...ruled, ...series].flatMap((each) => lineMarks(each, frame)),
    ...series.flatMap((each) => pointMarks(each, frame)),
  ];
}

function inside(axis: AxisTicks): AxisTicks {
  return { ...axis, ticks: axis.ticks.filter((tick) => tick >= axis.domain[0] && tick <= axis.domain[1]) };
}

/** Sets plots in rows from the top of `box`, with their edges in line, and gives the bottom of the last. */
export function layOutPlots(
  panels: readonly PlotPanel[],
  box: Omit<Box, "height">,
  stacked: boolean,
  widthOf: TextWidth,
): { marks: Mark[]; bottom: number } {
  const measured = panels.map((panel) => ({
    panel,
    x: inside(axisTicks("x", panel)),
    y: inside(axisTicks("y", panel)),
  }));
  const sharesY = new Set(measured.map(({ panel, y }) => JSON.stringify([panel.y, y.domain]))).size === 1;
  const mostAbreast = stacked || !sharesY ? 1 : Math.max(1, Math.floor(box.width / 160));
  const abreast = Math.ceil(panels.length / Math.ceil(panels.length / mostAbreast));
  const usual = panels.length > 1 ? (abreast > 1 ? 140 : 110) : 100 + box.width / 6;
  const onOnePage = PAGE_ROOM / Math.ceil(panels.length / abreast) - AXIS_ROOM;
  const height = stacked ? LEAST_HEIGHT : Math.max(LEAST_HEIGHT, Math.min(usual, onOnePage));
  const room = { width: box.width / Math.min(abreast, 2), height };
  const sided = measured.map((each) => ({ ...each, side: uprightLabels(each.panel, each.y, room, widthOf) }));
  const left = box.x + Math.max(OVERHANG, ...sided.map(({ side }) => side.depth));
  const width = (box.x + box.width - OVERHANG - left - PANEL_GAP * (abreast - 1)) / abreast;
  const headings = wrapNames(
    panels.map(({ heading = "" }) => heading),
    (line) => widthOf(line, HEADING_TYPE) <= width,
    3,
  );
  const marks: Mark[] = [];
  let bottom = box.y;
  for (const row of inChunks([...sided.entries()], abreast)) {
    const headed = Math.max(...row.map(([index]) => depthOf(itemAt(headings, index), HEADING_TYPE)));
    const top = bottom + (headed > 0 ? headed + ROW_GAP : 0);
    for (const [column, [index, { panel, x, y, side }]] of row.entries()) {
      const { spill } = side;
      const area = { x: left + column * (width + PANEL_GAP), y: top + spill, width, height: side.height };
      const frame = frameOf(panel, area, x, y);
      const isBare = stacked && index < panels.length - 1;
      const under = isBare ? null : levelLabels(panel, x, { width, overhang: OVERHANG }, widthOf);
      const heading = { x: area.x + width / 2, y: top - ROW_GAP - headed };
      marks.push(
        ...textLines(itemAt(headings, index), heading, { ...HEADING_TYPE, anchor: "middle" }),
        ...plotMarks(panel, frame, x, y),
        ...(column === 0 ? side.marks(area, frame.y) : []),
        ...(under?.marks(area, frame.x) ?? []),
      );
      bottom = Math.max(bottom, area.y + area.height + Math.max(spill, under?.depth ?? 0) + (isBare ? 0 : ROW_GAP));
    }
  }
  return { marks, bottom: bottom - ROW_GAP };
}
