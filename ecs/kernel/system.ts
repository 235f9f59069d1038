import { checkNonNegative } from "../../core/check.ts";
import { registryOf } from "./registry.ts";
import type { Scene } from "../scene.ts";

/** When a system runs. The first five make up a fixed step; the last runs once a frame. */
export type SystemPhase = "logic" | "physics" | "sync" | "light" | "late" | "presentation";

export const PHASES: readonly SystemPhase[] = [
  "logic",
  "physics",
  "sync",
  "light",
  "late",
  "presentation",
];

/**
 * The ranks of the standard light systems, which keep their order however they are added: a move
 * that came after its correction would end each step inside a wall.
 */
export const LIGHT_ORDER: WeakMap<System, number> = new WeakMap();

/** The phase of a standard light system, which takes its `rank` in `LIGHT_ORDER`. */
export function lightPhase(system: System, rank: number): SystemPhase {
  LIGHT_ORDER.set(system, rank);
  return "light";
}

/** Work that a scene runs. Once attached it can also be driven by hand, through `onUpdate`. */
export interface System {
  /**
   * When it runs. Systems of one phase run in the order they were added.
   * @default {"logic"}
   */
  readonly phase?: SystemPhase;
  /** Called when it is added to a scene. */
  onAttach?(scene: Scene): void;
  /**
   * Advances by `dt` seconds: 1/60 in a fixed step, and the frame's length, up to 8/60, in the
   * presentation phase. That phase is also given {@linkcode Scene.fraction}.
   */
  onUpdate(dt: number, fraction?: number): void;
  /** Called by {@linkcode Scene.render}, with whatever camera that was given. */
  onRender?(camera: unknown): void;
  /** Called when it is removed, or its scene is disposed. */
  onDetach?(): void;
}

/** The scene that has a system, if any does. */
export let sceneOfSystem: (system: SceneSystem) => Scene | undefined;

/** A system that belongs to one scene at a time. The built-in ones extend it, and yours may. */
export abstract class SceneSystem implements System {
  /** When it runs. */
  abstract readonly phase: SystemPhase;
  #scene: Scene | undefined;
  #running = false;

  static {
    sceneOfSystem = (system) => system.#scene;
  }

  /** The scene that it was added to. Throws if there is none. */
  get scene(): Scene {
    if (this.#scene) return this.#scene;
    throw new Error(`Cannot use ${this.constructor.name}: add it to a scene first`);
  }

  /** Remembers the scene. An override calls this first. */
  onAttach(scene: Scene): void {
    if (this.#scene && this.#scene !== scene) {
      throw new Error(`Cannot attach ${this.constructor.name}: another scene has it`);
    }
    this.#scene = registryOf(scene).scene;
  }

  /** Advances by `dt` seconds. Driven by hand, it then delivers the events that it has caused. */
  onUpdate(dt: number): void {
    checkNonNegative("update", "dt", dt);
    const registry = registryOf(this.scene);
    if (this.#running) throw new Error(`Cannot update ${this.constructor.name}: it is running`);
    this.#running = true;
    registry.depth++;
    registry.outbox.hold();
    try {
      this.update(dt);
    } catch (error) {
      registry.report(error);
    }
    registry.outbox.release();
    registry.depth--;
    this.#running = false;
    registry.rethrow();
  }

  /** Forgets the scene. An override calls this last. */
  onDetach(): void {
    this.#scene = undefined;
  }

  /** Does the system's work. `dt` is finite and not negative. */
  protected abstract update(dt: number): void;
}
