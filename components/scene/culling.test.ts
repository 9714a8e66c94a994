import fc from "fast-check";
import { Matrix4, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { paperRecipe } from "@/lib/clip/testing/paper";
import { windingRun } from "@/lib/clip/testing/runs";
import { viewSchema } from "@/lib/clip/view";
import { run } from "@/lib/replication/testing/recipes";
import { type ClipScene, createClipScene } from "./clip-scene";
import { sightOf } from "./drawing/culler";
import { createMaterials } from "./drawing/materials";
import { meshesUnder } from "./drawing/meshes";
import { GROUND_REACH } from "./world/ground";

const materials = createMaterials();
const camera = new PerspectiveCamera();
const ROAD = [materials.tarmac, materials.start, materials.verge];
const PICTURE = { width: 641, height: 361 };
const renderer = { domElement: PICTURE, getContextAttributes: () => ({ antialias: false }) };

const meshesOf = (scene, wanted) => meshesUnder(scene.group).filter(({ material }) => wanted.includes(material));
const triangles = ({ geometry }) => Math.min(geometry.index.count, geometry.drawRange.count) / 3;

function draw(scene, seconds) {
  scene.show(scene.momentAt(seconds), seconds, camera);
  const sight = sightOf(renderer, camera, new Matrix4());
  scene.layGround(camera, sight);
  scene.cull(sight);
  scene.group.updateMatrixWorld();
  meshesOf(scene, [materials.ground])[0].geometry.computeBoundingSphere();
}

function rayThrough(column, row) {
  const [x, y] = [(2 * column + 1) / PICTURE.width - 1, (2 * row + 1) / PICTURE.height - 1];
  const { elements } = camera.projectionMatrix;
  const direction = new Vector3(x / elements[0], y / elements[5], -1).transformDirection(camera.matrixWorld);
  return new Raycaster(camera.position, direction);
}

/** Its road crosses itself, and turns more tightly than it is wide. */
function knottedRun() {
  const centreLine = [
    [0, 0],
    [60, 0],
    [62, 3],
    [20, 6],
    [30, -30],
  ].map(([x, y]) => ({ x, y }));
  return { ...windingRun(60), world: { road: { centreLine, closed: false, width: 14 }, obstacles: [] } };
}

const anyPixel = fc.tuple(fc.noBias(fc.nat(PICTURE.width - 1)), fc.noBias(fc.nat(PICTURE.height - 1)));
const pixels = fc.sample(anyPixel, { seed: 1, numRuns: 300 });

describe.each([
  ["an ellipse", "chase", () => run(paperRecipe())],
  ["an ellipse", "fixed", () => run(paperRecipe())],
  ["a winding road", "driver", windingRun],
  ["a knotted road", "trackside", knottedRun],
])("on %s, from the %s camera", (_, kind, makeRun) => {
  let culled: ClipScene;
  let whole: ClipScene;
  beforeAll(async () => {
    const clip = composeClip(await makeRun(), viewSchema.parse({ camera: { kind } }));
    [culled, whole] = [createClipScene(clip, materials), createClipScene(clip, materials)];
  });

  test("every pixel below the horizon has grass or road", () => {
    const flat = meshesOf(culled, [materials.ground, ...ROAD]);
    for (const seconds of [0, 0.7, 1.9, 11]) {
      draw(culled, seconds);
      const seeGround = pixels.filter((pixel) => {
        return rayThrough(...pixel).ray.direction.z * GROUND_REACH < -2 * camera.position.z;
      });
      expect(seeGround.length).toBeGreaterThan(50);
      expect(seeGround.filter((pixel) => rayThrough(...pixel).intersectObjects(flat).length === 0)).toEqual([]);
    }
  });

  test("the same scenery is in front at each pixel, from under half of the triangles", () => {
    draw(culled, 1.3);
    const [[kept], [all]] = [culled, whole].map((scene) => meshesOf(scene, [materials.scenery]));
    const seen = (mesh) => pixels.slice(0, 80).map((pixel) => rayThrough(...pixel).intersectObject(mesh)[0]?.distance);
    const expected = seen(all);
    expect(expected.filter(Boolean)).not.toEqual([]);
    expect(seen(kept)).toEqual(expected);
    expect(triangles(kept)).toBeLessThan(triangles(all) / 2);
  });
});

test("behind the car, little grass is laid under the road, and all of it once the road is hidden", async () => {
  const clip = composeClip(await run(paperRecipe()), viewSchema.parse({ camera: { kind: "chase" } }));
  const scene = createClipScene(clip, materials);
  const [road, ground] = [meshesOf(scene, ROAD), meshesOf(scene, [materials.ground])];
  const meets = (meshes) => (pixel) => rayThrough(...pixel).intersectObjects(meshes).length > 0;
  draw(scene, 3);
  const onRoad = pixels.filter(meets(road));
  expect(onRoad.filter(meets(ground)).length).toBeLessThan(0.15 * onRoad.length);
  for (const mesh of road) mesh.visible = false;
  draw(scene, 3);
  expect(onRoad.filter(meets(ground))).toEqual(onRoad);
});
