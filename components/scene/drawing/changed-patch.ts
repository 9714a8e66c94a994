import { Box3, Matrix4, type PerspectiveCamera, Vector3, Vector4, type WebGLRenderer } from "three";
import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";

/** In car lengths: a cube this far around a car's position holds its body and its shadow. */
const CAR_REACH = 0.85;
const SPARE_PIXELS = 2;

/**
 * Under a camera that stands still only the cars move, so a frame need only paint where they were and where they are.
 * That is a few thousand pixels in place of a million, and a few of the world's triangles in place of all. The canvas
 * must preserve its drawing buffer.
 */
export class ChangedPatch {
  /** For each car, in the picture: where it is, and that together with where it was. */
  private readonly areas: { length: number; painted: Box3; changed: Box3 }[];
  private readonly patch = new Box3();
  private readonly point = new Vector3();
  private hasPicture = false;
  /** Stretches the patch to fill the picture, as a projection would. */
  readonly zoom = new Matrix4();

  constructor(cars: { length: number }[]) {
    this.areas = cars.map(({ length }) => ({ length, painted: new Box3(), changed: new Box3() }));
  }

  /** Makes the next frame a whole one. */
  forget(renderer: WebGLRenderer): void {
    this.hasPicture = false;
    this.paintWhole(renderer);
  }

  /** Limits the renderer's next frame to what these poses change. */
  limit(renderer: WebGLRenderer, camera: PerspectiveCamera, poses: Pose[], width: number, height: number): void {
    const { areas, patch, point } = this;
    const hadPicture = this.hasPicture;
    patch.makeEmpty();
    this.hasPicture = true;
    for (const [index, { length, painted, changed }] of areas.entries()) {
      const { x, y, z } = itemAt(poses, index);
      changed.copy(painted);
      // A car in the air is apart from its shadow.
      painted
        .makeEmpty()
        .expandByPoint(point.set(x, y, z))
        .expandByScalar(CAR_REACH * length + Math.abs(z))
        .applyMatrix4(camera.matrixWorldInverse);
      // What reaches behind the camera has no bounds in the picture.
      if (painted.max.z >= 0) this.hasPicture = false;
      patch.union(changed.union(painted.applyMatrix4(camera.projectionMatrix)));
    }
    if (!hadPicture || !this.hasPicture) {
      this.paintWhole(renderer);
      return;
    }
    const around = ({ min, max }: Box3, spare: number): Vector4 => {
      const [left, bottom] = [pixel(min.x, width) - spare, pixel(min.y, height) - spare];
      return new Vector4(left, bottom, pixel(max.x, width) + spare - left, pixel(max.y, height) + spare - bottom);
    };
    // The renderer rounds each rectangle to its own pixels, so each is wider than those that it must hold.
    const [scissor, drawn] = [around(patch, 2 * SPARE_PIXELS), around(patch, 3 * SPARE_PIXELS)];
    renderer.autoClear = false;
    renderer.setScissorTest(true);
    // A field's patch is mostly unchanged. The nearest depth shuts that out, and each car's own area is opened again.
    renderer.setScissor(scissor);
    renderer.state.buffers.depth.setClear(0);
    renderer.clearDepth();
    renderer.state.buffers.depth.setClear(1);
    for (const { changed } of areas) {
      renderer.setScissor(around(changed, SPARE_PIXELS));
      renderer.clear();
    }
    renderer.setScissor(scissor);
    const { x: left, y: bottom, width: across, height: up } = drawn;
    this.zoom
      .makeScale(width / across, height / up, 1)
      .setPosition((width - 2 * left - across) / across, (height - 2 * bottom - up) / up, 0);
  }

  private paintWhole(renderer: WebGLRenderer): void {
    renderer.autoClear = true;
    renderer.setScissorTest(false);
    this.zoom.identity();
  }
}

function pixel(fromMiddle: number, size: number): number {
  return ((Math.max(-1, Math.min(1, fromMiddle)) + 1) / 2) * size;
}
