import { checkOneOf, checkType } from "./check.ts";

type Listener = (event: never) => void;

/**
 * Typed events. Simulation code queues them as it works and flushes once its state is consistent.
 * A listener that throws stops no other listener and loses no event: the first error is thrown
 * again after the last delivery.
 */
export class Emitter<Events> {
  readonly #names: readonly string[];
  /** Lists are replaced, never changed, so listeners may come and go during a delivery. */
  readonly #listeners = new Map<keyof Events, Listener[]>();
  readonly #queue: (() => void)[] = [];
  readonly #errors: unknown[] = [];
  #flushing = false;

  /** `names` lists the events, so that a misspelt one is refused. */
  constructor(names: readonly (keyof Events & string)[]) {
    this.#names = names;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof Events & string>(
    name: Name,
    listener: (event: Events[Name]) => void,
  ): () => void {
    checkOneOf("listen", "event", name, this.#names);
    checkType("listen", "listener", listener, "function");
    let listening = true;
    const entry: Listener = (event) => listening && listener(event);
    this.#listeners.set(name, [...this.#listeners.get(name) ?? [], entry]);
    return () => {
      listening = false;
      const rest = this.#listeners.get(name)?.filter((other) => other !== entry);
      if (rest?.length) this.#listeners.set(name, rest);
      else this.#listeners.delete(name);
    };
  }

  /** Whether anyone listens. Ask before building an event object on a hot path. */
  has(name: keyof Events): boolean {
    return this.#listeners.has(name);
  }

  /** Keeps an event for the next `flush`. */
  queue<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    if (this.has(name)) this.#enqueue(name, event);
  }

  /** Apart from `queue`, which would otherwise allocate the closure's scope with nobody listening. */
  #enqueue<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    this.later(() => this.deliver(name, event));
  }

  /** Keeps a call for the next `flush`, in line with the events. */
  later(call: () => void): void {
    this.#queue.push(call);
  }

  /** Calls the listeners now and allocates nothing. Their errors wait for the next `flush`. */
  deliver<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    const listeners = this.#listeners.get(name);
    if (!listeners) return;
    for (let i = 0; i < listeners.length; i++) {
      try {
        listeners[i](event as never);
      } catch (error) {
        this.#errors.push(error);
      }
    }
  }

  /** Delivers the queue in order, with whatever listeners add to it, then throws the first error. */
  flush(): void {
    if (this.#flushing || this.#queue.length + this.#errors.length === 0) return;
    this.#flushing = true;
    for (const call of this.#queue) {
      try {
        call();
      } catch (error) {
        this.#errors.push(error);
      }
    }
    this.#queue.length = 0;
    this.#flushing = false;
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }

  /** Removes every listener. */
  clear(): void {
    this.#listeners.clear();
  }
}
