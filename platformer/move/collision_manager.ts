import { checkFinite, checkNonNegative, checkPoint2, checkType } from "../../core/check.ts";
import { TICK, TICK_RATE } from "../../core/fixed_clock.ts";
import { warnOfKeys } from "../../core/options.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import { type Collider, COLLIDER_OF } from "./collider.ts";
import { kindBits, ONE_WAY, SOLID } from "../kinds.ts";
import { checkMaxSlope, inReadingOrder, MAX_SLOPE, Move } from "./move.ts";
import type { PhysicsBody } from "./physics_body.ts";
import { Ray } from "../geometry/ray.ts";
import { checkRect, checkRects, type Point, type Rect } from "../rect.ts";
import { RectCollider } from "../rects/rect_collider.ts";
import type { TileHit, TileKind, TileRayHit } from "../tile.ts";
import type { TileMap } from "../map/tile_map.ts";

const MOVE = "move a body";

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
  #level: Collider = new RectCollider([]);
  readonly #move = new Move();
  /** Bits of the faces that the last move hit. */
  #sides = 0;
  readonly #ray = new Ray();

  /** Makes a manager with no tiles. */
  constructor(options: SlopeOptions = {}) {
    warnOfKeys("create CollisionManager", "options", options, ["maxSlope"]);
    const { maxSlope = MAX_SLOPE } = options;
    this.maxSlope = maxSlope;
  }

  /** Steepest floor, as rise over run. See {@linkcode SlopeOptions.maxSlope}. */
  get maxSlope(): number {
    return this.#move.maxSlope;
  }

  set maxSlope(value: number) {
    this.#move.maxSlope = checkMaxSlope("set the slope", value);
  }

  /**
   * The tiles that stopped the last move and those that it ended against, from the top left. Each
   * reading makes a new array. Read it before you edit the map.
   */
  get hits(): TileHit[] {
    return inReadingOrder(this.#level.hits(this.#sides));
  }

  /**
   * Sets the level: a `TileMap`, whose later edits apply at once, or solid rectangles of any size,
   * which are measured now and handed back in hits.
   */
  setTiles(tiles: readonly Rect[] | TileMap): void {
    this.#level = COLLIDER_OF.get(tiles)?.() ?? new RectCollider(checkRects("set tiles", tiles));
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
    const move = this.#move;
    // The full checks serve objects of every shape and so are slow. These pass the good cases.
    if (
      !(hitbox && velocity && Number.isFinite(hitbox.x) && Number.isFinite(hitbox.y) &&
        Number.isFinite(hitbox.width) &&
        Number.isFinite(hitbox.height) && hitbox.width >= MIN_BODY_SIZE &&
        hitbox.height >= MIN_BODY_SIZE && Number.isFinite(velocity.x) &&
        Number.isFinite(velocity.y) && body?.velocity && Number.isFinite(dt) && dt >= 0)
    ) {
      checkRect(MOVE, "hitbox", hitbox, MIN_BODY_SIZE);
      checkPoint2(MOVE, "velocity", velocity);
      checkType(MOVE, "body.velocity", body?.velocity, "object");
      checkNonNegative(MOVE, "dt", dt);
    }
    move.x = velocity.x * (dt * TICK_RATE);
    move.y = velocity.y * (dt * TICK_RATE);
    const end = hitbox.x + hitbox.width + move.x + hitbox.y + hitbox.height + move.y;
    if (!Number.isFinite(end)) checkFinite(MOVE, "the end of the move", end);
    move.prepare(body);
    this.#level.move(hitbox, move);
    this.#sides = move.conclude(velocity, body);
    return hitbox;
  }

  /** Whether `box` overlaps a tile of one of these kinds; by default, a solid one. Nothing moves. */
  collides(box: Rect, kinds?: readonly TileKind[]): boolean {
    const bits = kinds ? kindBits("probe", kinds) : SOLID;
    return this.#level.overlaps(checkRect("probe", "box", box), bits);
  }

  /**
   * The first tile along a ray within `maxDistance` pixels (included; it may be `Infinity`), or
   * `null`. `direction` has any length, and if it is zero nothing is hit. A start inside hits at 0.
   * A ray that only runs along a face or touches a corner does not hit it.
   *
   * `kinds` is by default solid and one-way. A one-way tile is only ever hit from above. `out`, if
   * given, is filled and returned in place of a new hit; its `tile` then lasts until the next hit
   * in that `out`. Hits may share a `tile`: do not change it.
   */
  raycast(
    start: Point,
    direction: Point,
    maxDistance: number,
    kinds?: readonly TileKind[],
    out?: TileRayHit,
  ): TileRayHit | null {
    const bits = kinds ? kindBits("cast a ray", kinds) : SOLID | ONE_WAY;
    if (!this.#ray.aim(start, direction, maxDistance)) return null;
    const tile = this.#level.cast(this.#ray, bits, out);
    return tile === undefined ? null : this.#ray.toHit(tile, out);
  }
}
