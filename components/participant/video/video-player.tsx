import { type ReactNode, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import type { ClipPlayerProps, ViewingRecord } from "@/components/scene/clip-player";
import type { LoadedVideo } from "@/lib/browser/download-clip";
import { type PresentedFrame, VideoClock } from "@/lib/browser/video-clock";

export interface VideoPlayerProps extends Omit<ClipPlayerProps, "clip" | "quality" | "live" | "onEnded"> {
  clip: LoadedVideo;
  onEnded: (record: ViewingRecord, framesPerSecond: number) => void;
}

interface Viewing {
  clock: VideoClock;
  width: number;
  height: number;
  isOver: boolean;
}

/** A video that stands still for this long, in sight, is not going to go on. */
const STUCK_MS = 10_000;

/** Of the picture itself, in CSS pixels, without the bars beside one that is not 16:9. */
function pictureSize({ clientWidth, clientHeight, videoWidth, videoHeight }: HTMLVideoElement) {
  const scale = Math.min(clientWidth / videoWidth, clientHeight / videoHeight);
  return { width: Math.round(scale * videoWidth) || 0, height: Math.round(scale * videoHeight) || 0 };
}

/** Plays a video as `ClipPlayer` plays a clip, with no controls. One that fails to decode counts as a lost picture. */
export function VideoPlayer(props: VideoPlayerProps): ReactNode {
  const { clip, refreshMs, playing, mostSeconds = Infinity, onReady, onEnded, onInterrupted, ref } = props;
  const element = useRef<HTMLVideoElement>(null);
  const viewing = useRef<Viewing | null>(null);
  const firstFrame = useRef<PresentedFrame | null>(null);
  const [ready, setReady] = useState<LoadedVideo | null>(null);
  const started = playing && ready === clip;

  function record(): ViewingRecord {
    const idle = { clock: new VideoClock({ seconds: 1, frames: 1 }, null), width: 0, height: 0 };
    const { clock, width, height } = viewing.current ?? idle;
    return { ...clock.record(performance.now()), width, height, refreshMs: Number(refreshMs.toFixed(2)) };
  }

  const reportReady = useEffectEvent(() => onReady?.());
  const reportHidden = useEffectEvent(() => onInterrupted("hidden", record()));
  const lose = useEffectEvent(() => onInterrupted("context-lost", record()));
  const finish = useEffectEvent((current: Viewing, hasEnded: boolean) => {
    if (current !== viewing.current || current.isOver) return;
    current.isOver = true;
    if (hasEnded) current.clock.end();
    onEnded(record(), current.clock.framesPerSecond);
  });
  const noteFrame = useEffectEvent((frame: PresentedFrame) => {
    const { current } = viewing;
    if (!current) firstFrame.current = element.current?.currentTime === 0 && !element.current.seeking ? frame : null;
    else if (!current.isOver) {
      current.clock.frame(frame);
      if (current.clock.playedSeconds >= mostSeconds) finish(current, false);
    }
  });

  useEffect(() => {
    const video = element.current;
    if (!video) return;
    const loading = new AbortController();
    const { signal } = loading;
    const onLoaded = (): void => {
      setReady(clip);
      reportReady();
    };
    video.addEventListener("loadeddata", onLoaded, { signal, once: true });
    video.addEventListener("error", () => lose(), { signal });
    const url = URL.createObjectURL(clip.video);
    video.src = url;
    video.load();
    let request = video.requestVideoFrameCallback(function onFrame(_, frame) {
      request = video.requestVideoFrameCallback(onFrame);
      noteFrame(frame);
    });
    return () => {
      loading.abort();
      video.cancelVideoFrameCallback(request);
      video.removeAttribute("src");
      video.load();
      URL.revokeObjectURL(url);
      firstFrame.current = null;
      setReady(null);
    };
  }, [clip]);

  useEffect(() => {
    const video = element.current;
    if (!started || !video) return;
    const clock = new VideoClock({ seconds: video.duration, frames: clip.frames }, firstFrame.current);
    const current = { clock, ...pictureSize(video), isOver: false };
    viewing.current = current;
    firstFrame.current = null;
    const watching = new AbortController();
    const { signal } = watching;
    // A media key or the system can pause it. A play that a pause cuts off is no failure.
    const play = (): void => {
      if (video.paused && !video.ended && !document.hidden)
        video.play().catch(({ name }: Error) => name === "AbortError" || signal.aborted || lose());
    };
    const noteVisibility = (): void => {
      if (current.isOver || (document.hidden && video.ended)) return;
      clock.setHidden(document.hidden, performance.now());
      if (document.hidden) reportHidden();
      else play();
    };
    // The last frame can be reported after the end.
    const onEnd = () => requestAnimationFrame(() => requestAnimationFrame(() => finish(current, true)));
    video.addEventListener("ended", onEnd, { signal });
    video.addEventListener("pause", play, { signal });
    document.addEventListener("visibilitychange", noteVisibility, { signal });
    const observer = new ResizeObserver(() => {
      const size = pictureSize(video);
      if (size.width < current.width) Object.assign(current, size);
    });
    observer.observe(video);
    let reached: number | null = null;
    const watch = setInterval(() => {
      if (video.currentTime === reached && !video.ended && !document.hidden) lose();
      reached = document.hidden ? null : video.currentTime;
    }, STUCK_MS);
    play();
    return () => {
      watching.abort();
      observer.disconnect();
      clearInterval(watch);
      viewing.current = null;
      video.pause();
      video.currentTime = 0;
    };
  }, [started, clip]);

  useImperativeHandle(ref, () => ({
    seconds(nowMs = performance.now()) {
      const video = element.current;
      if (!video || !viewing.current) return 0;
      return Math.max(0, Math.min(video.duration, video.currentTime - (performance.now() - nowMs) / 1000));
    },
    record,
  }));

  return (
    <video
      ref={element}
      muted
      playsInline
      preload="auto"
      disablePictureInPicture
      disableRemotePlayback
      tabIndex={-1}
      className="pointer-events-none block aspect-video w-full bg-ink object-contain"
    />
  );
}
