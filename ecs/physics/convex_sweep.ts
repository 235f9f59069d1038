import { CircleProbe } from "../space/circle_probe.ts";
import type { Solid } from "../space/solid.ts";
import type { Point2 } from "../transform/transform.ts";

/** Sweeps one convex shape against another, in a straight line and without turning. */
export class ConvexSweep {
  /** From `meets`: the mover's offset when they first touch. */
  readonly offset: Point2 = { x: NaN, y: NaN };
  readonly #probe: CircleProbe;
  /** The part of the travel during which no axis tried so far separates the two. */
  #enter = NaN;
  #leave = NaN;

  constructor(unitsPerMeter: number) {
    this.#probe = new CircleProbe(unitsPerMeter);
  }

  /** Whether `mover` touches `target` anywhere between two offsets from where it is. */
  meets(mover: Solid, target: Solid, from: Point2, to: Point2): boolean {
    const meets = mover.radius > 0
      ? this.#cast(mover, target, from, to, 1)
      : target.radius > 0
      ? this.#cast(target, mover, from, to, -1)
      : this.#separate(mover, target, from, to);
    this.offset.x = from.x + (to.x - from.x) * this.#enter;
    this.offset.y = from.y + (to.y - from.y) * this.#enter;
    return meets;
  }

  /** With a `sign` of −1 the circle stands still, and is swept the other way instead. */
  #cast(circle: Solid, other: Solid, from: Point2, to: Point2, sign: number): boolean {
    const probe = this.#probe;
    probe.x = circle.points[0] + sign * from.x;
    probe.y = circle.points[1] + sign * from.y;
    probe.dx = sign * (to.x - from.x);
    probe.dy = sign * (to.y - from.y);
    probe.radius = circle.radius;
    const meets = probe.cast(other);
    this.#enter = probe.time;
    return meets;
  }

  /** The separating-axis test over time, for polygons and segments. */
  #separate(mover: Solid, target: Solid, from: Point2, to: Point2): boolean {
    this.#enter = 0;
    this.#leave = 1;
    for (const { normals } of [mover, target]) {
      for (let i = 0; i < normals.length; i += 2) {
        // A segment's second normal is its first reversed, so its own direction is tried instead.
        const isEnd = normals.length === 4 && i === 2;
        const x = isEnd ? -normals[i + 1] : normals[i], y = isEnd ? normals[i] : normals[i + 1];
        const [low, high] = spanOf(mover, x, y), [targetLow, targetHigh] = spanOf(target, x, y);
        const start = from.x * x + from.y * y, travel = to.x * x + to.y * y - start;
        this.#clip(targetLow - high - start, targetHigh - low - start, travel);
      }
    }
    return this.#enter <= this.#leave;
  }

  /** Keeps the times at which the distance travelled along an axis is from `least` to `most`. */
  #clip(least: number, most: number, travel: number): void {
    if (travel === 0) {
      if (least > 0 || most < 0) this.#leave = -1;
      return;
    }
    this.#enter = Math.max(this.#enter, Math.min(least / travel, most / travel));
    this.#leave = Math.min(this.#leave, Math.max(least / travel, most / travel));
  }
}

function spanOf({ points }: Solid, x: number, y: number): [number, number] {
  let low = Infinity, high = -Infinity;
  for (let i = 0; i < points.length; i += 2) {
    low = Math.min(low, points[i] * x + points[i + 1] * y);
    high = Math.max(high, points[i] * x + points[i + 1] * y);
  }
  return [low, high];
}
