import type { Character } from "../controller/character_data.ts";
import type { RunningSearch } from "../pathfinding/running_search.ts";

/** Shares a budget for each frame among the searches of trips. It counts work, never time. */
export class PlanningQueue {
  readonly budget: number;
  /** The searches that are not done, in the order of their turns. */
  readonly #waiting = new Set<RunningSearch>();
  /** The characters that have been updated in this frame, and have had no path since. */
  readonly #seen = new Set<Character>();
  #left: number;

  constructor(budget: number) {
    this.budget = this.#left = budget;
  }

  add(search: RunningSearch): void {
    this.#waiting.add(search);
  }

  delete(search: RunningSearch, character: Character): void {
    this.#waiting.delete(search);
    if (search.result) this.#seen.delete(character);
  }

  /**
   * Called as the character of a search is updated. Nothing tells the engine when a frame begins, so
   * it takes a second update of one character for that.
   */
  serve(asking: RunningSearch, character: Character): void {
    if (this.budget === Infinity) return void asking.step(Infinity);
    if (asking.result) return;
    if (this.#seen.has(character)) {
      this.#seen.clear();
      this.#left = this.budget;
    }
    this.#seen.add(character);
    for (const search of this.#waiting) {
      if (this.#left <= 0) break;
      this.#waiting.delete(search);
      search.step(this.#left);
      // One that is not done has used up the frame, and goes to the back.
      this.#left = search.result ? this.#left - Math.max(1, search.spent) : 0;
      if (!search.result) this.#waiting.add(search);
    }
  }
}
