import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import type { Scene } from "../scene.ts";
import type { Point2 } from "../transform/transform.ts";
import { Bridge } from "./bridge.ts";
import { checkEngine, checkGravity, gravityInMetres, type RigidbodyEngine } from "./engine.ts";
import { PlanckBodies } from "./planck/bodies.ts";
import { GuardedWorld } from "./planck/guarded_world.ts";
import type { PlanckWorld } from "./planck/planck.ts";
import { BodyCharge } from "./systems.ts";

/** Runs the heavy tier: makes the bodies, passes velocities to them and steps the world. */
export class PhysicsSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "physics";
  readonly #world: GuardedWorld | undefined;
  readonly #charge: BodyCharge;

  /**
   * `gravity` is in the scene's units a second squared. The default is 9.81 m/s² downward. With no
   * `engine` the bodies are planck's.
   */
  constructor(gravity?: Point2, engine?: RigidbodyEngine) {
    super();
    const action = "create PhysicsSystem", given = checkGravity(action, gravity);
    if (engine !== undefined) {
      this.#charge = new BodyCharge(checkEngine(action, engine), given);
      return;
    }
    const world = this.#world = new GuardedWorld({ gravity: gravityInMetres(given, 1) });
    let scale = 1;
    this.#charge = new BodyCharge((registry, inMetres) => {
      // At 1 unit a metre throughout, a gravity that the game has set through planck stays.
      if (given && (scale !== 1 || registry.unitsPerMeter !== 1)) world.setGravity(inMetres);
      scale = registry.unitsPerMeter;
      return new Bridge(registry, (host) => new PlanckBodies(world, host, registry));
    }, given);
  }

  /** The planck world, which is always in metres. Throws if another engine runs the bodies. */
  getWorld(): PlanckWorld {
    if (this.#world) return this.#world;
    throw new Error(
      "Cannot get the planck world: Rapier runs this scene's bodies. Use JointComponent for " +
        "joints, RigidbodyComponent for forces, and the scene's queries and events for the rest",
    );
  }

  /** Takes charge of the scene's rigid bodies. A scene has one physics system at most. */
  override onAttach(scene: Scene): void {
    this.#charge.take("PhysicsSystem", scene, () => super.onAttach(scene));
  }

  /** Destroys the scene's bodies. */
  override onDetach(): void {
    this.#charge.giveUp();
    super.onDetach();
  }

  /** Makes new bodies, then runs the fixed steps that `dt` makes due, 8 at most. */
  protected update(dt: number): void {
    this.#charge.update(dt);
  }
}
