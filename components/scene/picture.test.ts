import { Matrix4, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { shifted } from "@/lib/clip/geometry";
import { paperRecipe } from "@/lib/clip/testing/paper";
import { CAMERA_KINDS, windingRun } from "@/lib/clip/testing/runs";
import { PAPER_VIEW, viewSchema } from "@/lib/clip/view";
import { run } from "@/lib/replication/testing/recipes";
import { createClipScene } from "./clip-scene";
import { aimCamera } from "./drawing/camera";
import { sightOf } from "./drawing/culler";
import { createMaterials } from "./drawing/materials";
import { meshesUnder } from "./drawing/meshes";

const materials = createMaterials();
const camera = new PerspectiveCamera();
const PAPER_SENDERS = [
  ...[6, 7.5, 9, 10.5].map((threshold) => ({ kind: "spatial", threshold })),
  ...[1, 2, 3, 4, 5, 7].map((threshold) => ({ kind: "time-space", threshold })),
];

/** From the middle of a 1280 × 720 picture. */
function pixelOf({ x, y }, z = 0) {
  const projected = new Vector3(x, y, z).project(camera);
  return { x: projected.x * 640, y: projected.y * 360 };
}

const pixelsBetween = (first, second) =>
  Math.hypot(pixelOf(first).x - pixelOf(second).x, pixelOf(first).y - pixelOf(second).y);
const cornersOf = (pose, length) =>
  [-0.5, 0.5].flatMap((ahead) =>
    [-0.24, 0.24].map((left) => shifted(pose, pose.heading, ahead * length, left * length)),
  );

function meshesOf(clip) {
  const { group } = createClipScene(clip, materials);
  group.updateMatrixWorld();
  return group.getObjectsByProperty("isMesh", true);
}

/** The steps, among every 25th, at which a ray from the camera to the middle or a corner of the car meets scenery. */
function hiddenSteps(clip) {
  const scene = createClipScene(clip, materials);
  const scenery = meshesUnder(scene.group).filter((mesh) => mesh.material === materials.scenery);
  expect(scenery.length).toBeGreaterThan(0);
  const { poses, length } = clip.cars[0];
  return [...poses.keys()].filter((step) => {
    if (step % 25) return false;
    // Rays are many times as quick against only what is drawn.
    scene.show(scene.momentAt(step * clip.stepSeconds), 0, camera);
    scene.cull(
      sightOf({ domElement: { width: 1280, height: 720 }, getContextAttributes: () => null }, camera, new Matrix4()),
    );
    const eye = new Vector3().copy((clip.camera.poses[step] ?? clip.camera.poses[0]).position);
    return [poses[step], ...cornersOf(poses[step], length)].some(({ x, y }) => {
      const ray = new Vector3(x, y, 0.15 * length).sub(eye);
      return new Raycaster(eye, ray.clone().normalize(), 0, ray.length()).intersectObjects(scenery).length > 0;
    });
  });
}

describe("the threshold study at 1280 × 720", () => {
  it.each(PAPER_SENDERS)("keeps a car of 30 px in view, and its jumps plain: $kind $threshold", async (sender) => {
    let [shortest, nearestEdge, typicalJump] = [Infinity, Infinity, Infinity];
    for (let start = 0; start < 25; start++) {
      const clip = composeClip(await run(paperRecipe(sender, start / 25, start + 1)), PAPER_VIEW);
      aimCamera(camera, clip.camera.poses[0], clip.camera.verticalFieldOfView);
      const { poses, jumps, length } = clip.cars[0];
      for (const pose of poses) {
        shortest = Math.min(
          shortest,
          pixelsBetween(shifted(pose, pose.heading, length / 2), shifted(pose, pose.heading, -length / 2)),
        );
        for (const corner of cornersOf(pose, length)) {
          const { x, y } = pixelOf(corner, 0.3 * length);
          nearestEdge = Math.min(nearestEdge, 640 - Math.abs(x), 360 - Math.abs(y));
        }
      }
      const sizes = jumps
        .map((step) => pixelsBetween(poses[step - 1], poses[step]))
        .sort((first, second) => first - second);
      typicalJump = Math.min(typicalJump, sizes[sizes.length >> 1]);
    }
    expect(shortest).toBeGreaterThanOrEqual(30);
    expect(nearestEdge).toBeGreaterThan(0);
    // An ordinary step is under 3 px.
    expect(typicalJump).toBeGreaterThan(9);
  });

  it("has the same scenery in every clip, and it never hides the car", async () => {
    const clips = await Promise.all(
      [0, 0.3, 0.6].map(async (start, index) =>
        composeClip(await run(paperRecipe(PAPER_SENDERS[[3, 9, 9][index]], start)), PAPER_VIEW),
      ),
    );
    const shapes = clips.map((clip) =>
      meshesOf(clip)
        .map((mesh) => mesh.geometry.attributes.position.array.join())
        .join(),
    );
    expect(new Set(shapes).size).toBe(1);
    expect(clips.flatMap(hiddenSteps)).toEqual([]);
  });
});

it.each([
  [0.85, false],
  [0.3, true],
])("a fixed camera at an elevation of %s draws the sky: %s", async (elevation, expected) => {
  const clip = composeClip(
    await run(paperRecipe()),
    viewSchema.parse({ camera: { kind: "fixed", elevation, fieldOfView: 0.7 } }),
  );
  const scene = createClipScene(clip, materials);
  scene.show(scene.momentAt(0), 0, camera);
  const drawn = [];
  scene.group.traverseVisible((object) => drawn.push(object.material));
  expect(drawn.includes(materials.sky)).toBe(expected);
});

describe.each(CAMERA_KINDS)("with the %s camera", (kind) => {
  const view = viewSchema.parse({ camera: { kind } });

  it("scenery never hides the car on an ellipse, a winding road or a circuit", async () => {
    const runs = [await run(paperRecipe()), windingRun(), await run({ drive: { kind: "circuit" } })];
    expect(runs.map((each) => hiddenSteps(composeClip(each, view)))).toEqual([[], [], []]);
  });

  it("sixteen cars on a long road take at most 25 draw calls", () => {
    const one = windingRun();
    const meshes = meshesOf(composeClip({ ...one, cars: Array(16).fill(one.cars[0]) }, view));
    expect(meshes.flatMap((mesh) => mesh.material).length).toBeLessThanOrEqual(25);
  });
});

it.each([
  ["no road", null],
  [
    "a road of no length",
    {
      centreLine: [
        { x: 1, y: 1 },
        { x: 1, y: 1 },
      ],
      closed: true,
      width: 8,
    },
  ],
  [
    "a road of 1,000 km",
    {
      centreLine: [
        { x: 0, y: 0 },
        { x: 1e6, y: 0 },
      ],
      closed: false,
      width: 8,
    },
  ],
])("a world with %s has only finite shapes", (_, road) => {
  const clip = composeClip(
    { ...windingRun(50, 1), world: { road, obstacles: [] } },
    viewSchema.parse({ camera: { kind: "chase" } }),
  );
  const attributes = meshesOf(clip).flatMap((mesh) => Object.values(mesh.geometry.attributes));
  expect(attributes.every(({ array }) => array.every(Number.isFinite))).toBe(true);
});
