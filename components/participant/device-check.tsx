import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type FrameRate, FrameRateCheck } from "@/components/scene/frame-rate-check";
import { Button } from "@/components/ui/button";
import { affordsHighQuality, canPlayVideos, type Display, describeDevice, drawsInSoftware } from "@/lib/browser/device";
import type { PlayedClip } from "@/lib/browser/load-clips";
import { type BrowserSession, PATHS } from "@/lib/browser/session";
import { useShortfall, WindowAdvice } from "./device-needs";
import { Actions, Page, ReturnLink } from "./page";
import { Theatre } from "./theatre";
import type { VideoKit, VideoRate } from "./video/kit";
import { useSay } from "./words";

interface DeviceCheckProps {
  session: BrowserSession;
  /** Those to choose its samples from. */
  decodeClips: () => PlayedClip[];
  video?: VideoKit;
  returnUrl: string | null;
  onPassed: (display: Display) => void;
}

interface Failure {
  cause: "windowTooSmall" | "noWebgl" | "noVideo" | "tooSlow";
  frameRate: number;
  minFrameRate: number;
}

/** No device can show a video faster than it was recorded, so no more than this share of its rate is asked for. */
const VIDEO_SHARE = 0.8;

/**
 * Tries a video of each media type, if there are any. Then it tries a baked clip at the high quality and at the low,
 * unless the session already has its quality from another browser.
 */
export function DeviceCheck({ session, decodeClips, video, returnUrl, onPassed }: DeviceCheckProps): ReactNode {
  const say = useSay();
  const { device, protocol } = session.state;
  const needs = protocol.device;
  const settled = device?.passed ? device.quality : null;
  const [{ clip, videos }] = useState(() => {
    const clips = decodeClips();
    const [baked] = clips.flatMap((each) => ("video" in each ? [] : [each]));
    return { clip: baked, videos: video?.hardestOf(clips.flatMap((each) => ("video" in each ? [each] : []))) ?? [] };
  });
  const [videoRates, setVideoRates] = useState<number[]>([]);
  const [firstQuality] = useState<Display["quality"]>(
    () => settled ?? (!protocol.video?.isOnlyVideo && drawsInSoftware() ? "low" : "high"),
  );
  const [quality, setQuality] = useState(firstQuality);
  const [failure, setFailure] = useState<Failure | null>(null);

  function report(cause: Failure["cause"] | null, frameRate: number, minFrameRate = needs.minFrameRate): void {
    session.send(PATHS.device, describeDevice({ passed: !cause, webgl: cause !== "noWebgl", frameRate, quality }));
    if (cause) setFailure({ cause, frameRate, minFrameRate });
  }

  function judge({ framesPerSecond, refreshMs }: FrameRate): void {
    const frameRate = Number(framesPerSecond.toFixed(1));
    if (!settled && quality === "high" && !affordsHighQuality(frameRate, refreshMs, needs)) setQuality("low");
    else if (frameRate < needs.minFrameRate) report("tooSlow", frameRate);
    // An adaptive study's videos cannot be fetched before their turn, so there may have been none to try.
    else if (protocol.video && !canPlayVideos(protocol.video.playTypes)) report("noVideo", 0);
    else pass(frameRate, refreshMs);
  }

  function judgeVideo({ framesPerSecond, ownFramesPerSecond, refreshMs }: VideoRate): void {
    const frameRate = Number(framesPerSecond.toFixed(1));
    const least = Math.min(needs.minFrameRate, Math.floor(VIDEO_SHARE * ownFramesPerSecond));
    if (frameRate < least) report("tooSlow", frameRate, least);
    else if (clip || videoRates.length + 1 < videos.length) setVideoRates([...videoRates, frameRate]);
    else pass(frameRate, refreshMs);
  }

  function pass(frameRate: number, refreshMs: number): void {
    report(null, Math.min(frameRate, ...videoRates));
    onPassed({ quality, refreshMs });
  }

  function tryAgain(): void {
    setQuality(firstQuality);
    setVideoRates([]);
    setFailure(null);
  }

  const fits = useShortfall(needs) === null;
  const reportSmallWindow = useEffectEvent(() => report("windowTooSmall", 0));
  useEffect(() => {
    if (!fits && !failure) reportSmallWindow();
    if (fits && failure?.cause === "windowTooSmall") setFailure(null);
  }, [fits, failure]);

  if (failure) {
    return (
      <Page title={say("unsuitableTitle")}>
        <p>
          {failure.cause === "windowTooSmall" ? (
            <WindowAdvice needs={needs} />
          ) : (
            say(failure.cause, { ...needs, ...failure })
          )}
        </p>
        <Actions>
          <Button variant="primary" size="large" onClick={tryAgain}>
            {say("tryAgain")}
          </Button>
          <ReturnLink url={returnUrl} primary={false} />
        </Actions>
      </Page>
    );
  }
  if (!fits) return null;
  const untried = videos[videoRates.length];
  // The clip is one that will be rated, so it must not be seen yet. A browser may skip what is wholly covered.
  return (
    <Theatre
      shade="nearlyOpaque"
      cover={
        <h1 aria-live="polite" className="text-xl">
          {say("checkingDevice")}
        </h1>
      }
      player={
        video && untried ? (
          <video.Check
            key={videoRates.length}
            clip={untried}
            playTypes={protocol.video?.playTypes ?? []}
            onMeasured={judgeVideo}
            onFailed={() => report("noVideo", 0)}
          />
        ) : (
          clip && (
            <FrameRateCheck
              key={quality}
              clip={clip}
              quality={quality}
              onMeasured={judge}
              onFailed={() => report("noWebgl", 0)}
            />
          )
        )
      }
    />
  );
}
