import { type BufferGeometry, InstancedMesh, type Material, Mesh, type Object3D } from "three";

export function orderedMesh(geometry: BufferGeometry, material: Material, renderOrder: number): Mesh {
  return Object.assign(new Mesh(geometry, material), { renderOrder });
}

export function meshesUnder(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => object instanceof Mesh && meshes.push(object));
  return meshes;
}

/** Frees every buffer under an object. Materials belong to the canvas. */
export function disposeMeshes(root: Object3D): void {
  root.traverse((object) => {
    if (object instanceof Mesh) object.geometry.dispose();
    if (object instanceof InstancedMesh) object.dispose();
  });
}
