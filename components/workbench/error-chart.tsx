import { memo, type PointerEvent, type ReactNode, useSyncExternalStore } from "react";
import { usePlotArea, ZIndexLayer } from "recharts";
import { FigureFrame } from "@/components/charts/figure";
import { Plot } from "@/components/charts/plot";
import type { ViewedRuns } from "@/components/recipe/runs-viewer";
import { itemAt } from "@/lib/arrays";
import type { Timeline } from "@/lib/browser/playback-timeline";
import { legendOf, type PlotPanel, type PlotSeries } from "@/lib/figures/chart";
import { INK } from "@/lib/figures/palette";
import { replicaLineStyle } from "./paths-map";
import { thinOut } from "./thin-out";

const STRETCHES = 600;
const ABOVE_LINES = 800;
/** Of the plot's height. */
const TICK_ROW = 0.035;
const MOST_FULL_ROWS = 8;
/** Ticks closer than these would merge anyway. */
const TICK_PLACES = 1200;

interface ChartProps {
  shown: ViewedRuns;
  timeline: Timeline;
}

const lastStepOf = ({ cars }: ViewedRuns): number => itemAt(cars, 0).errors.length - 1;

export function stepNow({ shown, timeline }: ChartProps): number {
  return Math.min(lastStepOf(shown), Math.round(timeline.state().seconds / shown.stepSeconds));
}

export function useStep(props: ChartProps): number {
  const step = (): number => stepNow(props);
  return useSyncExternalStore(props.timeline.subscribe, step, step);
}

function Cursor(props: ChartProps): ReactNode {
  const { shown, timeline } = props;
  const area = usePlotArea();
  const step = useStep(props);
  if (!area) return null;
  const seek = (event: PointerEvent<SVGRectElement>): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
    timeline.set({ seconds: Math.round(share * lastStepOf(shown)) * shown.stepSeconds, playing: false });
  };
  return (
    <ZIndexLayer zIndex={ABOVE_LINES}>
      <path d={`M${area.x + (area.width * step) / lastStepOf(shown)} ${area.y}v${area.height}`} stroke={INK} />
      <rect
        {...area}
        data-seek
        fill="none"
        pointerEvents="all"
        cursor="col-resize"
        onPointerDown={seek}
        onPointerMove={seek}
      />
    </ZIndexLayer>
  );
}

/** A row of ticks for each replica, above the errors. */
function packetTicks({ cars }: ViewedRuns, seconds: number, top: number): PlotSeries[] {
  const row = (TICK_ROW * top) / Math.max(1, cars.length / MOST_FULL_ROWS);
  return cars.map(({ colour, packets }, at) => {
    const moments = new Set(
      packets.map(({ sentAt }) => (Math.round((sentAt * TICK_PLACES) / seconds) * seconds) / TICK_PLACES),
    );
    const heights = [top - (at + 0.15) * row, top - (at + 0.9) * row, null];
    return { colour, thin: true, line: [...moments].flatMap((x) => heights.map((y) => ({ x, y }))) };
  });
}

function Readout(props: ChartProps): ReactNode {
  const step = useStep(props);
  return (
    <ul aria-label="Error at the cursor" className="flex flex-wrap gap-x-5 gap-y-1 text-sm tabular-nums">
      <li className="w-20 text-muted">At {(step * props.shown.stepSeconds).toFixed(2)} s</li>
      {props.shown.cars.map(({ label, colour, errors }) => (
        <li key={label} className="w-20 border-l-4 pl-2" style={{ borderColor: colour }}>
          <span className="sr-only">{label} </span>
          {itemAt(errors, step).toFixed(2)} m
        </li>
      ))}
    </ul>
  );
}

export const ErrorChart = memo(function ErrorChart({ shown, timeline }: ChartProps): ReactNode {
  const meaning = shown.cars.some(({ believed }) => believed)
    ? "From what the driver was shown to the true car when that command arrived."
    : "The distance from the true car.";
  const ofTicks = shown.cars.some(({ packets }) => packets.length > 0)
    ? " Each tick along the top is a packet sent."
    : "";
  const series = shown.cars.map(({ label, colour, errors }, at) => ({
    label,
    colour,
    lineStyle: replicaLineStyle(at),
    line: thinOut(errors, STRETCHES).map((step) => ({ x: step * shown.stepSeconds, y: itemAt(errors, step) })),
  }));
  const largest = Math.max(0.01, ...series.flatMap(({ line }) => line.map(({ y }) => y)));
  const [seconds, top] = [lastStepOf(shown) * shown.stepSeconds, largest * (1.05 + 0.05 * series.length)];
  const panel: PlotPanel = {
    x: { label: "Time (s)", domain: [0, seconds] },
    y: { label: "Error (m)", domain: [0, top] },
    series: [...series, ...packetTicks(shown, seconds, top)],
    height: 260,
  };
  return (
    <FigureFrame
      name="error-over-time"
      title="Error over time"
      legend={legendOf({ panels: [panel] })}
      panels={() => ({ panels: [panel] })}
      controls={<Readout shown={shown} timeline={timeline} />}
      caption={`${meaning}${ofTicks} Drag to move through the clip.`}
    >
      <Plot panel={panel}>
        <Cursor shown={shown} timeline={timeline} />
      </Plot>
    </FigureFrame>
  );
});
