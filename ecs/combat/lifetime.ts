import { TIMER_SLACK } from "../../core/tolerances.ts";
import { LifetimeComponent } from "./components.ts";
import type { Entity } from "../kernel/entity.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";

/** A listener may have given it more time. */
function hasExpired(entity: Entity): boolean {
  return entity.tryGetComponent(LifetimeComponent)?.remaining === 0;
}

class Countdown {
  readonly #registry: Registry;
  readonly #fleeting;
  readonly #lifetime;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#fleeting = registry.query([LifetimeComponent]);
    this.#lifetime = registry.store(LifetimeComponent).columns;
  }

  step(dt: number): void {
    const { ids } = this.#fleeting, { remaining } = this.#lifetime;
    const { entities, outbox } = this.#registry;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if ((remaining[id] -= dt) > TIMER_SLACK) continue;
      remaining[id] = 0;
      outbox.retire(entities[id]!, hasExpired);
    }
  }
}

/** Destroys each entity whose `LifetimeComponent` has run out. */
export class LifetimeSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "late";

  /** Counts down and destroys. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Countdown).step(dt);
  }
}
