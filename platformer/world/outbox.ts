import type { Emitter } from "../../core/emitter.ts";

/**
 * The events of a world and of its controllers, in the order they happened. Each waits until the
 * tick is over, and is dropped if a listener before it has made it untrue.
 */
export class WorldEvents {
  /** Whether a tick or a delivery is under way. */
  isBusy = false;
  readonly #waiting: (() => void)[] = [];
  readonly #errors: unknown[] = [];

  /** Keeps an event for the next delivery. */
  post<Events, Name extends keyof Events>(
    emitter: Emitter<Events>,
    name: Name,
    event: Events[Name],
    isTrue: () => boolean,
  ): void {
    this.#waiting.push(() => isTrue() && this.send(emitter, name, event));
  }

  /** Calls the listeners now. Their errors wait for `release`. */
  send<Events, Name extends keyof Events>(
    emitter: Emitter<Events>,
    name: Name,
    event: Events[Name],
  ): void {
    emitter.deliver(name, event);
    try {
      emitter.flush();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** Delivers what waits, with whatever listeners add to it. */
  deliver(): void {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    for (let i = 0; i < waiting.length; i++) waiting[i]();
    waiting.length = 0;
  }

  /** Ends the busy spell, and throws the first error of a listener in it. */
  release(): void {
    this.isBusy = false;
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }

  /** Delivers the events of something done between two updates. */
  deliverIfIdle(): void {
    if (this.isBusy) return;
    this.isBusy = true;
    this.deliver();
    this.release();
  }
}
