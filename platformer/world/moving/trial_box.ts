import type { Rect } from "../../rect.ts";
import type { Actor } from "../actor.ts";

/**
 * A box that tries a move or a place on an actor's behalf. It is a class, so that sweeps see few
 * hidden classes: an object literal shares its own with all of a game's rectangles.
 */
export class TrialBox implements Rect {
  x = NaN;
  y = NaN;
  width = NaN;
  height = NaN;

  /** Takes an actor's place and size. */
  copy(actor: Actor): this {
    this.x = actor.x;
    this.y = actor.y;
    this.width = actor.width;
    this.height = actor.height;
    return this;
  }
}
