import { type ReactNode, useMemo } from "react";
import { Figure } from "@/components/charts/figure";
import { formatMeasure } from "@/components/recipe/measures";
import { SelectField } from "@/components/ui/field";
import { counted, labelled } from "@/lib/analysis/wording";
import { groupBy, itemAt } from "@/lib/arrays";
import { useRuns } from "@/lib/browser/simulation-hooks";
import type { ChartAxis, PlotSeries } from "@/lib/figures/chart";
import { INK, MARKERS, seriesLook } from "@/lib/figures/palette";
import { artefactsOfRun } from "@/lib/replication/artefacts/of-run";
import { type Measures, meanUnit } from "@/lib/replication/measures/measures";
import { measuresIn } from "@/lib/replication/scenarios";
import { paretoFront, type SweepPoint, type SweepResult } from "@/lib/replication/sweep";
import { type Bench, LETTERS } from "./bench";
import { useWorkbench } from "./context";
import type { Compared } from "./measures-table";
import { replicaLineStyle } from "./paths-map";
import { describeSettings, parameterLabel } from "./sweep-of";

const LOG_SPAN = 10;
const LEAST_ON_LOG = 1e-6;

function axisFor(label: string, values: number[]): ChartAxis {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), 0)];
  return { label, log: low > LEAST_ON_LOG && high / low > LOG_SPAN };
}

interface Placed {
  point: SweepPoint;
  x: number;
  y: number;
}

/** One line for each family and each value of its second parameter. */
function seriesOf(placed: Placed[], spread: ((item: Placed) => [number, number]) | null): PlotSeries[] {
  return [...groupBy(placed, ({ point }) => point.family)].flatMap(([family, members]) => {
    const index = LETTERS.indexOf(family.charAt(0));
    return [...groupBy(members, ({ point }) => describeSettings(point, 1))].map(([second, line], order) => ({
      // The name, which may be long, is given once.
      label: [order === 0 ? family : family.charAt(0), second].filter(Boolean).join(", "),
      colour: seriesLook(index).colour,
      marker: seriesLook(index + order).marker,
      hollow: order >= MARKERS.length,
      lineStyle: replicaLineStyle(index),
      thin: true,
      line: line.toSorted((a, b) => itemAt(a.point.settings, 0).value - itemAt(b.point.settings, 0).value),
      points: line.map((item) => ({
        x: item.x,
        y: item.y,
        ySpan: spread?.(item),
        title: `${family}, ${describeSettings(item.point)}: ${formatMeasure(item.y)}`,
      })),
    }));
  });
}

/** A staircase: between two points of the front, no better is known than the cheaper one. */
function frontOf(placed: Placed[]): PlotSeries {
  const costs = placed.map((item) => ({ ...item, measures: { ...item.point.measures, meanError: item.y } }));
  const front = [...paretoFront(costs)];
  const line = front.flatMap(({ x, y }, index) => [
    { x, y },
    { x: front[index + 1]?.x ?? x, y },
  ]);
  return { label: "Pareto front", colour: INK, lineStyle: "dashed", line };
}

/** A game's own replica, which the sweep's schemes are to beat. */
interface Reference extends Pick<Compared, "index" | "label"> {
  measures: Measures;
}

interface ChartProps {
  result: SweepResult;
  seeds: number;
  reference?: Reference;
}

/** A level line across `xs`, with a mark at its own bandwidth where the log gives that. */
function levelLine({ index, label }: Reference, y: number, xs: number[], bytes: number[]): PlotSeries {
  const { colour, marker } = seriesLook(index);
  const line = xs.toSorted((a, b) => a - b).map((x) => ({ x, y }));
  const points = bytes.map((x) => ({ x, y, title: `${label}: ${formatMeasure(y)}` }));
  return { label, colour, marker, lineStyle: "dotted", line, points };
}

export function ChartWithLog({ logged, ...props }: ChartProps & { logged: Omit<Compared, "run"> }): ReactNode {
  const { outcomes, pending } = useRuns([logged.recipe]);
  const run = pending ? undefined : outcomes[0]?.run;
  const measures = useMemo(() => run && { ...run.measures, ...artefactsOfRun(run) }, [run]);
  return <SweepChart {...props} reference={measures && { ...logged, measures }} />;
}

export function SweepChart({ result: { points }, seeds, reference }: ChartProps): ReactNode {
  const { bench, setBench } = useWorkbench();
  const choose = (change: Partial<Bench["plotted"]>): void =>
    setBench({ ...bench, plotted: { ...bench.plotted, ...change } });
  const measures = measuresIn(points);
  const measure = measures.find(({ key }) => key === bench.plotted.measure) ?? itemAt(measures, 0);
  const hasBandwidth = measures.some(({ key }) => key === "bytesPerSecond");
  const byBandwidth = hasBandwidth && bench.plotted.against === "bandwidth";

  const placed = points.flatMap((point) => {
    const y = point.measures[measure.key];
    const x = byBandwidth ? point.measures.bytesPerSecond : itemAt(point.settings, 0).value;
    return typeof x === "number" && typeof y === "number" ? [{ point, x, y }] : [];
  });
  const firsts = [...groupBy(points, ({ family }) => family).values()].map((members) => itemAt(members, 0));
  const varied = new Set(firsts.map(({ recipe, settings }) => parameterLabel(recipe, itemAt(settings, 0).path)));
  const ofReference = (key: string): number[] => [reference?.measures[key]].filter((each) => typeof each === "number");
  const [levels, bytes] = [ofReference(measure.key), byBandwidth ? ofReference("bytesPerSecond") : []];
  const xs = [...placed.map((item) => item.x), ...bytes];
  const x = axisFor(byBandwidth ? "Bandwidth (bytes/s)" : [...varied].join(" or "), xs);
  const y = axisFor(labelled(measure.label, meanUnit(measure.unit)), [...placed.map((item) => item.y), ...levels]);
  const hasSpread = measure.key === "meanError" && seeds > 1;
  const spread = ({ point, y: mean }: Placed): [number, number] => {
    const sd = point.meanErrorSd ?? 0;
    return [Math.max(mean - sd, y.log ? mean / LOG_SPAN : 0), mean + sd];
  };
  const series = [
    ...(byBandwidth ? [frontOf(placed)] : []),
    ...seriesOf(placed, hasSpread ? spread : null),
    ...(reference ? levels.map((level) => levelLine(reference, level, xs, bytes)) : []),
  ];

  return (
    <Figure
      chart={{
        name: "sweep",
        title: `${measure.label} against ${byBandwidth ? "bandwidth" : "the varied parameter"}`,
        caption: `${measure.description} Over ${counted(seeds, "seed")}${hasSpread ? "; bars are one standard deviation between seeds" : ""}.${
          byBandwidth
            ? " No swept point lies below the front, so a scheme on it is the best tried at that bandwidth."
            : ""
        }`,
        panels: [{ x, y, series, height: 400 }],
      }}
      controls={
        <div className="grid max-w-md grid-cols-2 gap-3">
          <SelectField
            label="Measure"
            value={measure.key}
            onChange={(event) => choose({ measure: event.target.value })}
          >
            {measures.map(({ key, label }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </SelectField>
          <SelectField
            label="Against"
            value={byBandwidth ? "bandwidth" : "parameter"}
            onChange={(event) => choose({ against: event.target.value as Bench["plotted"]["against"] })}
          >
            {hasBandwidth && <option value="bandwidth">Bandwidth</option>}
            <option value="parameter">The varied parameter</option>
          </SelectField>
        </div>
      }
    />
  );
}
