"use client";

import { type ReactNode, useEffect, useState } from "react";
import { showRun } from "@/components/recipe/runs-viewer";
import { ClipViewer, type ClipViewerProps } from "@/components/scene/clip-viewer";
import { Notice } from "@/components/ui/notice";
import { VideoViewer } from "@/components/video/video-viewer";
import { api, apiBlob, apiResponse } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { useTimeline } from "@/lib/browser/playback-timeline";
import { decodeClip } from "@/lib/clip/decode";
import { withOwnPath } from "@/lib/clip/driven-clip";
import { erringCar, type Run } from "@/lib/replication/run";
import { ReplayTimeline, type ReplayTimelineProps } from "./replay-timeline";

interface ShownClip {
  studyId: string;
  participant: string;
  index: number;
  part: number;
  /** The participant drove it, and it has been replayed. */
  wasDriven: boolean;
  /** Given for a video. */
  video?: { seconds: number; hasLog: boolean };
}

type TrialReplayProps = ShownClip & Pick<ReplayTimelineProps, "gaps" | "changes">;

interface Loaded {
  viewer: ClipViewerProps | Blob;
  /** Null for a video with no log. */
  run: Run | null;
}

async function loadVideo({ studyId, participant, index, part }: ShownClip, hasLog: boolean): Promise<Loaded> {
  const address = { params: { id: studyId, participant, index }, query: { part } };
  const [viewer, run] = await Promise.all([
    apiBlob("GET /studies/{id}/sessions/{participant}/clips/{index}", address),
    hasLog ? api("GET /studies/{id}/sessions/{participant}/runs/{index}", address) : null,
  ]);
  return { viewer, run };
}

async function load({ studyId, participant, index, part, wasDriven }: ShownClip): Promise<Loaded> {
  const address = { params: { id: studyId, participant, index }, query: { part } };
  const [response, run, drive] = await Promise.all([
    apiResponse("GET /studies/{id}/sessions/{participant}/clips/{index}", address),
    api("GET /studies/{id}/sessions/{participant}/runs/{index}", address),
    wasDriven ? api("GET /studies/{id}/sessions/{participant}/drives/{index}", { params: address.params }) : null,
  ]);
  const clip = decodeClip(new Uint8Array(await response.arrayBuffer()));
  const { cars, ghosts, zones } = showRun(run, "As shown");
  if (drive?.path) {
    const named = cars?.map((car, at) => (at === 0 ? { ...car, label: "The participant's car" } : car));
    return { viewer: { clip: withOwnPath(clip, drive.path), cars: named, ghosts }, run };
  }
  return { viewer: { clip, cars, ghosts, zones }, run };
}

export function TrialReplay({
  studyId,
  participant,
  index,
  part,
  wasDriven,
  video,
  gaps,
  changes,
}: TrialReplayProps): ReactNode {
  const timeline = useTimeline();
  const [loaded, setLoaded] = useState<Loaded | Error>();
  const hasLog = video?.hasLog;
  useEffect(() => {
    const shown = { studyId, participant, index, part, wasDriven };
    (hasLog === undefined ? load(shown) : loadVideo(shown, hasLog)).then(setLoaded, setLoaded);
  }, [studyId, participant, index, part, wasDriven, hasLog]);
  if (loaded instanceof Error) return <Notice tone="error">The clip could not be loaded. {explain(loaded)}</Notice>;
  if (!loaded) return <Notice tone="neutral">Loading the clip…</Notice>;
  const { run, viewer } = loaded;
  const car = run && { ...erringCar(run), stepSeconds: run.stepSeconds };
  const seconds = video?.seconds ?? (car ? (car.errors.length - 1) * car.stepSeconds : 0);
  return (
    <>
      <div className="mx-auto max-w-3xl">
        {viewer instanceof Blob ? (
          <VideoViewer video={viewer} timeline={timeline} />
        ) : (
          <ClipViewer {...viewer} timeline={timeline} />
        )}
      </div>
      <ReplayTimeline {...{ timeline, seconds, car, gaps, changes }} showsPackets={!video} />
      <p className="text-muted text-xs">
        {!video && "Each packet is a line from when it was sent (top) to when it arrived (bottom); ✕ was lost. "}
        {video && car && "The error is from the video's log. "}
        Click or drag on the timeline to move through the clip.
      </p>
    </>
  );
}
