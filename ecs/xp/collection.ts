import { TransformComponent } from "../transform/transform.ts";
import { XPCollectorComponent, XPGemComponent } from "./components.ts";
import type { Entity } from "../kernel/entity.ts";
import { Poses } from "../transform/poses.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { Box, BoxIndex } from "../space/box_index.ts";
import { SightLine } from "../space/sight.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";

/** Up to this many collectors, a pass over the gems for each costs less than an index. */
const FEW_COLLECTORS = 8;

function isInReach(dx: number, dy: number, pull: number, pickup: number): boolean {
  const squared = dx * dx + dy * dy;
  return squared <= pull * pull || squared <= pickup * pickup;
}

/** The next of `ids` whose flag is set, or their number. */
function nextSet(flags: Uint8Array, ids: Int32Array, from: number): number {
  let i = from;
  while (i < ids.length && flags[ids[i]] === 0) i++;
  return i;
}

class Collection {
  readonly #registry: Registry;
  readonly #gems;
  readonly #collectors;
  readonly #gem;
  readonly #collector;
  readonly #transform;
  readonly #poses: Poses;
  readonly #index: BoxIndex;
  readonly #box = new Box();
  /** The world x and y of each collector. */
  #places = new Float64Array(0);
  /** A gem, then its collector, for each pickup of this step. */
  readonly #pickups: Entity[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#gems = registry.query([XPGemComponent]);
    this.#collectors = registry.query([XPCollectorComponent]);
    this.#gem = registry.store(XPGemComponent).columns;
    this.#collector = registry.store(XPCollectorComponent).columns;
    this.#transform = registry.store(TransformComponent).columns;
    this.#poses = registry.part(Poses);
    this.#index = new BoxIndex(8 * registry.unitsPerMeter);
  }

  step(dt: number): void {
    const collectors = this.#collectors.ids, gems = this.#gems.ids;
    if (collectors.length === 0) return;
    this.#locate(collectors);
    if (collectors.length > FEW_COLLECTORS) this.#attractByIndex(gems, collectors);
    else for (let c = 0; c < collectors.length; c++) this.#attract(gems, collectors, c);
    this.#fly(gems, collectors, dt);
    if (this.#pickups.length > 0) this.#registry.outbox.events.later(this.#pickUp);
  }

  #locate(collectors: Int32Array): void {
    if (this.#places.length < 2 * collectors.length) {
      this.#places = new Float64Array(4 * collectors.length);
    }
    for (let c = 0; c < collectors.length; c++) {
      const { x, y } = this.#poses.locate(collectors[c]);
      this.#places[2 * c] = x;
      this.#places[2 * c + 1] = y;
    }
  }

  #attract(gems: Int32Array, collectors: Int32Array, c: number): void {
    let i = -1;
    while ((i = this.#nextReached(gems, i + 1, collectors[c], c)) < gems.length) {
      this.#catch(gems[i], collectors[c], c);
    }
  }

  /** The next of `gems` that a collector reaches. A loop that only reads is twice as fast. */
  #nextReached(gems: Int32Array, from: number, collector: number, c: number): number {
    const { x, y } = this.#transform, { attractionRadius } = this.#gem;
    const atX = this.#places[2 * c], atY = this.#places[2 * c + 1];
    const bonus = this.#collector.magnetBonus[collector];
    const pickup = this.#collector.pickupRadius[collector];
    for (let i = from; i < gems.length; i++) {
      const id = gems[i];
      if (isInReach(atX - x[id], atY - y[id], attractionRadius[id] + bonus, pickup)) return i;
    }
    return gems.length;
  }

  #attractByIndex(gems: Int32Array, collectors: Int32Array): void {
    const { x, y } = this.#transform, { attractionRadius } = this.#gem;
    const { magnetBonus, pickupRadius } = this.#collector, index = this.#index, box = this.#box;
    index.clear();
    for (let c = 0; c < collectors.length; c++) {
      const reach = Math.max(magnetBonus[collectors[c]], pickupRadius[collectors[c]]);
      index.add(box.around(this.#places[2 * c], this.#places[2 * c + 1], reach));
    }
    for (let i = 0; i < gems.length; i++) {
      const id = gems[i], count = index.find(box.around(x[id], y[id], attractionRadius[id]));
      for (let k = 0; k < count; k++) {
        const c = index.found[k];
        if (this.#reaches(id, collectors[c], c)) this.#catch(id, collectors[c], c);
      }
    }
  }

  #reaches(gem: number, collector: number, c: number): boolean {
    const dx = this.#places[2 * c] - this.#transform.x[gem];
    const dy = this.#places[2 * c + 1] - this.#transform.y[gem];
    const pull = this.#gem.attractionRadius[gem] + this.#collector.magnetBonus[collector];
    return isInReach(dx, dy, pull, this.#collector.pickupRadius[collector]);
  }

  /** Attracts a gem that a collector reaches, unless a wall hides it. */
  #catch(gem: number, collector: number, c: number): void {
    const { isAttracted } = this.#gem;
    if (isAttracted[gem] === 0 && !this.#isHidden(gem, collector, c)) isAttracted[gem] = 1;
  }

  #isHidden(gem: number, collector: number, c: number): boolean {
    const blockedBy = this.#collector.blockedBy[collector] | 0;
    if (blockedBy === 0) return false;
    const { entities } = this.#registry, line = this.#registry.part(SightLine);
    line.fromX = this.#places[2 * c];
    line.fromY = this.#places[2 * c + 1];
    line.toX = this.#transform.x[gem];
    line.toY = this.#transform.y[gem];
    return line.isBlocked(blockedBy, entities[collector]!, entities[gem]!);
  }

  #fly(gems: Int32Array, collectors: Int32Array, dt: number): void {
    const { x, y } = this.#transform, { isAttracted, moveSpeed } = this.#gem;
    const { pickupRadius } = this.#collector, { entities } = this.#registry, places = this.#places;
    for (let i = -1; (i = nextSet(isAttracted, gems, i + 1)) < gems.length;) {
      const id = gems[i];
      let nearest = -1, least = Infinity;
      for (let c = 0; c < collectors.length; c++) {
        const dx = places[2 * c] - x[id], dy = places[2 * c + 1] - y[id];
        if (!(dx * dx + dy * dy < least)) continue;
        least = dx * dx + dy * dy;
        nearest = c;
      }
      if (nearest < 0) continue;
      const distance = Math.sqrt(least), travel = Math.min(distance, moveSpeed[id] * dt);
      if (travel > 0) {
        x[id] += (places[2 * nearest] - x[id]) * travel / distance;
        y[id] += (places[2 * nearest + 1] - y[id]) * travel / distance;
      }
      if (distance - travel > pickupRadius[collectors[nearest]]) continue;
      if (this.#isHidden(id, collectors[nearest], nearest)) continue;
      this.#pickups.push(entities[id]!, entities[collectors[nearest]]!);
    }
  }

  /** After the step, so that a gem is credited, announced and destroyed all together or not at all. */
  readonly #pickUp = (): void => {
    const registry = this.#registry, pickups = this.#pickups;
    for (let i = 0; i < pickups.length; i += 2) {
      const gem = pickups[i], collector = pickups[i + 1];
      if (!this.#gems.has(gem) || !this.#collectors.has(collector)) continue;
      const amount = this.#gem.xpValue[gem.id];
      this.#collector.xp[collector.id] += amount;
      registry.outbox.events.deliver("xpCollected", { collector, gem, amount });
      registry.destroy(gem);
    }
    pickups.length = 0;
  };
}

/** Draws gems to collectors, and turns those that arrive into experience. */
export class XPCollectionSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "logic";

  /** Attracts, moves and picks up. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Collection).step(dt);
  }
}
