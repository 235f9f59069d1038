import { checkPoint2 } from "../../core/check.ts";
import type { BoxCaster, Flight } from "./sensing/box_caster.ts";
import type { Item } from "./item.ts";
import { VelocityCheck } from "./moving/velocity_check.ts";
import { Overlaps } from "./sensing/overlaps.ts";
import type { WorldState } from "./state.ts";
import { Visits } from "./sensing/visits.ts";

/** Runs a world's ticks. This is the order in which things happen. */
export class Ticker {
  readonly #stage: WorldState;
  readonly #caster: BoxCaster;
  readonly #visits: Visits;
  readonly #overlaps = new Overlaps();
  readonly #velocities = new VelocityCheck();
  readonly #flight: Flight = { reach: { x: 0, y: 0 }, isNew: false };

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
    const stage = this.#stage, firstNewId = stage.nextId;
    this.#markStarts();
    stage.events.deliver("tick", ++stage.ticks);
    this.#prepare();
    this.#moveActors();
    if (stage.zones.count + stage.projectiles.count > 0) this.#moveZonesAndProjectiles(firstNewId);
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
    this.#velocities.run(stage.actors);
    for (let i = 0; i < actors.length && stage.hasHadPilots; i++) actors[i].pilot?.steer();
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

  #moveZonesAndProjectiles(firstNewId: number): void {
    const stage = this.#stage, { reach } = this.#flight, projectiles = stage.projectiles.items;
    reach.x = reach.y = 0;
    this.#widenReach(stage.actors.items);
    if (stage.zones.count > 0) this.#visits.update(reach);
    if (projectiles.length > 0) this.#widenReach(stage.solids.items);
    for (let i = 0; i < projectiles.length; i++) {
      this.#flight.isNew = projectiles[i].id >= firstNewId;
      projectiles[i].fly(this.#caster, this.#flight);
    }
  }

  #widenReach(items: readonly Item[]): void {
    const { reach } = this.#flight;
    for (let i = 0; i < items.length; i++) {
      reach.x = Math.max(reach.x, Math.abs(items[i].x - items[i].fromX));
      reach.y = Math.max(reach.y, Math.abs(items[i].y - items[i].fromY));
    }
  }
}
