import { type ReactNode, useState, useSyncExternalStore } from "react";
import { Notice } from "@/components/ui/notice";
import { canPlayVideos, type DeviceNeeds } from "@/lib/browser/device";
import { isHandheld, type Shortfall, shortfallOf } from "@/lib/browser/screen-size";
import type { BlindProtocol } from "@/lib/protocol/blind";
import { useWindowSize } from "./hooks";
import { useSay } from "./words";

export function useShortfall(needs: DeviceNeeds): Shortfall | null {
  return shortfallOf(needs, { window: useWindowSize(), screen, handheld: isHandheld() });
}

/** Says how the window falls short, and what would help on this device. */
export function WindowAdvice({ needs }: { needs: DeviceNeeds }): ReactNode {
  const say = useSay();
  const shortfall = useShortfall(needs);
  return shortfall && say(shortfall.advice, { ...shortfall, ...needs });
}

function canDraw(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null;
}

function lackOf({ video }: BlindProtocol): "noVideo" | "noWebgl" | null {
  if (video && !canPlayVideos(video.playTypes)) return "noVideo";
  return video?.isOnlyVideo || canDraw() ? null : "noWebgl";
}

/** No browser says whether there is a keyboard. A device with only a touch screen seldom has one. */
function seemsToLackControls(): boolean {
  return (
    matchMedia("(any-pointer: coarse) and (not (any-pointer: fine))").matches &&
    !navigator.getGamepads?.().some(Boolean)
  );
}

function onGamepad(listener: () => void): () => void {
  addEventListener("gamepadconnected", listener);
  return () => removeEventListener("gamepadconnected", listener);
}

/** Before consent: what this device lacks, of what can be told without a clip. */
export function DeviceNotice({
  protocol,
  returnUrl,
}: {
  protocol: BlindProtocol;
  returnUrl: string | null;
}): ReactNode {
  const say = useSay();
  const [lack] = useState(() => lackOf(protocol));
  const shortfall = useShortfall(protocol.device);
  const lacksControls = useSyncExternalStore(onGamepad, seemsToLackControls) && protocol.drives;
  if (!lack && !shortfall && !lacksControls) return null;
  return (
    <Notice tone="warning">
      {lack ? say(lack) : <WindowAdvice needs={protocol.device} />} {lacksControls && say("noControls")}{" "}
      {returnUrl && (
        <a href={returnUrl} className="underline">
          {say("returnToService")}
        </a>
      )}
    </Notice>
  );
}
