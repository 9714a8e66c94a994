"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { apiBlob } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import type { Timeline } from "@/lib/browser/playback-timeline";
import { VIDEO_CODECS } from "@/lib/clip/video";
import type { VideoFile } from "@/lib/protocol/video-clip";

const PICTURE = "block aspect-video w-full rounded-md bg-ink";

/** For a researcher, with the browser's controls. A timeline follows it, and can move it. */
export function VideoViewer({ video, timeline }: { video: Blob; timeline?: Timeline }): ReactNode {
  const element = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(video);
    if (element.current) element.current.src = url;
    return () => URL.revokeObjectURL(url);
  }, [video]);

  useEffect(() => {
    const player = element.current;
    if (!player || !timeline) return;
    let told = 0;
    let request = player.requestVideoFrameCallback(function follow() {
      request = player.requestVideoFrameCallback(follow);
      told = player.currentTime;
      timeline.set({ seconds: told });
    });
    const unsubscribe = timeline.subscribe(() => {
      if (timeline.state().seconds === told) return;
      told = timeline.state().seconds;
      player.pause();
      player.currentTime = told;
    });
    return () => {
      player.cancelVideoFrameCallback(request);
      unsubscribe();
    };
  }, [timeline]);

  return <video ref={element} aria-label="The video" controls muted playsInline className={PICTURE} />;
}

/** Give it the asset as its `key`. */
export function StoredVideo({ file: { asset, codec = "H.264" } }: { file: VideoFile }): ReactNode {
  const [loaded, setLoaded] = useState<Blob | Error>();
  useEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    apiBlob("GET /assets/{hash}", { params: { hash: asset }, signal }).then(
      (bytes) => setLoaded(new Blob([bytes], { type: VIDEO_CODECS[codec].mediaType })),
      (failure) => signal.aborted || setLoaded(failure),
    );
    return () => mounted.abort();
  }, [asset, codec]);
  if (loaded instanceof Blob) return <VideoViewer video={loaded} />;
  if (loaded) return <Notice tone="error">The video could not be loaded. {explain(loaded)}</Notice>;
  return <p className={`${PICTURE} content-center text-center text-sm text-white`}>Loading the video…</p>;
}
