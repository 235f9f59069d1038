import type { Point } from "../rect.ts";
import type { LevelCell, LevelLayer, LevelProperties, LevelTileLayer } from "./level.ts";

type Cells = () => IterableIterator<LevelCell>;

/** A layer whose cells stay packed, and become objects only as they are asked for. */
export class TileLayer implements LevelTileLayer {
  readonly name: string;
  readonly groups: readonly string[];
  readonly class: string;
  readonly properties: LevelProperties;
  readonly offset: Readonly<Point>;
  readonly visible: boolean;
  readonly kind: LevelTileLayer["kind"];
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly #cells: Cells;
  readonly #tiles: Cells;

  constructor(
    layer: LevelLayer,
    kind: LevelTileLayer["kind"],
    grid: Point,
    cells: Cells,
    tiles: Cells = cells,
  ) {
    this.name = layer.name;
    this.groups = layer.groups;
    this.class = layer.class;
    this.properties = layer.properties;
    this.offset = layer.offset;
    this.visible = layer.visible;
    this.kind = kind;
    this.tileWidth = grid.x;
    this.tileHeight = grid.y;
    this.#cells = cells;
    this.#tiles = tiles;
  }

  cells(): IterableIterator<LevelCell> {
    return this.#cells();
  }

  tiles(): IterableIterator<LevelCell> {
    return this.#tiles();
  }
}
