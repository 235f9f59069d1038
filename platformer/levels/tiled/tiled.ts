import { warnOfKeys } from "../../../core/options.ts";
import type { Point } from "../../rect.ts";
import { excerpt, type Fields } from "../fields.ts";
import { Files, LOAD, resolvePath } from "../files.ts";
import type {
  Level,
  LevelCell,
  LevelLayer,
  LevelObject,
  LevelObjectLayer,
  LevelProperties,
  LevelSource,
  LevelTileLayer,
  LoadLevelOptions,
} from "../level.ts";
import { boundsOf } from "../points.ts";
import { TileLayer } from "../tile_layer.ts";
import { TiledClasses } from "./classes.ts";
import { type CellBlock, readBlocks } from "./data.ts";
import { checkFileType, findTile, TiledLibrary } from "./library.ts";
import { readProperties } from "./properties.ts";
import { flipsOf, ID_BITS, type Tileset } from "./tileset.ts";
import { readTmx } from "./tmx.ts";

/** Options of `loadTiled`. */
export interface LoadTiledOptions extends LoadLevelOptions {
  /**
   * The contents of the `.tiled-project` file, or its path for `read`. Tiled leaves a property out
   * of the map while it has the default of its class, and the project has those defaults.
   */
  project?: LevelSource;
}

/**
 * Loads an orthogonal Tiled map, saved as TMX or JSON in any encoding, with the tilesets and
 * templates that it refers to. Rejects with a {@linkcode LevelError} if a file is at fault.
 *
 * @param source The map's text, bytes or parsed JSON, which is neither kept nor changed.
 */
export async function loadTiled(
  source: LevelSource,
  options: LoadTiledOptions = {},
): Promise<Level> {
  warnOfKeys(LOAD, "options", options, ["read", "name", "project"]);
  const files = new Files(source, options, readTmx);
  return await readMap(files, files.root, "", await readClasses(files, options.project));
}

/** The classes of the `project` option. */
export async function readClasses(
  files: Files,
  project: LevelSource | undefined,
): Promise<TiledClasses> {
  if (project === undefined) return new TiledClasses();
  if (typeof project !== "string" || !project.endsWith(".tiled-project")) {
    return new TiledClasses(files.parseOption("project", project));
  }
  const path = resolvePath("", project);
  return new TiledClasses(await files.open(path, "project", files.root), path);
}

/** Reads the map at `path`, which is empty for the file being loaded. */
export async function readMap(
  files: Files,
  map: Fields,
  path: string,
  classes: TiledClasses,
): Promise<Level> {
  checkMap(map);
  const grid = { x: map.integer("tilewidth", NaN, 1), y: map.integer("tileheight", NaN, 1) };
  const library = new TiledLibrary(files, path, grid, classes);
  await library.load(map);
  const propertiesOf: ReadProperties = (owner, use) => ({
    ...classes.defaultsOf(String(owner.get("class")), use),
    ...readProperties(owner, path, classes),
  });

  const tileLayers: LevelTileLayer[] = [], objectLayers: LevelObjectLayer[] = [];
  for (const [fields, layer] of flatten(map, propertiesOf)) {
    const inherited = Object.keys(layer.properties).length;
    files.budget.spend(fields, "tiles, objects, points and properties", inherited);
    if (fields.text("type") === "objectgroup") {
      objectLayers.push({ ...layer, objects: await library.readObjects(fields, layer) });
    } else {
      const blocks = await readBlocks(fields, map, files.budget);
      const cells = cellsOf(blocks, layer, grid, library.tilesets);
      tileLayers.push(new TileLayer(layer, "tiles", grid, cells));
    }
  }
  const objects = objectLayers.flatMap((layer) => layer.objects);
  return {
    name: map.file,
    id: "",
    world: "",
    position: { x: 0, y: 0 },
    bounds: map.flag("infinite", false) ? boundsOf(extremesOf(tileLayers, objects)) : {
      x: 0,
      y: 0,
      width: map.integer("width", NaN, 0) * grid.x,
      height: map.integer("height", NaN, 0) * grid.y,
    },
    tileWidth: grid.x,
    tileHeight: grid.y,
    properties: propertiesOf(map, "map"),
    tileLayers,
    objectLayers,
    objects,
  };
}

