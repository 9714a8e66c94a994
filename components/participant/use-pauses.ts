import { useEffect, useState } from "react";
import { numberCharacter } from "@/lib/browser/input";
import { measureRefreshMs } from "@/lib/browser/playback";
import type { TrialRun } from "@/lib/browser/trial-run";
import { useCurrent } from "./hooks";

/** Time to read which clip comes. */
const LEAD_IN_MS = 700;
const LEAD_OUT_MS = 400;
/** Feedback on a clip's last moment comes this much later, and must not land on the questions that follow. */
const REACTION_MS = 1000;

const after = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Whoever is still answering the clip gets as long again, but only once: the impatient must reach the questions. */
async function afterReaction(signal: AbortSignal): Promise<void> {
  let again: Promise<void> | undefined;
  const waitAgain = (): void => {
    again ??= after(REACTION_MS);
  };
  addEventListener("pointerdown", waitAgain, { signal });
  addEventListener("keydown", (event) => !event.repeat && numberCharacter(event) && waitAgain(), { signal });
  await after(REACTION_MS);
  await again;
}

/**
 * Moves on from a pause once it has been on show for long enough. It gives the screen's refresh interval, timed in the
 * pause before each clip, since that changes with the battery and with the monitor that the window is on.
 */
export function usePauses(run: TrialRun, pictureReady: boolean, takesFeedback: boolean): number | undefined {
  const { phase } = useCurrent(run);
  const [refreshMs, setRefreshMs] = useState<number>();
  const pause = phase === "lead-out" || (phase === "lead-in" && pictureReady) ? phase : null;

  useEffect(() => {
    if (pause === null) return;
    const pausing = new AbortController();
    async function waitAndProceed(): Promise<void> {
      if (pause === "lead-in") await Promise.all([after(LEAD_IN_MS), measureRefreshMs().then(setRefreshMs)]);
      else await (takesFeedback ? afterReaction(pausing.signal) : after(LEAD_OUT_MS));
      // A hidden page gets no frames, so no clip starts unseen.
      await new Promise(requestAnimationFrame);
      if (!pausing.signal.aborted) run.proceed();
    }
    waitAndProceed();
    return () => pausing.abort();
  }, [run, pause, takesFeedback]);

  useEffect(() => {
    if (phase !== "lead-in") return;
    const noteHidden = (): void => {
      if (document.hidden) run.hide();
    };
    document.addEventListener("visibilitychange", noteHidden);
    return () => document.removeEventListener("visibilitychange", noteHidden);
  }, [run, phase]);

  return refreshMs;
}
