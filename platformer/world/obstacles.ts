import { FAR_FLUSH, FLUSH } from "../../core/tolerances.ts";
import { type Edges, type PlacedShape, PlacedShapes, type ShapeSource } from "../geometry/shape.ts";
import { HAZARD, LADDER, ONE_WAY, SOLID } from "../kinds.ts";
import type { Raster } from "../map/raster.ts";
import { collectCells, glide } from "../map/raster_sweep.ts";
import { BoxSweep } from "../move/box_sweep.ts";
import type { Contacts } from "../move/contacts.ts";
import { BOTTOM, type Move, TOP } from "../move/move.ts";
import { FIRST_LEG, ShapeSweep } from "../move/shape_sweep.ts";
import type { Rect } from "../rect.ts";
import type { Actor } from "./actor.ts";
import { obstacleKind } from "./filter.ts";
import type { Item } from "./item.ts";
import type { KinematicSolid } from "./solid.ts";
import type { WorldState } from "./state.ts";

/**
 * What stands in one actor's way: the level, the moving solids and other actors. A sweep takes the
 * quickest of three ways that give the same bits: over the raster alone, among boxes, or among
 * any shapes.
 */
export class Obstacles implements ShapeSource {
  /** The actor that is looking. Without one, no actor is an obstacle. */
  subject: Actor | undefined;
  seesActors = true;
  /** The solid that is on the move. It is no obstacle to those that it moves. */
  moving: KinematicSolid | undefined;
  /** An actor to leave out. */
  hidden: Actor | undefined;
  readonly #stage: WorldState;
  readonly #raster: Raster;
  readonly #move: Move;
  readonly #boxes = new BoxSweep();
  readonly #shapes: ShapeSweep = new ShapeSweep(this);
  /** The items near the sweep under way. */
  readonly #near = new PlacedShapes();

  constructor(stage: WorldState) {
    this.#stage = stage;
    this.#raster = stage.store.raster;
    this.#move = stage.move;
  }

  /** Whether the world has anything in it that can stop an actor, apart from the level. */
  get hasItems(): boolean {
    return this.#stage.solids.count + this.#stage.blockerGrid.count > 0;
  }

  gather(area: Edges, kinds: number, found: PlacedShapes): void {
    this.#stage.level.gather(area, kinds, found);
    if (this.hasItems) this.#gatherItems(area, kinds, found);
  }

  /** A piece of one of the given kinds that overlaps `box`, as `actor` sees the world. */
  find(box: Rect, kinds: number, actor?: Actor): PlacedShape | undefined {
    this.subject = actor;
    this.#shapes.place(box, kinds);
    return this.#shapes.findOverlap(kinds);
  }

