import { checkFinite } from "../../core/check.ts";
import type { Registry } from "../kernel/registry.ts";
import type { BodyWorld } from "./body_world.ts";
import type { Links } from "./link.ts";
import { RigidbodyComponent } from "./rigidbody.ts";

/** Gives the bodies their components' lasting forces and torques, step by step. */
export class LastingForces {
  readonly #registry: Registry;
  readonly #world: BodyWorld;
  readonly #links: Links;
  readonly #rigidbody;
  readonly #force = { x: NaN, y: NaN };

  constructor(registry: Registry, world: BodyWorld, links: Links) {
    this.#registry = registry;
    this.#world = world;
    this.#links = links;
    this.#rigidbody = registry.store(RigidbodyComponent).columns;
  }

  apply(ids: Int32Array): void {
    const { forceX, forceY, torque } = this.#rigidbody;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (forceX[id] !== 0 || forceY[id] !== 0 || torque[id] !== 0) this.#push(id);
    }
  }

  #push(id: number): void {
    if (!this.#links[id]) return;
    const { forceX, forceY, torque } = this.#rigidbody, units = this.#registry.unitsPerMeter;
    const sum = forceX[id] + forceY[id] + torque[id];
    if (!Number.isFinite(sum)) return reportUnchecked(this.#registry, id, "its force", sum);
    this.#force.x = forceX[id] / units;
    this.#force.y = forceY[id] / units;
    // A force wakes a body, but would not keep one that gathers speed slowly from falling asleep.
    this.#world.wake(id);
    this.#world.applyForce(id, this.#force);
    if (torque[id] !== 0) this.#world.applyTorque(id, torque[id] / (units * units));
  }
}

/** Writes to the columns are not checked, and one NaN in an engine would spread through contacts. */
export function reportUnchecked(registry: Registry, id: number, name: string, value: number): void {
  try {
    checkFinite(`move entity ${id}`, name, value);
  } catch (error) {
    registry.report(error);
  }
}
