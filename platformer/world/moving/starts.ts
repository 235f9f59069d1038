import type { Actor } from "../actor.ts";
import { NONE } from "../item.ts";

/**
 * Notes where a tick finds each actor. That is put off until the actor's own move, which saves a pass
 * over all of them, so whatever reads `fromX` or moves an actor before then calls `markAll` first.
 */
export class Starts {
  #actors: readonly Actor[] = NONE;
  /** How many of them have been marked. */
  #marked = 0;

  /** Begins a tick of these actors. */
  begin(actors: readonly Actor[]): void {
    this.#actors = actors;
    this.#marked = 0;
  }

  /** Marks the actor whose turn it is. */
  mark(actor: Actor): void {
    if (this.#actors === NONE) return;
    if (this.#actors[this.#marked] !== actor) return this.markAll();
    actor.arrive();
    this.#marked++;
  }

  /** Marks all that are left. */
  markAll(): void {
    if (this.#actors === NONE) return;
    while (this.#marked < this.#actors.length) this.#actors[this.#marked++].arrive();
    this.begin(NONE);
  }
}
