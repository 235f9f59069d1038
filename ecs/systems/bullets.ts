import { refuse } from "../../core/check.ts";
import { length } from "../../core/math.ts";
import { TIMER_SLACK } from "../../core/tolerances.ts";
import { BulletComponent, PiercedTargets } from "../components/combat.ts";
import { CrowdAgentComponent } from "../components/motion.ts";
import { RigidbodyComponent } from "../components/rigidbody.ts";
import { TransformComponent } from "../components/transform.ts";
import type { Entity } from "../entity.ts";
import { PhysicsSystem } from "../physics/physics_system.ts";
import { Poses } from "../poses.ts";
import { type Registry, registryOf } from "../registry.ts";
import { Probe } from "../space/probe.ts";
import { Targets } from "../space/targets.ts";
import { SceneSystem, type SystemPhase } from "../system.ts";
import { living, Vitals } from "./health.ts";

/** A target in a bullet's path. These are reused from step to step. */
class Strike {
  bullet!: Entity;
  target!: Entity;
  time = NaN;
  /** Where the bullet's centre is by then, and the whole of its travel. */
  x = NaN;
  y = NaN;
  dx = NaN;
  dy = NaN;
  normalX = NaN;
  normalY = NaN;
}

/** Sweeps every bullet first and calls listeners afterward, so that they may change anything. */
class Ballistics {
  readonly #registry: Registry;
  readonly #bullets;
  readonly #bullet;
  readonly #transform;
  readonly #track;
  readonly #targets: Targets;
  readonly #vitals: Vitals;
  readonly #pierced: Map<Entity, Set<Entity>>;
  readonly #probe: Probe;
  readonly #strikes: Strike[] = [];
  #count = 0;
  readonly #spent: Entity[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#bullets = registry.query([BulletComponent]);
    this.#bullet = registry.store(BulletComponent).columns;
    this.#transform = registry.store(TransformComponent).columns;
    this.#track = registry.part(Poses).track;
    this.#targets = registry.part(Targets);
    this.#vitals = registry.part(Vitals);
    this.#pierced = registry.part(PiercedTargets).byBullet;
    this.#probe = new Probe(registry.unitsPerMeter);
  }

  step(dt: number): void {
    const { ids } = this.#bullets, { timeAlive, lifetime, hitsRemaining } = this.#bullet;
    if (ids.length === 0) return;
    this.#targets.refresh();
    this.#count = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      this.#sweep(id);
      timeAlive[id] += dt;
      if (timeAlive[id] < lifetime[id] - TIMER_SLACK && hitsRemaining[id] > 0) continue;
      this.#spent.push(this.#registry.entities[id]!);
    }
    for (let i = 0; i < this.#count; i++) this.#resolve(this.#strikes[i]);
    this.#registry.destroyAll(this.#spent);
  }

  #sweep(id: number): void {
    const { x, y } = this.#transform, { fromX, fromY } = this.#track, bullet = this.#bullet;
    const probe = this.#probe, targets = this.#targets, jumped = Number.isNaN(fromX[id]);
    probe.dx = x[id] - (probe.x = jumped ? x[id] : fromX[id]);
    probe.dy = y[id] - (probe.y = jumped ? y[id] : fromY[id]);
    probe.radius = bullet.radius[id];
    fromX[id] = x[id];
    fromY[id] = y[id];
    const first = this.#count;
    for (let i = 0, count = targets.find(probe.bounds()); i < count; i++) {
      const shape = targets.shapeAt(i), { entity } = shape;
      if (shape.isSensor || !(shape.categoryBits & bullet.maskBits[id])) continue;
      if (entity === bullet.owner[id] || !probe.cast(shape) || entity.id === id) continue;
      this.#record(this.#registry.entities[id]!, entity, first);
    }
  }

  /** Inserts the probe's result among the strikes from `first` on, which are in order of time. */
  #record(bullet: Entity, target: Entity, first: number): void {
    const strikes = this.#strikes, probe = this.#probe, { time } = probe;
    let at = this.#count++;
    const strike = strikes[at] ??= new Strike();
    for (; at > first && strikes[at - 1].time > time; at--) strikes[at] = strikes[at - 1];
    strikes[at] = strike;
    strike.bullet = bullet;
    strike.target = target;
    strike.time = time;
    strike.x = probe.x + time * (strike.dx = probe.dx);
    strike.y = probe.y + time * (strike.dy = probe.dy);
    strike.normalX = probe.normalX;
    strike.normalY = probe.normalY;
  }

  #resolve(strike: Strike): void {
    const { bullet, target } = strike, { id } = bullet, columns = this.#bullet;
    if (!this.#bullets.has(bullet) || columns.hitsRemaining[id] <= 0 || !target.isValid) return;
    if (this.#pierced.get(bullet)?.has(target)) return;
    const goesOn = columns.pierce[id] && (this.#vitals.isMortal(target) || !isHeavy(target));
    columns.hitsRemaining[id] = goesOn ? columns.hitsRemaining[id] - 1 : 0;
    if (columns.hitsRemaining[id] > 0) {
      this.#pierced.set(bullet, (this.#pierced.get(bullet) ?? new Set<Entity>()).add(target));
    } else {
      this.#transform.x[id] = strike.x;
      this.#transform.y[id] = strike.y;
      this.#spent.push(bullet);
    }

    const source = living(columns.owner[id]), radius = columns.radius[id];
    const damage = this.#vitals.wound(target, columns.damage[id], source, false);
    if (columns.knockback[id] > 0) knockBack(strike, columns.knockback[id]);
    if (!this.#registry.events.has("hit")) return;
    const x = strike.x - radius * strike.normalX, y = strike.y - radius * strike.normalY;
    this.#registry.emit("hit", { entity: target, source, bullet, damage, x, y });
  }
}

function isHeavy(entity: Entity): boolean {
  return entity.hasComponent(RigidbodyComponent);
}

/** Along the bullet's path, or away from a bullet at rest. */
function knockBack({ target, dx, dy, normalX, normalY }: Strike, impulse: number): void {
  const travel = length(dx, dy);
  const x = impulse * (travel > 0 ? dx / travel : -normalX);
  const y = impulse * (travel > 0 ? dy / travel : -normalY);
  target.tryGetComponent(CrowdAgentComponent)?.applyKnockback(x, y);
  if (target.tryGetComponent(RigidbodyComponent)?.body) {
    target.getComponent(RigidbodyComponent).applyImpulse(x, y);
  }
}

/** Sweeps each bullet from where it last was, deals its hits, and destroys it when it is spent. */
export class BulletCollisionSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "light";
  readonly #physics: PhysicsSystem | undefined;

  /** `physics` is the scene's physics system. A scene of crowd agents alone needs none. */
  constructor(physics?: PhysicsSystem) {
    super();
    if (physics !== undefined && !(physics instanceof PhysicsSystem)) {
      refuse(
        "create BulletCollisionSystem",
        "physics",
        "a PhysicsSystem",
        physics,
        "PhysicsSystem",
      );
    }
    this.#physics = physics;
  }

  /** Sweeps, hits and ages the bullets. */
  protected update(dt: number): void {
    if (this.#physics && this.#physics.scene !== this.scene) {
      throw new Error("Cannot sweep bullets: physics belongs to another scene");
    }
    registryOf(this.scene).part(Ballistics).step(dt);
  }
}
