import type { ReactNode } from "react";
import type { DeviceNeeds } from "@/lib/browser/device";
import type { TrialView } from "@/lib/browser/trial-run";
import type { BlindTrial, Presentation } from "@/lib/protocol/blind";
import type { SessionState } from "@/lib/protocol/session-state";
import { useShortfall, WindowAdvice } from "./device-needs";
import { takeFocus } from "./hooks";
import { OnwardButton } from "./onward-button";
import { type Say, useSay } from "./words";

/** Such as "Practice", "7 of 28" or "Benchmark · 6 of 28". */
export function headingOf({ trials }: SessionState, trial: BlindTrial, say: Say): string {
  if (trial.kind === "practice") return say("practice");
  const counted = trials.filter(({ kind }) => kind !== "practice");
  const place = say("trialNumber", { number: counted.indexOf(trial) + 1, total: counted.length });
  return trial.kind === "reference" ? `${say("benchmark")} · ${place}` : place;
}

/** Names the clip on show, where the method needs that. */
export function captionOf({ captions }: Presentation, trial: BlindTrial, part: number, say: Say): string | null {
  if (trial.parts) return say(captions[part === 0 ? 0 : 1]);
  return trial.kind === "reference" ? say("benchmark") : null;
}

interface ReadyCoverProps {
  heading: string;
  trial: BlindTrial;
  /** In place of the usual note. */
  brief?: ReactNode;
  restart: TrialView["restart"];
  needs: DeviceNeeds;
  onPlay: () => void;
}

const WARNING = "max-w-md rounded-md bg-amber-50 px-4 py-2 @lg:text-base text-amber-900 text-xs";

export function ReadyCover({
  heading,
  trial: { kind, driving },
  brief,
  restart,
  needs,
  onPlay,
}: ReadyCoverProps): ReactNode {
  const say = useSay();
  const fits = useShortfall(needs) === null;
  return (
    <>
      <h1 className="font-semibold @lg:text-3xl text-xl">{heading}</h1>
      {brief}
      {!brief && kind !== "test" && (
        <p className="@lg:text-lg text-sm">{say(kind === "practice" ? "practiceNote" : "benchmarkNote")}</p>
      )}
      {restart && (
        <p role="alert" className={WARNING}>
          {say(restart === "hidden" ? "hiddenNote" : restart === "controls-lost" ? "controlsLostNote" : "reloadNote")}
        </p>
      )}
      {fits ? (
        <OnwardButton ref={takeFocus} className="min-w-36" onClick={onPlay}>
          {say(driving ? "startDriving" : "play")}
        </OnwardButton>
      ) : (
        <p role="alert" className={WARNING}>
          <WindowAdvice needs={needs} />
        </p>
      )}
    </>
  );
}

export function PictureLost({ onRetry }: { onRetry: () => void }): ReactNode {
  const say = useSay();
  return (
    <>
      <h1 aria-live="assertive" className="max-w-lg @lg:text-xl">
        {say("pictureLost")}
      </h1>
      <OnwardButton ref={takeFocus} onClick={onRetry}>
        {say("tryAgain")}
      </OnwardButton>
    </>
  );
}
