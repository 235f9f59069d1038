// The systems of the heavy tier that name no engine, and so bring none into a bundle.

import { type Registry, registryOf } from "../kernel/registry.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import type { Scene } from "../scene.ts";
import type { Point2 } from "../transform/transform.ts";
import { type Connect, gravityInMetres } from "./engine.ts";
import type { HeavyTier } from "./heavy_tier.ts";

/** A system's charge of the rigid bodies of the scene that it is attached to. */
export class BodyCharge {
  readonly #connect: Connect;
  readonly #gravity: Point2 | undefined;
  #registry: Registry | undefined;
  #heavy: HeavyTier | undefined;

  /** `gravity` is in the scene's units. */
  constructor(connect: Connect, gravity: Point2 | undefined) {
    this.#connect = connect;
    this.#gravity = gravity;
  }

  /** Calls `attach`, which may throw, unless the charge is held already or another system has it. */
  take(name: string, scene: Scene, attach: () => void): void {
    const registry = registryOf(scene);
    if (registry.heavy && registry.heavy === this.#heavy) return;
    if (registry.heavy) throw new Error(`Cannot attach ${name}: the scene has one already`);
    attach();
    const gravity = gravityInMetres(this.#gravity, scene.unitsPerMeter);
    registry.heavy = this.#heavy = this.#connect(registry, gravity);
    this.#registry = registry;
  }

  update(dt: number): void {
    this.#heavy?.update(dt);
  }

  /** Destroys the bodies. */
  giveUp(): void {
    this.#heavy?.dispose();
    if (this.#registry) this.#registry.heavy = undefined;
    this.#heavy = this.#registry = undefined;
  }
}

/** Runs the heavy tier on the engine that was given to `standardSystems`. */
export class RigidbodySystem extends SceneSystem {
  readonly phase: SystemPhase = "physics";
  readonly #charge: BodyCharge;

  constructor(connect: Connect, gravity: Point2 | undefined) {
    super();
    this.#charge = new BodyCharge(connect, gravity);
  }

  override onAttach(scene: Scene): void {
    this.#charge.take("a system for rigid bodies", scene, () => super.onAttach(scene));
  }

  override onDetach(): void {
    this.#charge.giveUp();
    super.onDetach();
  }

  protected update(dt: number): void {
    this.#charge.update(dt);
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
