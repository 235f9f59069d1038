import { Emitter } from "../../core/emitter.ts";
import type { Entity } from "./entity.ts";
import { EVENT_NAMES, type SceneEvents } from "./events.ts";
import type { Registry } from "./registry.ts";
import { truncate } from "./store.ts";

/** Says, when its turn comes, whether a retired entity is still to be destroyed. */
export type Verdict = (entity: Entity) => boolean;

/**
 * What a step leaves for its end: first its events, in order, and then the destruction of the
 * entities that it used up, so that every listener can read them.
 */
export class Outbox {
  /** Queue on it with `later`, and build each event in that call: its entities may go meanwhile. */
  readonly events = new Emitter<SceneEvents>(EVENT_NAMES);
  readonly #registry: Registry;
  readonly #retired: Entity[] = [];
  readonly #verdicts: (Verdict | undefined)[] = [];
  #holds = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  /** Destroys an entity after the events, unless `isDue` then says otherwise. */
  retire(entity: Entity, isDue?: Verdict): void {
    this.#retired.push(entity);
    this.#verdicts.push(isDue);
  }

  /** Keeps everything back until the matching `release`. */
  hold(): void {
    this.#holds++;
  }

  /** Ends a `hold`. The outermost delivers everything, with whatever the listeners add. */
  release(): void {
    if (this.#holds === 1) this.#deliver();
    this.#holds--;
  }

  #deliver(): void {
    const registry = this.#registry, retired = this.#retired;
    registry.depth++;
    this.#flush();
    for (let i = 0; i < retired.length; i++) {
      if (this.#verdicts[i]?.(retired[i]) ?? true) registry.destroy(retired[i]);
      this.#flush();
    }
    truncate(retired, 0);
    truncate(this.#verdicts, 0);
    registry.depth--;
  }

  #flush(): void {
    try {
      this.events.flush();
    } catch (error) {
      this.#registry.report(error);
    }
  }
}
