import { BufferAttribute, type BufferGeometry, Matrix4, Mesh, type ShaderMaterial } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { itemAt } from "@/lib/arrays";
import { CLIP_LIMIT_CARS } from "@/lib/limits";

/** The wheels of a full field. Three rows for each fit the 256 vectors that WebGL 2 promises a vertex shader. */
const MOST_PARTS = 4 * CLIP_LIMIT_CARS;

/** A run of a mesh's indices, and what moves it into the mesh's space. */
export interface Part {
  from: number;
  to: number;
  placement: Matrix4;
}

/** For a vertex shader: `placement()` is that of the vertex's part. */
export const PLACEMENT_GLSL = `
    attribute float part;
    uniform vec4 placementRows[${3 * MOST_PARTS}];
    mat4 placement() {
      int row = 3 * int(part);
      return transpose(mat4(placementRows[row], placementRows[row + 1], placementRows[row + 2], vec4(0.0, 0.0, 0.0, 1.0)));
    }`;

export const placementUniforms = () => ({ placementRows: { value: new Float32Array(12 * MOST_PARTS) } });

/**
 * Shapes that move apart from each other, in one draw call. Unlike instances, each has triangles of its own, so those
 * that would paint nothing can be culled.
 */
export class PartsMesh extends Mesh<BufferGeometry, ShaderMaterial> {
  readonly parts: Part[];

  constructor(shapes: BufferGeometry[], material: ShaderMaterial) {
    if (shapes.length > MOST_PARTS) throw new RangeError(`A mesh has at most ${MOST_PARTS} parts.`);
    for (const [index, shape] of shapes.entries()) {
      const { count } = shape.getAttribute("position");
      shape.setAttribute("part", new BufferAttribute(new Float32Array(count).fill(index), 1));
    }
    super(shapes.length > 0 ? mergeGeometries(shapes, true) : undefined, material);
    this.parts = this.geometry.groups.map(({ start, count }) => ({
      from: start,
      to: start + count,
      placement: new Matrix4(),
    }));
    this.geometry.clearGroups();
    this.frustumCulled = false;
  }

  place(part: number, placement: Matrix4): void {
    itemAt(this.parts, part).placement.copy(placement);
  }

  override onBeforeRender(): void {
    const rows = (this.material.uniforms as ReturnType<typeof placementUniforms>).placementRows.value;
    let cell = 0;
    for (const { placement } of this.parts) {
      for (let row = 0; row < 3; row++) {
        for (let column = 0; column < 4; column++) rows[cell++] = itemAt(placement.elements, 4 * column + row);
      }
    }
    // Other meshes share the material.
    this.material.uniformsNeedUpdate = true;
  }
}
