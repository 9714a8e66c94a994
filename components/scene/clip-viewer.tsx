"use client";

import { type ReactNode, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { SaveVideoDialog, type VideoSubject } from "@/components/video-export/save-video-dialog";
import { type Timeline, useTimeline } from "@/lib/browser/playback-timeline";
import { clipSeconds } from "@/lib/clip/pose-at";
import { ClipCanvas, type Quality } from "./clip-canvas";
import {
  type AnnotatedClip,
  ghostCars,
  type Layers,
  type LegendEntry,
  legendOf,
  overlayOf,
  solidCars,
} from "./research/layers";
import { OverlayView } from "./research/overlay-view";
import { Transport } from "./research/transport";
import { describeZones } from "./research/zone-looks";
import type { CanvasHandle } from "./stage";

/** Keep `clip`, `cars` and `ghosts` stable between renders: a new one is built into the scene again. */
export interface ClipViewerProps extends AnnotatedClip {
  /** From `useTimeline`, to share the time with charts. */
  timeline?: Timeline;
  quality?: Quality;
  /** For a comparison, gives the pictures that its video can have side by side. */
  sideBySide?: () => VideoSubject["sideBySide"];
}

function Legend({ entries }: { entries: LegendEntry[] }): ReactNode {
  return (
    <ul aria-label="Cars" className="flex flex-wrap gap-x-4 gap-y-1 text-sm">
      {entries.map(({ label, colour }) => (
        <li key={label + colour} className="wrap-anywhere flex items-center gap-1.5">
          <span className="h-3 w-5 shrink-0 rounded-sm border border-ink/40" style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

/** A clip for researchers: what a participant sees, with the truth laid over it and control of time. */
export function ClipViewer(props: ClipViewerProps): ReactNode {
  const { clip, cars, ghosts, zones, timeline: shared, quality, sideBySide } = props;
  const own = useTimeline();
  const timeline = shared ?? own;
  const isPlaying = (): boolean => timeline.state().playing;
  const playing = useSyncExternalStore(timeline.subscribe, isPlaying, isPlaying);
  const canvas = useRef<CanvasHandle>(null);
  useEffect(() => timeline.subscribe(() => canvas.current?.redraw()), [timeline]);
  const [chosen, setChosen] = useState<Partial<Layers>>({});
  // The marks of a whole field would hide its cars.
  const isUncrowded = (ghosts?.length ?? 0) <= 1;
  const shown = useMemo(
    () => ({ ghosts: true, trails: isUncrowded, packets: isUncrowded, zones: true, ...chosen }),
    [isUncrowded, chosen],
  );
  const [lost, setLost] = useState(false);
  const [toSave, setToSave] = useState<VideoSubject | null>(null);

  const annotated = useMemo(() => ({ clip, cars, ghosts, zones }), [clip, cars, ghosts, zones]);
  const overlay = useMemo(() => overlayOf(annotated, shown), [annotated, shown]);
  const solids = solidCars(annotated);

  const openSaving = (): void => {
    timeline.set({ playing: false });
    setToSave({ scene: annotated, sideBySide: sideBySide?.() ?? [], layers: shown });
  };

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
          colours={solids.map(({ colour }) => colour)}
          quality={quality}
          running={playing}
          timeAt={(nowMs) => timeline.frame(nowMs, clipSeconds(clip))}
          onContextLost={() => setLost(true)}
        >
          <OverlayView build={overlay} />
        </ClipCanvas>
      </div>
      <Transport timeline={timeline} clipSeconds={clipSeconds(clip)} stepSeconds={clip.stepSeconds} />
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <Legend entries={legendOf([...solids, ...ghostCars(annotated)])} />
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
          {ghosts && ghosts.length > 0 && toggle("ghosts", "Ghosts")}
          {toggle("trails", "Trails")}
          {solids.some(({ packets }) => packets.length > 0) && toggle("packets", "Packets (◆ sent, ✕ lost)")}
          {zones && toggle("zones", "Ranges")}
          <Button size="small" onClick={openSaving}>
            Save as video
          </Button>
        </div>
      </div>
      {zones && shown.zones && <p className="text-muted text-xs">{describeZones(zones)}</p>}
      {toSave && <SaveVideoDialog subject={toSave} onClose={() => setToSave(null)} />}
    </div>
  );
}
