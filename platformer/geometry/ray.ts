import { checkNonNegative, checkPoint2 } from "../../core/check.ts";
import { length } from "../../core/math.ts";
import { FAR_FLUSH, FLUSH } from "../../core/tolerances.ts";
import type { Point } from "../rect.ts";
import type { Tile, TileRayHit } from "../tile.ts";

/** A range that stands for no limit, yet can be multiplied by 0. */
const ENDLESS = 1e300;

/**
 * A ray, and the nearest hit so far. A ray hits where it first has a shape on both hands. So it
 * passes along a floor or by a corner, as touching is not overlapping, but never through a seam.
 */
export class Ray {
  x = 0;
  y = 0;
  directionX = 0;
  directionY = 0;
  flush = FLUSH;
  /** The distance of the nearest hit, or the range. */
  distance = 0;
  /** The unit normal of that hit. */
  normalX = 0;
  normalY = 0;
  #maxDistance = 0;

  /** Checks a ray and forgets the last. False if it has no direction. */
  aim(start: Point, direction: Point, maxDistance: number): boolean {
    if (
      !(start && direction && Number.isFinite(start.x) && Number.isFinite(start.y) &&
        Number.isFinite(direction.x) &&
        Number.isFinite(direction.y) && typeof maxDistance === "number" && maxDistance >= 0)
    ) {
      checkPoint2("cast a ray", "start", start);
      checkPoint2("cast a ray", "direction", direction);
      checkNonNegative("cast a ray", "maxDistance", maxDistance);
    }
    const { x, y } = start;
    let run = direction.x, drop = direction.y, size = length(run, drop);
    if (!(size > 1e-100 && size < 1e100)) {
      // Its square has overflowed or vanished.
      const scale = Math.max(Math.abs(run), Math.abs(drop));
      size = length(run /= scale, drop /= scale);
    }
    this.x = x;
    this.y = y;
    this.directionX = run / size;
    this.directionY = drop / size;
    this.flush = Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y)));
    this.#maxDistance = maxDistance;
    this.distance = Math.min(maxDistance + this.flush, ENDLESS);
    return size > 0;
  }

  /** Sets the normal to that of an upright face, of a level one, or if neither to face the ray. */
  face(isUpright: boolean, isLevel: boolean): void {
    this.normalX = isLevel ? 0 : 0 - (isUpright ? Math.sign(this.directionX) : this.directionX);
    this.normalY = isUpright ? 0 : 0 - (isLevel ? Math.sign(this.directionY) : this.directionY);
  }

  /** The nearest hit, which is on `tile`, as the user gets it. */
  toHit(tile: Tile, out?: TileRayHit): TileRayHit {
    const distance = Math.min(this.distance, this.#maxDistance);
    const hit = out ?? { point: { x: 0, y: 0 }, tile, normal: { x: 0, y: 0 }, distance };
    hit.point.x = this.x + this.directionX * distance;
    hit.point.y = this.y + this.directionY * distance;
    hit.normal.x = this.normalX;
    hit.normal.y = this.normalY;
    hit.tile = tile;
    hit.distance = distance;
    return hit;
  }
}
