// How a map differs from its level: saving that, going back to it, and telling levels apart.

import { hashTree } from "../../core/stored/mod.ts";
import type { Shape } from "../geometry/shape.ts";
import { type CellEdit, cellKey, type EditJournal } from "../map/journal.ts";
import type { LooseOutline } from "../map/tile_store.ts";

/** A copy of a journal. */
export interface MapEdits {
  readonly cells: ReadonlyMap<string, CellEdit>;
  readonly outlines: ReadonlyMap<LooseOutline, boolean>;
}

/** The last copy of each journal. Snapshots share it until the map is edited. */
const LAST_COPY = /* @__PURE__ */ new WeakMap<EditJournal, [version: number, edits: MapEdits]>();

const LEVEL_HASH = /* @__PURE__ */ new WeakMap<EditJournal, string>();

/** The edits as they stand. */
export function saveEdits(journal: EditJournal): MapEdits {
  const last = LAST_COPY.get(journal);
  if (last?.[0] === journal.version) return last[1];
  const edits = { cells: new Map(journal.cells), outlines: new Map(journal.outlines) };
  LAST_COPY.set(journal, [journal.version, edits]);
  return edits;
}

/** Edits the map until it differs from its level by just `edits`. */
export function restoreEdits(journal: EditJournal, edits: MapEdits): void {
  const last = LAST_COPY.get(journal), { store } = journal;
  if (last?.[0] === journal.version && last[1] === edits) return;
  for (const [key, { column, row, original }] of journal.cells) {
    if (!edits.cells.has(key)) store.set(column, row, original);
  }
  for (const [key, { column, row, tile }] of edits.cells) {
    if (journal.cells.get(key)?.tile !== tile) store.set(column, row, tile);
  }
  for (const [outline, isPresent] of journal.outlines) {
    if (!edits.outlines.has(outline)) store.setOutline(outline, !isPresent);
  }
  for (const [outline, isPresent] of edits.outlines) store.setOutline(outline, isPresent);
  LAST_COPY.set(journal, [journal.version, edits]);
}

/** What the level has in a cell. */
export function originalOf(journal: EditJournal, column: number, row: number): CellEdit["tile"] {
  return journal.cells.get(cellKey(column, row))?.original ?? journal.store.get(column, row);
}

/** A shape's outline, kind and class. Stored bytes depend on this, so it must never change. */
export function hashShape(shape: Shape): string {
  const { left, right, topLeft, topRight, bottomLeft, bottomRight, kind, material } = shape;
  const numbers = [left, right, topLeft, topRight, bottomLeft, bottomRight, kind];
  return hashTree([numbers.map((number) => number + 0), material.class ?? ""]);
}

/**
 * A hash of the level, without its edits. It is a sum over the shapes, so their order does not count
 * and edits can be taken out of it. Stored bytes hold it, so it must never change.
 */
export function hashLevel(journal: EditJournal): string {
  const known = LEVEL_HASH.get(journal);
  if (known) return known;
  const { index, grids: [grid] } = journal.store, sum = new ShapeSum();
  for (const each of index.grids) each.forEach((shape, x, y) => sum.add(shape, x, y, 1));
  for (const { column, row, original, tile } of journal.cells.values()) {
    const x = grid.x + column * grid.cellWidth, y = grid.y + row * grid.cellHeight;
    for (const shape of tile.flat()) sum.add(shape, x, y, -1);
    for (const shape of original.flat()) sum.add(shape, x, y, 1);
  }
  for (const [outline, isPresent] of journal.outlines) {
    for (const shape of outline) sum.add(shape, 0, 0, isPresent ? -1 : 1);
  }
  const hash = hashTree([grid.x + 0, grid.y + 0, grid.cellWidth, grid.cellHeight, ...sum.halves]);
  LEVEL_HASH.set(journal, hash);
  return hash;
}

class ShapeSum {
  readonly halves = new Int32Array(2);
  /** The two halves of each shape's own hash. Many cells share one shape. */
  readonly #seeds = new Map<Shape, number[]>();
  readonly #place = new DataView(new ArrayBuffer(16));

  add(shape: Shape, x: number, y: number, sign: number): void {
    let seeds = this.#seeds.get(shape);
    if (!seeds) {
      const hex = hashShape(shape);
      this.#seeds.set(shape, seeds = [0, 8].map((at) => parseInt(hex.slice(at, at + 8), 16) | 0));
    }
    this.#place.setFloat64(0, x + 0);
    this.#place.setFloat64(8, y + 0);
    for (let half = 0; half < 2; half++) {
      let bits = seeds[half];
      for (let at = 0; at < 16; at += 4) {
        bits = Math.imul(bits ^ bits >>> 15 ^ this.#place.getInt32(at), 0x85ebca6b);
        bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
      }
      this.halves[half] += sign * (bits ^ bits >>> 16);
    }
  }
}
