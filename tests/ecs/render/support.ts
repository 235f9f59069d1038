// Reads back what three would send to the GPU.

import type { InstancedBufferGeometry, Mesh, Object3D } from "../../../core/three.ts";

/** The instances of one draw call. A negative opacity adds light. */
export function quadsOf(mesh: Mesh) {
  const { instanceCount, attributes } = mesh.geometry as InstancedBufferGeometry;
  const { place, stretch, box, frame, paint } = attributes;
  return Array.from({ length: instanceCount }, (_, i) => ({
    x: place.getX(i),
    y: place.getY(i),
    rotation: place.getZ(i),
    scaleX: stretch.getX(i),
    scaleY: stretch.getY(i),
    box: [box.getX(i), box.getY(i), box.getZ(i), box.getW(i)],
    frame: [frame.getX(i), frame.getY(i), frame.getZ(i), frame.getW(i)],
    color: paint.getX(i),
    opacity: paint.getY(i),
  }));
}

/** The meshes that three would draw from a group, in order. */
export function drawCalls({ object }: { object: Object3D }): Mesh[] {
  const meshes = object.children.filter(({ visible }) => visible) as Mesh[];
  return meshes.sort((a, b) => a.renderOrder - b.renderOrder);
}

/** Every instance that a group draws, in order. */
export function drawn(owner: { object: Object3D }) {
  return drawCalls(owner).flatMap(quadsOf);
}
