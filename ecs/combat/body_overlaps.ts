import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import type { TouchVisitor } from "../physics/heavy_tier.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { overlaps } from "../space/overlap.ts";
import { DYNAMIC, type Solid, sortSolids, STATIC } from "../space/solid.ts";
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
        if (!accept(own, other) || !overlaps(own, other, this.#probe)) continue;
        visit(entity, other.entity, other.categoryBits);
      }
    }
  }
}

/** Box2D's filter: a shared group decides, or else each must accept the other's category. */
function accept(a: Solid, b: Solid): boolean {
  if (a.groupIndex !== 0 && a.groupIndex === b.groupIndex) return a.groupIndex > 0;
  return (a.categoryBits & b.maskBits) !== 0 && (b.categoryBits & a.maskBits) !== 0;
}
