import { BoxSweep } from "../move/box_sweep.ts";
import type { Collider } from "../move/collider.ts";
import { Contacts } from "../move/contacts.ts";
import { Move, SIDES } from "../move/move.ts";
import { ShapeSweep } from "../move/shape_sweep.ts";
import { BoxProbe } from "../geometry/box_probe.ts";
import type { Raster } from "./raster.ts";
import { castThroughCells } from "./raster_ray.ts";
import { collectCells, glide } from "./raster_sweep.ts";
import type { Ray } from "../geometry/ray.ts";
import type { Rect } from "../rect.ts";
import { describe } from "../geometry/shape.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import { ShapeCaster } from "../geometry/shape_caster.ts";
import type { Tile, TileHit, TileRayHit } from "../tile.ts";

/** A `TileMap` as a level. Its raster answers among plain cells, and its shapes elsewhere. */
export class MapCollider implements Collider {
  readonly #index: ShapeIndex;
  readonly #raster: Raster;
  readonly #sweep = new BoxSweep();
  readonly #contacts = new Contacts();
  readonly #mover: ShapeSweep;
  readonly #probe: BoxProbe;
  readonly #caster = new ShapeCaster();
  /** Which of the three made the last move, and where a glide ended. */
  #lastWay: "glide" | "boxes" | "shapes" = "shapes";
  readonly #end: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(index: ShapeIndex, raster: Raster) {
    this.#index = index;
    this.#raster = raster;
    this.#mover = new ShapeSweep(index);
    this.#probe = new BoxProbe(index);
  }

  move(box: Rect, move: Move): void {
    if (!glide(this.#raster, box, move)) return this.#sweepThrough(box, move);
    const end = this.#end;
    end.x = box.x;
    end.y = box.y;
    end.width = box.width;
    end.height = box.height;
    this.#lastWay = "glide";
  }

  hits(sides: number): TileHit[] {
    if (this.#lastWay === "glide") this.#sweepThrough(this.#end, new Move());
    if (this.#lastWay === "shapes") return this.#contacts.toHits(sides);
    return this.#sweep.touched(sides).flatMap((block) => {
      const shape = this.#raster.shapeAt(block), { left: x, top: y, side } = block;
      return shape ? { tile: describe({ shape, x, y, side }), side: SIDES[side] } : [];
    });
  }

  overlaps(box: Rect, kinds: number): boolean {
    this.#probe.place(box, kinds);
    return this.#probe.findOverlap(kinds) !== undefined;
  }

  cast(ray: Ray, kinds: number, out?: TileRayHit): Tile | undefined {
    const plain = castThroughCells(this.#raster, ray, kinds, out);
    if (plain !== null) return plain;
    this.#caster.begin(ray, this.#index, kinds);
    return this.#caster.finish(out);
  }

  #sweepThrough(box: Rect, move: Move): void {
    const sweep = this.#sweep;
    sweep.begin(box, move);
    const isPlain = collectCells(this.#raster, sweep) && !sweep.across(box, move);
    if (isPlain) sweep.down(box, move);
    else this.#mover.move(box, move, this.#contacts);
    this.#lastWay = isPlain ? "boxes" : "shapes";
  }
}
