import { Emitter } from "../core/emitter.ts";
import { EventQueue } from "../core/event_queue.ts";
import type { CharacterEvents } from "./types.ts";

export const EVENT_NAMES: readonly (keyof CharacterEvents)[] = [
  "triggerEnter",
  "triggerExit",
  "jump",
  "land",
  "crush",
  "fall",
];

/** The user's code that a character calls, and what waits for it. Most characters have none. */
export class Announcer {
  readonly queue: EventQueue = new EventQueue();
  readonly events: Emitter<CharacterEvents> = new Emitter(EVENT_NAMES, this.queue);
  /** The `onEnd` calls of trips that have ended. They follow the events. */
  readonly endings: (() => void)[] = [];
  #watchers: (() => void)[] = [];

  /** Calls `watcher` after each update and teleport. Returns a function that stops that. */
  watch(watcher: () => void): () => void {
    this.#watchers = [...this.#watchers, watcher];
    return () => this.#watchers = this.#watchers.filter((other) => other !== watcher);
  }

  /**
   * Calls the watchers, then the listeners. Unless this `isLast`, a trip that a listener ends is
   * reported the next time, or an `onEnd` that starts a hopeless trip would never return.
   */
  announce(isLast: boolean): void {
    const watchers = this.#watchers, { endings, queue } = this;
    for (let i = 0; i < watchers.length; i++) watchers[i]();
    if (endings.length > 0 && (isLast || !queue.isBusy)) {
      for (const ending of endings.splice(0)) queue.later(ending);
    }
    queue.flush();
  }
}
