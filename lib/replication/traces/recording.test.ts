import { expect, test } from "vitest";
import { textFile } from "@/lib/tables/testing/files";
import { loadPhysics } from "../car/physics";
import { circuitRoad } from "../car/track";
import { loadDrive } from "../drives/true-drive";
import { recipeSchema } from "../recipe";
import { startLiveDrive } from "./live-drive";
import { read } from "./testing/files";

const NONE = { up: false, down: false, left: false, right: false };

test("a drive by keyboard replays as it was driven, controls included", async () => {
  const road = circuitRoad(14);
  const live = startLiveDrive(await loadPhysics(), road);
  live.advance(0.2, NONE);
  expect(live.seconds()).toBe(0);
  const seen = new Map();
  for (let frame = 0; frame < 300; frame++) {
    live.advance(frame % 2 ? 0.013 : 0.024, { ...NONE, up: frame < 200, down: frame >= 200, left: frame > 100 });
    seen.set(Math.round(live.seconds() * 100), live.state());
  }
  const file = textFile(live.write());
  live.free();
  const recipe = recipeSchema.parse({ seconds: 5.5, stepHz: 100, drive: { kind: "recording", file: "lap.json" } });
  const { states, world } = (await loadDrive(recipe, async () => file))();
  expect(world.road).toEqual(road);
  for (const [step, state] of [...seen].filter(([step]) => step <= 550)) {
    for (const [key, value] of Object.entries(state)) expect(states[step][key]).toBeCloseTo(value as number, 10);
  }
  expect([states[100].throttle, states[400].brake, Math.sign(states[300].steering)]).toEqual([1, 1, 1]);
});

test.each([
  ["time,x,y", "not valid JSON"],
  ['{"format":"ghostlap-recording","version":2}', "version"],
])("%s is not a recording", (text, message) => expect(read(text, {}, "recording")).rejects.toThrow(message));
