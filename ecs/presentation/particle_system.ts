import { checkInteger, checkType } from "../../core/check.ts";
import { registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import { Emitters } from "./emitter.ts";
import { ParticlePool } from "./particle_pool.ts";
import type { Particle } from "./swarm.ts";

/** Emits and moves a scene's particles. They are not entities, and collide with nothing. */
export class ParticleSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "presentation";
  #capacity = 100_000;
  #pool: ParticlePool | undefined;

  /**
   * The most particles alive at once: 100,000 at first. While there are that many, new ones are
   * dropped, and those alive finish their lives. Memory is taken only as it is needed.
   */
  get capacity(): number {
    return this.#pool?.capacity ?? this.#capacity;
  }

  set capacity(capacity: number) {
    this.#capacity = checkInteger("set ParticleSystem", "capacity", capacity, 0);
    if (this.#pool) this.#pool.capacity = capacity;
  }

  /** How many particles are alive. */
  get count(): number {
    return this.#pool?.count ?? 0;
  }

  /** How many particles a full pool has dropped so far. */
  get dropped(): number {
    return this.#pool?.dropped ?? 0;
  }

  /** Visits the particles in drawing order: by texture name, then oldest first. Keep none of them. */
  forEach(visit: (particle: Readonly<Particle>) => void): void {
    checkType("visit particles", "visit", visit, "function");
    for (const swarm of this.#pool?.swarms ?? []) swarm.forEach((particle) => visit(particle));
  }

  /** Removes every particle. */
  clear(): void {
    this.#pool?.clear();
  }

  /** Takes charge of the scene's particles. A scene has one particle system at most. */
  override onAttach(scene: Scene): void {
    const pool = registryOf(scene).part(ParticlePool);
    if (pool.isRun && pool !== this.#pool) {
      throw new Error("Cannot attach ParticleSystem: the scene has one already");
    }
    super.onAttach(scene);
    pool.isRun = true;
    pool.capacity = this.#capacity;
    this.#pool = pool;
  }

  /** Removes every particle. */
  override onDetach(): void {
    this.clear();
    if (this.#pool) this.#pool.isRun = false;
    this.#pool = undefined;
    super.onDetach();
  }

  /** Ages and moves the particles, then emits those that are due. */
  protected update(dt: number): void {
    this.#pool?.step(dt);
    registryOf(this.scene).part(Emitters).step(dt);
  }
}
