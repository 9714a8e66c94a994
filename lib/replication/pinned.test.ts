import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { composeClip } from "../clip/compose";
import { encodeClip } from "../clip/encode";
import { viewSchema } from "../clip/view";
import { selfContained } from "./testing/arbitraries";
import { run } from "./testing/recipes";

// Conditions pool by their recipe, so a simulator that drifted would pool different clips in silence.
// These figures are those of release 0.1.0. A change to any of them needs a new name for the part, not a new figure.

const network = { latencyMs: 120, jitter: 0.9, loss: 0.1, reorder: 0.2 };
const usual = {
  seconds: 3,
  leadInSeconds: 1,
  drive: { kind: "circle", radius: 40, speed: 30 },
  sender: { kind: "periodic", intervalMs: 60 },
  network,
  blender: { kind: "pvb" },
};
const recipes = {
  ...Object.fromEntries(
    ["drive", "sender", "predictor", "blender"].flatMap((role) =>
      selfContained(role).map(({ kind, costly }) => [
        `${role} ${kind}`,
        {
          ...usual,
          ...(costly && role === "blender" && { sender: { kind: "periodic", intervalMs: 900 } }),
          [role]: { kind },
        },
      ]),
    ),
  ),
  ...Object.fromEntries(
    ["local-physics", "hand-over", "collision-network"].map((kind) => [
      `a collision under ${kind}`,
      { ...usual, seconds: 6, drive: { kind: "collision" }, blender: { kind } },
    ]),
  ),
  "no latency": { ...usual, network: {} },
  "no compensation": {
    ...usual,
    predictor: { kind: "first-order", compensateLatency: false },
    blender: { kind: "snap" },
  },
  ...Object.fromEntries(
    ["pursuit", "remote-driver", "photo-finish", "driving", "field"].map((scenario) => [
      `scenario ${scenario}`,
      { scenario, seconds: 3, network },
    ]),
  ),
};

test("a recipe for every part gives the clip and the measures that it always has", async () => {
  const lines = [];
  for (const [name, recipe] of Object.entries(recipes)) {
    const result = await run(recipe);
    const clip = createHash("sha256")
      .update(encodeClip(composeClip(result, viewSchema.parse({}))))
      .digest("hex");
    const measures = Object.values(result.measures).map((value) =>
      typeof value === "number" ? Number(value.toPrecision(9)) : value,
    );
    lines.push(`${name}: ${clip.slice(0, 16)} ${measures.join(" ")}\n`);
  }
  await expect(lines.join("")).toMatchFileSnapshot("testing/pinned.txt");
});
