import { TIMER_SLACK } from "../../core/tolerances.ts";
import { DamageComponent } from "./components.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { Touches } from "../crowd/touches.ts";
import type { Entity } from "../kernel/entity.ts";
import type { TouchVisitor } from "../physics/heavy_tier.ts";
import { Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";
import { RadiusSearch } from "../space/radius_search.ts";
import { BodyOverlaps } from "./body_overlaps.ts";
import { Partitions } from "./partitions.ts";
import { Vitals } from "./vitals.ts";

/** Seconds between searches for cooldowns that are over. */
const TIDY_INTERVAL = 1;

/** Lets each `DamageComponent` hurt what it touches, within and across the tiers. */
export class ContactDamage {
  readonly #registry: Registry;
  readonly #dealers;
  readonly #heavyDealers;
  readonly #damage;
  readonly #vitals: Vitals;
  /** When each dealer last hurt each target. */
  readonly lastBlows = new Map<Entity, Map<Entity, number>>();
  /** The seconds that it has run, and when it last dropped the cooldowns that were over. */
  now = 0;
  tidiedAt = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#dealers = registry.query([DamageComponent]);
    this.#heavyDealers = registry.query([DamageComponent, RigidbodyComponent]);
    this.#damage = registry.store(DamageComponent).columns;
    this.#vitals = registry.part(Vitals);
  }

  step(dt: number): void {
    const registry = this.#registry, { radius } = this.#damage;
    this.now += dt;
    if (this.now - this.tidiedAt >= TIDY_INTERVAL) this.#tidy();
    const { ids } = this.#dealers, heavy = this.#heavyDealers.ids;
    if (ids.length === 0) return;
    registry.part(Touches).forEach(this.#touch);
    for (let i = 0; i < heavy.length; i++) {
      const dealer = registry.entities[heavy[i]]!;
      registry.heavy?.forEachTouching(dealer, this.#touch);
      registry.part(BodyOverlaps).forEach(dealer, this.#overlap);
    }
    for (let i = 0; i < ids.length; i++) if (radius[ids[i]] > 0) this.#radiate(ids[i]);
  }

  readonly #touch: TouchVisitor = (dealer, target, categoryBits) => {
    if (!this.#mayHurt(dealer, target, categoryBits)) return;
    if (!this.#registry.part(Partitions).divide(dealer, target)) this.#strike(dealer, target);
  };

  readonly #overlap: TouchVisitor = (dealer, target, categoryBits) => {
    if (this.#mayHurt(dealer, target, categoryBits)) this.#strike(dealer, target);
  };

  #radiate(id: number): void {
    const registry = this.#registry,
      reach = registry.part(RadiusSearch),
      dealer = registry.entities[id]!;
    const { x, y } = registry.part(Poses).locate(id), blockedBy = this.#damage.blockedBy[id] | 0;
    reach.circle.x = x;
    reach.circle.y = y;
    reach.circle.radius = this.#damage.radius[id];
    for (let i = 0, count = reach.find(); i < count; i++) {
      const reached = reach.found[i], target = reached.entity;
      if (!this.#mayHurt(dealer, target, reached.categoryBits)) continue;
      if (!reach.isCovered(reached, blockedBy, dealer)) this.#strike(dealer, target);
    }
  }

  #mayHurt(dealer: Entity, target: Entity, categoryBits: number): boolean {
    const { maskBits, owner } = this.#damage, { id } = dealer;
    if (!this.#vitals.isMortal(target) || !this.#dealers.has(dealer)) return false;
    if (!(maskBits[id] & categoryBits) || target === dealer || target === owner[id]) return false;
    return this.#isReady(dealer, target);
  }

  /** Even with no cooldown, several shapes that touch make one blow. */
  #isReady(dealer: Entity, target: Entity): boolean {
    const since = this.now - (this.lastBlows.get(dealer)?.get(target) ?? -Infinity);
    return since > 0 && since >= this.#damage.cooldown[dealer.id] - TIMER_SLACK;
  }

  #strike(dealer: Entity, target: Entity): void {
    const owner = this.#damage.owner[dealer.id], source = owner?.isValid ? owner : dealer;
    if (this.#vitals.hurt(target, this.#damage.amount[dealer.id], source, false) === 0) return;
    const times = this.lastBlows.get(dealer) ?? new Map<Entity, number>();
    this.lastBlows.set(dealer, times.set(target, this.now));
  }

  #tidy(): void {
    this.tidiedAt = this.now;
    for (const [dealer, times] of this.lastBlows) {
      for (const target of times.keys()) {
        const over = !this.#dealers.has(dealer) || !target.isValid || this.#isReady(dealer, target);
        if (over) times.delete(target);
      }
      if (times.size === 0) this.lastBlows.delete(dealer);
    }
  }
}
