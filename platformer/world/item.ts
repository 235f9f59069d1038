import { checkRect, type Point, type Rect } from "../rect.ts";
import { boxShape, type Material, type PlacedShape, type Shape } from "../geometry/shape.ts";
import type { WorldState } from "./state.ts";
import type { TileOptions, TileRayHit, TileShape } from "../tile.ts";
import { TileMaterial } from "../map/tile_material.ts";
import type { PlatformerItem } from "./types.ts";

/** What actors, solids and pickups share: a labelled box that remembers where the tick found it. */
export class Item implements PlatformerItem {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Where it was when the last tick began. */
  fromX = 0;
  fromY = 0;
  isRemoved = false;
  readonly #label: TileMaterial;
  readonly #stage: WorldState;
  readonly #drawPosition: Point = { x: 0, y: 0 };

  constructor(
    action: string,
    stage: WorldState,
    box: Rect,
    options: TileOptions,
    minSize?: number,
  ) {
    checkRect(action, "box", box, minSize);
    this.#label = new TileMaterial(action, options);
    this.#stage = stage;
    this.x = this.fromX = box.x;
    this.y = this.fromY = box.y;
    this.width = box.width;
    this.height = box.height;
  }

  get stage(): WorldState {
    return this.#stage;
  }

  get class(): string {
    return this.#label.class;
  }

  get properties(): Readonly<Record<string, unknown>> {
    return this.#label.properties;
  }

  get drawPosition(): Readonly<Point> {
    const { fraction } = this.#stage.clock, position = this.#drawPosition;
    position.x = this.fromX + (this.x - this.fromX) * fraction;
    position.y = this.fromY + (this.y - this.fromY) * fraction;
    return position;
  }

  /** Forgets where it came from, so that it is drawn where it is. */
  arrive(): void {
    this.fromX = this.x;
    this.fromY = this.y;
  }

  /** A shape where it now is, which leads back to it. */
  toShape(): Shape {
    return boxShape(new ItemMaterial(this, this.#label), this);
  }
}

class ItemMaterial implements Material {
  readonly item: Item;
  readonly kind: number;
  readonly #label: TileMaterial;

  constructor(item: Item, label: TileMaterial) {
    this.item = item;
    this.kind = label.kind;
    this.#label = label;
  }

  describe(piece: PlacedShape, out?: TileRayHit): TileShape {
    return this.#label.describe(piece, out);
  }
}

/** The item that a piece is the shape of, if it is not part of the level. */
export function itemOf({ shape: { material } }: PlacedShape): Item | undefined {
  return material instanceof ItemMaterial ? material.item : undefined;
}
