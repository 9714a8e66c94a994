import {
  Box3,
  BufferAttribute,
  DoubleSide,
  DynamicDrawUsage,
  Frustum,
  InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  type PerspectiveCamera,
  Sphere,
  Vector3,
  type WebGLRenderer,
} from "three";
import { type Part, PartsMesh } from "./parts-mesh";

/** What a frame shows of the world. */
export interface Sight {
  /** From the world to the whole picture. */
  toPicture: Matrix4;
  /** From the world to the part of the picture that is painted. */
  toPainted: Matrix4;
  /** Of the drawing buffer, in pixels. */
  width: number;
  height: number;
  /** With antialiasing, a triangle shows even where it covers no pixel's middle. */
  antialiased: boolean;
}

/** `zoom` stretches the painted part over the picture. */
export function sightOf(renderer: WebGLRenderer, camera: PerspectiveCamera, zoom: Matrix4): Sight {
  const toPicture = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const { width, height } = renderer.domElement;
  const antialiased = renderer.getContextAttributes()?.antialias ?? true;
  return { toPicture, toPainted: zoom.clone().multiply(toPicture), width, height, antialiased };
}

/** Consecutive triangles that lie close together, as those of one tree do. */
interface Cluster {
  bounds: Sphere;
  from: number;
  to: number;
  firstVertex: number;
  lastVertex: number;
}

/** In the mesh's own units. */
const LARGEST_CLUSTER = 16;
/** In pixels. A renderer rounds each corner to a sixteenth of one, or finer. */
const ROUNDING = 0.07;

function findClusters(positions: ArrayLike<number>, indices: Uint32Array, part: Part): Cluster[] {
  const clusters: Cluster[] = [];
  const [box, grown, triangle, point] = [new Box3(), new Box3(), new Box3(), new Vector3()];
  for (let from = part.from; from < part.to; from += 3) {
    const corners = [indices[from], indices[from + 1], indices[from + 2]] as number[];
    triangle.makeEmpty();
    for (const corner of corners) triangle.expandByPoint(point.fromArray(positions, 3 * corner));
    const fits = grown.copy(box).union(triangle).getSize(point).length() <= LARGEST_CLUSTER;
    let cluster = clusters.at(-1);
    if (!cluster || !fits) {
      cluster = { bounds: new Sphere(), from, to: from, firstVertex: Infinity, lastVertex: 0 };
      clusters.push(cluster);
    }
    box.copy(fits ? grown : triangle).getBoundingSphere(cluster.bounds);
    cluster.to = from + 3;
    cluster.firstVertex = Math.min(cluster.firstVertex, ...corners);
    cluster.lastVertex = Math.max(cluster.lastVertex, ...corners);
  }
  return clusters;
}

/** Whether the span of three coordinates holds the middle of one of the picture's pixels. */
function spansPixel(first: number, second: number, third: number, pixels: number, spare: number): boolean {
  const least = Math.max(0, Math.ceil(Math.min(first, second, third) - 0.5 - spare));
  return least <= Math.min(pixels - 1, Math.max(first, second, third) - 0.5 + spare);
}

const [toWorld, matrix, frustum] = [new Matrix4(), new Matrix4(), new Frustum()];

/**
 * Leaves out of a mesh, frame by frame, the triangles that would paint nothing: those out of view, facing away, or
 * lying between pixels. Without a graphics card each costs more to draw than to test here.
 */
export class Culler {
  private readonly all: Uint32Array;
  private readonly drawn: BufferAttribute;
  private readonly positions: ArrayLike<number>;
  private readonly parts: (Part & { clusters?: Cluster[] })[];
  /** Each vertex's place in the picture, in pixels. Not a number where it is behind the camera. */
  private readonly places: Float32Array;

  constructor(private readonly mesh: Mesh) {
    const { geometry } = mesh;
    this.all = new Uint32Array(geometry.index?.array ?? []);
    this.parts =
      mesh instanceof PartsMesh
        ? mesh.parts.map((part) => ({ ...part }))
        : [{ from: 0, to: this.all.length, placement: new Matrix4() }];
    this.positions = geometry.getAttribute("position").array;
    this.places = new Float32Array((2 * this.positions.length) / 3);
    this.drawn = new BufferAttribute(this.all.slice(), 1).setUsage(DynamicDrawUsage);
    geometry.setIndex(this.drawn);
  }

  cull(sight: Sight): void {
    let count = 0;
    for (const part of this.parts) {
      part.clusters ??= findClusters(this.positions, this.all, part);
      toWorld.multiplyMatrices(this.mesh.matrixWorld, part.placement);
      count = this.keep(part.clusters, sight, count);
    }
    this.mesh.geometry.setDrawRange(0, count);
    if (count === 0) return;
    this.drawn.clearUpdateRanges();
    this.drawn.addUpdateRange(0, count);
    this.drawn.needsUpdate = true;
  }

  /** Adds the triangles that show, under `toWorld`, after the indices that are kept so far. Returns their new count. */
  private keep(clusters: Cluster[], sight: Sight, kept: number): number {
    const { mesh, all, places } = this;
    const { width, height } = sight;
    const drawn = this.drawn.array;
    const spare = sight.antialiased ? 0.5 + ROUNDING : ROUNDING;
    const showsBacks = (mesh.material as Material).side === DoubleSide;
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(sight.toPainted, toWorld));
    matrix.multiplyMatrices(sight.toPicture, toWorld);
    let count = kept;
    for (const cluster of clusters) {
      if (!frustum.intersectsSphere(cluster.bounds)) continue;
      this.project(cluster, width, height);
      for (let at = cluster.from; at < cluster.to; at += 3) {
        const a = all[at] as number;
        const b = all[at + 1] as number;
        const c = all[at + 2] as number;
        const ax = places[2 * a] as number;
        const ay = places[2 * a + 1] as number;
        const bx = places[2 * b] as number;
        const by = places[2 * b + 1] as number;
        const cx = places[2 * c] as number;
        const cy = places[2 * c + 1] as number;
        const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
        // One that reaches behind the camera has no area to go by.
        if (!Number.isNaN(area)) {
          if (area <= 0 && !showsBacks) continue;
          if (!spansPixel(ay, by, cy, height, spare) || !spansPixel(ax, bx, cx, width, spare)) continue;
        }
        drawn[count++] = a;
        drawn[count++] = b;
        drawn[count++] = c;
      }
    }
    return count;
  }

  private project({ firstVertex, lastVertex }: Cluster, width: number, height: number): void {
    const { positions, places } = this;
    const m = matrix.elements;
    for (let vertex = firstVertex; vertex <= lastVertex; vertex++) {
      const x = positions[3 * vertex] as number;
      const y = positions[3 * vertex + 1] as number;
      const z = positions[3 * vertex + 2] as number;
      const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
      const half = depth > 0 ? 0.5 / depth : Number.NaN;
      places[2 * vertex] = ((m[0] * x + m[4] * y + m[8] * z + m[12]) * half + 0.5) * width;
      places[2 * vertex + 1] = ((m[1] * x + m[5] * y + m[9] * z + m[13]) * half + 0.5) * height;
    }
  }
}

/** Instances share one list of triangles, so they are drawn whole. */
export function cullersFor(meshes: Mesh[]): Culler[] {
  return meshes.filter((mesh) => !(mesh instanceof InstancedMesh)).map((mesh) => new Culler(mesh));
}
