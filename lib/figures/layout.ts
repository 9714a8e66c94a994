import { inChunks } from "@/lib/arrays";
import { type Chart, isMap, isPlot, type LegendItem, legendOf, type MapPanel } from "./chart";
import { type Box, type Drawing, type Mark, outlineOf } from "./drawing";
import { mapMarks, SCALE_STRIP } from "./map-marks";
import { RULE } from "./palette";
import { LABELLED_RULE, layOutPlots } from "./plot-layout";
import { type Columns, HEADING_TYPE, PRINT_WIDTHS, PRINT_ZOOM, SMALL_TYPE } from "./print";
import { keyMarks } from "./series-marks";
import { depthOf, LEADING, plainText, type TextWidth, textLines, wrapNames, wrapText } from "./text";

const MARGIN = 1;
const GAP = 4;
const KEY_GAP = 3;
const ITEM_GAP = 8;
const MOST_KEYS = 60;
const WARNING_COLOUR = "#92400e";

type Strip = Omit<Box, "height">;
interface Part {
  marks: Mark[];
  bottom: number;
}

function noticePart(notices: readonly string[], { x, y, width }: Strip, widthOf: TextWidth): Part {
  const lines = notices.flatMap((notice) => wrapText(notice, (line) => widthOf(line, HEADING_TYPE) <= width, 3));
  const marks = textLines(lines, { x, y }, { ...HEADING_TYPE, colour: WARNING_COLOUR, anchor: "start" });
  return { marks, bottom: y + depthOf(lines, HEADING_TYPE) };
}

/** Above the panels, where it can hide nothing. */
function legendPart(all: readonly LegendItem[], strip: Strip, widthOf: TextWidth): Part {
  const rest = { label: `and ${all.length - MOST_KEYS} more`, colour: SMALL_TYPE.colour, marker: "none" } as const;
  const items: readonly LegendItem[] = all.length > MOST_KEYS ? [...all.slice(0, MOST_KEYS), rest] : all;
  const keyWidthOf = ({ line }: LegendItem) => (line ? 20 : 7);
  const widestKey = Math.max(...items.map(keyWidthOf));
  const fits = (line: string) => widthOf(line, SMALL_TYPE) <= strip.width - widestKey - KEY_GAP;
  const labels = wrapNames(
    items.map(({ label }) => label),
    fits,
    2,
  );
  const marks: Mark[] = [];
  let [x, y, bottom] = [strip.x, strip.y, strip.y];
  for (const [at, item] of items.entries()) {
    const [lines = [], keyWidth] = [labels[at], keyWidthOf(item)];
    const length = keyWidth + KEY_GAP + Math.max(0, ...lines.map((line) => widthOf(line, SMALL_TYPE)));
    if (x > strip.x && x + length > strip.x + strip.width) [x, y] = [strip.x, bottom + 1];
    marks.push(
      ...keyMarks(item, { x, y, width: keyWidth, height: SMALL_TYPE.size * LEADING }, PRINT_ZOOM),
      ...textLines(lines, { x: x + keyWidth + KEY_GAP, y }, { ...SMALL_TYPE, anchor: "start" }),
    );
    x += length + ITEM_GAP;
    bottom = Math.max(bottom, y + depthOf(lines, SMALL_TYPE));
  }
  return { marks, bottom };
}

function mapsPart(maps: readonly MapPanel[], strip: Strip, columns: Columns): Part {
  const abreast = Math.max(1, Math.min(maps.length, columns));
  const width = (strip.width - 2 * GAP * (abreast - 1)) / abreast;
  const part: Part = { marks: [], bottom: strip.y };
  for (const row of inChunks(maps, abreast)) {
    const ground = Math.max(60, ...row.map(({ window }) => Math.min(220, (width * window.height) / window.width)));
    const box = { y: part.bottom, width, height: ground + SCALE_STRIP * SMALL_TYPE.size };
    for (const [at, map] of row.entries()) {
      const x = strip.x + at * (width + 2 * GAP);
      // Without an edge, one map would run into the next.
      const edge = { d: outlineOf({ ...box, x, height: ground }), stroke: RULE, width: 0.4 };
      part.marks.push(...mapMarks(map, { ...box, x }, PRINT_ZOOM, SMALL_TYPE.size), edge);
    }
    part.bottom += box.height + GAP;
  }
  return part;
}

/** At its printed size. `notices`, such as "Simulated ratings", head it. */
export function layOut(chart: Chart, columns: Columns, notices: readonly string[], widthOf: TextWidth): Drawing {
  const plots = chart.panels.filter(isPlot);
  const ruleLabels = new Set(plots.flatMap(({ rules = [] }) => rules.flatMap(({ label }) => label ?? [])));
  const legend = [...legendOf(chart), ...[...ruleLabels].map((label) => ({ label, ...LABELLED_RULE }))];
  const width = PRINT_WIDTHS[columns];
  const parts: ((strip: Strip) => Part | null)[] = [
    (strip) => noticePart(notices, strip, widthOf),
    (strip) => legendPart(legend, strip, widthOf),
    (strip) => (plots.length > 0 ? layOutPlots(plots, strip, chart.stacked ?? false, widthOf) : null),
    (strip) => mapsPart(chart.panels.filter(isMap), strip, columns),
  ];
  let [marks, bottom]: [Mark[], number] = [[], MARGIN - GAP];
  for (const set of parts) {
    const part = set({ x: MARGIN, y: bottom + GAP, width: width - 2 * MARGIN });
    if (part?.marks.length) [marks, bottom] = [marks.concat(part.marks), part.bottom];
  }
  return { title: plainText(chart.title), width, height: Math.ceil(Math.max(0, bottom) + MARGIN), marks };
}
