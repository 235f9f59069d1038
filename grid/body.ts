import {
  checkInteger,
  checkNonNegative,
  checkOneOf,
  checkPositive,
  checkRange,
  checkType,
  refuse,
} from "../core/check.ts";
import { type Piece, placeAll, Pose } from "../hitboxes/kernel/piece.ts";
import { type Geometry, geometryOf, hitboxAt, type HitboxShape } from "../hitboxes/shape.ts";
import type { Obstacle, ObstacleFilter } from "./types.ts";

/** A piece of an obstacle in a world. */
export type Part = Piece<Body>;

/** An obstacle as a world holds it: checked, copied, and with a pose that can change. */
export class Body {
  /** The public face. */
  readonly obstacle: Obstacle;
  readonly id: string;
  /** The name of the thing that this is a part of: its group, or else its id. */
  readonly thing: string;
  /** A second name for `thing`. */
  readonly alias: string | undefined;
  readonly layers: number;
  readonly isTrigger: boolean;
  readonly isDynamic: boolean;
  readonly isDoor: boolean;
  readonly isClimbable: boolean;
  /** In kg; 0 if it cannot be pushed. */
  readonly mass: number;
  readonly geometry: Geometry;
  readonly parts: Part[];
  readonly pose = new Pose();
  /** At least as far as any point of it lies from its pose, on XZ. */
  readonly extent: number = 0;
  /** The pose before the moves that characters have yet to feel. */
  readonly previous = new Pose();
  /** The user's own. Changing it does not count as a change of the world. */
  data: unknown;
  /** Insertion order, which breaks ties. */
  order = 0;
  /** The world's version at its last change. Caches go by this. */
  changedAt = 0;
  /** The world's clock at its last change, and at the last one that carries nobody along. */
  movedAt = 0;
  teleportedAt = 0;

  constructor(action: string, source: Obstacle) {
    const { id, type, group, layers = 1, cost = 1, mass = 1, interactionDistance = 0 } = checkType(
      action,
      "obstacle",
      source,
      "object",
    );
    this.id = checkType(action, "id", id, "string");
    action += ` "${id}"`;
    this.thing = checkType(action, "group", group === undefined ? id : group, "string");
    this.alias = source.alias;
    this.layers = checkInteger(action, "layers", layers) | 0;
    this.isTrigger =
      checkOneOf(action, "type", type, ["static", "dynamic", "trigger"]) === "trigger";
    checkRange(action, "cost", cost, 1);
    checkPositive(action, "mass", mass);
    this.isDynamic = type === "dynamic";
    this.isDoor = source.door === true && !this.isTrigger;
    this.isClimbable = source.climbable === true && this.isTrigger;
    this.mass = this.isDynamic ? source.mass ?? 0 : 0;
    checkNonNegative(action, "interactionDistance", interactionDistance);

    let hitbox = source.hitbox;
    const geometry = this.geometry = geometryOf(action, "hitbox", hitbox);
    if (geometry.local[0].mesh && (this.isTrigger || source.mass !== undefined)) {
      throw new RangeError(
        `Cannot ${action}: a ${hitbox.type} has no inside, so it cannot ` +
          `${
            this.isTrigger ? "be a trigger" : "have mass"
          }; give it an upright hitbox, such as a box`,
      );
    }
    const pose = this.pose.copy(geometry.pose);
    this.parts = placeAll(geometry.local, pose);
    for (const part of this.parts) {
      const { minX, minZ, maxX, maxZ } = part, { x, z } = pose;
      const extent = Math.max(x - minX, maxX - x) + Math.max(z - minZ, maxZ - z);
      this.extent = Math.max(this.extent, extent);
      part.owner = this;
    }

    const shown = new Pose().copy(pose), dataNow = (): unknown => this.data;
    this.data = source.data;
    this.obstacle = Object.freeze({
      ...source,
      get data(): unknown {
        return dataNow();
      },
      get hitbox(): HitboxShape {
        const { x, y, z, rotation } = pose;
        if (x !== shown.x || y !== shown.y || z !== shown.z || rotation !== shown.rotation) {
          hitbox = hitboxAt(hitbox, shown.copy(pose), rotation);
        }
        return hitbox;
      },
    });
  }

  /** Whether it is still in its world. */
  get isLive(): boolean {
    return this.parts[0].slot >= 0;
  }

  /** Whether a filter lets it through. */
  matches(filter: ObstacleFilter): boolean {
    return (this.layers & (filter.mask ?? -1)) !== 0 && !this.isIgnoredBy(filter);
  }

  isIgnoredBy({ ignore }: ObstacleFilter): boolean {
    return ignore !== undefined &&
      (ignore.includes(this.id) || ignore.includes(this.thing) ||
        (this.alias !== undefined && ignore.includes(this.alias)));
  }
}

/** Refuses a malformed filter. */
export function checkFilter(action: string, { mask, ignore }: ObstacleFilter): void {
  if (mask !== undefined) checkInteger(action, "mask", mask);
  if (ignore !== undefined && !Array.isArray(ignore)) {
    refuse(action, "ignore", "an array of ids", ignore, "array");
  }
}
