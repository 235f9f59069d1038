import { cos, sin, TURN } from "../../core/math.ts";
import { CROWD_SKIN } from "../../core/tolerances.ts";
import { Box } from "../space/box_index.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { DYNAMIC, KINEMATIC, type Solid, sortSolids, STATIC } from "../space/solid.ts";
import type { Solids } from "../space/solids.ts";
import type { Point2 } from "../transform/transform.ts";

/** The most surfaces that one move slides along. What is left of it after them is dropped. */
const MAX_SLIDES = 4;
/** The search for a way out of a wall: directions on each ring, rings, and their growth. */
const ESCAPE_WAYS = 16, ESCAPE_RINGS = 24, ESCAPE_GROWTH = 1.3;

/** How near to an agent's centre a corner counts as near, in radii. */
const CORNER_REACH = 2;

/** Moves one agent at a time among the solids. Every move is swept, so none crosses a wall. */
export class AgentSweep extends CircleProbe {
  categoryBits = 0;
  maskBits = 0;
  /** From `walk`: whether it is sure that no solid was within a skin of it, anywhere on its way. */
  wasClear = false;
  readonly #solids: Solids;
  /** How much further than it can travel it looks for solids. */
  readonly #margin: number;
  readonly #box = new Box();
  readonly #nearby: Solid[] = [];
  /** The static sensors near its travel. */
  readonly #sensors: Solid[] = [];
  #sensorCount = 0;
  readonly #entry = { x: NaN, y: NaN };
  readonly #onEnter: (sensor: Solid, at: Point2) => void;

  /** `onEnter` is told of each static sensor that a move enters, even if it leaves it again. */
  constructor(solids: Solids, unitsPerMeter: number, onEnter: (sensor: Solid, at: Point2) => void) {
    super(unitsPerMeter);
    this.#margin = CROWD_SKIN * unitsPerMeter + this.touch;
    this.#onEnter = onEnter;
    this.#solids = solids;
  }

  /** Whether it and a solid accept each other. */
  meets(solid: Solid): boolean {
    return (solid.categoryBits & this.maskBits) !== 0 && (solid.maskBits & this.categoryBits) !== 0;
  }

