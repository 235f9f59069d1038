import { refuse } from "../../core/check.ts";
import { length } from "../../core/math.ts";
import { TIMER_SLACK } from "../../core/tolerances.ts";
import { BulletComponent, PiercedTargets } from "./components.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { TransformComponent } from "../transform/transform.ts";
import type { Entity } from "../kernel/entity.ts";
import type { PhysicsSystem } from "../physics/physics_system.ts";
import { Poses } from "../transform/poses.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import type { Solid } from "../space/solid.ts";
import { Targets } from "../space/targets.ts";
import { lightPhase, sceneOfSystem, SceneSystem, type SystemPhase } from "../kernel/system.ts";
import { push } from "./push.ts";
import { Vitals } from "./vitals.ts";

/** A target in a bullet's path. These are reused from bullet to bullet. */
class Strike {
  target!: Entity;
  /** That of the shape, which breaks a tie between two of one target. */
  serial = 0;
  time = NaN;
  normalX = NaN;
  normalY = NaN;

  precedes(other: Strike): boolean {
    const lead = other.time - this.time || other.target.id - this.target.id;
    return (lead || other.serial - this.serial) > 0;
  }
}

class Ballistics {
  readonly #registry: Registry;
  readonly #bullets;
  readonly #bullet;
  readonly #transform;
  readonly #track;
  readonly #targets: Targets;
  readonly #vitals: Vitals;
  readonly #pierced: Map<Entity, Set<Entity>>;
  readonly #probe: CircleProbe;
  readonly #strikes: Strike[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#bullets = registry.query([BulletComponent]);
    this.#bullet = registry.store(BulletComponent).columns;
    this.#transform = registry.store(TransformComponent).columns;
    this.#track = registry.part(Poses).track;
    this.#targets = registry.part(Targets);
    this.#vitals = registry.part(Vitals);
    this.#pierced = registry.part(PiercedTargets).byBullet;
    this.#probe = new CircleProbe(registry.unitsPerMeter);
  }

  step(dt: number): void {
    const { ids } = this.#bullets, { timeAlive, lifetime, hitsRemaining } = this.#bullet;
    if (ids.length === 0) return;
    this.#targets.refresh();
    const { entities, outbox } = this.#registry;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], count = this.#sweep(id);
      for (let k = 0; k < count && hitsRemaining[id] > 0; k++) this.#hit(id, this.#strikes[k]);
      timeAlive[id] += dt;
      if (timeAlive[id] < lifetime[id] - TIMER_SLACK && hitsRemaining[id] > 0) continue;
      outbox.retire(entities[id]!);
    }
  }

  /** Lists a bullet's strikes in order of time, and returns how many they are. */
  #sweep(id: number): number {
    const { x, y } = this.#transform, { fromX, fromY } = this.#track, bullet = this.#bullet;
    const probe = this.#probe, targets = this.#targets, jumped = Number.isNaN(fromX[id]);
    probe.dx = x[id] - (probe.x = jumped ? x[id] : fromX[id]);
    probe.dy = y[id] - (probe.y = jumped ? y[id] : fromY[id]);
    probe.radius = bullet.radius[id];
    fromX[id] = x[id];
    fromY[id] = y[id];
    let strikes = 0;
    for (let i = 0, count = targets.find(probe.bounds()); i < count; i++) {
      const shape = targets.shapeAt(i), { entity } = shape;
      if (shape.isSensor || !(shape.categoryBits & bullet.maskBits[id])) continue;
      if (entity === bullet.owner[id] || !probe.cast(shape) || entity.id === id) continue;
      this.#record(shape, strikes++);
    }
    return strikes;
  }

  /** Inserts the probe's result among the `count` strikes so far. */
  #record({ entity, serial }: Solid, count: number): void {
    const strikes = this.#strikes, probe = this.#probe, strike = strikes[count] ??= new Strike();
    strike.target = entity;
    strike.serial = serial;
    strike.time = probe.time;
    strike.normalX = probe.normalX;
    strike.normalY = probe.normalY;
    let at = count;
    for (; at > 0 && strike.precedes(strikes[at - 1]); at--) strikes[at] = strikes[at - 1];
    strikes[at] = strike;
  }

  #hit(id: number, strike: Strike): void {
    const { target, time } = strike, probe = this.#probe, columns = this.#bullet;
    const bullet = this.#registry.entities[id]!;
    if (this.#pierced.get(bullet)?.has(target)) return;
    const centreX = probe.x + time * probe.dx, centreY = probe.y + time * probe.dy;
    const goesOn = columns.pierce[id] && (this.#vitals.isMortal(target) || !isHeavy(target));
    columns.hitsRemaining[id] = goesOn ? columns.hitsRemaining[id] - 1 : 0;
    if (columns.hitsRemaining[id] > 0) {
      this.#pierced.set(bullet, (this.#pierced.get(bullet) ?? new Set<Entity>()).add(target));
    } else {
      this.#transform.x[id] = centreX;
      this.#transform.y[id] = centreY;
    }

    const source = columns.owner[id];
    const damage = this.#vitals.wound(target, columns.damage[id], source, false);
    if (columns.knockback[id] > 0) knockBack(strike, probe, columns.knockback[id]);
    if (!this.#registry.outbox.events.has("hit")) return;
    const x = centreX - probe.radius * strike.normalX, y = centreY - probe.radius * strike.normalY;
    this.#vitals.queueHit({ entity: target, source, bullet, damage, x, y });
  }
}

function isHeavy(entity: Entity): boolean {
  return entity.hasComponent(RigidbodyComponent);
}

/** Along the bullet's path, or away from a bullet at rest. */
function knockBack(
  { target, normalX, normalY }: Strike,
  { dx, dy }: CircleProbe,
  impulse: number,
): void {
  const travel = length(dx, dy);
  const x = impulse * (travel > 0 ? dx / travel : -normalX);
  const y = impulse * (travel > 0 ? dy / travel : -normalY);
  push(target, x, y);
}

/** Sweeps each bullet from where it last was, deals its hits, and destroys it when it is spent. */
export class BulletCollisionSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = lightPhase(this, 3);
  readonly #physics: PhysicsSystem | undefined;

  /** `physics` is the scene's physics system. A scene of crowd agents alone needs none. */
  constructor(physics?: PhysicsSystem) {
    super();
    // `instanceof PhysicsSystem` would put planck into the bundle of a game with no rigid bodies.
    if (physics !== undefined && !(physics instanceof SceneSystem && "getWorld" in physics)) {
      const action = "create BulletCollisionSystem";
      refuse(action, "physics", "a PhysicsSystem", physics, "PhysicsSystem");
    }
    this.#physics = physics;
  }

  /** Sweeps, hits and ages the bullets. */
  protected update(dt: number): void {
    const owner = this.#physics && sceneOfSystem(this.#physics);
    if (owner && owner !== this.scene) {
      throw new Error("Cannot sweep bullets: physics belongs to another scene");
    }
    registryOf(this.scene).part(Ballistics).step(dt);
  }
}
