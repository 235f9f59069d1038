import type { Ray } from "./ray.ts";
import { PlacedShape } from "./shape.ts";

/** A stretch of a ray that has a shape on one hand, having met it exactly at a corner. */
class Graze extends PlacedShape {
  /** 0 or 1. */
  hand = 0;
  enter = 0;
  exit = 0;
  /** Cosine of the angle between the ray and the face that leads from that corner. */
  lean = 0;
}

/** The grazes of one ray. None stops it alone, but one on each hand closes the way. */
export class CornerHits {
  /** They are reused, so only the first `count` mean anything. */
  readonly #items: Graze[] = [];
  count = 0;

  /** Appends a graze of `piece`, for the caller to fill in. */
  add({ shape, x, y, side }: PlacedShape): Graze {
    const graze = this.#items[this.count++] ??= new Graze();
    graze.shape = shape;
    graze.x = x;
    graze.y = y;
    graze.side = side;
    return graze;
  }

  /** Shortens `ray` to the first place with a graze on both hands, and returns the face hit there. */
  pair(ray: Ray): PlacedShape | undefined {
    this.#sort();
    let exit = -1, otherExit = -1;
    for (let i = 0; i < this.count; i++) {
      const graze = this.#items[i];
      if (graze.enter > ray.distance) return;
      if (graze.hand === 0) exit = Math.max(exit, graze.exit);
      else otherExit = Math.max(otherExit, graze.exit);
      if (Math.min(exit, otherExit) < graze.enter - ray.flush) continue;
      ray.distance = graze.enter;
      return this.#faceAt(ray) ?? graze;
    }
  }

  /** An insertion sort, since a walk finds them nearly in order. */
  #sort(): void {
    const items = this.#items;
    for (let i = 1; i < this.count; i++) {
      const graze = items[i];
      let place = i;
      for (; place > 0 && items[place - 1].enter > graze.enter; place--) {
        items[place] = items[place - 1];
      }
      items[place] = graze;
    }
  }

  /** Of the faces where `ray` ends, that which it meets most squarely and is not buried. */
  #faceAt({ distance, flush }: Ray): Graze | undefined {
    let buried = -1, face: Graze | undefined;
    for (let i = 0; i < this.count; i++) {
      const graze = this.#items[i];
      if (graze.enter > distance + flush || Math.max(graze.exit, 0) < distance - flush) continue;
      // A hand that the ray was already running along has no face to show.
      if (buried < 0 && graze.enter < distance - flush) buried = graze.hand;
      if (graze.hand !== buried && (!face || graze.lean < face.lean)) face = graze;
    }
    return face;
  }
}
