import { Emitter } from "../../core/emitter.ts";
import { FixedClock } from "../../core/fixed_clock.ts";
import type { Actor } from "./actor.ts";
import { Contacts } from "../move/contacts.ts";
import type { Item } from "./item.ts";
import { Move } from "../move/move.ts";
import { ShapeSweep } from "../move/shape_sweep.ts";
import { WorldEvents } from "./outbox.ts";
import { boxesOverlap, type Rect } from "../rect.ts";
import { ItemList } from "./item_list.ts";
import { Sensor } from "./sensor.ts";
import type { Edges, PlacedShape, PlacedShapes, ShapeSource } from "../geometry/shape.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import type { KinematicSolid } from "./solid.ts";
import type { PlatformerWorldEvents } from "./types.ts";

/**
 * The inside of a `PlatformerWorld`, which its actors, solids and controllers share: the level with
 * the solids in it, and the ways to move an actor through both. A move takes its distance from
 * `move.x` and `move.y`.
 */
export class WorldState implements ShapeSource {
  readonly level: ShapeIndex;
  readonly actors: ItemList<Actor> = new ItemList();
  readonly solids: ItemList<KinematicSolid> = new ItemList();
  /** The solid that is on the move. It is no obstacle to those that it moves. */
  moving: KinematicSolid | undefined;
  readonly clock: FixedClock = new FixedClock();
  readonly outbox: WorldEvents = new WorldEvents();
  readonly events: Emitter<PlatformerWorldEvents> = new Emitter<PlatformerWorldEvents>(
    ["tick", "hazard", "pickup", "crush", "overlap", "separate"],
  );
  readonly move: Move = new Move();
  readonly sensor: Sensor = new Sensor(this);
  /** The actor on whose behalf shapes are being gathered. */
  #subject: Actor | undefined;
  readonly #mover: ShapeSweep = new ShapeSweep(this);
  readonly #trail: number[] = [];
  readonly #scratch = new Contacts();

  constructor(level: ShapeIndex) {
    this.level = level;
  }

  gather(area: Edges, kinds: number, found: PlacedShapes): void {
    this.level.gather(area, kinds, found);
    const solids = this.solids.items;
    for (let i = 0; i < solids.length; i++) {
      const solid = solids[i], { shape } = solid;
      if (
        shape.left > area.right || shape.right < area.left || shape.top > area.bottom ||
        shape.bottom < area.top || !(shape.kind & kinds) || solid === this.moving ||
        this.#subject?.crushers.includes(solid)
      ) continue;
      const piece = found.add(shape);
      piece.x = piece.y = 0;
    }
  }

  /** A piece of one of the given kinds that overlaps `box`, as `actor` sees the world. */
  find(box: Rect, kinds: number, actor?: Actor): PlacedShape | undefined {
    this.#subject = actor;
    this.#mover.place(box, kinds);
    return this.#mover.findOverlap(kinds);
  }

  /** Moves an actor of its own accord: that stops its velocity and sets its flags. */
  resolve(actor: Actor): void {
    this.#begin(actor, actor.contacts);
    this.#moveBody(actor);
    this.#end(actor, actor.contacts);
  }

  /** Moves an actor and leaves its velocity and its flags alone. */
  shove(actor: Actor): void {
    const { x, y } = actor;
    this.#begin(actor, this.#scratch);
    this.#moveBox(actor, actor.body.ignoreOneWay);
    this.#end(actor, this.#scratch);
    if (this.outbox.isBusy) return;
    // A move between two updates belongs to no tick, so it is drawn at once.
    actor.fromX += actor.x - x;
    actor.fromY += actor.y - y;
  }

  /** Moves `box` as it would move `actor`, touching nothing. Returns whether it went all the way. */
  rehearse(actor: Actor, box: Rect, ignoreOneWay: boolean): boolean {
    this.#subject = actor;
    this.#moveBox(box, ignoreOneWay);
    return this.move.stopped === 0;
  }

  /** Moves an actor out of anything solid, and sets its flags. */
  settle(actor: Actor): void {
    this.#subject = actor;
    this.move.x = this.move.y = 0;
    this.#moveBody(actor);
  }

  /** Ends an actor's tick: it forgets what it has left behind. */
  finish(actor: Actor): void {
    const { crushers } = actor;
    actor.carrier = undefined;
    this.sensor.prune(actor);
    for (let i = crushers.length - 1; i >= 0; i--) {
      if (crushers[i].isRemoved || !boxesOverlap(actor, crushers[i])) crushers.splice(i, 1);
    }
  }

  /** Posts an event that holds while its actor stays where it is, and `other` in the world. */
  report<Name extends "hazard" | "pickup" | "crush">(
    name: Name,
    event: PlatformerWorldEvents[Name] & { actor: Actor },
    other?: Item,
  ): void {
    const { actor } = event, { teleports } = actor;
    const isTrue = (): boolean =>
      !actor.isRemoved && actor.teleports === teleports && !other?.isRemoved;
    this.outbox.post(this.events, name, event, isTrue);
  }

  #moveBody(actor: Actor): void {
    const { velocity, body } = actor;
    this.move.prepare(body);
    this.#mover.move(actor, this.move, actor.contacts);
    actor.sides = this.move.conclude(velocity, body);
  }

  #moveBox(box: Rect, ignoreOneWay: boolean): void {
    this.move.ignoreOneWay = ignoreOneWay;
    this.move.sticks = false;
    this.#mover.move(box, this.move, this.#scratch);
  }

  #begin(actor: Actor, contacts: Contacts): void {
    this.#subject = actor;
    if (!this.sensor.isNeeded) return;
    contacts.trail = this.#trail;
    contacts.trailLength = 0;
    this.sensor.start(actor);
  }

  #end(actor: Actor, contacts: Contacts): void {
    if (!contacts.trail) return;
    contacts.trail = undefined;
    this.sensor.follow(actor, this.#trail, contacts.trailLength);
  }
}
