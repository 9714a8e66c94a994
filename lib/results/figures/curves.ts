import type { FamilyResult } from "@/lib/analysis/types";
import { intervalsNote } from "@/lib/analysis/wording";
import type { Chart, ChartAxis, LegendItem, PlotPanel, PlotSeries, Span } from "@/lib/figures/chart";
import { INK, MUTED, seriesLook } from "@/lib/figures/palette";
import { MOST_PANELS } from "@/lib/figures/print";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { Score } from "@/lib/maths/summary";
import { decimals, estimateText, exact, scoreSpan, shareSpan, spanOf } from "../format";
import type { CurveView, RatedScale } from "../scale-view";
import { cutNote, levelAxis, shareAxis, wordedAxis } from "./axes";

const GUIDE = { colour: MUTED, lineStyle: "dashed", thin: true } as const;

/** Up from the level and across from the source's curve; across to the target's curve and down. */
function readOff(
  family: string,
  table: EquivalenceTable,
  [left, right]: [number, number],
  floor: number,
): PlotSeries[] {
  if (table.rows.every(({ reason }) => reason === "flat-curve")) return [];
  if (family === table.from) {
    return table.rows.map(({ level: x, rating: y }) => ({
      ...GUIDE,
      line: [
        { x, y: floor },
        { x, y },
        { x: right, y },
      ],
    }));
  }
  if (family !== table.to) return [];
  return table.rows.map((row): PlotSeries => {
    const { equivalent: x, rating: y } = row;
    if (x === null)
      return {
        ...GUIDE,
        line: [
          { x: left, y },
          { x: right, y },
        ],
      };
    const title = `${table.from} ${exact(row.level)} has the fitted value ${decimals(y)}, as has ${family} ${estimateText(x, row)}`;
    return {
      ...GUIDE,
      colour: INK,
      marker: "circle",
      hollow: true,
      line: [
        { x: left, y },
        { x, y },
        { x, y: floor },
      ],
      points: [{ x, y, xSpan: spanOf(row), title }],
    };
  });
}

/** One for all the panels, so that a line can be followed across them. */
function sharedDomain(families: readonly FamilyResult[]): [number, number] {
  const ends = families.flatMap(({ levels }) => levels.flatMap((level) => scoreSpan(level) ?? level.mos));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const step = 10 ** Math.floor(Math.log10((high - low) / 2 || 1));
  return [(Math.ceil(low / step) - 1) * step, (Math.floor(high / step) + 1) * step];
}

interface CurvesSettings {
  y: ChartAxis;
  table?: EquivalenceTable;
  spanOfLevel: (level: Score) => Span | undefined;
}

/** A panel for each family: its means with their intervals, and the fitted curve. */
function curves(
  subject: RatedScale,
  families: readonly FamilyResult[],
  { y: wantedAxis, table, spanOfLevel }: CurvesSettings,
  words: { title: string; caption: string },
): Chart | null {
  if (families.length === 0) return null;
  const y = { ...wantedAxis, domain: wantedAxis.domain ?? sharedDomain(families) };
  const rank = ({ family }: FamilyResult) => (family === table?.from ? 0 : family === table?.to ? 1 : 2);
  const drawn = families.toSorted((first, second) => rank(first) - rank(second)).slice(0, MOST_PANELS);
  const lookOf = (result: FamilyResult) => seriesLook(families.indexOf(result));
  const legend = drawn.map((result): LegendItem => ({ label: result.family, line: "solid", ...lookOf(result) }));
  if (table?.rows.some(({ equivalent }) => equivalent !== null)) {
    const look = { colour: INK, marker: "circle", hollow: true, line: "dashed" } as const;
    legend.push({ label: "Equivalent level, with its interval", ...look });
  }
  const panels = drawn.map((result): PlotPanel => {
    const { family, levels, curve, threshold } = result;
    const x = levelAxis(subject, result);
    const own: PlotSeries = {
      ...lookOf(result),
      line: levels.length > 1 ? curve.map(({ level, rating }) => ({ x: level, y: rating })) : undefined,
      points: levels.map((each) => ({
        x: each.level,
        y: each.mos,
        ySpan: spanOfLevel(each),
        title: `${family} ${exact(each.level)}: ${decimals(each.mos)}`,
      })),
    };
    const guides = table ? readOff(family, table, x.domain, y.domain[0]) : [];
    return { x, y, series: [own, ...guides], rules: threshold ? [{ y: threshold.rating }] : [] };
  });
  const caption = words.caption + cutNote(drawn.length, families.length, "families");
  return { name: `${subject.id}-curves`, title: words.title, caption, legend, panels };
}

/** `table` is read off in the figure. */
export function ratingCurvesChart(view: CurveView, table: EquivalenceTable | undefined): Chart | null {
  const { families, method } = view.results;
  return curves(
    view,
    families,
    { y: wordedAxis(view.name, method.scale), table, spanOfLevel: scoreSpan },
    {
      title: `${view.name} against level`,
      caption: `Points are means with 95% intervals, and each curve is the monotone fit through them. Intervals cover the choice of participants${method.resampleClips ? " and of clips" : ", but not of clips"}. An open end, drawn dotted, lies outside the tested range, where nothing is extrapolated.${table ? ` ${intervalsNote(method.intervals)}` : ""}`,
    },
  );
}

export function detectionCurvesChart(subject: RatedScale, families: readonly FamilyResult[]): Chart | null {
  return curves(
    subject,
    families,
    { y: shareAxis("Right answers"), spanOfLevel: ({ mos, n }) => shareSpan(mos, n) },
    {
      title: `${subject.name}: right answers against level`,
      caption: "Means with 95% intervals, and the monotone fit through them. Guessing gives 50%.",
    },
  );
}
