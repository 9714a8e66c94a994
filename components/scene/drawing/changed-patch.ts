import { Box3, Matrix4, type PerspectiveCamera, Vector3, type WebGLRenderer } from "three";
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
  private readonly painted = new Box3();
  private readonly patch = new Box3();
  private readonly car = new Box3();
  private readonly point = new Vector3();
  private hasPicture = false;
  /** Stretches the patch to fill the picture, as a projection would. */
  readonly zoom = new Matrix4();

  constructor(private readonly cars: { length: number }[]) {}

  /** Makes the next frame a whole one. */
  forget(): void {
    this.hasPicture = false;
    this.zoom.identity();
  }

  /** Limits the renderer's next frame to what these poses change. */
  limit(renderer: WebGLRenderer, camera: PerspectiveCamera, poses: Pose[], width: number, height: number): void {
    const { painted, patch, car, point } = this;
    const hadPicture = this.hasPicture;
    patch.copy(painted);
    painted.makeEmpty();
    this.hasPicture = true;
    for (let index = 0; index < poses.length; index++) {
      const { x, y, z } = itemAt(poses, index);
      // A car in the air is apart from its shadow.
      const reach = CAR_REACH * itemAt(this.cars, index).length + Math.abs(z);
      car
        .makeEmpty()
        .expandByPoint(point.set(x, y, z))
        .expandByScalar(reach)
        .applyMatrix4(camera.matrixWorldInverse);
      // What reaches behind the camera has no bounds in the picture.
      if (car.max.z >= 0) this.hasPicture = false;
      painted.union(car.applyMatrix4(camera.projectionMatrix));
    }
    const { min, max } = patch.union(painted);
    const [left, right] = [pixel(min.x, width) - SPARE_PIXELS, pixel(max.x, width) + SPARE_PIXELS];
    const [bottom, top] = [pixel(min.y, height) - SPARE_PIXELS, pixel(max.y, height) + SPARE_PIXELS];
    const isPatch = hadPicture && this.hasPicture;
    renderer.setScissor(left, bottom, right - left, top - bottom);
    renderer.setScissorTest(isPatch);
    if (!isPatch) {
      this.zoom.identity();
      return;
    }
    // The renderer rounds the patch to its own pixels, so what is just outside must be drawn too.
    const [across, up] = [right - left + 2 * SPARE_PIXELS, top - bottom + 2 * SPARE_PIXELS];
    this.zoom
      .makeScale(width / across, height / up, 1)
      .setPosition((width - left - right) / across, (height - bottom - top) / up, 0);
  }
}

function pixel(fromMiddle: number, size: number): number {
  return ((Math.max(-1, Math.min(1, fromMiddle)) + 1) / 2) * size;
}
