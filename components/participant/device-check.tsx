import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type FrameRate, FrameRateCheck } from "@/components/scene/frame-rate-check";
import { Button } from "@/components/ui/button";
import { affordsHighQuality, type Display, describeDevice, drawsInSoftware } from "@/lib/browser/device";
import { type BrowserSession, PATHS } from "@/lib/browser/session";
import type { Clip } from "@/lib/clip/clip";
import { useShortfall, WindowAdvice } from "./device-needs";
import { Actions, Page, ReturnLink } from "./page";
import { Theatre } from "./theatre";
import { useSay } from "./words";

interface DeviceCheckProps {
  session: BrowserSession;
  decodeClip: () => Clip;
  returnUrl: string | null;
  onPassed: (display: Display) => void;
}

interface Failure {
  cause: "windowTooSmall" | "noWebgl" | "tooSlow";
  frameRate: number;
}

/** Tries the high quality and then the low, unless the session already has its quality from another browser. */
export function DeviceCheck({ session, decodeClip, returnUrl, onPassed }: DeviceCheckProps): ReactNode {
  const say = useSay();
  const { device, protocol } = session.state;
  const needs = protocol.device;
  const settled = device?.passed ? device.quality : null;
  const [clip] = useState(decodeClip);
  const [firstQuality] = useState<Display["quality"]>(() => settled ?? (drawsInSoftware() ? "low" : "high"));
  const [quality, setQuality] = useState(firstQuality);
  const [failure, setFailure] = useState<Failure | null>(null);

  function report(cause: Failure["cause"] | null, frameRate: number): void {
    session.send(PATHS.device, describeDevice({ passed: !cause, webgl: cause !== "noWebgl", frameRate, quality }));
    if (cause) setFailure({ cause, frameRate });
  }

  function judge({ framesPerSecond, refreshMs }: FrameRate): void {
    const frameRate = Number(framesPerSecond.toFixed(1));
    if (!settled && quality === "high" && !affordsHighQuality(frameRate, refreshMs, needs)) setQuality("low");
    else if (frameRate < needs.minFrameRate) report("tooSlow", frameRate);
    else {
      report(null, frameRate);
      onPassed({ quality, refreshMs });
    }
  }

  function tryAgain(): void {
    setQuality(firstQuality);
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
            say(failure.cause, { ...needs, frameRate: failure.frameRate })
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
        <FrameRateCheck
          key={quality}
          clip={clip}
          quality={quality}
          onMeasured={judge}
          onFailed={() => report("noWebgl", 0)}
        />
      }
    />
  );
}
