// three-mesh-bvh, and the capsule that its character example pushes out of the triangles.

// @ts-types="@types/three"
import { Box3, BufferAttribute, BufferGeometry, Line3, Vector3 } from "three";
import { type ExtendedTriangle, MeshBVH } from "three-mesh-bvh";
import { FRAME, type Spawn, WALKER } from "../support/walkers.ts";

/** The default tree over triangles of nine numbers each. */
export function bvhOf(positions: ArrayLike<number>): MeshBVH {
  const position = new BufferAttribute(Float32Array.from(positions), 3);
  return new MeshBVH(new BufferGeometry().setAttribute("position", position));
}

/** It takes one step a frame, where the example takes five, and it neither sweeps nor climbs steps. */
export function bvhSpawner(bvh: MeshBVH, radius: number): Spawn {
  const { height, speed, gravity } = WALKER;
  const axis = new Line3(), box = new Box3(), onTriangle = new Vector3(), onAxis = new Vector3();
  const visitor = {
    intersectsBounds: (bounds: Box3) => bounds.intersectsBox(box),
    intersectsTriangle(triangle: ExtendedTriangle) {
      const depth = radius - triangle.closestPointToSegment(axis, onTriangle, onAxis);
      if (depth <= 0) return;
      onAxis.sub(onTriangle).setLength(depth);
      axis.start.add(onAxis);
      axis.end.add(onAxis);
    },
  };
  return (start) => {
    const feet = { ...start };
    let fall = 0;
    return {
      feet,
      step({ x, z }) {
        fall += gravity * FRAME;
        const y = feet.y + fall * FRAME;
        axis.start.set(feet.x + x * speed * FRAME, y + radius, feet.z + z * speed * FRAME);
        axis.end.copy(axis.start).y += height - 2 * radius;
        box.set(axis.start, axis.end).expandByScalar(radius);
        bvh.shapecast(visitor);
        feet.x = axis.start.x;
        feet.y = axis.start.y - radius;
        feet.z = axis.start.z;
        if (feet.y - y > -fall * FRAME / 4) fall = 0;
      },
    };
  };
}
