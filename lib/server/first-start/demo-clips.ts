import { readFileSync } from "node:fs";
import { join } from "node:path";
import { presetProtocol } from "@/lib/protocol/presets";
import type { Protocol } from "@/lib/protocol/schema";
import type { Baked } from "../compute/bake";
import { PACKAGE_ROOT } from "../package-root";

// The build bakes the demo's clips, so that a first start only has to store them.

// The demo is for trying out, also on a machine with no graphics card. Studies keep the preset's own gate.
const DEMO_FRAME_RATE = 10;

export function demoProtocol(): Protocol {
  const protocol = presetProtocol("thresholds");
  return { ...protocol, device: { ...protocol.device, minFrameRate: DEMO_FRAME_RATE } };
}

type Packed = Omit<Baked, "bytes" | "run"> & { bytes: string; run: string };

/** For the build. The clips are keyed by slot. */
export function packDemoClips(clips: ReadonlyMap<string, Baked>): string {
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  return JSON.stringify(
    [...clips].map(([slot, baked]) => [slot, { ...baked, bytes: text(baked.bytes), run: text(baked.run) }]),
  );
}

export function readDemoClips(): Map<string, Baked> {
  const packed: [string, Packed][] = JSON.parse(readFileSync(join(PACKAGE_ROOT, "dist", "demo-clips.json"), "utf8"));
  const bytesOf = (text: string): Uint8Array<ArrayBuffer> => Buffer.from(text, "base64");
  return new Map(
    packed.map(([slot, baked]) => [slot, { ...baked, bytes: bytesOf(baked.bytes), run: bytesOf(baked.run) }]),
  );
}
