import { FAR_FLUSH, FLUSH } from "../../../core/tolerances.ts";
import {
  type Edges,
  type PlacedShape,
  PlacedShapes,
  type ShapeSource,
} from "../../geometry/shape.ts";
import { HAZARD, LADDER, ONE_WAY, SOLID } from "../../kinds.ts";
import type { Raster } from "../../map/raster.ts";
import { collectCells, glide } from "../../map/raster_sweep.ts";
import { BoxSweep } from "../../move/box_sweep.ts";
import { BOTTOM, type Move, TOP } from "../../move/move.ts";
import { FIRST_LEG, ShapeSweep } from "../../move/shape_sweep.ts";
import type { Rect } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import type { ContactRecord } from "./contact_record.ts";
import { obstacleKind } from "../filter.ts";
import type { Item } from "../item.ts";
import type { KinematicSolid } from "../solid.ts";
import type { WorldState } from "../state.ts";

/**
 * What stands in one actor's way: the level, the moving solids and other actors. A sweep takes the
 * quickest of three ways that give the same bits: over the raster alone, among boxes, or among
 * any shapes.
 */
export class Obstacles implements ShapeSource {
  /** The actor that is looking. Without one, no actor is an obstacle. */
  subject: Actor | undefined;
  seesActors = true;
  /** Whether the world has any solid or blocking actor. */
  hasItems = false;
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
  /** Whether the sweep among shapes has come near an item. */
  #hasFoundItems = false;

  constructor(stage: WorldState) {
    this.#stage = stage;
    this.#raster = stage.store.raster;
    this.#move = stage.move;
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
  sweep(box: Rect, contacts: ContactRecord): void {
    const move = this.#move, near = this.#near, fromY = box.y;
    const isShort = Math.abs(move.x) <= FIRST_LEG && Math.abs(move.y) <= FIRST_LEG;
    contacts.clear();
    this.#raster.prepare();
    if (!isShort || this.#raster.columns === 0) return this.#sweepShapes(box, contacts);
    near.count = 0;
    if (this.hasItems) this.#findNear(box);
    if (!(near.count === 0 && this.glide(box, contacts) || this.#sweepBoxes(box, contacts))) {
      return this.#sweepShapes(box, contacts);
    }
    const { trail } = move;
    if (trail === undefined) return;
    trail[move.trailLength++] = box.x;
    trail[move.trailLength++] = fromY;
    trail[move.trailLength++] = box.x;
    trail[move.trailLength++] = box.y;
  }

  /** The same through open air or onto a level floor, with no item near. False for any other. */
  glide(box: Rect, contacts: ContactRecord): boolean {
    if (this.#raster.columns === 0 || !glide(this.#raster, box, this.#move)) return false;
    if (this.#move.touching === 0) contacts.clear();
    else this.#listFloor(box, contacts);
    return true;
  }

  #sweepShapes(box: Rect, contacts: ContactRecord): void {
    this.#hasFoundItems = false;
    this.#shapes.move(box, this.#move, contacts.list);
    if (this.#hasFoundItems) contacts.noteItems();
  }

  #findNear(box: Rect): void {
    this.#boxes.begin(box, this.#move);
    this.#gatherItems(this.#boxes, this.#move.ignoreOneWay ? SOLID : ~HAZARD, this.#near);
  }

  /** Lists the cells under a box that has glided onto them. */
  #listFloor(box: Rect, contacts: ContactRecord): void {
    const raster = this.#raster, { grid, perX } = raster, { x, y, width, height } = box;
    const flush = Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height));
    const last = Math.floor((x + width - flush - grid.x) * perX) | 0;
    const row = Math.floor((y + height - grid.y) * raster.perY + 0.5) | 0;
    const first = Math.floor((x + flush - grid.x) * perX) | 0;
    if (last - first < 2 && raster.soleShape) {
      return contacts.setFloor(raster.soleShape, first, last, row);
    }
    contacts.clear();
    for (let column = first; column <= last; column++) {
      contacts.addCell(raster.fullShapeOf(column, row), column, row, TOP);
    }
  }

  /** The sweep among full cells and items. False, with nothing changed, if there may be more. */
  #sweepBoxes(box: Rect, contacts: ContactRecord): boolean {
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
    for (let i = 0; i < boxes.count; i++) {
      const { id, side } = boxes.blocks[i];
      if (side > BOTTOM) continue;
      if (i >= cells) {
        contacts.list.copy(near.items[id], side);
        contacts.noteItems();
      } else {
        const down = id / raster.columns | 0;
        const column = raster.column + id - down * raster.columns, row = raster.row + down;
        contacts.addCell(raster.fullShapeOf(column, row), column, row, side);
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
    this.#hasFoundItems = true;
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
