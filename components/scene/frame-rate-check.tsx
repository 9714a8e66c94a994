"use client";

import { type ReactNode, useState } from "react";
import { measureRefreshMs } from "@/lib/browser/playback";
import type { Clip } from "@/lib/clip/clip";
import type { Quality } from "./clip-canvas";
import { ClipPlayer } from "./clip-player";

export interface FrameRate {
  framesPerSecond: number;
  /** The screen's own interval, while nothing is drawn. */
  refreshMs: number;
}

interface FrameRateCheckProps {
  clip: Clip;
  quality: Quality;
  seconds?: number;
  onMeasured: (rate: FrameRate) => void;
  /** WebGL is missing or its context was lost. */
  onFailed: () => void;
}

/** Times the idle screen, then plays the start of a real clip. To measure again, give it a new `key`. */
export function FrameRateCheck({ clip, quality, seconds = 2, onMeasured, onFailed }: FrameRateCheckProps): ReactNode {
  const [refreshMs, setRefreshMs] = useState(0);
  const timeScreen = (): void => {
    setRefreshMs(0);
    measureRefreshMs().then(setRefreshMs);
  };
  return (
    <ClipPlayer
      clip={clip}
      quality={quality}
      refreshMs={refreshMs}
      playing={refreshMs > 0}
      mostSeconds={seconds}
      onReady={timeScreen}
      onEnded={({ frames, playedSeconds }) => onMeasured({ framesPerSecond: (frames - 1) / playedSeconds, refreshMs })}
      onInterrupted={(cause) => (cause === "hidden" ? timeScreen() : onFailed())}
    />
  );
}
