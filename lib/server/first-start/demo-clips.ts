import { readFileSync } from "node:fs";
import { join } from "node:path";
import { presetProtocol } from "@/lib/design/presets";
import type { Protocol } from "@/lib/protocol/schema";
import type { WholeClip } from "../jobs/bake-clip";
import { PACKAGE_ROOT } from "../package-root";

// The build bakes the demo's clips, so that a first start only has to store them.

// The demo is for trying out, also on a machine with no graphics card. Studies keep the preset's own gate.
const DEMO_FRAME_RATE = 10;

export function demoProtocol(): Protocol {
  const protocol = presetProtocol("thresholds");
  return { ...protocol, device: { ...protocol.device, minFrameRate: DEMO_FRAME_RATE } };
}

type Packed = Omit<WholeClip, "bytes" | "run"> & { bytes: string; run: string };

/** For the build. The clips are in the order of `clipsToBake`. */
export function packDemoClips(clips: readonly WholeClip[]): string {
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  return JSON.stringify(clips.map((clip) => ({ ...clip, bytes: text(clip.bytes), run: text(clip.run) })));
}

export function readDemoClips(): WholeClip[] {
  const packed: Packed[] = JSON.parse(readFileSync(join(PACKAGE_ROOT, "dist", "demo-clips.json"), "utf8"));
  const bytesOf = (text: string): Uint8Array<ArrayBuffer> => Buffer.from(text, "base64");
  return packed.map((clip) => ({ ...clip, bytes: bytesOf(clip.bytes), run: bytesOf(clip.run) }));
}
