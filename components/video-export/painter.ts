import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createClipScene } from "@/components/scene/clip-scene";
import { ChangedPatch } from "@/components/scene/drawing/changed-patch";
import { sightOf } from "@/components/scene/drawing/culler";
import { HAZE_CSS } from "@/components/scene/drawing/look";
import { createMaterials } from "@/components/scene/drawing/materials";
import { disposeMeshes } from "@/components/scene/drawing/meshes";
import type { BuildOverlay } from "@/components/scene/research/overlay";
import type { Clip } from "@/lib/clip/clip";
import { PAPER } from "@/lib/figures/palette";
import { type Caption, drawCaptions } from "./captions";
import type { Layout } from "./frames";

/** With only its clip, it is what a participant sees. */
export interface Picture {
  clip: Clip;
  colours?: string[];
  overlay?: BuildOverlay;
  captions?: Caption[];
}

export interface Painter {
  canvas: HTMLCanvasElement;
  paint(seconds: number): void;
  dispose(): void;
}

const NO_WEBGL = "Drawing a video needs WebGL, which is off or has stopped. Try again, or try a smaller size.";
const DIVIDER_PIXELS = 2;

function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true, powerPreference: "high-performance" });
  } catch (cause) {
    throw new Error(NO_WEBGL, { cause });
  }
}

/** Paints the pictures at any time that is asked for, on a canvas that is not on the page. No clock has a part in it. */
export function createPainter(pictures: Picture[], layout: Layout): Painter {
  const { width, height } = layout.picture;
  const canvas = Object.assign(document.createElement("canvas"), { width: layout.width, height: layout.height });
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("This browser cannot make a picture of this size. Try a smaller one.");
  const renderer = createRenderer();
  renderer.setSize(width, height, false);
  renderer.setClearColor(HAZE_CSS);
  // The browser may restore a context between two frames, but not the picture that the next one builds on.
  let wasLost = false;
  renderer.domElement.addEventListener("webglcontextlost", () => {
    wasLost = true;
  });
  const materials = createMaterials();
  const camera = new PerspectiveCamera();

  const built = pictures.map(({ clip, colours, overlay: build, captions = [] }, index) => {
    const scene = createClipScene(clip, materials, { colours });
    const overlay = build?.(materials);
    const root = new Scene().add(scene.group, ...(overlay ? [overlay.group] : []));
    const onlyCarsMove = pictures.length === 1 && !overlay && clip.camera.poses.length === 1;
    const [left, top] = [(index % layout.columns) * width, Math.floor(index / layout.columns) * height];
    return { scene, overlay, root, patch: new ChangedPatch(clip.cars), onlyCarsMove, captions, left, top };
  });

  return {
    canvas,
    paint(seconds) {
      for (const { scene, overlay, root, patch, onlyCarsMove, captions, left, top } of built) {
        const moment = scene.momentAt(seconds);
        scene.show(moment, seconds, camera);
        overlay?.show(seconds);
        if (onlyCarsMove) patch.limit(renderer, camera, moment.cars, width, height);
        const sight = sightOf(renderer, camera, patch.zoom);
        scene.layGround(camera, sight);
        scene.cull(sight);
        renderer.render(root, camera);
        context.setTransform(1, 0, 0, 1, left, top);
        context.drawImage(renderer.domElement, 0, 0);
        context.fillStyle = PAPER;
        if (left > 0) context.fillRect(0, 0, DIVIDER_PIXELS, height);
        if (top > 0) context.fillRect(0, 0, width, DIVIDER_PIXELS);
        if (captions.length > 0) drawCaptions(context, captions, layout.picture);
      }
      if (wasLost || renderer.getContext().isContextLost()) throw new Error(NO_WEBGL);
    },
    dispose() {
      for (const { root, overlay } of built) {
        disposeMeshes(root);
        overlay?.dispose?.();
      }
      materials.dispose();
      renderer.dispose();
      // A browser allows a page only a few contexts, and would take away the oldest: the one that is on the screen.
      renderer.forceContextLoss();
    },
  };
}