  /** Travels by (dx, dy) as far as the solids allow, then leaves those that have come into it. */
  walk(): void {
    const count = this.#findNearby();
    if (this.wasClear) {
      this.x += this.dx;
      this.y += this.dy;
      this.dx = this.dy = 0;
      return;
    }
    if (!this.#slide(count, DYNAMIC)) return;
    // Firmer solids have the last word, and what pushes it cannot push it through them.
    for (let firmness = DYNAMIC; firmness <= STATIC; firmness++) this.#leave(firmness);
    this.wasClear = false;
  }

  /** Whether a corner of a static solid that stops it is near. */
  isAtCorner(): boolean {
    const solids = this.#solids;
    const count = solids.findStatic(this.#box.around(this.x, this.y, CORNER_REACH * this.radius));
    for (let i = 0; i < count; i++) if (this.isAtCornerOf(solids.found[i])) return true;
    return false;
  }

  /** The same, for one solid. */
  isAtCornerOf(solid: Solid): boolean {
    if (solid.firmness !== STATIC || solid.isSensor || !this.meets(solid)) return false;
    const { x, y } = this, { points } = solid, near = CORNER_REACH * this.radius + solid.radius;
    for (let k = 0; k < points.length; k += 2) {
      if (Math.abs(points[k] - x) < near && Math.abs(points[k + 1] - y) < near) return true;
    }
    return false;
  }

  /** Lists the solids that can stop it, however its travel is turned. */
  #findNearby(): number {
    const travel = Math.sqrt(this.dx * this.dx + this.dy * this.dy), solids = this.#solids;
    const count = solids.find(
      this.#box.around(this.x, this.y, this.radius + travel + this.#margin),
    );
    this.wasClear = count === 0;
    let kept = this.#sensorCount = 0;
    for (let i = 0; i < count; i++) {
      const solid = solids.found[i];
      if (!this.meets(solid)) continue;
      if (!solid.isSensor) this.#nearby[kept++] = solid;
      else if (solid.firmness === STATIC) this.#sensors[this.#sensorCount++] = solid;
    }
    if (kept > 1) sortSolids(this.#nearby, kept);
    if (this.#sensorCount > 1) sortSolids(this.#sensors, this.#sensorCount);
    return kept;
  }

  /** Collides and slides along the solids that are firm enough. Returns whether it began in one. */
  #slide(count: number, firmness: number): boolean {
    const wantedX = this.dx, wantedY = this.dy;
    let overlaps = false;
    for (let slide = 0; slide < MAX_SLIDES; slide++) {
      let time = 1, normalX = 0, normalY = 0;
      for (let i = 0; i < count; i++) {
        const solid = this.#nearby[i];
        if (solid.firmness < firmness) continue;
        this.measure(solid);
        overlaps ||= this.gap < -this.touch;
        if (!this.#isStoppedBy(solid) || this.time >= time) continue;
        ({ time, normalX, normalY } = this);
      }
      if (this.#sensorCount > 0) this.#sense(time);
      this.x += time * this.dx;
      this.y += time * this.dy;
      const into = this.dx * normalX + this.dy * normalY;
      this.dx = (1 - time) * (this.dx - into * normalX);
      this.dy = (1 - time) * (this.dy - into * normalY);
      if (!(this.dx * wantedX + this.dy * wantedY > 0)) break;
    }
    this.dx = this.dy = 0;
    return overlaps;
  }

  /** Reports the sensors that it enters within the first `part` of its travel. */
  #sense(part: number): void {
    for (let i = 0; i < this.#sensorCount; i++) {
      const sensor = this.#sensors[i];
      this.measure(sensor);
      if (!(this.gap > 0 && this.enter(sensor) && this.time < part)) continue;
      this.#entry.x = this.x + this.time * this.dx;
      this.#entry.y = this.y + this.time * this.dy;
      this.#onEnter(sensor, this.#entry);
    }
  }

  /** After `measure`. A solid is convex, so travel that starts along it or away never meets it. */
  #isStoppedBy(solid: Solid): boolean {
    const closing = -this.dx * this.normalX - this.dy * this.normalY;
    if (closing <= this.touch || closing < this.gap) return false;
    this.time = 0;
    return this.gap <= this.touch || this.enter(solid);
  }

  /** Steps out of the solids of one firmness, the deepest first. */
  #leave(firmness: number): void {
    for (let push = 0; push < 2; push++) {
      const deepest = this.#deepest(firmness);
      if (!deepest) return;
      this.measure(deepest);
      if (firmness === STATIC && this.gap < -this.radius) return this.#escape();
      this.dx = -this.gap * this.normalX;
      this.dy = -this.gap * this.normalY;
      this.#slide(this.#findNearby(), Math.max(firmness, KINEMATIC));
    }
  }

  #deepest(firmness: number): Solid | undefined {
    let deepest: Solid | undefined, gap = -this.touch;
    for (let i = 0, count = this.#findNearby(); i < count; i++) {
      const solid = this.#nearby[i];
      if (solid.firmness !== firmness) continue;
      this.measure(solid);
      if (!(this.gap < gap)) continue;
      gap = this.gap;
      deepest = solid;
    }
    return deepest;
  }

  /**
   * After `measure`, for an agent that was put inside a wall. The nearest face may be a seam
   * between two pieces, so where that is not free it looks further, on widening rings.
   */
  #escape(): void {
    const { x, y } = this;
    let distance = -this.gap;
    this.x += distance * this.normalX;
    this.y += distance * this.normalY;
    for (let attempt = 0; this.#deepest(STATIC); attempt++) {
      const givesUp = attempt === ESCAPE_WAYS * ESCAPE_RINGS;
      if (attempt % ESCAPE_WAYS === 0) distance *= ESCAPE_GROWTH;
      this.x = givesUp ? x : x + distance * cos(attempt * TURN / ESCAPE_WAYS);
      this.y = givesUp ? y : y + distance * sin(attempt * TURN / ESCAPE_WAYS);
      if (givesUp) return;
    }
  }
}
