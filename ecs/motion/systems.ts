import { VelocityComponent } from "./components.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { TransformComponent } from "../transform/transform.ts";
import { Crowd } from "../crowd/crowd.ts";
import { Touches } from "../crowd/touches.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { Sweeps } from "./sweeps.ts";
import { lightPhase, SceneSystem, type SystemPhase } from "../kernel/system.ts";

class Integrator {
  readonly #registry: Registry;
  readonly #movers;
  readonly #transform;
  readonly #velocity;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#movers = registry.query([TransformComponent, VelocityComponent], [RigidbodyComponent]);
    this.#transform = registry.store(TransformComponent).columns;
    this.#velocity = registry.store(VelocityComponent).columns;
  }

  step(dt: number): void {
    this.#registry.part(Sweeps).start();
    this.#move(this.#movers.ids, dt);
    this.#registry.moves++;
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
  readonly phase: SystemPhase = lightPhase(this, 1);

  /** Accelerates, applies drag, caps the speed, then moves. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Integrator).step(dt);
  }
}

/** Runs the crowd tier. It corrects the moves of the `VelocityIntegrationSystem`, so it follows it. */
export class CrowdSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = lightPhase(this, 2);

  /** Applies knockback, parts the agents, and stops them at heavy entities. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Crowd).step(dt);
  }

  /** Ends the crowd's touches, and its stays in sensors. */
  override onDetach(): void {
    const touches = registryOf(this.scene).part(Touches);
    touches.begin();
    touches.end();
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
