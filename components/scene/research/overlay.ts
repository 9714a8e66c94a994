import { Group, type Object3D } from "three";
import type { Materials } from "../drawing/materials";

/** Something that researchers see laid over a clip. */
export interface Overlay {
  group: Object3D;
  show(seconds: number): void;
  /** Frees its own materials. Whoever built it frees its meshes. */
  dispose?(): void;
}

export type BuildOverlay = (materials: Materials) => Overlay;

export function joinOverlays(overlays: Overlay[]): Overlay {
  const group = new Group();
  for (const overlay of overlays) group.add(overlay.group);
  return {
    group,
    show(seconds) {
      for (const overlay of overlays) overlay.show(seconds);
    },
    dispose() {
      for (const overlay of overlays) overlay.dispose?.();
    },
  };
}
