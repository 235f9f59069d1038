// Obstacles as bytes hold them, in snapshots and in baked levels.

import { show } from "../../core/check.ts";
import { hashedValue, refuseDamaged, type UserValues } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import { Body } from "../../grid/body.ts";
import type { Obstacle } from "../../grid/types.ts";
import { Pose } from "../../hitboxes/kernel/piece.ts";
import { geometryOf, hitboxAt, HitboxShape } from "../../hitboxes/shape.ts";
import { digestOf, hitboxShape, makeHitbox, storeHitbox } from "./hitbox_format.ts";

/** x, y, z and the rotation about Y. */
export type StoredPose = [number, number, number, number];

export function poseShape(): is.Shape<StoredPose> {
  return is.tuple(is.finite, is.finite, is.finite, is.finite);
}

export function storePose({ x, y, z, rotation }: Pose): StoredPose {
  return [x, y, z, rotation];
}

export function makePose([x, y, z, rotation]: StoredPose): Pose {
  const pose = Object.assign(new Pose(), { x, y, z, rotation });
  pose.turn();
  return pose;
}

/** The check of the table of hitboxes that obstacles point into. A string is a name in `refs`. */
export function hitboxesShape() {
  const hitbox = hitboxShape();
  return is.array((value) => typeof value === "string" ? value : hitbox(value));
}

export function obstacleShape() {
  return is.object({
    id: is.string,
    /** Its place in the table of hitboxes. Without one it has the shape of the level's obstacle. */
    hitbox: is.optional(is.integer(0)),
    /** Where its hitbox was when it was added. */
    addedAt: poseShape(),
    /** Its other fields, each as a user's value. */
    fields: is.record(is.unknown),
    /** The fields that are the very objects which the level's obstacle of this id has. */
    kept: is.optional(is.array(is.string)),
  });
}

export type StoredObstacle = is.Checked<ReturnType<typeof obstacleShape>>;
type Hitboxes = is.Checked<ReturnType<typeof hitboxesShape>>;

/** Every field but `id` and `hitbox`, with those that the user has made up. */
function fieldsOf(obstacle: Obstacle): [string, unknown][] {
  return Object.keys(obstacle).filter((key) => key !== "id" && key !== "hitbox")
    .map((key) => [key, obstacle[key as keyof Obstacle]]);
}

/** Stores obstacles, and each of their shapes once. */
export class ObstacleWriter {
  readonly hitboxes: unknown[] = [];
  readonly #action: string;
  readonly #values: UserValues | null;
  /** The place of each shape in `hitboxes`, and the name of each among the refs. */
  readonly #places = new Map<unknown, number>();
  readonly #names = new Map<unknown, string>();

  /** Without `values` it writes only enough for a hash, and refuses nothing. */
  constructor(
    action: string,
    values: UserValues | null,
    refs: Readonly<Record<string, unknown>> = {},
  ) {
    this.#action = action;
    this.#values = values;
    for (const [name, ref] of Object.entries(refs)) {
      if (ref instanceof HitboxShape) this.#names.set(geometryOf(action, name, ref).local, name);
    }
  }

  /** `hitbox` is the obstacle's, and `original` the level's body of that id, if it has one. */
  write(obstacle: Obstacle, hitbox: HitboxShape, addedAt: Pose, original?: Body): StoredObstacle {
    const { local } = geometryOf(this.#action, "hitbox", hitbox), kept: string[] = [];
    const owner = `obstacle ${show(obstacle.id)}`;
    const fields = fieldsOf(obstacle).flatMap(([key, value]): [string, unknown][] => {
      if (Object(value) === value && value === original?.obstacle[key as keyof Obstacle]) {
        kept.push(key);
        return [];
      }
      return [[key, this.#values ? this.#values.store(value, owner, key) : hashedValue(value)]];
    });
    return {
      id: obstacle.id,
      hitbox: local === original?.geometry.local ? undefined : this.#place(hitbox, local),
      addedAt: storePose(addedAt),
      fields: Object.fromEntries(fields),
      kept: kept.length > 0 ? kept.sort() : undefined,
    };
  }

  #place(hitbox: HitboxShape, shape: unknown): number {
    // Whether two obstacles share one shape changes nothing, so it must not change a hash.
    if (!this.#values) return this.hitboxes.push(digestOf(hitbox)) - 1;
    if (!this.#places.has(shape)) {
      this.#places.set(shape, this.hitboxes.length);
      this.hitboxes.push(this.#names.get(shape) ?? storeHitbox(hitbox));
    }
    return this.#places.get(shape)!;
  }
}

/** Makes bodies of stored obstacles. It changes no world. */
export class ObstacleReader {
  readonly #action: string;
  readonly #values: UserValues;
  readonly #hitboxes: HitboxShape[];

  constructor(action: string, values: UserValues, hitboxes: Hitboxes) {
    this.#action = action;
    this.#values = values;
    this.#hitboxes = hitboxes.map((stored) => {
      if (typeof stored !== "string") return orDamaged(action, () => makeHitbox(stored));
      const hitbox = values.restore({ ref: stored }, "an obstacle", "hitbox") as HitboxShape;
      geometryOf(action, `options.refs[${show(stored)}]`, hitbox);
      return hitbox;
    });
  }

  read({ id, hitbox, addedAt, fields, kept = [] }: StoredObstacle, original?: Body): Body {
    const action = this.#action, owner = `obstacle ${show(id)}`, pose = makePose(addedAt);
    const shape = hitbox === undefined ? original?.obstacle.hitbox : this.#hitboxes[hitbox];
    if (!shape) refuseDamaged(action, `${owner} has no hitbox`);
    const obstacle = Object.fromEntries([
      ...Object.entries(fields).map((
        [key, value],
      ) => [key, this.#values.restore(value, owner, key)]),
      ...kept.map((key) => [key, original?.obstacle[key as keyof Obstacle]]),
      ["id", id],
      ["hitbox", hitboxAt(shape, pose, pose.rotation)],
    ]);
    return orDamaged(action, () => new Body("add obstacle", obstacle));
  }
}

/** Makes something of stored values. Sidle's refusal of one of them is damage to the bytes. */
export function orDamaged<T>(action: string, make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof Error && error.message.startsWith("Cannot "))) throw error;
    if (error.message.includes("the bytes are damaged")) throw error;
    return refuseDamaged(action, `c${error.message.slice(1)}`);
  }
}
