import { BackSide, DoubleSide, ShaderMaterial, type ShaderMaterialParameters } from "three";
import { CAR, CAR_SHADOW } from "./car-shaders";
import { createNoiseTexture } from "./noise";
import { placementUniforms } from "./parts-mesh";
import { START, TARMAC, VERGE } from "./road-shaders";
import { GROUND, HILLS, SCENERY, SCENERY_SHADOWS, type Shaders, SKY } from "./world-shaders";

type MaterialName =
  | "ground"
  | "tarmac"
  | "start"
  | "verge"
  | "sky"
  | "hills"
  | "scenery"
  | "sceneryShadows"
  | "car"
  | "ghost"
  | "carShadow";

export interface Materials extends Record<MaterialName, ShaderMaterial> {
  /** Haze begins at `clearDistance` from the camera. */
  setScale(sceneryScale: number, clearDistance: number): void;
  dispose(): void;
}

const GHOST_OPACITY = 0.6;

/** One set lasts as long as its canvas, so that a new clip compiles no shader. */
export function createMaterials(): Materials {
  const shared = { noise: { value: createNoiseTexture() }, sceneryScale: { value: 1 }, clearDistance: { value: 0 } };
  const material = (shaders: Shaders, options: ShaderMaterialParameters = {}): ShaderMaterial =>
    new ShaderMaterial({ ...shaders, uniforms: shared, ...options });
  const overGround = { transparent: true, depthWrite: false };
  const materials = {
    ground: material(GROUND),
    tarmac: material(TARMAC, { side: DoubleSide }),
    start: material(START, { side: DoubleSide }),
    verge: material(VERGE, { side: DoubleSide }),
    sky: material(SKY, { side: BackSide, depthWrite: false }),
    hills: material(HILLS),
    scenery: material(SCENERY),
    sceneryShadows: material(SCENERY_SHADOWS, overGround),
    car: material(CAR, { uniforms: { ...placementUniforms(), opacity: { value: 1 } } }),
    // Set back a little, so that a ghost just where a solid car stands is hidden and does not flicker through it.
    ghost: material(CAR, {
      uniforms: { ...placementUniforms(), opacity: { value: GHOST_OPACITY } },
      transparent: true,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 4,
    }),
    carShadow: material(CAR_SHADOW, overGround),
  };
  for (const [name, each] of Object.entries(materials)) each.name = name;
  return {
    ...materials,
    setScale(sceneryScale, clearDistance) {
      shared.sceneryScale.value = sceneryScale;
      shared.clearDistance.value = clearDistance;
    },
    dispose() {
      shared.noise.value.dispose();
      for (const each of Object.values(materials)) each.dispose();
    },
  };
}
