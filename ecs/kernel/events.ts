import type { Entity } from "./entity.ts";

/**
 * Two entities began or ceased to touch. It comes once for the pair, however many shapes meet,
 * and once more, with `isSensor`, if they also overlap by a sensor.
 */
export interface EntityCollisionEvent {
  /** One of the two. It is valid at a start; an end may be caused by its destruction. */
  entityA: Entity;
  /** The other. */
  entityB: Entity;
  /** Whether one of the shapes is a sensor, so that they overlap without pushing. */
  isSensor: boolean;
  /** Where they first touched. With a sensor, the position of the entity that entered it. */
  x: number;
  /** See `x`. */
  y: number;
  /** The unit normal from A to B at that moment. It is zero with a sensor. */
  normalX: number;
  /** See `normalX`. */
  normalY: number;
  /** How fast they were closing along the normal, in units a second. It is 0 with a sensor. */
  impactSpeed: number;
}

/** A joint bore more than its `breakForce`. It is destroyed after the listeners. */
export interface JointBreakEvent {
  /** The entity that has the `JointComponent`. It can still be read. */
  joint: Entity;
  /** One of the bodies that it held. */
  bodyA: Entity;
  /** The other. */
  bodyB: Entity;
  /** The force that broke it, in kilogram units a second squared. */
  force: number;
}

/** An entity lost health, or a bullet struck it. */
export interface HitEvent {
  /** What was hit. It can be read. */
  entity: Entity;
  /** The bullet's owner, the entity that dealt contact damage, or the given source, if it lives. */
  source: Entity | null;
  /** The bullet. Even a spent one can be read. Null for other damage, or if the game destroyed it. */
  bullet: Entity | null;
  /** The health lost. It is 0 when a bullet strikes a wall or something invulnerable. */
  damage: number;
  /** Where the bullet struck, or else the entity's position. */
  x: number;
  /** See `x`. */
  y: number;
}

/** An entity's health ran out. It is destroyed after the listeners, unless one restores it. */
export interface DeathEvent {
  /** What died. It can still be read. */
  entity: Entity;
  /** The source of the last damage, if it lives. */
  source: Entity | null;
}

/** A collector picked up a gem, which is destroyed after the listeners. */
export interface XPCollectedEvent {
  /** The entity whose `xp` has grown. */
  collector: Entity;
  /** The gem. */
  gem: Entity;
  /** The gem's `xpValue`. */
  amount: number;
}

/**
 * The events of a scene, by name. They come after each fixed step, in the order they happened, or
 * as a call made by hand returns. One about an entity that the game has destroyed meanwhile is
 * dropped, except for the `collisionEnd` of a pair that had started.
 */
export interface SceneEvents {
  /** Two heavy entities touch, or a heavy entity or a crowd agent enters a sensor. */
  collisionStart: EntityCollisionEvent;
  /** A pair that had started has parted, or one of the two is gone. */
  collisionEnd: EntityCollisionEvent;
  /** Damage was dealt, or a bullet struck. */
  hit: HitEvent;
  /** Health ran out. */
  death: DeathEvent;
  /** A gem was picked up. */
  xpCollected: XPCollectedEvent;
  /** A joint broke. */
  jointBreak: JointBreakEvent;
}

export const EVENT_NAMES: readonly (keyof SceneEvents)[] = [
  "collisionStart",
  "collisionEnd",
  "hit",
  "death",
  "xpCollected",
  "jointBreak",
];
