/** An event or a call that waits in an {@linkcode EventQueue}. */
export interface Deferred {
  /** Calls the listeners. */
  (): unknown;
  /** For an event, its name and its object, so that a snapshot can store one that waits. */
  posted?: readonly [name: PropertyKey, event: unknown];
}

/**
 * Calls into the user's code that wait until the simulation's state is consistent. One that throws
 * stops no other: the first error is thrown again after the last call.
 */
export class EventQueue {
  /** What waits, oldest first. */
  readonly waiting: Deferred[] = [];
  readonly #errors: unknown[] = [];
  #holds = 0;
  #isDelivering = false;

  /** True during a delivery, and between `hold` and `release`. */
  get isBusy(): boolean {
    return this.#holds > 0 || this.#isDelivering;
  }

  /** Keeps a call for the next delivery. */
  later(call: Deferred): void {
    this.waiting.push(call);
  }

  /** Keeps an error for `flush` to throw. */
  report(error: unknown): void {
    this.#errors.push(error);
  }

  /** Makes `flush` do nothing until the matching `release`, as during a tick. */
  hold(): void {
    this.#holds++;
  }

  /** Ends a `hold`. The outermost one flushes. */
  release(): void {
    this.#holds--;
    this.flush();
  }

  /** Makes the calls that wait, held or not, with whatever they add. Their errors wait for `flush`. */
  deliver(): void {
    const waiting = this.waiting;
    if (this.#isDelivering || waiting.length === 0) return;
    this.#isDelivering = true;
    for (let i = 0; i < waiting.length; i++) {
      try {
        waiting[i]();
      } catch (error) {
        this.report(error);
      }
    }
    waiting.length = 0;
    this.#isDelivering = false;
  }

  /** Unless it is busy, delivers and then throws the first error. */
  flush(): void {
    if (this.isBusy) return;
    this.deliver();
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }
}
