"use client";

import { type PointerEvent, type ReactNode, useCallback, useState, useSyncExternalStore } from "react";
import { type FeedbackState, feedbackStateOf, spells } from "@/lib/analysis/feedback/continuous";
import type { Gap } from "@/lib/browser/playback";
import type { Timeline } from "@/lib/browser/playback-timeline";
import type { ContinuousChange } from "@/lib/protocol/answer";
import type { RunCar } from "@/lib/replication/run";

const LEFT = 100;
const RIGHT_MARGIN = 16;
const LEAST_TICK_GAP = 48;
const MOST_TICKS = 10;
const ERROR = { top: 10, height: 90 };
const LANES = { Packets: 112, "Dropped frames": 140, Rating: 168 };
const LANE_HEIGHT = 20;
const AXIS_Y = 196;
const FEEDBACK_LOOKS: Record<FeedbackState, { label: string; fill: string; ink: string }> = {
  good: { label: "Good", fill: "#0072b2", ink: "#fff" },
  ok: { label: "Ok", fill: "#f0e442", ink: "#17202a" },
  poor: { label: "Poor", fill: "#b84a00", ink: "#fff" },
  unanswered: { label: "Unanswered", fill: "#e5e8ec", ink: "#55616e" },
};

export interface ReplayTimelineProps {
  timeline: Timeline;
  seconds: number;
  /** Null for a video with no log. */
  car: (Pick<RunCar, "errors" | "packets"> & { stepSeconds: number }) | null;
  showsPackets: boolean;
  gaps: Gap[];
  /** Null where the clip was not rated as it played. */
  changes: ContinuousChange[] | null;
}

function Cursor({ timeline, xOf }: { timeline: Timeline; xOf: (seconds: number) => number }): ReactNode {
  const x = xOf(useSyncExternalStore(timeline.subscribe, timeline.state, timeline.state).seconds);
  return <line x1={x} x2={x} y1={ERROR.top} y2={AXIS_Y} className="stroke-ink" strokeWidth={1.5} />;
}

/** The error, the packets, the dropped frames and the participant's rating, on the clip's own time. */
export function ReplayTimeline({
  timeline,
  seconds,
  car,
  showsPackets,
  gaps,
  changes,
}: ReplayTimelineProps): ReactNode {
  // Drawn at its size on screen, so that the labels stay legible on a phone.
  const [width, setWidth] = useState(1000);
  const measure = useCallback((drawing: SVGSVGElement) => {
    const observer = new ResizeObserver(() => setWidth(drawing.clientWidth));
    observer.observe(drawing);
    return () => observer.disconnect();
  }, []);
  const right = width - RIGHT_MARGIN;
  const { errors = [], packets = [], stepSeconds = 0 } = car ?? {};
  // What is not known is left off the top.
  const top = car ? 0 : LANES["Dropped frames"] - 4;
  const xOf = (time: number): number => LEFT + ((right - LEFT) * Math.min(time, seconds)) / seconds;
  const largest = errors.reduce((most, error) => Math.max(most, error), 0);
  const yOf = (error: number): number => ERROR.top + ERROR.height * (1 - error / (largest || 1));
  const curve = errors.map((error, step) => `${xOf(step * stepSeconds).toFixed(1)},${yOf(error).toFixed(1)}`).join(" ");
  const tickCount = Math.min(MOST_TICKS, (right - LEFT) / LEAST_TICK_GAP);
  const tick = [0.2, 0.5, 1, 2, 5, 10, 30, 60].find((size) => seconds / size <= tickCount) ?? 120;
  const ticks = Array.from({ length: Math.floor(seconds / tick + 1e-9) + 1 }, (_, index) =>
    Number((index * tick).toFixed(1)),
  );
  const seek = ({ currentTarget, clientX, buttons }: PointerEvent<SVGSVGElement>): void => {
    const share = (clientX - currentTarget.getBoundingClientRect().left - LEFT) / (right - LEFT);
    if (buttons > 0) timeline.set({ seconds: seconds * Math.min(Math.max(share, 0), 1), playing: false });
  };
  return (
    <svg
      ref={measure}
      viewBox={`0 ${top} ${width} ${220 - top}`}
      height={220 - top}
      role="img"
      aria-label={`${car ? "Error, packets, dropped" : "Dropped"} frames and continuous rating over the clip's time`}
      onPointerDown={seek}
      onPointerMove={seek}
      className="w-full cursor-col-resize select-none fill-muted text-xs"
    >
      {car && (
        <>
          <text y={ERROR.top + ERROR.height / 2 + 4}>Error</text>
          {[...new Set([0, largest])].map((error) => (
            <text
              key={error}
              x={LEFT - 6}
              y={yOf(error) + 4}
              textAnchor="end"
            >{`${Number(error.toPrecision(2))} m`}</text>
          ))}
          <polygon points={`${LEFT},${yOf(0)} ${curve} ${right},${yOf(0)}`} className="fill-accent-soft" />
          <polyline points={curve} className="fill-none stroke-accent" strokeWidth={1.5} />
        </>
      )}
      {Object.entries(LANES)
        .slice(showsPackets ? 0 : 1)
        .map(([label, laneTop]) => (
          <g key={label}>
            <text y={laneTop + 14}>{label}</text>
            <rect x={LEFT} y={laneTop} width={right - LEFT} height={LANE_HEIGHT} className="fill-paper" />
          </g>
        ))}
      {packets.map(({ sentAt, arrivedAt }) =>
        arrivedAt === null ? (
          <text key={sentAt} x={xOf(sentAt)} y={LANES.Packets + 14} textAnchor="middle" className="fill-red-800">
            ✕
          </text>
        ) : (
          <line
            key={sentAt}
            x1={xOf(sentAt)}
            y1={LANES.Packets}
            x2={xOf(arrivedAt)}
            y2={LANES.Packets + LANE_HEIGHT}
            className="stroke-ink"
          />
        ),
      )}
      {gaps.map(({ t, ms }) => (
        <rect
          key={t}
          x={xOf(t)}
          y={LANES["Dropped frames"]}
          width={Math.max(xOf(t + ms / 1000) - xOf(t), 1.5)}
          height={LANE_HEIGHT}
          className="fill-muted"
        />
      ))}
      {changes &&
        spells({ seconds, changes }).map(({ start, end, level }) => {
          const { label, fill, ink } = FEEDBACK_LOOKS[feedbackStateOf(level)];
          const text = typeof level === "number" ? String(Math.round(level)) : label;
          const length = xOf(end) - xOf(start);
          return (
            <g key={start}>
              <rect x={xOf(start)} y={LANES.Rating} width={length} height={LANE_HEIGHT} fill={fill} />
              {length > 8 * text.length + 4 && (
                <text x={xOf(start) + 4} y={LANES.Rating + 14} fill={ink}>
                  {text}
                </text>
              )}
            </g>
          );
        })}
      <line x1={LEFT} x2={right} y1={AXIS_Y} y2={AXIS_Y} className="stroke-muted" />
      <text y={AXIS_Y + 16}>Clip time</text>
      {ticks.map((time) => (
        <text key={time} x={xOf(time)} y={AXIS_Y + 16} textAnchor="middle">{`${time} s`}</text>
      ))}
      <Cursor timeline={timeline} xOf={xOf} />
    </svg>
  );
}
