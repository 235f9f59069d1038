import { checkPoint2 } from "../../core/check.ts";
import { FixedClock } from "../../core/fixed_clock.ts";
import { Collisions } from "./collisions.ts";
import type { Point2 } from "../transform/transform.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import { Bridge } from "./bridge.ts";
import { type PlanckWorld, World } from "./planck/planck.ts";

const EARTH = { x: 0, y: -9.81 };

/** A world that finishes its step when a listener throws. planck's own would stay locked. */
class GuardedWorld extends World {
  registry: Registry | undefined;

  override publish(name: string, first?: unknown, second?: unknown, third?: unknown): number {
    try {
      return super.publish(name, first, second, third);
    } catch (error) {
      if (!this.registry) throw error;
      this.registry.report(error);
      return 0;
    }
  }
}

/** Runs the heavy tier: makes the planck bodies, passes velocities to them and steps the world. */
export class PhysicsSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "physics";
  readonly #world: GuardedWorld;
  readonly #gravity: Point2 | undefined;
  readonly #clock = new FixedClock();
  #bridge: Bridge | undefined;

  /** `gravity` is in the scene's units a second squared. The default is 9.81 m/s² downward. */
  constructor(gravity?: Point2) {
    super();
    if (gravity !== undefined) {
      const { x, y } = checkPoint2("create PhysicsSystem", "gravity", gravity);
      this.#gravity = { x, y };
    }
    this.#world = new GuardedWorld({ gravity: { ...this.#gravity ?? EARTH } });
  }

  /** The planck world, for joints and the like. It is always in metres. */
  getWorld(): PlanckWorld {
    return this.#world;
  }

  /** Takes charge of the scene's rigid bodies. A scene has one physics system at most. */
  override onAttach(scene: Scene): void {
    const registry = registryOf(scene), units = scene.unitsPerMeter, gravity = this.#gravity;
    if (registry.heavy && registry.heavy === this.#bridge) return;
    if (registry.heavy) throw new Error("Cannot attach PhysicsSystem: the scene has one already");
    super.onAttach(scene);
    if (gravity && units !== 1) {
      this.#world.setGravity({ x: gravity.x / units, y: gravity.y / units });
    }
    this.#world.registry = registry;
    registry.heavy = this.#bridge = new Bridge(registry, this.#world);
  }

  /** Destroys the scene's bodies. */
  override onDetach(): void {
    this.#bridge?.dispose();
    if (this.#world.registry) this.#world.registry.heavy = undefined;
    this.#bridge = this.#world.registry = undefined;
    super.onDetach();
  }

  /** Makes new bodies, then runs the fixed steps that `dt` makes due, 8 at most. */
  protected update(dt: number): void {
    const collisions = registryOf(this.scene).part(Collisions);
    this.#bridge?.commit();
    for (let steps = this.#clock.advance(dt); steps > 0; steps--) {
      this.#bridge?.step();
      collisions.publish();
    }
  }
}

/** Copies each body's position and angle to its transform, and never the other way. */
export class PhysicsSyncSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "sync";

  /** Copies, whatever the time. */
  protected update(): void {
    registryOf(this.scene).heavy?.sync();
  }
}
