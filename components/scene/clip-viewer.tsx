"use client";

import { type ReactNode, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { itemAt } from "@/lib/arrays";
import { type Timeline, useTimeline } from "@/lib/browser/playback-timeline";
import type { CarMotion, Clip } from "@/lib/clip/clip";
import { clipSeconds } from "@/lib/clip/pose-at";
import type { Zone } from "@/lib/replication/run";
import { carColour } from "./car-colours";
import { ClipCanvas, type Quality } from "./clip-canvas";
import { Ghosts } from "./research/ghosts";
import { GroundMarks } from "./research/ground-marks";
import { markSize, type PacketMarker, packetMarks, trailMarks } from "./research/marks";
import { Transport } from "./research/transport";
import { describeZones } from "./research/zone-looks";
import { Zones } from "./research/zones";
import type { CanvasHandle } from "./stage";

const GHOST_COLOUR = "#ffffff";

export interface ViewerCar {
  label: string;
  colour?: string;
  packets?: PacketMarker[];
}

export interface ViewerGhost {
  label: string;
  /** At the clip's own step. */
  motion: CarMotion;
  colour?: string;
}

/** Keep `clip`, `cars` and `ghosts` stable between renders: a new one is built into the scene again. */
export interface ClipViewerProps {
  clip: Clip;
  /** One for each of the clip's cars. */
  cars?: ViewerCar[];
  /** Translucent cars that the clip does not hold, such as the true car. */
  ghosts?: ViewerGhost[];
  /** From `useTimeline`, to share the time with charts. */
  timeline?: Timeline;
  quality?: Quality;
  zones?: Zone[];
}

function Legend({ entries }: { entries: { label: string; colour: string }[] }): ReactNode {
  return (
    <ul aria-label="Cars" className="flex flex-wrap gap-x-4 gap-y-1 text-sm">
      {[...new Map(entries.map((entry) => [entry.label + entry.colour, entry]))].map(([key, { label, colour }]) => (
        <li key={key} className="flex items-center gap-1.5">
          <span className="h-3 w-5 shrink-0 rounded-sm border border-ink/40" style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

/** A clip for researchers: what a participant sees, with the truth laid over it and control of time. */
export function ClipViewer({ clip, cars, ghosts, timeline: shared, quality, zones }: ClipViewerProps): ReactNode {
  const own = useTimeline();
  const timeline = shared ?? own;
  const isPlaying = (): boolean => timeline.state().playing;
  const playing = useSyncExternalStore(timeline.subscribe, isPlaying, isPlaying);
  const canvas = useRef<CanvasHandle>(null);
  useEffect(() => timeline.subscribe(() => canvas.current?.redraw()), [timeline]);
  const [chosen, setChosen] = useState<Partial<Record<"ghosts" | "trails" | "packets" | "zones", boolean>>>({});
  // The marks of a whole field would hide its cars.
  const isUncrowded = (ghosts?.length ?? 0) <= 1;
  const shown = { ghosts: true, trails: isUncrowded, packets: isUncrowded, zones: true, ...chosen };
  const [lost, setLost] = useState(false);

  const { solids, ghostCars, trails, packets } = useMemo(() => {
    const { length } = itemAt(clip.cars, 0);
    const solids = clip.cars.map((car, index) => {
      const { label = `Car ${index + 1}`, colour = carColour(index), packets = [] } = cars?.[index] ?? {};
      return { ...car, label, colour, packets };
    });
    const ghostCars = (ghosts ?? []).map(({ motion, label, colour = GHOST_COLOUR }) => ({
      ...motion,
      length,
      label,
      colour,
    }));
    return {
      solids,
      ghostCars,
      trails: [...ghostCars, ...solids].flatMap((car) => trailMarks(car, clip.stepSeconds, markSize(clip), car.colour)),
      packets: solids.flatMap((car) => packetMarks(car.packets, markSize(clip), car.colour)),
    };
  }, [clip, cars, ghosts]);
  const marks = useMemo(
    () => [...(shown.trails ? trails : []), ...(shown.packets ? packets : [])],
    [shown.trails, shown.packets, trails, packets],
  );

  const colours = useMemo(() => solids.map((car) => car.colour), [solids]);

  const toggle = (layer: keyof typeof shown, label: string): ReactNode => (
    <CheckboxField
      label={label}
      checked={shown[layer]}
      onChange={(event) => setChosen({ ...chosen, [layer]: event.target.checked })}
    />
  );

  if (lost) {
    return (
      <Notice tone="error">
        The 3D view needs WebGL, which is off or has stopped.{" "}
        <Button size="small" onClick={() => setLost(false)}>
          Try again
        </Button>
      </Notice>
    );
  }
  return (
    <div className="space-y-3">
      <div className="overflow-hidden rounded-lg">
        <ClipCanvas
          ref={canvas}
          clip={clip}
          colours={colours}
          quality={quality}
          running={playing}
          timeAt={(nowMs) => timeline.frame(nowMs, clipSeconds(clip))}
          onContextLost={() => setLost(true)}
        >
          {shown.ghosts && ghostCars.length > 0 && <Ghosts cars={ghostCars} stepSeconds={clip.stepSeconds} />}
          <GroundMarks marks={marks} />
          {shown.zones && zones && <Zones zones={zones} colours={colours} clip={clip} />}
        </ClipCanvas>
      </div>
      <Transport timeline={timeline} clipSeconds={clipSeconds(clip)} stepSeconds={clip.stepSeconds} />
      <div className="flex flex-wrap justify-between gap-x-6 gap-y-2">
        <Legend entries={[...solids, ...ghostCars]} />
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          {ghostCars.length > 0 && toggle("ghosts", "Ghosts")}
          {toggle("trails", "Trails")}
          {packets.length > 0 && toggle("packets", "Packets (◆ sent, ✕ lost)")}
          {zones && toggle("zones", "Ranges")}
        </div>
      </div>
      {zones && shown.zones && <p className="text-muted text-xs">{describeZones(zones)}</p>}
    </div>
  );
}
