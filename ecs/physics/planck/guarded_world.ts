import type { Registry } from "../../kernel/registry.ts";
import { World } from "./planck.ts";

/** A world that finishes its step when a listener throws. planck's own would stay locked. */
export class GuardedWorld extends World {
  /** Keeps the listeners' errors while a scene runs the world. */
  registry: Registry | undefined;
  /** Whether the listeners are told nothing. */
  muted = false;

  override publish(name: string, first?: unknown, second?: unknown, third?: unknown): number {
    if (this.muted) return 0;
    try {
      return super.publish(name, first, second, third);
    } catch (error) {
      if (!this.registry) throw error;
      this.registry.report(error);
      return 0;
    }
  }
}
