import { expect, test } from "vitest";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { isUndisturbed } from "@/lib/replication/benchmark";
import { measure } from "@/lib/replication/testing/recipes";
import { buildGrid } from "./grid";
import { presetProtocol } from "./presets";
import { typicalCondition, withNewCondition } from "./special-conditions";

const labelOf = (_, path) => ({ title: path.replace(/.*\./, ""), unit: "" });

test.each([
  ["pursuit", { neverCaught: true }, { neverCaught: false }],
  ["remote-driver", { offTrackSeconds: expect.toSatisfy((seconds) => seconds > 10) }, { offTrackSeconds: 0 }],
  [
    "photo-finish",
    { orangeViewLead: expect.toSatisfy((lead) => lead > 3), jumps: 37 },
    { blueViewLead: expect.closeTo(-7, 0), jumps: 0 },
  ],
])("%s gets a benchmark with no error, and attention clips at the two ends of its scale", async (preset, low, high) => {
  const roles = ["hidden-benchmark", "attention-low", "attention-high"];
  const protocol = protocolSchema.parse(roles.reduce(withNewCondition, presetProtocol(preset)));
  const [benchmark, bad, good] = protocol.conditions.slice(-3).map(({ clips }) => clips);
  expect([benchmark, bad, good].map(([clip]) => isUndisturbed(clip))).toEqual([true, false, true]);
  expect((await measure(benchmark[0])).meanError).toBe(0);
  for (const clip of bad) expect(await measure(clip)).toMatchObject(low);
  for (const clip of good) expect(await measure(clip)).toMatchObject(high);
});

test("a grid crosses a scenario's modes with latency, and refuses a latency for the mode that has no network", () => {
  const grid = (modes) => {
    const factors = [
      { path: "network.latencyMs", values: [50, 100] },
      { path: "mode", values: modes },
    ];
    return buildGrid(
      { base: typicalCondition(presetProtocol("remote-driver")), factors, levelPath: factors[0].path },
      labelOf,
    );
  };
  expect(
    grid(["naive", "replay"]).conditions.map(({ clips: [clip], level }) => [clip.mode, clip.network.latencyMs, level]),
  ).toEqual([
    ["naive", 50, 50],
    ["naive", 100, 100],
    ["replay", 50, 50],
    ["replay", 100, 100],
  ]);
  expect(() => grid(["local"])).toThrow(/the remote-driver scenario has no latencyms/);
});
