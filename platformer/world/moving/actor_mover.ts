import { TICK } from "../../../core/fixed_clock.ts";
import { BOTTOM, LEFT, type Move, RIGHT } from "../../move/move.ts";
import { boxesOverlap } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import { ContactRecord } from "./contact_record.ts";
import { itemOf } from "../item.ts";
import type { Obstacles } from "./obstacles.ts";
import type { Sensor } from "../sensing/sensor.ts";
import { ASLEEP } from "./sleep.ts";
import { type Effort, PUSH, Stacks } from "./stacks.ts";
import type { WorldState } from "../state.ts";
import { concludeOnSurfaces, deductPushes } from "./surfaces.ts";
import { TrialBox } from "./trial_box.ts";

/** The ways to move an actor through a world. Each takes its distance from the world's `move`. */
export class ActorMover {
  /** What the last move touched, if it was not an actor's own. */
  readonly touched: ContactRecord;
  /** The box for rehearsals. Any move may overwrite it. */
  readonly trial: TrialBox = new TrialBox();
  readonly #stage: WorldState;
  readonly #move: Move;
  readonly #obstacles: Obstacles;
  readonly #sensor: Sensor;
  readonly #stacks: Stacks;

  constructor(stage: WorldState) {
    this.#stage = stage;
    this.touched = new ContactRecord(stage.store.grids[0]);
    this.#move = stage.move;
    this.#obstacles = stage.obstacles;
    this.#sensor = stage.sensor;
    this.#stacks = new Stacks(stage, this);
  }

  /** The tick of an actor that has no controller. */
  fall(actor: Actor): void {
    const { body } = actor, { velocity } = body, move = this.#move, obstacles = this.#obstacles;
    body.applyGravity(TICK);
    if (obstacles.hasItems && velocity.y < 0) {
      // On a floor its velocity counts from that floor's, so a hop starts with the floor's rise.
      const floor = actor.standingOn;
      if (floor && floor.motionY < 0) velocity.y += floor.motionY;
    }
    move.x = velocity.x;
    move.y = velocity.y;
    if (obstacles.hasItems || this.#sensor.isNeeded || actor.pushedX !== 0 || actor.pushedY !== 0) {
      return this.resolve(actor);
    }
    // What `resolve` comes to where there is nothing but the level.
    move.prepare(body);
    if (!obstacles.glide(actor, actor.touched)) obstacles.sweep(actor, actor.touched);
    actor.sides = move.conclude(velocity, body);
    if (actor.slot >= 0) this.#stage.moved(actor);
  }