  /** Moves `box` by the world's `move`, as `subject` would, and lists what it touches. */
  sweep(box: Rect, contacts: Contacts): void {
    const move = this.#move, near = this.#near, fromY = box.y;
    const isShort = Math.abs(move.x) <= FIRST_LEG && Math.abs(move.y) <= FIRST_LEG;
    near.count = 0;
    if (isShort && this.hasItems) {
      this.#boxes.begin(box, move);
      this.#gatherItems(this.#boxes, move.ignoreOneWay ? SOLID : ~HAZARD, near);
    }
    if (isShort && near.count === 0 && glide(this.#raster, box, move)) {
      if (move.touching === 0) contacts.clear();
      else this.#listFloor(box, contacts);
    } else if (!isShort || !this.#sweepBoxes(box, contacts)) {
      return this.#shapes.move(box, move, contacts);
    }
    const { trail } = contacts;
    if (trail === undefined) return;
    trail[contacts.trailLength++] = box.x;
    trail[contacts.trailLength++] = fromY;
    trail[contacts.trailLength++] = box.x;
    trail[contacts.trailLength++] = box.y;
  }

  /** Lists the cells under a box that has glided onto them, unless they are listed already. */
  #listFloor(box: Rect, contacts: Contacts): void {
    const raster = this.#raster, { grid, perX } = raster, { x, y, width, height } = box;
    const flush = Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height));
    const first = Math.floor((x + flush - grid.x) * perX) | 0;
    const last = Math.floor((x + width - flush - grid.x) * perX) | 0;
    const row = Math.floor((y + height - grid.y) * raster.perY + 0.5) | 0;
    if (!contacts.isFloor(first, last, row, raster.version)) {
      this.#refillFloor(first, last, row, contacts);
    }
  }

  #refillFloor(first: number, last: number, row: number, contacts: Contacts): void {
    const raster = this.#raster, { grid } = raster;
    contacts.beginFloor(first, last, row, raster.version);
    for (let column = first; column <= last; column++) {
      const piece = contacts.add(raster.shapeOf(column, row)!);
      piece.x = grid.x + column * grid.cellWidth;
      piece.y = grid.y + row * grid.cellHeight;
      piece.side = TOP;
    }
  }

  /** The sweep among full cells and items. False, with nothing changed, if there may be more. */
  #sweepBoxes(box: Rect, contacts: Contacts): boolean {
    const boxes = this.#boxes, move = this.#move, near = this.#near, raster = this.#raster;
    boxes.begin(box, move);
    if (!collectCells(raster, boxes)) return false;
    const cells = boxes.count;
    for (let i = 0; i < near.count; i++) {
      const { shape } = near.items[i], block = boxes.add(i);
      if (shape.kind === LADDER) return false;
      block.left = shape.left;
      block.right = shape.right;
      block.top = shape.top;
      block.bottom = shape.kind === ONE_WAY ? -Infinity : shape.bottom;
    }
    if (boxes.across(box, move)) return false;
    boxes.down(box, move);
    contacts.clear();
    for (let i = 0; i < boxes.count; i++) {
      const block = boxes.blocks[i], { side } = block;
      if (side > BOTTOM) continue;
      if (i >= cells) contacts.copy(near.items[block.id], side);
      else {
        const piece = contacts.add(raster.shapeAt(block)!);
        piece.x = block.left;
        piece.y = block.top;
        piece.side = side;
      }
    }
    return true;
  }

  #gatherItems(area: Edges, kinds: number, shapes: PlacedShapes): void {
    const stage = this.#stage, { found } = stage, start = found.count, { subject } = this;
    found.area.left = area.left;
    found.area.top = area.top;
    found.area.right = area.right;
    found.area.bottom = area.bottom;
    stage.solidGrid.search(found);
    if (subject !== undefined && this.seesActors && kinds & (SOLID | ONE_WAY)) {
      if (subject.blocking === SOLID) stage.searchActors();
      else stage.blockerGrid.search(found);
    }
    if (found.count === start) return;
    found.sort(start);
    for (let i = start; i < found.count; i++) {
      const item = found.items[i], kind = this.#kindOf(item) & kinds;
      if (kind === 0) continue;
      const piece = shapes.add(item.shapeOf(kind));
      piece.x = piece.y = 0;
    }
    found.count = start;
  }

  /** The kind of obstacle that an item is to the subject, or 0. */
  #kindOf(item: Item): number {
    const { subject } = this;
    if (item.role === "solid") {
      const isPassed = item === this.moving || subject?.crushers.includes(item as KinematicSolid);
      return isPassed ? 0 : item.label.kind;
    }
    const kind = item === this.hidden ? 0 : obstacleKind(subject!, item as Actor);
    return kind === SOLID && isInside(subject!, item) ? 0 : kind;
  }
}

/**
 * Whether an actor already overlaps another. The two then pass through each other until they part,
 * since the shortest way out might lead through a wall. The bar is just below that of a sweep.
 */
function isInside({ x, y, width, height }: Actor, other: Item): boolean {
  const flush = 0.9 * Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height));
  return x + flush < other.x + other.width && other.x + flush < x + width &&
    y + flush < other.y + other.height && other.y + flush < y + height;
}
