import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { encodeClip } from "@/lib/clip/encode";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { listClips } from "@/lib/methods/plan";
import { createSimulator } from "@/lib/replication/simulate";

// Conditions pool by their recipe, so a preset's clips must never drift.

test("every clip of every preset is what it was, byte for byte", { timeout: 600_000 }, async () => {
  const simulator = createSimulator();
  const lines = [];
  for (const name of PRESET_NAMES) {
    const hash = createHash("sha256");
    const clips = listClips(presetProtocol(name));
    for (const { recipe, view } of clips) hash.update(encodeClip(composeClip(await simulator.run(recipe), view)));
    lines.push(`${name}: ${clips.length} clips, ${hash.digest("hex").slice(0, 16)}\n`);
  }
  await expect(lines.join("")).toMatchFileSnapshot("preset-clips.txt");
});
