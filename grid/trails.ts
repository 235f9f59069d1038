import { Area } from "../hitboxes/kernel/piece.ts";
import type { Body } from "./body.ts";
import { BroadPhase } from "./broad_phase.ts";

/** A character looks this many metres round itself for bodies that have passed through it. */
export const SHORT_MOVE = 0.25;

/** A body's entry among the trails. */
export interface Trail {
  readonly body: Body;
  slot: number;
}

/**
 * The ground covered by each body whose last move was not short, so that only the characters there
 * pay for it. It follows from the bodies' poses, and holds no state of its own.
 */
export class Trails {
  readonly index: BroadPhase<Trail> = new BroadPhase();
  readonly #trails = new Map<Body, Trail>();
  readonly #area = new Area();

  /** Notes the move from a body's `previous` pose. */
  set(body: Body): void {
    if (!body.isDynamic && !body.isTrigger) return;
    const { pose, previous, extent } = body, area = this.#area;
    const distance = Math.abs(pose.x - previous.x) + Math.abs(pose.z - previous.z) +
      extent * (Math.abs(pose.sin - previous.sin) + Math.abs(pose.cos - previous.cos));
    let trail = this.index.size > 0 || distance > SHORT_MOVE ? this.#trails.get(body) : undefined;
    if (distance > SHORT_MOVE) {
      if (!trail) this.#trails.set(body, trail = { body, slot: -1 });
      area.minX = Math.min(pose.x, previous.x) - extent;
      area.minZ = Math.min(pose.z, previous.z) - extent;
      area.maxX = Math.max(pose.x, previous.x) + extent;
      area.maxZ = Math.max(pose.z, previous.z) + extent;
      this.index.set(trail, area);
    } else if (trail && trail.slot >= 0) this.index.delete(trail);
  }

  delete(body: Body): void {
    const trail = this.#trails.get(body);
    if (trail && trail.slot >= 0) this.index.delete(trail);
    this.#trails.delete(body);
  }
}
