import { checkRect, type Point, type Rect } from "../rect.ts";
import { boxShape, type Material, type PlacedShape, type Shape } from "../geometry/shape.ts";
import type { WorldState } from "./state.ts";
import type { TileOptions, TileRayHit, TileShape } from "../tile.ts";
import { TileMaterial } from "../map/tile_material.ts";
import type { PlatformerItem } from "./types.ts";

/** What sort of thing an item is. */
export type Role = "actor" | "solid" | "pickup" | "zone" | "projectile";

/** The empty list. An item's lists are replaced, never changed, so a snapshot can share them. */
export const NONE: readonly never[] = [];

/** What all things in a world share: a labelled box that remembers where the tick found it. */
export class Item implements PlatformerItem {
  // Fields that will hold fractions begin as NaN. One that began as 0 would change the hidden class
  // of every item later on, and after four such changes V8 boxes each number that shared code reads.
  x = NaN;
  y = NaN;
  width = 0;
  height = 0;
  /** Where it was when the last tick began. */
  fromX = NaN;
  fromY = NaN;
  isRemoved = false;
  /** Its place in an `ItemGrid`, or −1. */
  slot = -1;
  /** Counts up in the order of adding, which breaks every tie. */
  id = 0;
  readonly role: Role;
  /** How far it went in the last tick: the speed of its surface, for whoever touches it. */
  motionX = NaN;
  motionY = NaN;
  label: TileMaterial;
  readonly #stage: WorldState;
  #shapes: Shape[] | undefined;
  #drawPosition: Point | undefined;

  constructor(
    action: string,
    role: Role,
    stage: WorldState,
    box: Rect,
    options: TileOptions,
    minSize?: number,
  ) {
    checkRect(action, "box", box, minSize);
    this.role = role;
    const label = new TileMaterial(action, options), { lastLabel: last } = stage;
    const isSame = label.kind === last?.kind && label.class === last.class &&
      label.properties === last.properties;
    this.label = stage.lastLabel = isSame ? last : label;
    this.#stage = stage;
    this.x = this.fromX = box.x;
    this.y = this.fromY = box.y;
    this.width = box.width;
    this.height = box.height;
    this.motionX = this.motionY = 0;
  }

  get stage(): WorldState {
    return this.#stage;
  }

  get class(): string {
    return this.label.class;
  }

  get properties(): Readonly<Record<string, unknown>> {
    return this.label.properties;
  }

  get drawPosition(): Readonly<Point> {
    this.#stage.starts.markAll();
    const { fraction } = this.#stage.clock, position = this.#drawPosition ??= { x: 0, y: 0 };
    position.x = this.fromX + (this.x - this.fromX) * fraction;
    position.y = this.fromY + (this.y - this.fromY) * fraction;
    return position;
  }

  /** Forgets where it came from, so that it is drawn where it is. */
  arrive(): void {
    this.fromX = this.x;
    this.fromY = this.y;
  }

  /** Its shape of one kind, which is always the same object, moved to where the item now is. */
  shapeOf(kind: number): Shape {
    const shape = (this.#shapes ??= [])[kind] ??= boxShape(new ItemMaterial(this, kind), this);
    shape.right = (shape.left = this.x) + this.width;
    shape.top = shape.topLeft = shape.topRight = this.y;
    shape.bottom = shape.bottomLeft = shape.bottomRight = this.y + this.height;
    return shape;
  }

  /** The item as a piece of its own kind. */
  toPiece(): PlacedShape {
    return { shape: this.shapeOf(this.label.kind), x: 0, y: 0, side: 0 };
  }
}

class ItemMaterial implements Material {
  readonly kind: number;
  readonly item: Item;

  constructor(item: Item, kind: number) {
    this.kind = kind;
    this.item = item;
  }

  describe(piece: PlacedShape, out?: TileRayHit): TileShape {
    this.item.shapeOf(this.kind);
    return this.item.label.describe(piece, out);
  }
}

/** The item that a piece is the shape of, if it is not part of the level. */
export function itemOf({ shape }: PlacedShape): Item | undefined {
  return shape.material.item as Item | undefined;
}

/** A list with one thing taken out. */
export function without<T>(list: readonly T[], unwanted: T): readonly T[] {
  return list.filter((each) => each !== unwanted);
}
