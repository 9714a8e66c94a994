"use client";

import type { ReactNode } from "react";
import { type Chart, isMap, legendOf, type MapPanel } from "@/lib/figures/chart";
import { mapMarks } from "@/lib/figures/map-marks";
import { keyMarks } from "@/lib/figures/series-marks";
import { FONT_SIZE } from "./axes";
import { FigureDownloads } from "./figure-downloads";
import { FRAME_CLASS, FrameHeading } from "./frame-heading";
import { Marks } from "./marks";
import { Plot } from "./plot";

const KEY = { x: 0, y: 0, width: 28, height: 12 };
const MAP = { x: 0, y: 0, width: 1000, height: 400 };
const STACKED = { height: 180, axisWidth: 64 };

interface FigureFrameProps extends Pick<Chart, "name" | "title" | "caption"> {
  legend: NonNullable<Chart["legend"]>;
  /** Called when the figure is saved. */
  panels: () => Pick<Chart, "panels" | "stacked">;
  /** Shown above the drawing. */
  controls?: ReactNode;
  children: ReactNode;
}

/** For a figure that a page draws in a way of its own, such as one that follows a clip as it plays. */
export function FigureFrame({ name, title, caption, legend, panels, controls, children }: FigureFrameProps): ReactNode {
  return (
    <figure data-figure={name} className={FRAME_CLASS}>
      <FrameHeading title={title}>
        <FigureDownloads name={name} title={title} chart={() => ({ ...panels(), name, title, legend })} />
      </FrameHeading>
      {controls}
      {legend.length > 0 && (
        <ul className="flex flex-wrap gap-x-5 gap-y-1 text-muted text-xs">
          {legend.map((item) => (
            <li key={item.label} className="wrap-anywhere flex items-center gap-1.5">
              <svg width={KEY.width} height={KEY.height} aria-hidden="true" className="shrink-0">
                <Marks marks={keyMarks(item, KEY, 1)} />
              </svg>
              {item.label}
            </li>
          ))}
        </ul>
      )}
      <div data-drawing role="img" aria-label={title}>
        {children}
      </div>
      {caption && <figcaption className="max-w-3xl text-muted text-sm">{caption}</figcaption>}
    </figure>
  );
}

function Ground({ panel }: { panel: MapPanel }): ReactNode {
  return (
    <svg viewBox={`0 0 ${MAP.width} ${MAP.height}`} className="mx-auto max-h-100 w-full" aria-hidden="true">
      <Marks marks={mapMarks(panel, MAP, 1, FONT_SIZE)} />
    </svg>
  );
}

/** Nothing, without a chart. */
export function Figure({ chart, controls }: { chart: Chart | null; controls?: ReactNode }): ReactNode {
  if (!chart) return null;
  const { name, title, caption, panels, stacked } = chart;
  return (
    <FigureFrame {...{ name, title, caption, controls }} legend={legendOf(chart)} panels={() => ({ panels, stacked })}>
      <div className={`grid gap-x-2 ${panels.length > 1 && !stacked ? "gap-y-4 md:grid-cols-2" : ""}`}>
        {panels.map((panel, at) =>
          isMap(panel) ? (
            <Ground key={at} panel={panel} />
          ) : (
            <div key={at} className="min-w-0">
              {panel.heading && <p className="wrap-anywhere text-center font-medium text-sm">{panel.heading}</p>}
              {stacked ? (
                <Plot panel={{ ...panel, height: STACKED.height }} axisWidth={STACKED.axisWidth} />
              ) : (
                <Plot panel={panel} />
              )}
            </div>
          ),
        )}
      </div>
    </FigureFrame>
  );
}
