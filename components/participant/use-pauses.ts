import { useEffect } from "react";
import { numberCharacter } from "@/lib/browser/input";
import type { TrialRun } from "@/lib/browser/trial-run";
import { useCurrent } from "./hooks";

/** Time to read which clip comes. */
const LEAD_IN_MS = 700;
const LEAD_OUT_MS = 400;
/** Feedback on a clip's last moment comes this much later, and must not land on the questions that follow. */
const REACTION_MS = 1000;

/** Moves on from a pause once it has been on show for long enough. */
export function usePauses(run: TrialRun, pictureReady: boolean, takesFeedback: boolean): void {
  const { phase } = useCurrent(run);
  const leadOutMs = takesFeedback ? REACTION_MS : LEAD_OUT_MS;
  const pauseMs = phase === "lead-out" ? leadOutMs : phase === "lead-in" && pictureReady ? LEAD_IN_MS : null;
  const awaitsReaction = phase === "lead-out" && takesFeedback;

  useEffect(() => {
    if (pauseMs === null) return;
    let timer = 0;
    let frame = 0;
    const stop = (): void => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
    const wait = (): void => {
      stop();
      // A hidden page gets no frames, so no clip starts unseen.
      timer = window.setTimeout(() => {
        frame = requestAnimationFrame(() => run.proceed());
      }, pauseMs);
    };
    wait();
    // Whoever is still answering the clip gets as long again, but only once: the impatient must reach the questions.
    const listening = new AbortController();
    const waitAgain = (): void => {
      listening.abort();
      wait();
    };
    if (awaitsReaction) {
      const { signal } = listening;
      addEventListener("pointerdown", waitAgain, { signal });
      addEventListener("keydown", (event) => !event.repeat && numberCharacter(event) && waitAgain(), { signal });
    }
    return () => {
      listening.abort();
      stop();
    };
  }, [run, pauseMs, awaitsReaction]);

  useEffect(() => {
    if (phase !== "lead-in") return;
    const noteHidden = (): void => {
      if (document.hidden) run.hide();
    };
    document.addEventListener("visibilitychange", noteHidden);
    return () => document.removeEventListener("visibilitychange", noteHidden);
  }, [run, phase]);
}
