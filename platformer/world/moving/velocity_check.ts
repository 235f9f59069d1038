import { checkPoint2 } from "../../../core/check.ts";
import type { PhysicsBody } from "../../move/physics_body.ts";
import type { Actor } from "../actor.ts";
import type { ItemList } from "../item_list.ts";

/**
 * Checks the velocities that a game has set, before any actor moves. Among thousands of actors that
 * costs what it must fetch from memory, so it keeps a list of their bodies and visits no actor.
 */
export class VelocityCheck {
  readonly #bodies: PhysicsBody[] = [];
  /** The version of the actors' list that they were taken from. */
  #version = -1;

  /** Throws if an actor's velocity is not a finite point. */
  run(actors: ItemList<Actor>): void {
    const bodies = this.#bodies;
    if (this.#version !== actors.version) this.#enlist(actors);
    // Backward: the game has just left the last in the cache, and the moves begin with the first.
    for (let i = bodies.length - 1; i >= 0; i--) {
      const { velocity } = bodies[i];
      if (!(velocity && Number.isFinite(velocity.x) && Number.isFinite(velocity.y))) {
        checkPoint2("move an actor", "velocity", velocity);
      }
    }
  }

  #enlist({ items, version }: ItemList<Actor>): void {
    const bodies = this.#bodies;
    for (let i = 0; i < items.length; i++) bodies[i] = items[i].body;
    bodies.length = items.length;
    this.#version = version;
  }
}
