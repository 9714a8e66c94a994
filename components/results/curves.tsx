import type { ReactNode } from "react";
import type { ChartAxis } from "@/components/charts/axes";
import { Figure } from "@/components/charts/figure";
import type { LegendItem } from "@/components/charts/marker";
import { INK, MUTED, seriesLook } from "@/components/charts/palette";
import { Plot, type PlotSeries } from "@/components/charts/plot";
import type { Span } from "@/components/charts/points";
import type { FamilyResult } from "@/lib/analysis/types";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { Score } from "@/lib/maths/summary";
import { decimals, estimateText, exact, scoreSpan, spanOf } from "./format";
import { levelAxis, type RatedScale } from "./view";

const GUIDE = { colour: MUTED, dashed: true, thin: true };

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
    const title = `${table.from} ${exact(row.level)} has the fitted rating ${decimals(y)}, as has ${family} ${estimateText(x, row)}`;
    return {
      ...GUIDE,
      colour: INK,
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
  return [Math.ceil(Math.min(...ends)) - 1, Math.floor(Math.max(...ends)) + 1];
}

interface CurvesProps {
  subject: RatedScale;
  families: readonly FamilyResult[];
  y: ChartAxis;
  title: string;
  caption: string;
  table?: EquivalenceTable;
  controls?: ReactNode;
  /** Default: Student's interval of the mean. */
  spanOfLevel?: (level: Score) => Span | undefined;
}

/** A panel for each family: its means with their intervals, and the fitted curve. */
export function Curves({
  subject,
  families,
  y: wantedAxis,
  table,
  spanOfLevel = scoreSpan,
  ...figure
}: CurvesProps): ReactNode {
  if (families.length === 0) return null;
  const y = { ...wantedAxis, domain: wantedAxis.domain ?? sharedDomain(families) };
  const rank = ({ family }: FamilyResult) => (family === table?.from ? 0 : family === table?.to ? 1 : 2);
  const legend: LegendItem[] = families.map(({ family }, index) => ({
    label: family,
    line: "solid",
    ...seriesLook(index),
  }));
  if (table?.rows.some(({ equivalent }) => equivalent !== null))
    legend.push({
      label: "Equivalent level, with its interval",
      colour: INK,
      marker: "circle",
      hollow: true,
      line: "dashed",
    });
  return (
    <Figure {...figure} name={`${subject.id}-curves`} legend={legend}>
      <div className={`grid gap-x-2 gap-y-4 ${families.length > 1 ? "md:grid-cols-2" : ""}`}>
        {families
          .toSorted((first, second) => rank(first) - rank(second))
          .map((result) => {
            const { family, levels, curve, threshold } = result;
            const x = levelAxis(subject, result);
            const own: PlotSeries = {
              ...seriesLook(families.indexOf(result)),
              line: levels.length > 1 ? curve.map(({ level, rating }) => ({ x: level, y: rating })) : undefined,
              points: levels.map((each) => ({
                x: each.level,
                y: each.mos,
                ySpan: spanOfLevel(each),
                title: `${family} ${exact(each.level)}: ${decimals(each.mos)}`,
              })),
            };
            const guides = table ? readOff(family, table, x.domain, y.domain[0]) : [];
            const rules = threshold ? [{ y: threshold.rating }] : [];
            return <Plot key={family} x={x} y={y} series={[own, ...guides]} rules={rules} />;
          })}
      </div>
    </Figure>
  );
}
