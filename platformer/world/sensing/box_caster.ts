import { BoxProbe, FACES } from "../../geometry/box_probe.ts";
import { describe, PlacedShape } from "../../geometry/shape.ts";
import { ONE_WAY, SOLID } from "../../kinds.ts";
import { flushAt, type Point, type Rect } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import type { ItemFilter } from "../filter.ts";
import { type Item, itemOf } from "../item.ts";
import type { KinematicSolid } from "../solid.ts";
import type { WorldState } from "../state.ts";
import type { PlatformerCastHit } from "../types.ts";

/** Length of the first stretch that is searched, in pixels. Each nearly empty one doubles it. */
const FIRST_STRETCH = 64;

/** Most shapes in a stretch that is nearly empty. */
const FEW_SHAPES = 16;

/** The tick in which a projectile flies. */
export interface Flight {
  /** The longest move that an item has made in it, along each axis. */
  readonly reach: Point;
  /** Whether it was fired in this tick, so that it may start where a solid was before it moved. */
  isNew: boolean;
}

/** Sweeps a box along a straight line, to the first tile, solid or actor that it would enter. */
export class BoxCaster {
  readonly #stage: WorldState;
  readonly #probe: BoxProbe;
  readonly #piece = new PlacedShape();
  /** The first hit so far: what, when, and how deeply the two overlap along the face. */
  readonly #hit = new PlacedShape();
  #time = 0;
  #share = 0;
  #normalX = 0;
  #normalY = 0;

  constructor(stage: WorldState) {
    this.#stage = stage;
    this.#probe = new BoxProbe(stage.level);
  }

  /** With `flight`, the box moves during this tick, and meets items as they make their own moves. */
  cast(box: Rect, delta: Point, filter: ItemFilter, flight?: Flight): PlatformerCastHit | null {
    const probe = this.#probe, { near } = probe, { found, level } = this.#stage, { area } = found;
    const flush = probe.flush = flushAt(box);
    // A box with no size would slip through the seam between two tiles.
    probe.width = Math.max(box.width, 8 * flush);
    probe.height = Math.max(box.height, 8 * flush);
    probe.x = box.x - (probe.width - box.width) / 2;
    probe.y = box.y - (probe.height - box.height) / 2;
    this.#time = Infinity;
    const length = Math.max(Math.abs(delta.x), Math.abs(delta.y));
    for (let from = 0, stretch = FIRST_STRETCH; from < 1 && from <= this.#time;) {
      const to = Math.min(1, from + Math.max(stretch / length, from * Number.EPSILON));
      area.left = probe.x + Math.min(delta.x * from, delta.x * to) - flush;
      area.top = probe.y + Math.min(delta.y * from, delta.y * to) - flush;
      area.right = probe.x + probe.width + Math.max(delta.x * from, delta.x * to) + flush;
      area.bottom = probe.y + probe.height + Math.max(delta.y * from, delta.y * to) + flush;
      probe.stepX = delta.x;
      probe.stepY = delta.y;
      near.count = 0;
      level.gather(area, SOLID | ONE_WAY, near);
      for (let i = 0; i < near.count; i++) this.#test(near.items[i]);
      this.#testItems(delta, filter, flight);
      if (near.count <= FEW_SHAPES) stretch *= 2;
      from = to;
    }
    if (this.#time > 1) return null;
    const item = itemOf(this.#hit) as Actor | KinematicSolid | undefined;
    return {
      time: this.#time,
      normal: { x: this.#normalX + 0, y: this.#normalY + 0 },
      tile: item ? null : describe(this.#hit),
      item: item ?? null,
    };
  }

  #testItems(delta: Point, filter: ItemFilter, flight?: Flight): void {
    const stage = this.#stage, { found } = stage, { area } = found, start = found.count;
    const probe = this.#probe, piece = this.#piece;
    if (flight) {
      const { reach } = flight;
      area.left -= reach.x;
      area.right += reach.x;
      area.top -= reach.y;
      area.bottom += reach.y;
    }
    stage.solidGrid.search(found);
    if (filter.seesActors) stage.searchActors();
    found.sort(start);
    for (let i = start; i < found.count; i++) {
      const item = found.items[i], kind = kindToHit(item, filter);
      if (kind === 0) continue;
      piece.shape = item.shapeOf(kind);
      const moves = flight !== undefined && !(flight.isNew && item.role === "solid");
      piece.x = moves ? item.fromX - item.x : 0;
      piece.y = moves ? item.fromY - item.y : 0;
      probe.stepX = delta.x + piece.x;
      probe.stepY = delta.y + piece.y;
      this.#test(piece);
    }
    found.count = start;
  }

  /** Keeps a piece if it is met first. Of two at once, that which more of the box meets. */
  #test(piece: PlacedShape): void {
    const probe = this.#probe, { gaps, normalsX, normalsY, stepX, stepY, flush } = probe;
    if (!probe.meets(piece)) return;
    const { time } = probe, length = Math.max(Math.abs(stepX), Math.abs(stepY));
    const slack = length > 0 ? flush / length : 0;
    if (time > this.#time + slack) return;
    // The face that it comes in by is the last to close. At a corner, a floor wins over a wall.
    let face = -1, share = Infinity, widest = 0;
    for (let each = 0; each < FACES; each++) {
      if (gaps[each] === -Infinity) continue;
      const opening = normalsX[each] * stepX + normalsY[each] * stepY;
      const gap = gaps[each] + opening * time;
      if (gaps[each] > gaps[widest]) widest = each;
      if (opening < 0 && gap >= -flush - Number.EPSILON * 4 * Math.abs(gaps[each])) {
        if (face >= 0) share = 0;
        face = each;
      } else share = Math.min(share, -gap);
    }
    if (piece.shape.kind === ONE_WAY && (face < 0 || !probe.holds(piece, face))) return;
    if (time >= this.#time - slack && share <= this.#share) return;
    this.#time = Math.min(time, this.#time);
    this.#share = share;
    this.#hit.shape = piece.shape;
    this.#hit.x = piece.x;
    this.#hit.y = piece.y;
    if (face >= 0 || length === 0) {
      this.#normalX = normalsX[face < 0 ? widest : face];
      this.#normalY = normalsY[face < 0 ? widest : face];
      return;
    }
    // From a start inside, the normal points straight back, as a ray's does.
    const x = stepX / length, y = stepY / length, size = Math.sqrt(x * x + y * y);
    this.#normalX = -x / size;
    this.#normalY = -y / size;
  }
}

/** The kind of obstacle that an item is to a cast, or 0. Any actor is hit from every side. */
function kindToHit(item: Item, filter: ItemFilter): number {
  if (!filter.admits(item)) return 0;
  if (item.role === "solid") return item.label.kind & (SOLID | ONE_WAY);
  return filter.hasCategoryOf(item) ? SOLID : 0;
}
