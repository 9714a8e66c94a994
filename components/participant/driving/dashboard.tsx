import { type ReactNode, type RefObject, useEffect, useState } from "react";
import type { LiveTrial } from "@/lib/browser/driving/live-trial";
import type { Words } from "@/lib/protocol/words";
import { isAhead } from "@/lib/replication/driving/measure-drive";
import type { DrivingTask } from "@/lib/replication/driving/task";
import { clamp } from "@/lib/replication/state";
import { useSay } from "../words";

const LOOK_EVERY_MS = 100;
/** The gauge settles over several looks, so that it does not show a replica's jumps more plainly than the picture does. */
const SETTLING = 0.3;
/** As shares of the gap to keep. */
const GAUGE = { close: 0.6, far: 1.4, end: 2 };
const MOVING_SPEED = 1;

interface Reading {
  gapShare: number;
  hasMoved: boolean;
  mayBePutBack: boolean;
  standing: keyof Words;
}

function nextReading(before: Reading, trial: LiveTrial, { task, gap }: DrivingTask): Reading {
  const { now } = trial;
  const gapShare = before.gapShare + SETTLING * (clamp(now.gap / gap, 0, GAUGE.end) - before.gapShare);
  const inFollowing = gapShare < GAUGE.close ? "tooClose" : gapShare > GAUGE.far ? "tooFar" : "goodGap";
  const inContest = task === "race" && trial.hasCrossedLine ? "crossedLine" : isAhead(now) ? "stayAhead" : "getAhead";
  const hasMoved = before.hasMoved || Math.abs(now.speed) > MOVING_SPEED;
  return {
    gapShare,
    hasMoved,
    mayBePutBack: hasMoved && now.mayBePutBack,
    standing: task === "follow" ? inFollowing : inContest,
  };
}

const percent = (share: number): string => `${Math.round((100 * share) / GAUGE.end)}%`;
const PANEL = "absolute inset-x-0 mx-auto w-fit max-w-[90%] rounded-md px-4 py-2 text-center font-medium";

/** Over the picture: whether the driver is doing what was asked. It is drawn a few times a second, and not with each frame. */
export function Dashboard({ task, trial }: { task: DrivingTask; trial: RefObject<LiveTrial | null> }): ReactNode {
  const say = useSay();
  const follows = task.task === "follow";
  const [{ gapShare, hasMoved, mayBePutBack, standing }, setReading] = useState<Reading>({
    gapShare: 1,
    hasMoved: false,
    mayBePutBack: false,
    standing: follows ? "goodGap" : "getAhead",
  });
  useEffect(() => {
    const timer = setInterval(
      () => setReading((before) => (trial.current ? nextReading(before, trial.current, task) : before)),
      LOOK_EVERY_MS,
    );
    return () => clearInterval(timer);
  }, [task, trial]);
  const isAmiss = standing === "tooClose" || standing === "tooFar";
  return (
    <>
      <div className={`${PANEL} top-3 min-w-52 bg-ink ${isAmiss ? "text-amber-300" : "text-white"}`}>
        <p className="text-lg">{say(standing)}</p>
        {follows && (
          <div dir="ltr" className="relative mt-1 mb-1 h-2.5 rounded-full bg-slate-600">
            <div
              className="absolute inset-y-0 bg-emerald-400"
              style={{ left: percent(GAUGE.close), width: percent(GAUGE.far - GAUGE.close) }}
            />
            <div className="-top-1 -ms-1 absolute h-4.5 w-2 rounded-sm bg-white" style={{ left: percent(gapShare) }} />
          </div>
        )}
      </div>
      {!hasMoved && <p className={`${PANEL} bottom-4 bg-white text-ink`}>↑ {say("driveOff")}</p>}
      {mayBePutBack && <p className={`${PANEL} bottom-4 bg-amber-50 text-amber-900`}>{say("putBack")}</p>}
    </>
  );
}
