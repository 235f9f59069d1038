import { BoxSweep } from "./box_sweep.ts";
import type { Collider } from "./collider.ts";
import { Contacts } from "./contacts.ts";
import { type Move, SIDES } from "./move.ts";
import { Mover } from "./mover.ts";
import { Probe } from "./probe.ts";
import type { Raster } from "./raster.ts";
import type { Ray } from "./ray.ts";
import type { Rect } from "./rect.ts";
import type { ShapeIndex } from "./shape_index.ts";
import { ShapeCaster } from "./shape_caster.ts";
import type { Tile, TileHit } from "./tile.ts";

/** A `TileMap` as a level. Its raster answers among plain cells, and its shapes elsewhere. */
export class MapCollider implements Collider {
  readonly #index: ShapeIndex;
  readonly #raster: Raster;
  readonly #sweep = new BoxSweep();
  readonly #contacts = new Contacts();
  readonly #mover: Mover;
  readonly #probe: Probe;
  readonly #caster = new ShapeCaster();
  #wasPlain = false;

  constructor(index: ShapeIndex, raster: Raster) {
    this.#index = index;
    this.#raster = raster;
    this.#mover = new Mover(index);
    this.#probe = new Probe(index);
  }

  move(box: Rect, move: Move): void {
    const sweep = this.#sweep;
    sweep.begin(box, move);
    this.#wasPlain = this.#raster.collect(sweep) && !sweep.across(box, move);
    if (this.#wasPlain) sweep.down(box, move);
    else this.#mover.move(box, move, this.#contacts);
  }

  hits(sides: number): TileHit[] {
    if (!this.#wasPlain) return this.#contacts.toHits(sides);
    return this.#sweep.touched(sides).flatMap(({ left, top, side }) => {
      const tile = this.#raster.tileAt(left, top);
      return tile ? { tile, side: SIDES[side] } : [];
    });
  }

  overlaps(box: Rect, kinds: number): boolean {
    this.#probe.place(box, kinds);
    return this.#probe.findOverlap(kinds) !== undefined;
  }

  cast(ray: Ray, kinds: number): Tile | undefined {
    const plain = this.#raster.cast(ray, kinds);
    if (plain !== null) return plain;
    this.#caster.begin(ray, this.#index, kinds);
    return this.#caster.finish();
  }
}
