"use client";

import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { ClipCanvas } from "@/components/scene/clip-canvas";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { dropUnsavedWork, useUnsavedWork } from "@/components/ui/use-unsaved-work";
import { chaseCamera } from "@/lib/clip/cameras/chase";
import type { Clip, Road } from "@/lib/clip/clip";
import { blankPose } from "@/lib/clip/pose-at";
import type { Camera } from "@/lib/clip/view";
import { CLIP_LIMIT_SECONDS } from "@/lib/limits";
import type { Physics } from "@/lib/replication/car/physics";
import { magnitude } from "@/lib/replication/state";
import { type LiveDrive, startLiveDrive } from "@/lib/replication/traces/live-drive";
import { useHeldKeys } from "./use-keys";

interface CockpitProps {
  physics: Physics;
  road: Road | null;
  onFinish: (recording: Blob) => void;
  /** Controls for the bar under the picture. They are told whether the clock is running. */
  children: (started: boolean) => ReactNode;
}

const CAMERA: Camera<"chase"> = { kind: "chase", distance: 13, height: 5, fieldOfView: 0.9 };
const CAR_LENGTH = 4.5;
const SHORTEST_SECONDS = 1;
const READOUT_MS = 100;
const UNDER_WAY = "drive under way";

function emptyClip(road: Road | null): Clip {
  const pose = blankPose();
  return {
    stepSeconds: 1,
    cars: [{ poses: [pose], jumps: [], length: CAR_LENGTH }],
    camera: { verticalFieldOfView: CAMERA.fieldOfView, poses: [chaseCamera(CAMERA)(pose, 0)], cuts: [] },
    world: { road, obstacles: [] },
  };
}

function Readout({ label, value, unit }: { label: string; value: string; unit: string }): ReactNode {
  return (
    <div className="rounded-md bg-ink px-2 text-white sm:min-w-28 sm:px-3 sm:py-1.5">
      <dt className="text-xs max-sm:sr-only">{label}</dt>
      <dd className="font-semibold text-2xl tabular-nums">
        {value} <span className="font-normal text-sm">{unit}</span>
      </dd>
    </div>
  );
}

/** One drive, from the start line until it is finished. Mount another to start again. */
export function Cockpit({ physics, road, onFinish, children }: CockpitProps): ReactNode {
  const keys = useHeldKeys();
  const clip = useMemo(() => emptyClip(road), [road]);
  const follow = useMemo(() => chaseCamera(CAMERA), []);
  const drive = useRef<LiveDrive | null>(null);
  const lastFrame = useRef<number | null>(null);
  const [{ seconds, speed }, setReadout] = useState({ seconds: 0, speed: 0 });
  const [picture, setPicture] = useState<"loading" | "ready" | "lost">("loading");

  useUnsavedWork(UNDER_WAY, seconds >= SHORTEST_SECONDS || null, "This drive is not finished. Leave without it?");
  useEffect(() => () => dropUnsavedWork(UNDER_WAY), []);

  const finish = (): void => {
    if (drive.current && drive.current.seconds() >= SHORTEST_SECONDS) onFinish(new Blob([drive.current.write()]));
  };
  const finishFromEffect = useEffectEvent(finish);
  useEffect(() => {
    const started = startLiveDrive(physics, road);
    drive.current = started;
    const timer = setInterval(() => {
      setReadout({ seconds: started.seconds(), speed: magnitude(started.state().vx, started.state().vy) });
      if (started.isFull()) finishFromEffect();
    }, READOUT_MS);
    const onKey = ({ key }: KeyboardEvent): void => (key === "Escape" ? finishFromEffect() : undefined);
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      clearInterval(timer);
      drive.current = null;
      started.free();
    };
  }, [physics, road]);

  const live = (now: number) => {
    const elapsed = Math.max(0, now - (lastFrame.current ?? now));
    lastFrame.current = now;
    const pose = drive.current?.advance(elapsed, keys) ?? blankPose();
    return { cars: [pose], camera: follow(pose, elapsed) };
  };

  return (
    <div className="mx-auto max-w-[calc((100vh-19rem)*16/9)] min-w-[min(100%,40rem)] space-y-3">
      {picture === "lost" && (
        <Notice tone="error">
          The 3D view needs WebGL, which is off or has stopped. What you have driven can still be kept.
        </Notice>
      )}
      <div className="relative overflow-hidden rounded-lg">
        <ClipCanvas
          clip={clip}
          running
          timeAt={(nowMs) => nowMs / 1000}
          live={live}
          onReady={() => setPicture("ready")}
          onContextLost={() => setPicture("lost")}
        />
        <dl className="absolute inset-x-1 top-1 sm:inset-x-3 sm:top-3 flex justify-between">
          <Readout label="Speed" value={(speed * 3.6).toFixed(0)} unit="km/h" />
          <Readout label="Time" value={seconds.toFixed(1)} unit="s" />
        </dl>
        {seconds === 0 && picture === "ready" && (
          <p
            role="status"
            className="absolute inset-x-0 bottom-1 mx-auto w-fit rounded-md bg-ink px-2 py-1 text-white text-xs sm:bottom-5 sm:px-4 sm:py-2 sm:text-sm"
          >
            Press ↑ to drive off. The recording starts with it.
          </p>
        )}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="flex gap-2">{children(seconds > 0)}</div>
        <Button variant="primary" disabled={seconds < SHORTEST_SECONDS} onClick={finish}>
          Finish
        </Button>
      </div>
      <p className="text-muted text-xs">
        Arrow keys or W A S D drive; ↓ brakes, then reverses. Esc finishes. A recording lasts up to {CLIP_LIMIT_SECONDS}{" "}
        s, and you can trim it afterwards.
      </p>
    </div>
  );
}
