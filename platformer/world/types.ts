// What a `PlatformerWorld` holds and reports, as a game sees it.

import type { PhysicsBody, PhysicsBodyOptions } from "../move/physics_body.ts";
import type { Point, Rect } from "../rect.ts";
import type { TileHit, TileKind, TileOptions, TileShape } from "../tile.ts";

/** The game's own name and data for something in the world. */
export type PlatformerLabel = Pick<TileOptions, "class" | "properties">;

/** How an actor falls, and what the game calls it. */
export interface PlatformerActorOptions extends PhysicsBodyOptions, PlatformerLabel {}

/** A box in a `PlatformerWorld`. By itself it is a pickup: a coin, a checkpoint, an exit. */
export interface PlatformerItem extends Readonly<Rect> {
  /** The class it was given, or `""`. */
  readonly class: string;
  /** The properties it was given, or an empty object. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Whether `world.remove` has taken it out. */
  readonly isRemoved: boolean;
}

/** A box that falls and collides: a hero, an enemy, a crate. Actors pass through one another. */
export interface PlatformerActor extends PlatformerItem {
  /** Its gravity and its contact flags. */
  readonly body: PhysicsBody;
  /** The same object as `body.velocity`, in pixels per tick. Change it to move the actor. */
  readonly velocity: Point;
  /** Where to draw its top-left corner: between the last two ticks. The object is reused. */
  readonly drawPosition: Readonly<Point>;
  /** The tiles and solids that it ran into or rests against. Each reading makes a new array. */
  readonly hits: TileHit[];
  /** The moving solid that it stands on, or `null`. */
  readonly riding: MovingSolid | null;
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
}
