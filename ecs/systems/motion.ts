import { BulletComponent } from "../components/combat.ts";
import { CrowdAgentComponent, VelocityComponent } from "../components/motion.ts";
import { RigidbodyComponent } from "../components/rigidbody.ts";
import { TransformComponent } from "../components/transform.ts";
import { Crowd } from "../crowd/crowd.ts";
import { Touches } from "../crowd/touches.ts";
import { Poses } from "../poses.ts";
import { type Registry, registryOf } from "../registry.ts";
import { SceneSystem, type SystemPhase } from "../system.ts";

class Integrator {
  readonly #registry: Registry;
  readonly #movers;
  readonly #bullets;
  readonly #agents;
  readonly #transform;
  readonly #velocity;
  readonly #track;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#movers = registry.query([TransformComponent, VelocityComponent], [RigidbodyComponent]);
    this.#bullets = registry.query([BulletComponent]);
    this.#agents = registry.query([CrowdAgentComponent]);
    this.#transform = registry.store(TransformComponent).columns;
    this.#velocity = registry.store(VelocityComponent).columns;
    this.#track = registry.part(Poses).track;
  }

  step(dt: number): void {
    this.#startSweeps(this.#bullets.ids);
    this.#startSweeps(this.#agents.ids);
    this.#move(this.#movers.ids, dt);
    this.#registry.moves++;
  }

  /** Notes where those that are new or have jumped set out from. */
  #startSweeps(ids: Int32Array): void {
    const { x, y } = this.#transform, { fromX, fromY } = this.#track;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (!Number.isNaN(fromX[id])) continue;
      fromX[id] = x[id];
      fromY[id] = y[id];
    }
  }

  #move(ids: Int32Array, dt: number): void {
    const { x, y } = this.#transform;
    const { x: speedX, y: speedY, accelerationX, accelerationY, drag, maxSpeed } = this.#velocity;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], slowing = drag[id] * dt, kept = slowing < 1 ? 1 - slowing : 0;
      let vx = (speedX[id] + accelerationX[id] * dt) * kept;
      let vy = (speedY[id] + accelerationY[id] * dt) * kept;
      const squared = vx * vx + vy * vy, limit = maxSpeed[id];
      if (squared > limit * limit) {
        const scale = limit / Math.sqrt(squared);
        vx *= scale;
        vy *= scale;
      }
      speedX[id] = vx;
      speedY[id] = vy;
      x[id] += vx * dt;
      y[id] += vy * dt;
    }
  }
}

/** Moves each entity that has a transform and a velocity, unless planck moves it. */
export class VelocityIntegrationSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "light";

  /** Accelerates, applies drag, caps the speed, then moves. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Integrator).step(dt);
  }
}

/** Runs the crowd tier. It corrects the moves of the `VelocityIntegrationSystem`, so it follows it. */
export class CrowdSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "light";

  /** Applies knockback, parts the agents, and stops them at heavy entities. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Crowd).step(dt);
  }

  /** Ends the crowd's touches, so that they deal no more damage. */
  override onDetach(): void {
    registryOf(this.scene).part(Touches).begin();
    super.onDetach();
  }
}

/**
 * Moves a child's static or kinematic body along with its parent. Transforms need no such help:
 * they are composed whenever they are asked for.
 */
export class HierarchySystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "late";

  /** Carries the bodies, whatever the time. */
  protected update(): void {
    registryOf(this.scene).heavy?.carryChildren();
  }
}
