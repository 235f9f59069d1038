import { checkOneOf, checkType } from "./check.ts";
import { type Deferred, EventQueue } from "./event_queue.ts";

type Listener = (event: never) => void;

/**
 * Typed events. Simulation code queues them as it works and flushes once its state is consistent.
 * A listener that throws stops no other listener and loses no event: the first error is thrown
 * again after the last delivery.
 */
export class Emitter<Events> {
  /** While this is set, it acts as if nobody listened. */
  isMuted = false;
  readonly #names: readonly string[];
  /** Lists are replaced, never changed, so listeners may come and go during a delivery. */
  readonly #listeners = new Map<keyof Events, Listener[]>();
  readonly #queue: EventQueue;

  /** `names` lists the events, so that a misspelt one is refused. Emitters may share a queue. */
  constructor(names: readonly (keyof Events & string)[], queue: EventQueue = new EventQueue()) {
    this.#queue = queue;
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
    return !this.isMuted && this.#listeners.has(name);
  }

  /** Keeps an event for the next delivery. It is dropped if `isTrue` then says otherwise. */
  queue<Name extends keyof Events>(name: Name, event: Events[Name], isTrue?: () => boolean): void {
    if (this.has(name)) this.post(name, event, isTrue);
  }

  /** As `queue`, also if nobody listens yet. It allocates, which `queue` must not do then. */
  post<Name extends keyof Events>(
    name: Name,
    event: Events[Name],
    isTrue?: () => boolean,
  ): void {
    const call: Deferred = () => (isTrue?.() ?? true) && this.deliver(name, event);
    call.posted = [name, event];
    this.#queue.later(call);
  }

  /** Keeps a call for the next `flush`, in line with the events. */
  later(call: () => void): void {
    this.#queue.later(call);
  }

  /** Calls the listeners now and allocates nothing. Their errors wait for the next `flush`. */
  deliver<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    const listeners = this.#listeners.get(name);
    if (!listeners || this.isMuted) return;
    for (let i = 0; i < listeners.length; i++) {
      try {
        listeners[i](event as never);
      } catch (error) {
        this.#queue.report(error);
      }
    }
  }

  /** Delivers the queue in order, with whatever listeners add to it, then throws the first error. */
  flush(): void {
    this.#queue.flush();
  }

  /** Removes every listener. */
  clear(): void {
    this.#listeners.clear();
  }
}
