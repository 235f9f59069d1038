import { checkFinite, checkNonNegative, checkPoint2, checkType } from "../core/check.ts";
import { TICK, TICK_RATE } from "../core/fixed_clock.ts";
import { MIN_BODY_SIZE } from "../core/tolerances.ts";
import { Contacts } from "./contacts.ts";
import { checkMaxSlope, MAX_SLOPE, Mover } from "./mover.ts";
import type { PhysicsBody } from "./physics_body.ts";
import { Ray } from "./ray.ts";
import { checkRect, type Point, type Rect } from "./rect.ts";
import { kindBits, ONE_WAY, SOLID } from "./shape.ts";
import { indexTiles, ShapeIndex } from "./shape_index.ts";
import type { TileHit, TileKind, TileRayHit } from "./tile.ts";
import type { TileMap } from "./tile_map.ts";

/** What counts as a floor. */
export interface SlopeOptions {
  /**
   * Steepest floor, as rise over run, from 0 to 1,000. A steeper slope is a wall: it stops a run,
   * and a body slides down it. Too low makes hills unclimbable; too high lets bodies run up cliffs.
   * @default {2}
   */
  maxSlope?: number;
}

/**
 * Moves boxes through a level, exactly and at any speed. It keeps nothing about a body between
 * moves, so one manager serves them all.
 */
export class CollisionManager {
  #index = new ShapeIndex();
  readonly #mover = new Mover(this.#index);
  readonly #contacts = new Contacts();
  readonly #ray = new Ray();

  /** Makes a manager with no tiles. */
  constructor({ maxSlope = MAX_SLOPE }: SlopeOptions = {}) {
    this.maxSlope = maxSlope;
  }

  /** Steepest floor, as rise over run. See {@linkcode SlopeOptions.maxSlope}. */
  get maxSlope(): number {
    return this.#mover.maxSlope;
  }

  set maxSlope(value: number) {
    this.#mover.maxSlope = checkMaxSlope("set the slope", value);
  }

  /**
   * The tiles that stopped the last move and those that it ended against, from the top left. Each
   * reading makes a new array.
   */
  get hits(): TileHit[] {
    return this.#contacts.toHits();
  }

  /**
   * Sets the level: a `TileMap`, whose later edits apply at once, or solid rectangles of any size,
   * which are measured now and handed back in hits.
   */
  setTiles(tiles: readonly Rect[] | TileMap): void {
    this.#mover.source = this.#index = indexTiles("set tiles", tiles);
  }

  /**
   * Moves `hitbox` in place by `velocity` (pixels per tick) for `dt` seconds, and returns it. It
   * goes horizontally, along any slopes, and then vertically. Where it is blocked it stops flush,
   * and that part of `velocity` and of `body.velocity` becomes 0. The four flags of `body` are set
   * afresh. A hitbox that starts inside something solid first leaves it by the shortest way.
   */
  resolveCollisions<T extends Rect>(
    hitbox: T,
    velocity: Point,
    body: PhysicsBody,
    dt: number = TICK,
  ): T {
    const action = "move a body", mover = this.#mover;
    checkRect(action, "hitbox", hitbox, MIN_BODY_SIZE);
    checkPoint2(action, "velocity", velocity);
    if (!body?.velocity) checkType(action, "body.velocity", body?.velocity, "object");
    if (!(Number.isFinite(dt) && dt >= 0)) checkNonNegative(action, "dt", dt);
    mover.moveX = velocity.x * (dt * TICK_RATE);
    mover.moveY = velocity.y * (dt * TICK_RATE);
    const end = hitbox.x + mover.moveX + hitbox.y + mover.moveY;
    if (!Number.isFinite(end)) checkFinite(action, "the end of the move", end);
    mover.resolve(hitbox, velocity, body, this.#contacts);
    return hitbox;
  }

  /** Whether `box` overlaps a tile of one of these kinds; by default, a solid one. Nothing moves. */
  collides(box: Rect, kinds?: readonly TileKind[]): boolean {
    const bits = kinds ? kindBits("probe", kinds) : SOLID;
    this.#mover.place(checkRect("probe", "box", box), bits);
    return this.#mover.findOverlap(bits) !== undefined;
  }

  /**
   * The first tile along a ray within `maxDistance` pixels (included; it may be `Infinity`), or
   * `null`. `direction` has any length, and if it is zero nothing is hit. A start inside hits at 0.
   * A ray that only runs along a face or touches a corner does not hit it.
   *
   * `kinds` is by default solid and one-way. A one-way tile is only ever hit from above. `out`, if
   * given, is filled and returned in place of a new hit.
   */
  raycast(
    start: Point,
    direction: Point,
    maxDistance: number,
    kinds?: readonly TileKind[],
    out?: TileRayHit,
  ): TileRayHit | null {
    const bits = kinds ? kindBits("cast a ray", kinds) : SOLID | ONE_WAY;
    const ray = this.#ray;
    if (!ray.aim(start, direction, maxDistance)) return null;
    ray.cross(this.#index, bits);
    return ray.finish(maxDistance, out);
  }
}
