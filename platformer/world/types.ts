// What a `PlatformerWorld` holds and reports, as a game sees it.

import type { PlatformerController } from "../character/controller.ts";
import type { PhysicsBody, PhysicsBodyOptions } from "../move/physics_body.ts";
import type { Point, Rect } from "../rect.ts";
import type { Tile, TileHit, TileKind, TileOptions, TileShape } from "../tile.ts";

/** The game's own name and data for something in the world. */
export type PlatformerLabel = Pick<TileOptions, "class" | "properties">;

/** How an actor falls, how it meets other actors, and what the game calls it. */
export interface PlatformerActorOptions extends PhysicsBodyOptions, PlatformerLabel {
  /**
   * `"solid"`: it stops other actors from every side, and they stop it. `"oneWay"`: they can stand
   * on it. With `false` they pass through it.
   * @default {false}
   */
  blocks?: false | "solid" | "oneWay";
  /**
   * Whether an actor that walks into it shoves it, and the row behind it. It is then solid.
   * @default {false}
   */
  pushable?: boolean;
  /**
   * The categories that it is in, as 32 bits.
   * @default {1}
   */
  categoryBits?: number;
  /**
   * The categories that it meets; by default, all. Two actors block and report each other only if
   * each one's mask has a category of the other.
   */
  maskBits?: number;
}

/** A box in a `PlatformerWorld`. By itself it is a pickup: a coin, a checkpoint, an exit. */
export interface PlatformerItem extends Readonly<Rect> {
  /** The class it was given, or `""`. */
  readonly class: string;
  /** The properties it was given, or an empty object. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Whether `world.remove` has taken it out. */
  readonly isRemoved: boolean;
}

/** A box that falls and collides: a hero, an enemy, a crate. */
export interface PlatformerActor extends PlatformerItem {
  /** Its gravity and its contact flags. */
  readonly body: PhysicsBody;
  /** The same object as `body.velocity`, in pixels per tick. Change it to move the actor. */
  readonly velocity: Point;
  /** Where to draw its top-left corner: between the last two ticks. The object is reused. */
  readonly drawPosition: Readonly<Point>;
  /** The tiles, solids and actors that it ran into or rests against, in a new array. */
  readonly hits: TileHit[];
  /** The moving solid that it stands on, or `null`. */
  readonly riding: MovingSolid | null;
  /** The actor or moving solid that it stands on and is carried by, or `null`. */
  readonly standingOn: PlatformerActor | MovingSolid | null;
  /** The controller that drives it, or `null`. */
  readonly controller: PlatformerController | null;
  /** How it blocks other actors. */
  readonly blocks: false | "solid" | "oneWay";
  /** Whether other actors shove it. */
  readonly pushable: boolean;
  /** The categories that it is in. */
  readonly categoryBits: number;
  /** The categories that it meets. */
  readonly maskBits: number;
  /**
   * Nudges it by so many pixels, as wind or a conveyor does. It is stopped, pushes and senses as on
   * a move of its own, and keeps its velocity and its jump.
   */
  moveBy(x: number, y: number): void;
  /**
   * Puts its top-left corner at `position`, or as near as it fits. Nothing is drawn or touched on
   * the way. It arrives with `velocity`, or at rest.
   */
  teleport(position: Point, velocity?: Point): void;
  /**
   * Changes its size about the middle of its feet, or about one corner if that keeps it out of a
   * wall or on its floor. Returns false, with nothing changed, if it does not fit.
   */
  resize(width: number, height: number): boolean;
}

/** A box that the game moves and nothing stops: a lift, a door, a crusher. */
export interface MovingSolid extends PlatformerItem {
  /** How it meets an actor. */
  readonly kind: TileKind;
  /** How far it moved in the last tick, in pixels. */
  readonly velocity: Readonly<Point>;
  /** Where to draw its top-left corner: between the last two ticks. The object is reused. */
  readonly drawPosition: Readonly<Point>;
  /** Moves it by so many pixels, carrying its riders and pushing the actors in its way. */
  moveBy(x: number, y: number): void;
  /** The same, to a place for its top-left corner. */
  moveTo(x: number, y: number): void;
  /**
   * Puts its top-left corner at `position`, carrying nobody. Nothing is drawn between. Actors that it
   * arrives on are pushed aside or crushed.
   */
  teleport(position: Point): void;
}

/** What a zone is called, whom it reports and whom it follows. */
export interface PlatformerZoneOptions extends PlatformerLabel {
  /** The categories of the actors that it reports; by default, all. */
  maskBits?: number;
  /**
   * An actor from whose top-left corner the box counts. The zone moves with that actor, never
   * reports it, and is removed with it.
   */
  follow?: PlatformerActor | null;
}

