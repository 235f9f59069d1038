import { Emitter } from "../../core/emitter.ts";
import { EventQueue } from "../../core/event_queue.ts";
import type { Entity } from "./entity.ts";
import { EVENT_NAMES, type SceneEvents } from "./events.ts";
import type { Registry } from "./registry.ts";
import { truncate } from "./store.ts";

/** Says, when its turn comes, whether a retired entity is still to be destroyed. */
export type Verdict = (entity: Entity) => boolean;

/**
 * A scene's queue of events. After the events it destroys the entities that the step has used up,
 * so that every listener can still read them.
 */
export class Outbox extends EventQueue {
  /** Queue on it with `later`, and build each event in that call: its entities may go meanwhile. */
  readonly events: Emitter<SceneEvents> = new Emitter<SceneEvents>(EVENT_NAMES, this);
  readonly #registry: Registry;
  readonly #retired: Entity[] = [];
  readonly #verdicts: (Verdict | undefined)[] = [];
  #isFlushing = false;

  constructor(registry: Registry) {
    super();
    this.#registry = registry;
  }

  /** Destroys an entity after the events, unless `isDue` then says otherwise. */
  retire(entity: Entity, isDue?: Verdict): void {
    this.#retired.push(entity);
    this.#verdicts.push(isDue);
  }

  /** A listener's error is the registry's to throw, when the outermost call has finished. */
  override report(error: unknown): void {
    this.#registry.report(error);
  }

  /** Unless it is held, delivers the events and destroys the retired, with all that this adds. */
  override flush(): void {
    if (this.isBusy || this.#isFlushing) return;
    const registry = this.#registry, retired = this.#retired;
    this.#isFlushing = true;
    registry.depth++;
    this.deliver();
    for (let i = 0; i < retired.length; i++) {
      if (this.#verdicts[i]?.(retired[i]) ?? true) registry.destroy(retired[i]);
      this.deliver();
    }
    this.discard();
    registry.depth--;
    this.#isFlushing = false;
  }

  /** Forgets all that waits. */
  discard(): void {
    truncate(this.waiting, 0);
    truncate(this.#retired, 0);
    truncate(this.#verdicts, 0);
  }
}
