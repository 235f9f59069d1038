import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { shouldCollide } from "../physics/filter.ts";
import type { TouchVisitor } from "../physics/heavy_tier.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { overlaps } from "../space/overlap.ts";
import { DYNAMIC, sortSolids, STATIC } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";

/** Finds overlaps of two bodies of which neither is dynamic. A rigid-body engine looks for none. */
export class BodyOverlaps {
  readonly #solids: Solids;
  readonly #rigidbody;
  readonly #probe: CircleProbe;

  constructor(registry: Registry) {
    this.#solids = registry.part(Solids);
    this.#rigidbody = registry.store(RigidbodyComponent).columns;
    this.#probe = new CircleProbe(registry.unitsPerMeter);
  }

  /** Visits each such shape, sensors apart, that an entity's body overlaps. `visit` finds none. */
  forEach(entity: Entity, visit: TouchVisitor): void {
    if (this.#rigidbody.type[entity.id] === "dynamic") return;
    const solids = this.#solids;
    solids.refresh();
    const shapes = solids.of(entity), { found } = solids;
    for (let i = 0; i < shapes.length; i++) {
      const own = shapes[i], count = solids.find(own);
      sortSolids(found, count);
      for (let k = 0; k < count; k++) {
        const other = found[k];
        if (other.entity === entity || other.isSensor || other.firmness === DYNAMIC) continue;
        // Spikes are set into walls, and do not wear them down.
        if (own.firmness === STATIC && other.firmness === STATIC && !own.isSensor) continue;
        if (!shouldCollide(own, other) || !overlaps(own, other, this.#probe)) continue;
        visit(entity, other.entity, other.categoryBits);
      }
    }
  }
}
