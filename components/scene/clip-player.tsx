"use client";

import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import { expectedFrameMs, PlaybackClock, type PlaybackRecord } from "@/lib/browser/playback";
import type { Clip } from "@/lib/clip/clip";
import { clipSeconds } from "@/lib/clip/pose-at";
import { ClipCanvas, type Quality } from "./clip-canvas";
import type { StageProps } from "./stage";

/** With the screen's interval, and the picture's size in CSS pixels: the smallest that it had during the viewing. */
export type ViewingRecord = PlaybackRecord & { width: number; height: number; refreshMs: number };
export type Interruption = "hidden" | "context-lost";

export interface PlayerHandle {
  /** The clip time now, or at an event's `timeStamp`. It is 0 before the first frame. */
  seconds(nowMs?: number): number;
  /** Of the viewing so far. */
  record(): ViewingRecord;
}

export interface ClipPlayerProps {
  clip: Clip;
  quality: Quality;
  /** The screen's interval, as it was last timed. A viewing keeps the one that it began with. */
  refreshMs: number;
  /** Turning true plays the clip once, as soon as it is ready. Turning false stops it and shows its first frame. */
  playing: boolean;
  /** Gives the poses in place of the clip's. */
  live?: StageProps["live"];
  /** Ends the viewing early. */
  mostSeconds?: number;
  /** Once for each new `clip` object. */
  onReady?: () => void;
  onEnded: (record: ViewingRecord) => void;
  /**
   * After `hidden` the clip runs on unless `playing` turns false. `context-lost` can come at any time, also where WebGL
   * is missing, and is final: give the player a new `key` to try again.
   */
  onInterrupted: (cause: Interruption, soFar: ViewingRecord) => void;
  ref?: Ref<PlayerHandle>;
}

interface Viewing {
  clock: PlaybackClock;
  width: number;
  height: number;
  refreshMs: number;
}

/** Plays a clip to a participant, and records how it really played. */
export function ClipPlayer(props: ClipPlayerProps): ReactNode {
  const { clip, quality, refreshMs, playing, onReady, onEnded, onInterrupted, ref } = props;
  const seconds = Math.min(clipSeconds(clip), props.mostSeconds ?? Infinity);
  const holder = useRef<HTMLDivElement>(null);
  const viewing = useRef<Viewing | null>(null);
  const [ready, setReady] = useState<{ clip: Clip; quality: Quality } | null>(null);
  const [running, setRunning] = useState(false);
  if (ready && (ready.clip !== clip || ready.quality !== quality)) setReady(null);
  const started = playing && ready !== null;

  function newViewing(): Viewing {
    const { clientWidth: width = 0, clientHeight: height = 0 } = holder.current ?? {};
    return { clock: new PlaybackClock(seconds, expectedFrameMs(refreshMs)), width, height, refreshMs };
  }

  function record(): ViewingRecord {
    const { clock, width, height, refreshMs: timedMs } = viewing.current ?? newViewing();
    return { ...clock.record(performance.now()), width, height, refreshMs: Number(timedMs.toFixed(2)) };
  }

  const reportHidden = useEffectEvent(() => onInterrupted("hidden", record()));
  const begin = useEffectEvent(newViewing);

  useEffect(() => {
    if (!started || !holder.current) return;
    const current = begin();
    viewing.current = current;
    setRunning(true);
    const noteVisibility = (): void => {
      if (current.clock.ended) return;
      current.clock.setHidden(document.hidden, performance.now());
      if (document.hidden) reportHidden();
    };
    const observer = new ResizeObserver(() => {
      const { width, height } = begin();
      if (width < current.width) Object.assign(current, { width, height });
    });
    observer.observe(holder.current);
    document.addEventListener("visibilitychange", noteVisibility);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", noteVisibility);
      viewing.current = null;
      setRunning(false);
    };
  }, [started]);

  useImperativeHandle(ref, () => ({
    seconds: (nowMs = performance.now()) => viewing.current?.clock.secondsAt(nowMs) ?? 0,
    record,
  }));

  function timeAt(nowMs: number): number {
    const clock = viewing.current?.clock;
    if (!clock) return 0;
    if (clock.ended) return seconds;
    const time = clock.frame(nowMs);
    if (clock.ended) {
      setRunning(false);
      onEnded(record());
    }
    return time;
  }

  return (
    <div ref={holder}>
      <ClipCanvas
        clip={clip}
        quality={quality}
        timeAt={timeAt}
        live={props.live}
        running={running}
        onReady={() => {
          setReady({ clip, quality });
          onReady?.();
        }}
        onContextLost={() => onInterrupted("context-lost", record())}
      />
    </div>
  );
}
