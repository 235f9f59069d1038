import { checkFinite, checkPositive, checkType, refuse } from "../../core/check.ts";
import type { Obstacle } from "../../grid/types.ts";
import { BoxHitbox } from "../../hitboxes/box.ts";
import { CircleHitbox } from "../../hitboxes/circle.ts";
import type { Point3 } from "../../hitboxes/types.ts";

/** A static obstacle in short: a circle if it is named as a pillar, else a box 2 m tall. */
export interface CollisionZone {
  /** Unique in its engine. */
  readonly id: string;
  /** If it contains "pillar" or "pilier", in any letter case, the zone is an endless circle. */
  readonly name?: string;
  /** The centre. A box reaches 1 m above and below it. */
  readonly position: readonly [x: number, y: number, z: number];
  /** Of the circle, or half the side of the box, in metres. */
  readonly radius: number;
}

/** The point that `[x, y, z]` stands for. */
export function pointOf(action: string, name: string, position: readonly number[]): Point3 {
  if (position?.length !== 3) refuse(action, name, "[x, y, z]", position, "array");
  const [x, y, z] = [0, 1, 2].map((i) => checkFinite(action, `${name}[${i}]`, position[i]));
  return { x, y, z };
}

/** The obstacle that a zone stands for. */
export function obstacleOfZone({ id, name, position, radius }: CollisionZone): Obstacle {
  const action = `use the zone "${id}"`, center = pointOf(action, "position", position);
  const side = 2 * checkPositive(action, "radius", radius);
  const hitbox = /pillar|pilier/i.test(checkType(action, "name", name ?? "", "string"))
    ? new CircleHitbox({ center, radius })
    : new BoxHitbox({ center, size: [side, 2, side] });
  return { id, name, type: "static", hitbox };
}
