import { DoubleSide, ShaderMaterial } from "three";
import type { Point } from "@/lib/clip/clip";
import { DRAW_ORDER, rgb } from "../drawing/look";
import { orderedMesh } from "../drawing/meshes";
import { ShapeBuilder } from "../drawing/shape-builder";
import type { Overlay } from "./overlay";

/** A convex patch of paint on the ground. */
export interface GroundMark {
  corners: Point[];
  colour: string;
  /** The clip time at which it appears. */
  from: number;
}

const FADE_SECONDS = 8;

const createMaterial = (): ShaderMaterial =>
  new ShaderMaterial({
    uniforms: { now: { value: 0 } },
    vertexShader: `
      attribute vec4 tint;
      varying vec4 mark;
      void main() {
        mark = tint;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float now;
      varying vec4 mark;
      void main() {
        float age = now - mark.a;
        gl_FragColor = vec4(mark.rgb, step(-0.001, age) * max(0.6, 1.0 - 0.4 * age / ${FADE_SECONDS}.0));
      }`,
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: false,
  });

/** Paint that appears as the clip plays and then pales. */
export function createGroundMarks(marks: GroundMark[]): Overlay {
  const material = createMaterial();
  const shape = new ShapeBuilder("none");
  for (const { corners, colour, from } of marks) {
    shape.face(
      corners.map(({ x, y }) => [x, y, 0]),
      [...rgb(colour), from],
    );
  }
  return {
    group: orderedMesh(shape.build(), material, DRAW_ORDER.marks),
    show(seconds) {
      if (material.uniforms.now) material.uniforms.now.value = seconds;
    },
    dispose: () => material.dispose(),
  };
}
