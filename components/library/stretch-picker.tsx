"use client";

import { type PointerEvent, type ReactNode, useMemo, useRef } from "react";
import { z } from "zod";
import { NumberInput } from "@/components/forms/typed-input";
import { itemAt } from "@/lib/arrays";
import type { Point } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import { clamp } from "@/lib/replication/state";
import type { Inspection } from "@/lib/replication/traces/library/inspect";
import type { Stretch } from "@/lib/replication/traces/settings";
import { frameAround, Line } from "./drive-map";

interface StretchPickerProps {
  path: Inspection["path"];
  value: Partial<Stretch>;
  onChange: (stretch: Stretch) => void;
}

const WIDTH = 480;
const MAP_HEIGHT = 240;
const STRIP = { height: 72, left: 52, right: 12, top: 10, bottom: 20 };
const SHORTEST_SECONDS = 0.1;
/** Where laps lie on one another, a drag stays on its own: a second away counts as this many units of the picture. */
const UNITS_PER_SECOND = 0.4;

const END_NAMES = ["From", "To"];

function pointerIn({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): Point {
  return new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
}

function ScaleBar({ unitsPerMetre }: { unitsPerMetre: number }): ReactNode {
  const most = 110 / unitsPerMetre;
  const decade = 10 ** Math.floor(Math.log10(most));
  const metres = decade * ([5, 2].find((multiple) => multiple * decade <= most) ?? 1);
  return (
    <g transform={`translate(12 ${MAP_HEIGHT - 10})`}>
      <path d={`M0 -4V0H${metres * unitsPerMetre}V-4`} className="fill-none stroke-muted" />
      <text x={metres * unitsPerMetre + 6} className="fill-muted text-[15px] sm:text-[11px]">
        {Number(metres.toPrecision(1))} m
      </text>
    </g>
  );
}

/** The ends of a stretch can be dragged on the map or along the speed, or typed. */
export function StretchPicker({ path, value, onChange }: StretchPickerProps): ReactNode {
  const seconds = itemAt(path, path.length - 1).time;
  const [from, to] = [value.fromSeconds ?? 0, value.toSeconds ?? seconds];
  const { onMap, onStrip, topSpeed, unitsPerMetre } = useMemo(() => {
    const { place, unitsPerMetre } = frameAround(path, WIDTH, MAP_HEIGHT, 30);
    const topSpeed = Math.ceil(Math.max(...path.map(({ speed }) => speed), 1));
    const onStrip = path.map(({ time, speed }) => ({
      x: STRIP.left + ((WIDTH - STRIP.left - STRIP.right) * time) / seconds,
      y: STRIP.top + (STRIP.height - STRIP.top - STRIP.bottom) * (1 - speed / topSpeed),
    }));
    return { onMap: path.map(place), onStrip, topSpeed, unitsPerMetre };
  }, [path, seconds]);
  const ends = [from, to].map((time) => clamp(Math.round((time / seconds) * (path.length - 1)), 0, path.length - 1));

  const setEnd = (end: number, time: number): void => {
    const fromSeconds = end === 0 ? Math.max(0, Math.min(time, to - SHORTEST_SECONDS)) : from;
    const toSeconds = end === 1 ? Math.max(time, from + SHORTEST_SECONDS) : to;
    const rounded = (exact: number) => Number(exact.toFixed(2));
    onChange({ fromSeconds: rounded(fromSeconds), toSeconds: toSeconds < seconds ? rounded(toSeconds) : undefined });
  };
  const held = useRef(0);
  const dragging = (points: Point[], apart: (first: Point, second: Point) => number) => {
    const follow = (event: PointerEvent<SVGSVGElement>): void => {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const [pointer, now] = [pointerIn(event), held.current === 0 ? from : to];
      const costs = path.map(
        ({ time }, at) =>
          apart(pointer, itemAt(points, at)) + UNITS_PER_SECOND * Math.abs(time - now) * Number(points === onMap),
      );
      setEnd(held.current, itemAt(path, costs.indexOf(Math.min(...costs))).time);
    };
    const grab = (event: PointerEvent<SVGSVGElement>): void => {
      const away = ends.map((at) => apart(pointerIn(event), itemAt(points, at)));
      held.current = away.indexOf(Math.min(...away));
      event.currentTarget.setPointerCapture(event.pointerId);
      follow(event);
    };
    return {
      onPointerDown: grab,
      onPointerMove: follow,
      className: "w-full cursor-pointer touch-none select-none rounded-md bg-paper",
    };
  };
  const drawn = (points: Point[]): ReactNode => (
    <>
      <Line points={points} className="stroke-[1.5] stroke-slate-400" />
      <Line points={points.slice(ends[0], itemAt(ends, 1) + 1)} className="stroke-[3] stroke-accent" />
      {ends.map((at, end) => (
        <g key={END_NAMES[end]} transform={`translate(${itemAt(points, at).x} ${itemAt(points, at).y})`}>
          <circle r={6} className={`stroke-2 stroke-ink ${end === 0 ? "fill-ink" : "fill-white"}`} />
          {points === onMap && (
            <text
              y={end === 0 ? -11 : 20}
              textAnchor="middle"
              paintOrder="stroke"
              className="fill-ink stroke-[3] stroke-paper font-medium text-base sm:text-xs"
            >
              {END_NAMES[end]}
            </text>
          )}
        </g>
      ))}
    </>
  );

  return (
    <div className="space-y-2">
      <svg
        role="img"
        aria-label="The drive from above"
        viewBox={`0 0 ${WIDTH} ${MAP_HEIGHT}`}
        {...dragging(onMap, distanceBetween)}
      >
        <ScaleBar unitsPerMetre={unitsPerMetre} />
        {drawn(onMap)}
      </svg>
      <svg
        role="img"
        aria-label="Speed over time"
        viewBox={`0 0 ${WIDTH} ${STRIP.height}`}
        {...dragging(onStrip, (first, second) => Math.abs(first.x - second.x))}
      >
        <path
          d={`M${STRIP.left} ${STRIP.top}V${STRIP.height - STRIP.bottom}H${WIDTH - STRIP.right}`}
          className="fill-none stroke-line"
        />
        <g className="fill-muted text-[12px] sm:text-[10px]" textAnchor="end">
          <text x={STRIP.left - 9} y={STRIP.top + 4}>
            {topSpeed} m/s
          </text>
          <text x={STRIP.left - 9} y={STRIP.height - STRIP.bottom}>
            0 m/s
          </text>
          <text x={STRIP.left + 12} y={STRIP.height - 6}>
            0 s
          </text>
          <text x={WIDTH - STRIP.right} y={STRIP.height - 6}>
            {seconds.toFixed(1)} s
          </text>
        </g>
        {drawn(onStrip)}
      </svg>
      <div className="grid grid-cols-2 items-start gap-3 lg:grid-cols-[7rem_7rem_1fr]">
        <NumberInput
          title="From"
          unit="s"
          description=""
          schema={z
            .number()
            .min(0)
            .lt(Number(to.toFixed(2)))}
          value={from}
          onChange={(time) => setEnd(0, time ?? 0)}
        />
        <NumberInput
          title="To"
          unit="s"
          description=""
          schema={z
            .number()
            .gt(from)
            .max(Math.ceil(seconds * 100) / 100)}
          value={Number(to.toFixed(2))}
          onChange={(time) => setEnd(1, time ?? seconds)}
        />
        <p className="self-center text-muted text-xs max-lg:col-span-full">
          Drag either end on the map or along the speed. Clips start at From.
        </p>
      </div>
    </div>
  );
}
