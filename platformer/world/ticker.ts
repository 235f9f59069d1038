import { checkPoint2 } from "../../core/check.ts";
import type { Point } from "../rect.ts";
import type { BoxCaster } from "./sensing/box_caster.ts";
import type { Item } from "./item.ts";
import { Overlaps } from "./sensing/overlaps.ts";
import type { WorldState } from "./state.ts";
import { Visits } from "./sensing/visits.ts";

/** Runs a world's ticks. This is the order in which things happen. */
export class Ticker {
  readonly #stage: WorldState;
  readonly #caster: BoxCaster;
  readonly #visits: Visits;
  readonly #overlaps = new Overlaps();
  /** The longest move that an actor or a solid has made in this tick, along each axis. */
  readonly #reach: Point = { x: 0, y: 0 };

  constructor(stage: WorldState, caster: BoxCaster) {
    this.#stage = stage;
    this.#caster = caster;
    this.#visits = new Visits(stage);
  }

  /** Runs some ticks, and then throws the first error of a listener. */
  run(ticks: number): void {
    const stage = this.#stage;
    stage.begin();
    stage.queue.hold();
    try {
      for (let i = 0; i < ticks; i++) this.#tick();
    } finally {
      stage.starts.markAll();
      stage.queue.release();
    }
  }

  #tick(): void {
    const stage = this.#stage;
    this.#markStarts();
    stage.events.deliver("tick", ++stage.ticks);
    this.#prepare();
    this.#moveActors();
    if (stage.zones.count + stage.projectiles.count > 0) this.#moveZonesAndProjectiles();
    this.#overlaps.update(stage);
    stage.queue.deliver();
  }

  #markStarts(): void {
    const stage = this.#stage, actors = stage.actors.items, solids = stage.solids.items;
    const zones = stage.zones.items, projectiles = stage.projectiles.items;
    for (let i = 0; i < actors.length && stage.blockerGrid.count > 0; i++) {
      const actor = actors[i];
      actor.motionX = actor.x - actor.fromX;
      actor.motionY = actor.y - actor.fromY;
    }
    stage.starts.begin(actors);
    for (let i = 0; i < solids.length; i++) solids[i].arrive();
    for (let i = 0; i < zones.length; i++) zones[i].arrive();
    for (let i = 0; i < projectiles.length; i++) projectiles[i].arrive();
  }

  /** Takes in what the `tick` listeners did. It throws for a bad velocity before anything moves. */
  #prepare(): void {
    const stage = this.#stage, actors = stage.actors.items, solids = stage.solids.items;
    const projectiles = stage.projectiles.items;
    for (let i = 0; i < solids.length; i++) solids[i].measureVelocity();
    for (let i = 0; i < projectiles.length; i++) {
      const { velocity } = projectiles[i];
      if (!Number.isFinite(velocity.x) || !Number.isFinite(velocity.y)) {
        checkPoint2("move a projectile", "velocity", velocity);
      }
    }
    for (let i = 0; i < actors.length; i++) {
      const { body: { velocity }, pilot } = actors[i];
      if (!(velocity && Number.isFinite(velocity.x) && Number.isFinite(velocity.y))) {
        checkPoint2("move an actor", "velocity", velocity);
      }
      pilot?.steer();
    }
  }

  #moveActors(): void {
    const stage = this.#stage, { mover, starts } = stage, actors = stage.actors.items;
    // A game's own move may add or remove actors meanwhile. Those that it adds wait for a tick.
    const count = actors.length, hasStacks = stage.blockerGrid.count > 0;
    for (let i = 0; i < count; i++) {
      const actor = actors[i];
      starts.mark(actor);
      if (actor.isRemoved) continue;
      if (actor.driver) actor.driver.tick();
      else mover.fall(actor);
      if (!hasStacks) mover.finish(actor);
    }
    starts.markAll();
    for (let i = 0; i < count && hasStacks; i++) mover.finishAmongActors(actors[i]);
  }

  #moveZonesAndProjectiles(): void {
    const stage = this.#stage, reach = this.#reach, projectiles = stage.projectiles.items;
    reach.x = reach.y = 0;
    this.#widenReach(stage.actors.items);
    if (stage.zones.count > 0) this.#visits.update(reach);
    if (projectiles.length > 0) this.#widenReach(stage.solids.items);
    for (let i = 0; i < projectiles.length; i++) projectiles[i].fly(this.#caster, reach);
  }

  #widenReach(items: readonly Item[]): void {
    const reach = this.#reach;
    for (let i = 0; i < items.length; i++) {
      reach.x = Math.max(reach.x, Math.abs(items[i].x - items[i].fromX));
      reach.y = Math.max(reach.y, Math.abs(items[i].y - items[i].fromY));
    }
  }
}
