import type { Point } from "../../rect.ts";
import { Fields } from "../fields.ts";
import { type Files, resolvePath } from "../files.ts";
import type { LevelLayer, LevelObject } from "../level.ts";
import type { TiledClasses } from "./classes.ts";
import { toGid } from "./data.ts";
import {
  type ObjectTraits,
  placeObject,
  PLAIN_OBJECT,
  readTraits,
  type TileRef,
} from "./objects.ts";
import { ID_BITS, Tileset } from "./tileset.ts";

/** Finds the tile that a global id means in some file. */
type TileLookup = (gid: number) => TileRef | undefined;

/** Stands for the layer of a tile's collision shapes. */
const NO_LAYER = { name: "", offset: { x: 0, y: 0 }, visible: true };

/** Refuses a file that is not the kind of Tiled file that `type` names. Old JSON does not say. */
export function checkFileType(file: Fields, type: string): void {
  const found = file.text("type");
  if (found !== "" && found !== type) file.fail(`it holds a ${found}, not a Tiled ${type}`);
}

/** The tile that a global id refers to, among the tilesets of a library. */
export function findTile(tilesets: readonly Tileset[], gid: number): TileRef {
  const id = gid & ID_BITS;
  let low = 0, high = tilesets.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (tilesets[middle].firstGid <= id) low = middle;
    else high = middle - 1;
  }
  const tileset = tilesets[low];
  return { tileset, tile: tileset.tile(id - tileset.firstGid), gid };
}

/** The tilesets and templates of one Tiled map. */
export class TiledLibrary {
  /** By first global id. It starts with a blank one, for ids that the map has no tileset for. */
  readonly tilesets: Tileset[];
  readonly #files: Files;
  /** The map's path, or empty if it is the file being loaded. */
  readonly #path: string;
  readonly #grid: Point;
  readonly #classes: TiledClasses;
  /** Those with a file of their own, by its path. */
  readonly #external = new Map<string, Tileset>();
  readonly #templates = new Map<string, ObjectTraits>();
  /** The templates being read, outermost first. */
  readonly #trail: string[] = [];

  constructor(files: Files, path: string, grid: Point, classes: TiledClasses) {
    this.#path = path;
    this.#classes = classes;
    this.#files = files;
    this.#grid = grid;
    this.tilesets = [new Tileset(new Fields(files.name, {}), "", 0, grid)];
  }

  /** Reads the map's tilesets. */
  async load(map: Fields): Promise<void> {
    for (const entry of map.children("tilesets", "tileset")) {
      this.tilesets.push(await this.#readTileset(map, this.#path, entry));
    }
    this.tilesets.sort((a, b) => a.firstGid - b.firstGid);
  }

  /** The objects of one of the map's layers. */
  readObjects(group: Fields, layer: LevelLayer): Promise<LevelObject[]> {
    return this.#readObjects(group, this.#path, layer, (gid) => findTile(this.tilesets, gid));
  }

  async #readObjects(
    group: Fields,
    path: string,
    layer: typeof NO_LAYER,
    lookup: TileLookup,
  ): Promise<LevelObject[]> {
    const objects: LevelObject[] = [];
    for (const object of group.children("objects", "object")) {
      const traits = await this.#readTraits(object, path, lookup);
      objects.push(placeObject(object, traits, layer, this.#files.budget, this.#classes));
    }
    return objects;
  }

  async #readTraits(object: Fields, path: string, lookup: TileLookup): Promise<ObjectTraits> {
    const reference = resolvePath(path, object.text("template"));
    const template = reference ? await this.#readTemplate(object, reference) : PLAIN_OBJECT;
    const gid = toGid(object, object.get("gid") ?? 0);
    return readTraits(
      object,
      path,
      template,
      gid & ID_BITS ? lookup(gid) : undefined,
      this.#classes,
    );
  }

  /** Reads the tileset that `file`, at the path `from`, lists as `entry`. */
  async #readTileset(file: Fields, from: string, entry: Fields): Promise<Tileset> {
    const firstGid = entry.integer("firstgid", 1, 1);
    const source = resolvePath(from, entry.text("source"));
    const fields = source ? await this.#files.open(source, "tileset", file) : entry;
    if (source) {
      checkFileType(fields, "tileset");
      if (!fields.has("tilewidth") && !fields.has("tiles")) {
        fields.fail("it is not a Tiled tileset");
      }
    }
    const path = source || from;
    const tileset = new Tileset(fields, path, firstGid, this.#grid);
    if (source && !this.#external.has(source)) this.#external.set(source, tileset);
    await tileset.readTiles(fields, this.#classes, (group) => {
      this.#files.budget.spend(group, "tiles, objects, points and properties", 1);
      return this.#readObjects(group, path, NO_LAYER, () => undefined);
    });
    return tileset;
  }

  async #readTemplate(user: Fields, path: string): Promise<ObjectTraits> {
    const known = this.#templates.get(path);
    if (known) return known;
    if (this.#trail.includes(path)) {
      user.fail(`its templates form a cycle: ${[...this.#trail, path].join(" → ")}`);
    }
    user.checkNesting(this.#trail.push(path), "templates");
    const file = await this.#files.open(path, "template", user);
    checkFileType(file, "template");
    if (!file.has("object")) file.refuse("object", "an object");

    // A template numbers its tile by its own copy of the tileset, which the map also lists.
    const entry = file.child("tileset"), object = file.child("object");
    const firstGid = entry.integer("firstgid", 1, 1);
    const tileset = !file.has("tileset")
      ? undefined
      : this.#external.get(resolvePath(path, entry.text("source"))) ??
        await this.#readTileset(file, path, entry);
    const traits = await this.#readTraits(object, path, (gid) => {
      const index = (gid & ID_BITS) - firstGid;
      if (!tileset || index < 0) return object.fail(`no tileset has its tile ${gid & ID_BITS}`);
      return { tileset, tile: tileset.tile(index), gid };
    });
    this.#trail.pop();
    this.#templates.set(path, traits);
    return traits;
  }
}
