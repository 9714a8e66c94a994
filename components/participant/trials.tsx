import type { ComponentType } from "react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { ClipPlayer, type Interruption, type PlayerHandle, type ViewingRecord } from "@/components/scene/clip-player";
import { itemAt } from "@/lib/arrays";
import type { Display } from "@/lib/browser/device";
import type { ClipsOf, PlayedClip } from "@/lib/browser/load-clips";
import { type BrowserSession, PATHS } from "@/lib/browser/session";
import type { Ratings } from "@/lib/browser/trial-answer";
import { TrialRun } from "@/lib/browser/trial-run";
import type { BlindTrial } from "@/lib/protocol/blind";
import { ContinuousFeedback } from "./continuous-feedback";
import type { TrialPlayerProps } from "./driving/driven-player";
import type { DrivingKit } from "./driving/kit";
import { useCurrent } from "./hooks";
import { Break } from "./plain-pages";
import { RatingForm } from "./rating-form";
import { Theatre } from "./theatre";
import { captionOf, headingOf, PictureLost, ReadyCover } from "./trial-covers";
import { usePauses } from "./use-pauses";
import type { VideoKit } from "./video/kit";
import { useSay } from "./words";

interface TrialsProps {
  session: BrowserSession;
  trial: BlindTrial;
  clipsOf: ClipsOf;
  display: Display;
  covered: boolean;
  /** Only in a study with driving. */
  driving?: DrivingKit;
  /** Only in a study with video. */
  video?: VideoKit;
}

/** One player shows every trial, so that a session needs one WebGL context and compiles its shaders once. */
export function TrialScreens({ session, trial, clipsOf, display, covered, driving, video }: TrialsProps): ReactNode {
  const say = useSay();
  const { state, notes } = session;
  const { protocol } = state;
  const run = useMemo(() => new TrialRun(trial, notes, protocol.presentation.feedback), [trial, notes, protocol]);
  const clips = useMemo(() => clipsOf(trial.index), [clipsOf, trial]);
  const { phase, part, level, restart } = useCurrent(run);
  const clip = itemAt(clips, part);
  const player = useRef<PlayerHandle>(null);
  const [picture, setPicture] = useState<{ key: number; shows: PlayedClip | "lost" | null }>({ key: 0, shows: null });
  const pictureReady = picture.shows === clip;
  const refreshMs =
    usePauses(run, pictureReady, protocol.continuous !== "off" || trial.driving !== undefined) ?? display.refreshMs;

  useEffect(() => {
    if (covered) run.interrupt("hidden");
  }, [covered, run]);
  useEffect(() => {
    if (picture.shows === "lost" && phase === "lead-in") run.interrupt("context-lost");
  }, [picture, phase, run]);

  function onInterrupted(cause: Interruption, soFar: ViewingRecord): void {
    if (cause === "hidden") run.hide(soFar);
    else {
      run.interrupt(cause, phase === "playing" ? soFar : undefined);
      setPicture({ ...picture, shows: "lost" });
    }
  }

  function answer(given: Ratings): void {
    const body = run.answer(given);
    if (body) session.send(PATHS.trial(trial.index), body);
  }

  const heading = headingOf(state, trial, say);
  const caption = captionOf(protocol.presentation, trial, part, say);

  function cover(): ReactNode {
    if (phase === "playing") return null;
    if (phase !== "ready") return <p className="font-semibold text-3xl">{phase === "lead-in" && caption}</p>;
    if (picture.shows === "lost") {
      return <PictureLost onRetry={() => setPicture({ key: picture.key + 1, shows: null })} />;
    }
    return (
      <ReadyCover
        key={trial.index}
        heading={heading}
        trial={trial}
        brief={driving && <driving.Brief run={run} />}
        restart={restart}
        needs={protocol.device}
        onPlay={() => run.begin()}
      />
    );
  }

  const Player: ComponentType<TrialPlayerProps> = driving?.Player ?? ClipPlayer;
  const playback = {
    ref: player,
    refreshMs,
    playing: phase === "playing",
    onReady: () => setPicture({ ...picture, shows: clip }),
    onInterrupted,
  };
  const rating = phase === "rating" || phase === "answered";
  return (
    <>
      <Theatre
        offstage={rating || phase === "break" || phase === "not-passed"}
        cover={cover()}
        shade={phase === "ready" && pictureReady ? "light" : "opaque"}
        player={
          "video" in clip ? (
            video && (
              <video.Player key={picture.key} {...playback} clip={clip} onEnded={(record) => run.endPart(record)} />
            )
          ) : (
            <Player
              key={picture.key}
              {...playback}
              run={run}
              clip={clip}
              quality={display.quality}
              onEnded={(record, drive) => run.endPart(record, drive)}
            />
          )
        }
        controls={
          driving && trial.driving ? (
            <driving.KeyLegend />
          ) : (
            <ContinuousFeedback
              kind={run.offersFeedback ? protocol.continuous : "off"}
              caption={phase === "ready" ? null : caption}
              active={phase === "playing"}
              level={level}
              onChange={(chosen, atMs) => run.setLevel(chosen, player.current?.seconds(atMs) ?? 0)}
            />
          )
        }
      />
      {phase === "break" && <Break block={trial.block} onDone={() => run.endBreak()} />}
      {phase === "not-passed" && driving && <driving.NotPassed run={run} session={session} />}
      {rating && (
        <RatingForm
          heading={heading}
          session={session}
          trial={trial}
          onAnswer={answer}
          onWatchAgain={() => run.practiseAgain()}
        />
      )}
    </>
  );
}
