import { Vector3 } from "../core/three.ts";
import { Pair } from "./pair.ts";
import { placeAll } from "./piece.ts";
import { geometryOf, type HitboxShape } from "./shape.ts";
import type { HitboxCollision } from "./types.ts";

const pair = /* @__PURE__ */ new Pair();

/**
 * Tests any two hitboxes by separating axes. The normal is horizontal, and moving `a` by
 * `normal × penetration` clears `b`.
 */
export function collideHitboxes(
  a: HitboxShape,
  b: HitboxShape,
  out: HitboxCollision = { collided: false, normal: new Vector3(), penetration: 0 },
): HitboxCollision {
  const mover = geometryOf("collide hitboxes", "a", a);
  const solids = geometryOf("collide hitboxes", "b", b).pieces;
  const isConcave = mover.pieces.length + solids.length > 2;
  const movers = isConcave ? placeAll(mover.local, mover.pose) : mover.pieces;
  const collided = out.collided = pair.separate(movers, solids);
  out.normal.set(collided ? pair.nx : 0, 0, collided ? pair.nz : 0);
  out.penetration = collided ? pair.depth : 0;
  return out;
}