type ReadProperties = (owner: Fields, use: "map" | "layer") => LevelProperties;

function checkMap(map: Fields): void {
  if (map.get("type") === "world") map.fail("it is a Tiled world, not a map; use loadTiledWorld");
  if (map.has("jsonVersion") || map.has("layerInstances")) {
    map.fail("it is an LDtk file, not a Tiled map; use loadLdtk");
  }
  checkFileType(map, "map");
  if (!map.has("type") && !map.has("layers")) map.fail("it is not a Tiled map: it has no layers");
  const orientation = map.text("orientation") || "orthogonal";
  if (orientation === "orthogonal") return;
  map.fail(`its orientation is ${excerpt(orientation)}, and only orthogonal maps can be played`);
}

/** The tile and object layers under `parent`, each with what it inherits from its groups. */
function* flatten(
  parent: Fields,
  propertiesOf: ReadProperties,
  group?: LevelLayer,
): Generator<[Fields, LevelLayer]> {
  const groups = group ? [...group.groups, group.name] : [];
  parent.checkNesting(groups.length, "groups");
  for (const fields of parent.children("layers", "layer")) {
    const layer: LevelLayer = {
      name: fields.text("name"),
      groups,
      class: fields.text("class") || (group?.class ?? ""),
      properties: { ...group?.properties, ...propertiesOf(fields, "layer") },
      offset: {
        x: (group?.offset.x ?? 0) + fields.number("offsetx", 0),
        y: (group?.offset.y ?? 0) + fields.number("offsety", 0),
      },
      visible: fields.flag("visible", true) && (group?.visible ?? true),
    };
    const type = fields.text("type");
    if (type === "group") yield* flatten(fields, propertiesOf, layer);
    else if (type === "tilelayer" || type === "objectgroup") yield [fields, layer];
    else if (type !== "imagelayer") fields.refuse("type", "a kind of layer that Tiled has");
  }
}

/** It takes the tilesets and not their library, so that a level keeps no parsed file alive. */
function cellsOf(
  blocks: CellBlock[],
  { name, offset }: LevelLayer,
  grid: Point,
  tilesets: readonly Tileset[],
): () => Generator<LevelCell> {
  return function* () {
    for (const block of blocks) {
      const { gids } = block;
      for (let i = 0; i < gids.length; i++) {
        if ((gids[i] & ID_BITS) === 0) continue;
        const x = block.x + i % block.width, y = block.y + Math.floor(i / block.width);
        const { tileset, tile } = findTile(tilesets, gids[i]);
        const { flipX, flipY, flipDiagonal } = flipsOf(gids[i]);
        // A tile of another size than the grid stands on its cell's bottom-left corner.
        const width = tileset.fitsGrid ? grid.x : tile.frame.width;
        const height = tileset.fitsGrid ? grid.y : tile.frame.height;
        const left = offset.x + x * grid.x, top = offset.y + ((y + 1) * grid.y - height);
        yield {
          x,
          y,
          id: tile.id,
          flipX,
          flipY,
          flipDiagonal,
          layer: name,
          class: tile.class,
          properties: tile.properties,
          tile,
          rect: tileset.place(tile, { x: left, y: top, width, height }, flipDiagonal),
        };
      }
    }
  };
}

/** Points whose bounding box holds every cell and object. */
function* extremesOf(layers: LevelTileLayer[], objects: LevelObject[]): Generator<Point> {
  for (const layer of layers) {
    const { offset, tileWidth, tileHeight } = layer;
    for (const { x, y } of layer.cells()) {
      yield { x: offset.x + x * tileWidth, y: offset.y + y * tileHeight };
      yield { x: offset.x + (x + 1) * tileWidth, y: offset.y + (y + 1) * tileHeight };
    }
  }
  for (const object of objects) yield* object.points;
}
