// The bodies' share of a scene's snapshot. Its keys are a stored format, in metres and by entity id.

import * as is from "../../../core/stored/shapes.ts";
import { Entity } from "../../kernel/entity.ts";
import type { Point2 } from "../../transform/transform.ts";
import type { WorldImage } from "../body_world.ts";

/** The numbers of a `BodyState`. */
export const MOTION = [
  "x",
  "y",
  "angle",
  "velocityX",
  "velocityY",
  "angularVelocity",
  "forceX",
  "forceY",
  "torque",
] as const;

/** The numbers of a collision's event, which are in scene units. */
export const IMPACT = ["x", "y", "normalX", "normalY", "impactSpeed"] as const;

/** What the numbers in `types` stand for. */
export const STORED_TYPES = ["dynamic", "static", "kinematic"] as const;

/** The bodies that have been built, with an array for each field. */
export interface SavedMotion extends Record<typeof MOTION[number], Float64Array> {
  /** Ascending. */
  ids: Int32Array;
  types: Uint8Array;
  asleep: Uint8Array;
  /** The axes on which the shapes were mirrored: 1 for x, plus 2 for y. */
  flips: Uint8Array;
  /** What the velocity component was last told, in scene units. NaN where it has been written. */
  reportedX: Float64Array;
  reportedY: Float64Array;
}

export interface SavedJoints {
  /** Those that have been built, ascending. */
  ids: Int32Array;
  referenceAngles: Float64Array;
  /** Those with changes that the engine has yet to get, in order. */
  changed: Int32Array;
  /** For each of those, whether more than its motor and limits changed. */
  remade: Uint8Array;
  /** Whether any has a finite `breakForce`. */
  canBreak: boolean;
}

/** The pairs of entities that touch or have yet to be reported as parted, with an array a field. */
export interface SavedPairs extends Record<typeof IMPACT[number], Float64Array> {
  entityA: Entity[];
  entityB: Entity[];
  isSensor: Uint8Array;
  announced: Uint8Array;
  /** How many of their shapes touch. */
  touches: Int32Array;
  /** The places of those that may owe an event, in order. */
  changed: Int32Array;
}

/** A shape that went right through a sensor in the latest step. */
export interface SavedCrossing {
  /** The place of their pair. */
  pair: number;
  sensorIsA: boolean;
  categoryBits: number;
}

export interface SavedBodies {
  gravity: Point2;
  /** The remainder of the physics system's own clock. */
  ticksOwed: number;
  bodies: SavedMotion;
  /** The entities whose body or shapes are yet to be built, in order. */
  unbuilt: Int32Array;
  joints: SavedJoints;
  pairs: SavedPairs;
  crossings: SavedCrossing[];
  /** The engine's own form of all this, where it has one. It is not hashed. */
  engine: WorldImage | null;
}

function entity(value: unknown): Entity {
  return value instanceof Entity ? value : is.mismatch("an entity", value);
}

function each<Key extends string, T>(keys: readonly Key[], shape: T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, shape])) as Record<Key, T>;
}

function areEquallyLong(arrays: readonly ArrayLike<unknown>[]): boolean {
  return arrays.every(({ length }) => length === arrays[0].length);
}

/** Checks what was read from bytes. */
export function savedBodiesShape(): is.Shape<SavedBodies> {
  const numbers = is.typed(Float64Array, is.finite), doubles = is.typed(Float64Array);
  const counts = is.typed(Int32Array, is.integer(0));
  const upTo = (most: number) => is.typed(Uint8Array, is.integer(0, most)), flags = upTo(1);
  const ids = is.where(counts, "ascending", (all) => all.every((id, i) => !(id <= all[i - 1])));
  const even = "made of arrays of one length";
  const bodies = is.object({
    ...each(MOTION, numbers),
    ids,
    types: upTo(STORED_TYPES.length - 1),
    asleep: flags,
    flips: upTo(3),
    reportedX: doubles,
    reportedY: doubles,
  });
  const joints = is.object({
    ids,
    referenceAngles: numbers,
    changed: counts,
    remade: flags,
    canBreak: is.boolean,
  });
  const pairs = is.object({
    ...each(IMPACT, numbers),
    entityA: is.array(entity),
    entityB: is.array(entity),
    isSensor: flags,
    announced: flags,
    touches: counts,
    changed: counts,
  });
  const whole = is.object({
    gravity: is.object({ x: is.finite, y: is.finite }),
    ticksOwed: is.range(-1, 1),
    bodies: is.where(bodies, even, (all) => areEquallyLong(Object.values(all))),
    unbuilt: counts,
    joints: is.where(
      joints,
      even,
      ({ ids, referenceAngles, changed, remade }) =>
        areEquallyLong([ids, referenceAngles]) && areEquallyLong([changed, remade]),
    ),
    pairs: is.where(pairs, even, ({ changed: _, ...all }) => areEquallyLong(Object.values(all))),
    crossings: is.array(
      is.object({ pair: is.integer(0), sensorIsA: is.boolean, categoryBits: is.integer() }),
    ),
    engine: is.nullable(is.object({
      build: is.string,
      bytes: is.typed(Uint8Array),
      bodyHandles: doubles,
      jointHandles: doubles,
      touches: counts,
    })),
  });
  return is.where(
    whole,
    "free of pairs that it does not hold",
    ({ pairs, crossings }) =>
      [...pairs.changed, ...crossings.map(({ pair }) => pair)].every((at) => at < pairs.x.length),
  );
}
