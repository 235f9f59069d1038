import { TIMER_SLACK } from "../../core/tolerances.ts";
import { DamageComponent } from "./components.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { Touches } from "../crowd/touches.ts";
import type { Entity } from "../kernel/entity.ts";
import type { TouchVisitor } from "../physics/heavy_tier.ts";
import { Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { Targets } from "../space/targets.ts";
import { Vitals } from "./vitals.ts";

/** Seconds between sweeps for cooldowns that are over. */
const TIDY_INTERVAL = 1;

/** Lets each `DamageComponent` hurt what it touches, within and across the tiers. */
export class ContactDamage {
  readonly #registry: Registry;
  readonly #dealers;
  readonly #heavyDealers;
  readonly #damage;
  readonly #vitals: Vitals;
  readonly #probe: CircleProbe;
  /** When each dealer last hurt each target. */
  readonly #lastBlows = new Map<Entity, Map<Entity, number>>();
  #now = 0;
  #tidiedAt = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#dealers = registry.query([DamageComponent]);
    this.#heavyDealers = registry.query([DamageComponent, RigidbodyComponent]);
    this.#damage = registry.store(DamageComponent).columns;
    this.#vitals = registry.part(Vitals);
    this.#probe = new CircleProbe(registry.unitsPerMeter);
  }

  step(dt: number): void {
    const registry = this.#registry, { radius } = this.#damage;
    this.#now += dt;
    if (this.#now - this.#tidiedAt >= TIDY_INTERVAL) this.#tidy();
    const { ids } = this.#dealers, heavy = this.#heavyDealers.ids;
    if (ids.length === 0) return;
    registry.part(Touches).forEach(this.#consider);
    for (let i = 0; i < heavy.length; i++) {
      registry.heavy?.forEachTouching(registry.entities[heavy[i]]!, this.#consider);
    }
    for (let i = 0; i < ids.length; i++) if (radius[ids[i]] > 0) this.#radiate(ids[i]);
  }

  readonly #consider: TouchVisitor = (dealer, target, categoryBits) => {
    const { maskBits, owner } = this.#damage, { id } = dealer;
    if (!this.#vitals.isMortal(target) || !this.#dealers.has(dealer)) return;
    if (!(maskBits[id] & categoryBits) || target === dealer || target === owner[id]) return;
    if (this.#isReady(dealer, target)) this.#strike(dealer, target);
  };

  #radiate(id: number): void {
    const registry = this.#registry, targets = registry.part(Targets), probe = this.#probe;
    targets.refresh();
    const { x, y } = registry.part(Poses).locate(id);
    probe.x = x;
    probe.y = y;
    probe.radius = this.#damage.radius[id];
    for (let i = 0, count = targets.find(probe.bounds()); i < count; i++) {
      const shape = targets.shapeAt(i);
      probe.measure(shape);
      if (shape.isSensor || !(probe.gap <= 0)) continue;
      this.#consider(registry.entities[id]!, shape.entity, shape.categoryBits);
    }
  }

  /** Even with no cooldown, several shapes that touch make one blow. */
  #isReady(dealer: Entity, target: Entity): boolean {
    const since = this.#now - (this.#lastBlows.get(dealer)?.get(target) ?? -Infinity);
    return since > 0 && since >= this.#damage.cooldown[dealer.id] - TIMER_SLACK;
  }

  #strike(dealer: Entity, target: Entity): void {
    const owner = this.#damage.owner[dealer.id], source = owner?.isValid ? owner : dealer;
    if (this.#vitals.hurt(target, this.#damage.amount[dealer.id], source, false) === 0) return;
    const times = this.#lastBlows.get(dealer) ?? new Map<Entity, number>();
    this.#lastBlows.set(dealer, times.set(target, this.#now));
  }

  #tidy(): void {
    this.#tidiedAt = this.#now;
    for (const [dealer, times] of this.#lastBlows) {
      for (const target of times.keys()) {
        const over = !this.#dealers.has(dealer) || !target.isValid || this.#isReady(dealer, target);
        if (over) times.delete(target);
      }
      if (times.size === 0) this.#lastBlows.delete(dealer);
    }
  }
}