  /** Moves an actor of its own accord: that stops its velocity and sets its flags. */
  resolve(actor: Actor): void {
    const move = this.#move, { body } = actor;
    move.prepare(body);
    if (actor.pushedX !== 0 || actor.pushedY !== 0) deductPushes(actor, move);
    if (this.#stage.blockerGrid.count > 0) this.#resolveAmongActors(actor);
    else this.#sweep(actor, actor.touched);
    this.#conclude(actor);
  }

  /** Moves an actor, with those that it pushes and carries, and leaves its velocity and flags. */
  shove(actor: Actor, effort: Effort): void {
    this.#move.sticks = false;
    if (this.#stage.blockerGrid.count > 0) this.#stacks.move(actor, effort);
    else this.step(actor);
  }

  /** The same for a move that the game asks for, which follows the floor as a walk does. */
  nudge(actor: Actor): void {
    this.#move.sticks = actor.body.stickToSlopes && actor.velocity.y >= 0 && this.#move.y >= 0;
    if (this.#stage.blockerGrid.count > 0) this.#stacks.move(actor, PUSH);
    else this.step(actor);
  }

  /** Moves one actor alone, and leaves its velocity and flags. It fills `touched`. */
  step(actor: Actor): void {
    this.#stage.starts.markAll();
    const { x, y } = actor;
    this.#move.ignoreOneWay = actor.body.ignoreOneWay;
    this.#sweep(actor, this.touched);
    if (this.#stage.queue.isBusy) return;
    // A move between two updates belongs to no tick, so it is drawn at once.
    actor.fromX += actor.x - x;
    actor.fromY += actor.y - y;
    for (const zone of actor.followers) zone.arrive();
  }

  /** Moves `box` as it would move `actor`, touching nothing. Returns whether it went all the way. */
  rehearse(actor: Actor, box: TrialBox, ignoreOneWay: boolean): boolean {
    const move = this.#move;
    move.ignoreOneWay = ignoreOneWay;
    move.sticks = false;
    this.#obstacles.subject = actor;
    this.#obstacles.sweep(box, this.touched);
    return move.stopped === 0;
  }

  /** Moves an actor out of anything solid, and sets its flags. It senses nothing. */
  settle(actor: Actor): void {
    const move = this.#move;
    move.x = move.y = 0;
    move.prepare(actor.body);
    this.#obstacles.subject = actor;
    this.#obstacles.sweep(actor, actor.touched);
    actor.sides = move.conclude(actor.velocity, actor.body);
    this.#stage.moved(actor);
  }

  /** Ends an actor's tick: it forgets what it has left behind. */
  finish(actor: Actor): void {
    if (actor.carrier !== undefined) actor.carrier = undefined;
    if (actor.sensed.length > 0) this.#sensor.prune(actor);
    for (let i = 0; i < actor.crushers.length; i++) {
      const solid = actor.crushers[i];
      if (solid.isRemoved || !boxesOverlap(actor, solid)) {
        actor.crushers = actor.crushers.toSpliced(i--, 1);
      }
    }
  }

  /** The same once all have moved, where a later actor may have lifted an earlier one. */
  finishAmongActors(actor: Actor): void {
    if (actor.pushedY < 0) {
      // One that was caught in the air lands on its next move.
      actor.pushedY = actor.body.onGround ? 0 : Math.min(actor.pushedY, actor.velocity.y);
    }
    this.finish(actor);
  }

  #sweep(actor: Actor, contacts: ContactRecord): void {
    const { x, y } = actor, obstacles = this.#obstacles, sensor = this.#sensor;
    obstacles.subject = actor;
    if (sensor.isNeeded) sensor.start(actor);
    obstacles.sweep(actor, contacts);
    if (actor.x !== x || actor.y !== y) this.#stage.moved(actor);
    if (sensor.isNeeded) sensor.follow(actor);
  }

  #conclude(actor: Actor): void {
    const { body } = actor;
    actor.sides = actor.touched.mayHaveItems && this.#obstacles.hasItems
      ? concludeOnSurfaces(actor, this.#move)
      : this.#move.conclude(body.velocity, body);
  }

  #resolveAmongActors(actor: Actor): void {
    const move = this.#move, { sleep } = this.#stage, { velocity } = actor;
    const isIdle = move.x === 0 && move.y === 0;
    if (isIdle && velocity.x === 0 && velocity.y === 0 && !move.ignoreOneWay) {
      return this.#rest(actor);
    }
    sleep.wake(actor);
    if (isIdle || !this.#stacks.hasNeighbours(actor)) return this.#sweep(actor, actor.touched);
    const ahead = move.x > 0 ? LEFT : RIGHT, goesAcross = move.x !== 0, goesUp = move.y < 0;
    move.sticks &&= !goesUp;
    const stopped = this.#stacks.move(actor, PUSH);
    move.x = move.y = 0;
    move.prepare(actor.body);
    this.#sweep(actor, actor.touched);
    move.stopped = stopped;
    if (goesAcross) this.#overlookYielding(actor, ahead);
    if (goesUp) this.#overlookYielding(actor, BOTTOM);
  }

  /** The tick of an actor that is going nowhere. */
  #rest(actor: Actor): void {
    const move = this.#move, { sleep } = this.#stage, { x, y } = actor, sensor = this.#sensor;
    sleep.watchMap();
    if (actor.stillTicks < ASLEEP) {
      this.#sweep(actor, actor.touched);
      if (actor.x === x && actor.y === y) sleep.noteRest(actor);
      return;
    }
    move.stopped = 0;
    move.touching = actor.sides;
    if (sensor.isNeeded) sensor.stay(actor);
  }

  /** Actors that gave way to a move are no wall or ceiling, though it ends against them. */
  #overlookYielding({ contacts }: Actor, side: number): void {
    if (this.#move.stopped & 1 << side) return;
    for (let i = 0; i < contacts.count; i++) {
      if (contacts.items[i].side !== side) continue;
      const item = itemOf(contacts.items[i]) as Actor | undefined;
      // On a slope the floor is listed too, where it and a crate make a wedge.
      if (item === undefined && contacts.items[i].shape.isSloped) continue;
      if (item?.role !== "actor" || !(side === BOTTOM ? item.isPortable : item.pushable)) return;
    }
    this.#move.touching &= ~(1 << side);
  }
}
