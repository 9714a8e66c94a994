import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { FrameRate } from "@/components/scene/frame-rate-check";
import { groupBy } from "@/lib/arrays";
import { canPlayVideos } from "@/lib/browser/device";
import type { LoadedVideo } from "@/lib/browser/download-clip";
import { measureRefreshMs } from "@/lib/browser/playback";
import { VideoPlayer } from "./video-player";

export interface VideoRate extends FrameRate {
  /** What a device that dropped nothing would show. */
  ownFramesPerSecond: number;
}

interface VideoCheckProps {
  clip: LoadedVideo;
  /** Of all the study's videos, including those that are not loaded yet. */
  playTypes: readonly string[];
  onMeasured: (rate: VideoRate) => void;
  onFailed: () => void;
}

const TRIED_SECONDS = 2;

/** Times the idle screen, then plays the start of one of the study's videos. To measure again, give it a new `key`. */
function VideoCheck({ clip, playTypes, onMeasured, onFailed }: VideoCheckProps): ReactNode {
  const [canPlay] = useState(() => canPlayVideos(playTypes));
  const [refreshMs, setRefreshMs] = useState(0);
  const fail = useEffectEvent(onFailed);
  useEffect(() => {
    if (!canPlay) fail();
  }, [canPlay]);
  const timeScreen = (): void => {
    setRefreshMs(0);
    measureRefreshMs().then(setRefreshMs);
  };
  if (!canPlay) return null;
  return (
    <VideoPlayer
      clip={clip}
      refreshMs={refreshMs}
      playing={refreshMs > 0}
      mostSeconds={TRIED_SECONDS}
      onReady={timeScreen}
      onEnded={({ frames, droppedFrames, playedSeconds }, framesPerSecond) =>
        onMeasured({ framesPerSecond, refreshMs, ownFramesPerSecond: (frames + droppedFrames) / playedSeconds })
      }
      onInterrupted={(cause) => (cause === "hidden" ? timeScreen() : onFailed())}
    />
  );
}

/** The largest of each media type, which is the likeliest to be too much for a device. */
function hardestOf(videos: readonly LoadedVideo[]): LoadedVideo[] {
  return [...groupBy(videos, ({ video }) => video.type).values()].map((alike) =>
    alike.reduce((largest, each) => (each.video.size > largest.video.size ? each : largest)),
  );
}

/** All that only a study with video downloads. */
export const VIDEO_KIT = { Player: VideoPlayer, Check: VideoCheck, hardestOf };

export type VideoKit = typeof VIDEO_KIT;
