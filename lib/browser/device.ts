import type { BlindProtocol } from "@/lib/protocol/blind";
import type { Device } from "@/lib/protocol/session-state";
import { expectedFrameMs } from "./playback";

export type DeviceNeeds = BlindProtocol["device"];

/** What the device check found. The quality holds for the session; the screen is timed again before each clip. */
export interface Display {
  quality: Device["quality"];
  refreshMs: number;
}

// First match wins: most browsers also claim to be the ones after them.
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  macOS: /Macintosh/,
  Linux: /Linux/,
};

export function browserName(userAgent: string, touchPoints = 0): string {
  const nameIn = (names: Record<string, RegExp>): string =>
    Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0] ?? "other";
  const system = nameIn(SYSTEMS);
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  return `${nameIn(BROWSERS)} on ${system === "macOS" && touchPoints > 1 ? "iOS" : system}`;
}

/** Without a graphics card, the high quality is not worth trying. */
export function drawsInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const names = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer: string = names ? gl?.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /SwiftShader|llvmpipe|Basic Render/i.test(renderer);
}

/** It must also report the frames that it presents, which a trial records. */
export function canPlayVideos(playTypes: readonly string[]): boolean {
  const video = document.createElement("video");
  return playTypes.every((type) => video.canPlayType(type) !== "") && "requestVideoFrameCallback" in video;
}

const SMOOTH_SHARE = 0.95;

/** The better picture is worth having only where it costs next to no frames, since a dropped one looks like a jump. */
export function affordsHighQuality(framesPerSecond: number, refreshMs: number, needs: DeviceNeeds): boolean {
  return framesPerSecond >= Math.max(needs.minFrameRate, (SMOOTH_SHARE * 1000) / expectedFrameMs(refreshMs));
}

export function describeDevice(found: Pick<Device, "passed" | "webgl" | "frameRate" | "quality">): Device {
  return {
    ...found,
    width: innerWidth,
    height: innerHeight,
    pixelRatio: devicePixelRatio,
    touch: navigator.maxTouchPoints > 0,
    browser: browserName(navigator.userAgent, navigator.maxTouchPoints),
  };
}