/** An area that reports actors. Its `x` and `y` are in the world, also if it follows one. */
export interface PlatformerZone extends PlatformerItem {
  /** The categories of the actors that it reports. */
  readonly maskBits: number;
  /** The actor that it follows, or `null`. */
  readonly follow: PlatformerActor | null;
  /** Where to draw its top-left corner: between the last two ticks. The object is reused. */
  readonly drawPosition: Readonly<Point>;
  /** Moves it by so many pixels. The next tick to end reports the actors that it passed over. */
  moveBy(x: number, y: number): void;
  /** The same, to a place for its top-left corner, which counts from the actor that it follows. */
  moveTo(x: number, y: number): void;
  /** Puts it at such a place, passing over nobody. */
  teleport(position: Point): void;
}

/** How a projectile flies, whom it hits and what the game calls it. */
export interface PlatformerProjectileOptions extends PlatformerLabel {
  /**
   * Downward speed gained each tick, in pixels per tick.
   * @default {0}
   */
  gravity?: number;
  /** The actor that fired it, which it never hits. */
  owner?: PlatformerActor | null;
  /** The categories of the actors that it hits; by default, all. Tiles and solids always stop it. */
  maskBits?: number;
}

/** A box in flight: a bullet, an arrow, a grenade. */
export interface PlatformerProjectile extends PlatformerItem {
  /** Pixels per tick. Change it to steer. */
  readonly velocity: Point;
  /** Downward speed gained each tick, in pixels per tick. */
  readonly gravity: number;
  /** The actor that fired it, or `null`. */
  readonly owner: PlatformerActor | null;
  /** The categories of the actors that it hits. */
  readonly maskBits: number;
  /** Where to draw its top-left corner: between the last two ticks. The object is reused. */
  readonly drawPosition: Readonly<Point>;
}

/** Which items a query lists. */
export interface PlatformerFilter {
  /** Only those of this class. */
  class?: string;
  /** Only those in one of these categories. Whatever is not an actor is in category 1. */
  maskBits?: number;
  /** Not this one, or these. */
  ignore?: PlatformerItem | readonly PlatformerItem[] | null;
}

/** Which items a cast hits. Tiles always stop it, and `maskBits` chooses among actors alone. */
export interface PlatformerCastFilter extends PlatformerFilter {
  /**
   * Whether it hits actors, blocking or not.
   * @default {false}
   */
  actors?: boolean;
}

/** Where a swept box first met something. One of `tile` and `item` is `null`. */
export interface PlatformerCastHit {
  /** The part of the way that it went, from 0 to 1. */
  time: number;
  /** The unit vector out of the face; straight back along the way if it started inside. */
  normal: Point;
  /** The tile that it met. */
  tile: Tile | null;
  /** The actor or moving solid that it met. */
  item: PlatformerActor | MovingSolid | null;
}

/**
 * The events of a `PlatformerWorld`. All but `tick` come when the tick is over. An event is dropped
 * if an earlier listener has removed something that it names; `hazard`, `pickup` and `crush` also
 * if one has teleported the actor, so two spikes make one death.
 */
export interface PlatformerWorldEvents {
  /** A tick begins: move solids and steer actors here. The value counts ticks, from 1. */
  tick: number;
  /** An actor began to overlap a hazard, anywhere along its move. */
  hazard: { actor: PlatformerActor; tile: TileShape };
  /** An actor began to overlap a pickup, anywhere along its move. The pickup stays until removed. */
  pickup: { actor: PlatformerActor; pickup: PlatformerItem };
  /** A solid pushed an actor that could not give way. It passes through that actor until they part. */
  crush: { actor: PlatformerActor; solid: MovingSolid };
  /** Two actors began to overlap. `a` was added first. */
  overlap: { a: PlatformerActor; b: PlatformerActor };
  /** Two actors stopped overlapping. */
  separate: { a: PlatformerActor; b: PlatformerActor };
  /** An actor began to overlap a zone, anywhere along the move of either. */
  enter: { actor: PlatformerActor; zone: PlatformerZone };
  /** An actor that had entered a zone is out of it. Removing either sends no event. */
  leave: { actor: PlatformerActor; zone: PlatformerZone };
  /** A projectile met a tile or an item; the other is `null`. It has been removed, where it hit. */
  hit: {
    projectile: PlatformerProjectile;
    tile: Tile | null;
    item: PlatformerActor | MovingSolid | null;
    normal: Point;
  };
}
