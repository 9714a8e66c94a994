import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  type Mesh,
  type PerspectiveCamera,
  Vector3,
  Vector4,
} from "three";
import type { Point } from "@/lib/clip/clip";
import type { Sight } from "../drawing/culler";
import { DRAW_ORDER } from "../drawing/look";
import type { Materials } from "../drawing/materials";
import { orderedMesh } from "../drawing/meshes";

/** The ground ends this far ahead of the camera, in metres. */
export const GROUND_REACH = 54_000;

const [COLUMNS, ROWS] = [64, 45];
/** A row's tiles alternate at worst. */
const MOST_PANES = (COLUMNS / 2) * ROWS;
/** In metres ahead of the camera. Nothing nearer is in the picture. */
const NEAREST = 1e-3;
/** A tile's sides are rounded to even pixels, and the road's corners to parts of one. */
const SPARE_PIXELS = 1.5;

/** Tiles from `left` and `bottom` up to, but not including, `right` and `top`. */
interface Pane {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

/**
 * The grass, laid afresh for each frame on the tiles of the picture that the road does not wholly cover. A software
 * renderer shades a pixel even where something nearer hides it, so grass under the road would cost as much as any.
 */
export class Ground {
  readonly mesh: Mesh;
  private readonly corners = new BufferAttribute(new Float32Array(MOST_PANES * 4 * 3), 3).setUsage(DynamicDrawUsage);
  /** For each tile, whether the road's outline touches it. */
  private readonly touched = new Uint8Array(COLUMNS * ROWS);
  /** For each tile, how the outline's winding number changes from the tile to its left. */
  private readonly crossings = new Int16Array(COLUMNS * ROWS);
  private readonly ray = new Vector3();

  constructor(materials: Materials) {
    const indices = Array.from({ length: MOST_PANES }, (_, pane) =>
      [0, 1, 2, 0, 2, 3].map((corner) => 4 * pane + corner),
    );
    const geometry = new BufferGeometry().setAttribute("position", this.corners).setIndex(indices.flat());
    this.mesh = Object.assign(orderedMesh(geometry, materials.ground, DRAW_ORDER.ground), { frustumCulled: false });
  }

  /** `outline` goes once round the road. The camera must not be rolled. */
  lay(camera: PerspectiveCamera, { toPicture, width, height }: Sight, outline: readonly Point[]): void {
    this.touched.fill(0);
    this.crossings.fill(0);
    const [from, to] = [new Vector4(), new Vector4()];
    for (let index = -1; index < outline.length; index++) {
      const { x = 0, y = 0 } = outline.at(index) ?? {};
      from.copy(to);
      to.set(x, y, 0, 1).applyMatrix4(toPicture);
      if (index >= 0) this.trace(from, to, (SPARE_PIXELS * ROWS) / height);
    }

    const { position, matrixWorld, projectionMatrix } = camera;
    const [across, up] = [projectionMatrix.elements[0], projectionMatrix.elements[5]];
    const { 6: upwardRise, 10: backwardRise } = matrixWorld.elements;
    // The height in the picture, from -1 to 1, at which the ground is as far as it reaches.
    const edge = ((backwardRise - position.z / GROUND_REACH) * up) / Math.max(1e-9, upwardRise);
    // On whole, even pixels, panes meet without cracks and share none of the blocks of four that are shaded together.
    const placeOf = (share: number, pixels: number): number =>
      share === 1 ? 1 : (4 * Math.round((share * pixels) / 2)) / pixels - 1;
    let vertex = 0;
    const addCorner = (column: number, row: number): void => {
      const [x, y] = [placeOf(column / COLUMNS, width), Math.min(edge, placeOf(row / ROWS, height))];
      const ray = this.ray.set(x / across, y / up, -1).transformDirection(matrixWorld);
      const length = position.z / -ray.z;
      this.corners.setXYZ(vertex++, ray.x * length, ray.y * length, 0);
    };
    const rows = clamp(Math.ceil(((edge + 1) / 2 + SPARE_PIXELS / height) * ROWS), ROWS);
    for (const { left, right, bottom, top } of this.barePanes(rows)) {
      addCorner(left, bottom);
      addCorner(right, bottom);
      addCorner(right, top);
      addCorner(left, top);
    }
    this.mesh.position.set(position.x, position.y, 0);
    this.mesh.geometry.setDrawRange(0, (vertex / 4) * 6);
    this.corners.clearUpdateRanges();
    this.corners.addUpdateRange(0, 3 * vertex);
    this.corners.needsUpdate = vertex > 0;
  }

  /** Marks the tiles that one edge of the outline touches, and where it crosses the middle of each row. `spare` is in tiles. */
  private trace(from: Vector4, to: Vector4, spare: number): void {
    if (from.w < NEAREST && to.w < NEAREST) return;
    const inFront = (end: Vector4, other: Vector4): Vector4 =>
      end.w < NEAREST ? end.clone().lerp(other, (NEAREST - end.w) / (other.w - end.w)) : end;
    const start = inFront(from, to);
    const end = inFront(to, from);
    const x0 = ((start.x / start.w + 1) / 2) * COLUMNS;
    const y0 = ((start.y / start.w + 1) / 2) * ROWS;
    const x1 = ((end.x / end.w + 1) / 2) * COLUMNS;
    const y1 = ((end.y / end.w + 1) / 2) * ROWS;
    const low = Math.min(y0, y1);
    const high = Math.max(y0, y1);
    const xAt = (y: number, level: number): number =>
      low === high ? level : x0 + ((Math.max(low, Math.min(high, y)) - y0) / (y1 - y0)) * (x1 - x0);
    for (let row = Math.max(0, Math.floor(low - spare)); row < Math.min(ROWS, high + spare); row++) {
      const below = xAt(row - spare, x0);
      const above = xAt(row + 1 + spare, x1);
      const first = row * COLUMNS;
      const left = clamp(Math.floor(Math.min(below, above) - spare), COLUMNS);
      this.touched.fill(1, first + left, first + clamp(Math.ceil(Math.max(below, above) + spare), COLUMNS));
      const column = clamp(Math.round(xAt(row + 0.5, x0)), COLUMNS);
      if (low <= row + 0.5 && row + 0.5 < high && column < COLUMNS) {
        this.crossings[first + column] = (this.crossings[first + column] ?? 0) + Math.sign(y1 - y0);
      }
    }
  }

  /** Rectangles over every tile that may show grass. */
  private barePanes(rows: number): Pane[] {
    const panes: Pane[] = [];
    let below: Pane[] = [];
    for (let row = 0; row < rows; row++) {
      const here: Pane[] = [];
      let [winding, left] = [0, 0];
      for (let column = 0; column <= COLUMNS; column++) {
        const tile = row * COLUMNS + column;
        winding += this.crossings[tile] ?? 0;
        if (column < COLUMNS && (winding === 0 || this.touched[tile])) continue;
        if (column > left) {
          // The last row's top is not on a whole pixel. In a large pane, its rounding would make the grass swim.
          const same = row < rows - 1 ? below.find((pane) => pane.left === left && pane.right === column) : undefined;
          const pane = same ?? { left, right: column, bottom: row, top: row };
          if (!same) panes.push(pane);
          pane.top = row + 1;
          here.push(pane);
        }
        left = column + 1;
      }
      below = here;
    }
    return panes;
  }
}
