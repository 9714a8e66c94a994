import { type ReactNode, type RefObject, useEffect, useEffectEvent, useMemo, useRef } from "react";
import {
  ClipPlayer,
  type ClipPlayerProps,
  type PlayerHandle,
  type ViewingRecord,
} from "@/components/scene/clip-player";
import type { Moment } from "@/components/scene/clip-scene";
import { itemAt } from "@/lib/arrays";
import { DriverControls } from "@/lib/browser/driving/controls";
import { type FinishedDrive, LiveTrial } from "@/lib/browser/driving/live-trial";
import type { TrialRun } from "@/lib/browser/trial-run";
import { clipSeconds } from "@/lib/clip/pose-at";
import type { Physics } from "@/lib/replication/car/physics";
import { useCurrent } from "../hooks";
import { Dashboard } from "./dashboard";

export interface TrialPlayerProps extends Omit<ClipPlayerProps, "onEnded" | "ref"> {
  run: TrialRun;
  onEnded: (record: ViewingRecord, drive?: FinishedDrive) => void;
  ref: RefObject<PlayerHandle | null>;
}

const HIDING_MS = 100;

/** Plays a clip, or lets the participant drive through it. It is one player for both, so the picture's context is kept. */
export function DrivenPlayer({ physics, run, onEnded, ...player }: TrialPlayerProps & { physics: Physics }): ReactNode {
  const { clip, playing, ref } = player;
  const task = run.trial.driving;
  const { phase } = useCurrent(run);
  const controls = useRef<DriverControls | null>(null);
  const trial = useRef<LiveTrial | null>(null);
  const atStart = useMemo(
    (): Moment => ({ cars: clip.cars.map(({ poses }) => itemAt(poses, 0)), camera: itemAt(clip.camera.poses, 0) }),
    [clip],
  );

  // From just before the start, for a key that is held early, to just after the end, for one that is let go late.
  const listens = task !== undefined && (phase === "lead-in" || phase === "playing" || phase === "lead-out");
  const loseControls = useEffectEvent(() => run.interrupt("controls-lost", ref.current?.record()));
  useEffect(() => {
    if (!listens) return;
    const listening = new AbortController();
    const { signal } = listening;
    controls.current = new DriverControls(signal);
    addEventListener("gamepaddisconnected", () => loseControls(), { signal });
    // Leaving for another tab takes the focus first. That is then recorded as hidden, which comes a moment later.
    addEventListener("blur", () => setTimeout(() => signal.aborted || loseControls(), HIDING_MS), { signal });
    return () => listening.abort();
  }, [listens]);

  useEffect(() => {
    if (!task || !playing) return;
    const attempt = new LiveTrial(physics, clip, task);
    trial.current = attempt;
    return () => {
      trial.current = null;
      attempt.free();
    };
  }, [physics, clip, task, playing]);

  function live(seconds: number): Moment {
    if (!trial.current) return atStart;
    const nowMs = performance.now();
    const changes = controls.current?.take(nowMs) ?? [];
    const timed = changes.map((change) => ({ ...change, seconds: ref.current?.seconds(change.atMs) ?? 0 }));
    return trial.current.frame(seconds, timed, nowMs);
  }

  function end(record: ViewingRecord): void {
    // The last frame is drawn after this, so its steps are taken here.
    if (task) live(clipSeconds(clip));
    onEnded(record, trial.current?.finish());
  }

  return (
    <div className="relative">
      <ClipPlayer {...player} live={task && live} onEnded={end} />
      {task && playing && <Dashboard task={task} trial={trial} />}
    </div>
  );
}
