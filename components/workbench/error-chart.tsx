import { memo, type PointerEvent, type ReactNode, useSyncExternalStore } from "react";
import { usePlotArea, ZIndexLayer } from "recharts";
import { Figure } from "@/components/charts/figure";
import { INK } from "@/components/charts/palette";
import { Plot } from "@/components/charts/plot";
import type { ViewedRuns } from "@/components/recipe/runs-viewer";
import { itemAt } from "@/lib/arrays";
import type { Timeline } from "@/lib/browser/playback-timeline";
import { thinOut } from "./thin-out";

const STRETCHES = 600;
const ABOVE_LINES = 800;
const TICK_ROW = 7;
/** Ticks closer than this, in pixels, would merge anyway. */
const TICK_SPACING = 0.5;

interface ChartProps {
  shown: ViewedRuns;
  timeline: Timeline;
}

const lastStepOf = ({ cars }: ViewedRuns): number => itemAt(cars, 0).errors.length - 1;

export function useStep({ shown, timeline }: ChartProps): number {
  const step = (): number => Math.min(lastStepOf(shown), Math.round(timeline.state().seconds / shown.stepSeconds));
  return useSyncExternalStore(timeline.subscribe, step, step);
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

/** A row of ticks for each replica, along the top. */
function PacketTicks({ shown }: { shown: ViewedRuns }): ReactNode {
  const area = usePlotArea();
  if (!area) return null;
  const perSecond = area.width / (lastStepOf(shown) * shown.stepSeconds);
  return shown.cars.map(({ label, colour, packets }, row) => {
    const places = new Set(packets.map(({ sentAt }) => Math.round((sentAt * perSecond) / TICK_SPACING) * TICK_SPACING));
    const ticks = [...places].map((x) => `M${area.x + x} ${area.y + 1 + row * TICK_ROW}v${TICK_ROW - 2}`);
    return <path key={label} d={ticks.join("")} stroke={colour} />;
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
    : "The distance from the true car. Each tick along the top is a packet sent.";
  const series = shown.cars.map(({ label, colour, errors }) => ({
    label,
    colour,
    line: thinOut(errors, STRETCHES).map((step) => ({ x: step * shown.stepSeconds, y: itemAt(errors, step) })),
  }));
  const largest = Math.max(0.01, ...series.flatMap(({ line }) => line.map(({ y }) => y)));
  const headroom = 1.05 + 0.05 * series.length;
  return (
    <Figure
      name="error-over-time"
      title="Error over time"
      legend={series.map(({ label, colour }) => ({ label, colour, line: "solid" }))}
      controls={<Readout shown={shown} timeline={timeline} />}
      caption={`${meaning} Drag to move through the clip.`}
    >
      <Plot
        height={260}
        x={{ label: "Time (s)", domain: [0, lastStepOf(shown) * shown.stepSeconds] }}
        y={{ label: "Error (m)", domain: [0, largest * headroom] }}
        series={series}
      >
        <PacketTicks shown={shown} />
        <Cursor shown={shown} timeline={timeline} />
      </Plot>
    </Figure>
  );
});
