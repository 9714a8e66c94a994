import { PerspectiveCamera, Vector3 } from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { expectedMinutes } from "@/lib/methods/duration";
import { artefactsOfRun } from "@/lib/replication/artefacts/of-run";
import { RATING_INPUTS } from "@/lib/replication/rating/inputs";
import { createSimulator } from "@/lib/replication/simulate";
import { listFamilies } from "../families";
import { presetProtocol } from ".";

/** How far out the car's ends get (1 is the picture's edge), and the fewest pixels that its length spans at 720p. */
function framing(clip) {
  const camera = new PerspectiveCamera((clip.camera.verticalFieldOfView * 180) / Math.PI, 16 / 9, 0.1, 1e5);
  camera.up.set(0, 0, 1);
  const [{ poses, length }] = clip.cars;
  let [furthestOut, leastPixels] = [0, Infinity];
  for (const [step, { x, y, heading }] of poses.entries()) {
    const { position, target } = clip.camera.poses[step] ?? clip.camera.poses[0];
    camera.position.set(position.x, position.y, position.z);
    camera.lookAt(target.x, target.y, target.z);
    camera.updateMatrixWorld();
    for (const end of [-length / 2, length / 2]) {
      const seen = new Vector3(x + end * Math.cos(heading), y + end * Math.sin(heading), 0).project(camera);
      furthestOut = Math.max(furthestOut, Math.abs(seen.x), Math.abs(seen.y), seen.z > 1 ? Infinity : 0);
    }
    const depth = -new Vector3(x, y, 0).applyMatrix4(camera.matrixWorldInverse).z;
    leastPixels = Math.min(leastPixels, (360 * length) / (depth * Math.tan(clip.camera.verticalFieldOfView / 2)));
  }
  return { furthestOut, leastPixels };
}

describe.each(["small-thresholds", "blenders", "shipping-game"])("the preset %s", (name) => {
  const protocol = presetProtocol(name);
  const runs = new Map();
  beforeAll(async () => {
    const simulator = createSimulator();
    for (const index of [0, 1]) {
      for (const { clips } of protocol.conditions) runs.set(clips[index], await simulator.run(clips[index]));
    }
  }, 60_000);

  test("takes under 20 minutes", () => expect(expectedMinutes(protocol)).toBeLessThan(20));

  test("keeps the car in view and at least 30 px long", () => {
    for (const run of runs.values()) {
      const { furthestOut, leastPixels } = framing(composeClip(run, protocol.view));
      expect(furthestOut).toBeLessThan(1);
      expect(leastPixels).toBeGreaterThan(30);
    }
  });

  test("sends a tenth fewer packets, and moves a tenth more roughly, at each next level", () => {
    for (const { members } of listFamilies(protocol)) {
      for (const [index, { clips }] of members.slice(1).entries()) {
        for (const [clip, recipe] of clips.entries()) {
          const [below, above] = [runs.get(members[index].clips[clip]).measures, runs.get(recipe).measures];
          expect(above.packets).toBeLessThan(0.9 * below.packets);
          expect(above.rmsAcceleration).toBeGreaterThan(1.1 * below.rmsAcceleration);
        }
      }
    }
  });
});

/** Each condition's artefacts in each of its two clips, which must keep the car in view. */
async function artefactsInView(protocol) {
  const simulator = createSimulator();
  const artefacts = new Map(protocol.conditions.map((condition) => [condition.name, []]));
  for (const index of [0, 1]) {
    for (const { name, clips } of protocol.conditions) {
      const run = await simulator.run(clips[index]);
      const { furthestOut, leastPixels } = framing(composeClip(run, protocol.view));
      expect.soft(furthestOut, name).toBeLessThan(1);
      expect.soft(leastPixels, name).toBeGreaterThan(30);
      artefacts.get(name).push({ ...artefactsOfRun(run), packetsPerSecond: run.measures.packetsPerSecond });
    }
  }
  return artefacts;
}

test("calibration takes a quarter of an hour, and each family's artefact grows at each level, in both clips", async () => {
  const protocol = presetProtocol("calibration");
  expect(expectedMinutes(protocol)).toBe(15);
  const artefacts = await artefactsInView(protocol);
  for (const { name, members } of listFamilies(protocol)) {
    const key = name === "rubber-banding" ? "rubberBanding" : name;
    for (const clip of [0, 1]) {
      const sizes = members.map((member) => artefacts.get(member.name)[clip][key]);
      expect.soft(sizes[0], name).toBeGreaterThan(0);
      for (const [at, size] of sizes.slice(1).entries()) expect.soft(size, name).toBeGreaterThan(1.1 * sizes[at]);
    }
  }
  const all = [...artefacts.values()].flat();
  const unspanned = RATING_INPUTS.filter(({ key, negligible }) => all.every((clip) => clip[key] < 5 * negligible));
  // It shows one car.
  expect(unspanned.map(({ key }) => key)).toEqual(["passingThrough"]);
}, 60_000);

test("send-rate takes under 20 minutes, keeps the car in view, and sends as often as each level says", async () => {
  const protocol = presetProtocol("send-rate");
  expect(expectedMinutes(protocol)).toBeLessThan(20);
  const artefacts = await artefactsInView(protocol);
  for (const { name, level } of listFamilies(protocol).flatMap(({ members }) => members))
    expect.soft((artefacts.get(name)[0].packetsPerSecond * level) / 1000, name).toBeCloseTo(1, 1);
}, 60_000);

test("the collisions preset is short, keeps each scheme's car in view, and its schemes differ", async () => {
  const protocol = presetProtocol("collisions");
  expect(expectedMinutes(protocol)).toBeLessThan(20);
  const simulator = createSimulator();
  const errors = [];
  for (const index of [0, 1, 2]) {
    for (const { clips } of protocol.conditions.filter(({ level }) => level === 500)) {
      const run = await simulator.run(clips[index]);
      const { furthestOut, leastPixels } = framing(composeClip(run, protocol.view));
      expect(furthestOut).toBeLessThan(1);
      expect(leastPixels).toBeGreaterThan(30);
      errors.push(run.measures.meanError);
    }
  }
  expect(new Set(errors).size).toBe(15);
}, 60_000);

test("the latency-only control trails by 200 ms and has no other fault", async () => {
  const { clips } = presetProtocol("small-thresholds").conditions.find(({ name }) => name === "latency alone");
  const { measures } = await createSimulator().run(clips[0]);
  expect(measures.lagSeconds).toBeCloseTo(0.2);
  expect(measures.lagAdjustedError).toBeLessThan(0.01);
  expect(measures.maxJump).toBeLessThan(0.02);
});
