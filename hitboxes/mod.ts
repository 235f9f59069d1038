/**
 * Immutable shapes with exact geometry: upright solids, triangle meshes and terrain.
 * Metres, radians, Y up.
 *
 * ```ts
 * import { BoxHitbox } from "@sidle/physics/hitboxes";
 *
 * const desk = new BoxHitbox({ center: { x: 0, y: 0.5, z: 0 }, size: [4, 1, 2] });
 * const { normal, penetration } = desk.collidesWithCircle({ x: 0, y: 0.5, z: 1 }, 0.5);
 * console.log(normal.z, penetration); // 1 0.5
 * ```
 *
 * @module
 */

export { BoxHitbox, type BoxHitboxConfig } from "./box.ts";
export { CapsuleHitbox, type CapsuleHitboxConfig } from "./capsule.ts";
export { CircleHitbox, type CircleHitboxConfig } from "./circle.ts";
export { collideHitboxes } from "./collide.ts";
export { HeightfieldHitbox, type HeightfieldHitboxConfig } from "./mesh/heightfield.ts";
export { MeshHitbox, type MeshHitboxConfig } from "./mesh/mesh.ts";
export { PolygonHitbox, type PolygonHitboxConfig } from "./polygon.ts";
export { RampHitbox, type RampHitboxConfig } from "./ramp.ts";
export type { HitboxShape } from "./shape.ts";
export {
  type Bounds,
  type HitboxCollision,
  HitboxType,
  type Point3,
  type PointXZ,
} from "./types.ts";
