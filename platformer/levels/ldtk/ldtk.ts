import { warnOfKeys } from "../../../core/options.ts";
import type { Point } from "../../rect.ts";
import type { Fields } from "../fields.ts";
import { Files, LOAD, resolvePath } from "../files.ts";
import { flagsOf, LdtkDefinitions } from "./definitions.ts";
import { readTileLayer } from "./layers.ts";
import type {
  Level,
  LevelLayer,
  LevelObject,
  LevelObjectLayer,
  LevelProperties,
  LevelSource,
  LevelTileLayer,
  LoadLevelOptions,
} from "../level.ts";
import { LevelError } from "../level_error.ts";
import type { Budget } from "../limits.ts";
import { cornersOf } from "../points.ts";

/** A `jsonVersion` from before 0.5. The very first were whole numbers. */
const OLD_VERSION = /^(0\.[0-4](\D.{0,20})?|\d)$/;

const LAYOUTS = ["Free", "GridVania", "LinearHorizontal", "LinearVertical"];

/**
 * Loads every level of an LDtk project, world by world in file order, with those saved in separate
 * files. Rejects with a {@linkcode LevelError} if a file is at fault.
 *
 * @param source The project's text, bytes or parsed JSON, which is neither kept nor changed.
 */
export async function loadLdtk(
  source: LevelSource,
  options: LoadLevelOptions = {},
): Promise<Level[]> {
  warnOfKeys(LOAD, "options", options, ["read", "name"]);
  const files = new Files(source, options, refuseXml), version = files.root.get("jsonVersion");
  checkProject(files.root);
  try {
    return await readLevels(files);
  } catch (cause) {
    if (!(cause instanceof LevelError) || !OLD_VERSION.test(String(version))) throw cause;
    const remedy = "open it in a current LDtk and save it again";
    throw new LevelError(cause.file, `it is in the format of version ${version}; ${remedy}`, {
      cause,
    });
  }
}

async function readLevels(files: Files): Promise<Level[]> {
  const project = files.root;
  const definitions = new LdtkDefinitions(project);
  const gridSize = project.integer("defaultGridSize", 16, 1);

  const levels: Level[] = [];
  for (const world of [project, ...project.children("worlds", "world")]) {
    const layout = world.text("worldLayout");
    if (layout !== "" && !LAYOUTS.includes(layout)) {
      world.refuse("worldLayout", `one of ${LAYOUTS.join(", ")}`);
    }
    const next: Point = { x: 0, y: 0 };
    for (const entry of world.children("levels", "level")) {
      const level = await openLevel(entry, files);
      const width = level.integer("pxWid", NaN, 0), height = level.integer("pxHei", NaN, 0);
      // Linear layouts save no positions, so their levels are laid end to end.
      const position = layout.startsWith("Linear")
        ? { ...next }
        : { x: entry.number("worldX", 0), y: entry.number("worldY", 0) };
      if (layout === "LinearVertical") next.y += height;
      else next.x += width;
      levels.push({
        name: level.text("identifier"),
        id: level.text("iid"),
        world: world === project ? "" : world.text("identifier"),
        position,
        bounds: { x: 0, y: 0, width, height },
        tileWidth: gridSize,
        tileHeight: gridSize,
        properties: readFields(level),
        ...readLayers(level, definitions, files.budget),
      });
    }
  }
  return levels;
}

function refuseXml(file: string): never {
  throw new LevelError(file, "it is XML, and LDtk files are JSON; for a Tiled map use loadTiled");
}

function checkProject(project: Fields): void {
  if (project.has("levels") || project.has("worlds")) return;
  if (project.has("layerInstances")) {
    project.fail("it is one separate level; load the .ldtk project that it belongs to");
  }
  if (project.has("tilewidth")) project.fail("it is a Tiled file, not an LDtk one; use loadTiled");
  project.fail("it is not an LDtk project: it has no levels");
}

/** The level itself, which may be in a file of its own. */
async function openLevel(entry: Fields, files: Files): Promise<Fields> {
  const path = resolvePath("", entry.text("externalRelPath"));
  const isApart = !entry.has("layerInstances") && path !== "";
  const level = isApart ? await files.open(path, "level file", entry) : entry;
  return level.has("layerInstances") ? level : level.refuse("layerInstances", "a list");
}

function readLayers(
  level: Fields,
  definitions: LdtkDefinitions,
  budget: Budget,
): Pick<Level, "tileLayers" | "objectLayers" | "objects"> {
  const tileLayers: LevelTileLayer[] = [], objectLayers: LevelObjectLayer[] = [];
  for (const fields of level.children("layerInstances", "layer")) {
    const layer: LevelLayer = {
      name: fields.text("__identifier"),
      groups: [],
      class: "",
      properties: {},
      offset: {
        x: fields.number("__pxTotalOffsetX", fields.number("pxOffsetX", 0)),
        y: fields.number("__pxTotalOffsetY", fields.number("pxOffsetY", 0)),
      },
      visible: fields.flag("visible", true),
    };
    const type = fields.text("__type");
    if (type === "Entities") {
      const objects = fields.children("entityInstances", "entity")
        .map((entity) => readEntity(entity, definitions.entity(entity), layer, budget));
      objectLayers.push({ ...layer, objects });
    } else if (type === "IntGrid" || type === "Tiles" || type === "AutoLayer") {
      tileLayers.push(readTileLayer(fields, layer, definitions, budget));
    } else {
      fields.refuse("__type", "IntGrid, Entities, Tiles or AutoLayer");
    }
  }
  return { tileLayers, objectLayers, objects: objectLayers.flatMap((layer) => layer.objects) };
}

/** Old files leave an entity's size, pivot and tags to its definition, and the oldest have no `px`. */
function readEntity(
  entity: Fields,
  definition: Fields,
  layer: LevelLayer,
  budget: Budget,
): LevelObject {
  const [x, y] = entity.has("px") || !entity.has("x")
    ? entity.pair("px")
    : [entity.number("x"), entity.number("y")];
  const [pivotX, pivotY] = entity.has("__pivot")
    ? entity.pair("__pivot")
    : [definition.number("pivotX", 0), definition.number("pivotY", 0)];
  const [width, height] = ["width", "height"]
    .map((key) => entity.number(key, definition.number(key, 0, 0), 0));
  const rect = {
    x: layer.offset.x + x - pivotX * width,
    y: layer.offset.y + y - pivotY * height,
    width,
    height,
  };
  const tags = entity.has("__tags") ? entity.array("__tags") : definition.array("tags");
  const parts = tags.length + entity.array("fieldInstances").length;
  budget.spend(entity, "tiles, objects, points and properties", 1 + parts);
  const name = entity.text("__identifier");
  return {
    id: entity.text("iid"),
    layer: layer.name,
    name,
    class: name,
    shape: "rect",
    ...rect,
    points: cornersOf(rect),
    rotation: 0,
    visible: layer.visible,
    properties: { ...Object.fromEntries(flagsOf(tags)), ...readFields(entity) },
    tile: null,
    flipX: false,
    flipY: false,
    flipDiagonal: false,
    text: "",
  };
}

function readFields(owner: Fields): LevelProperties {
  return Object.fromEntries(
    owner.children("fieldInstances", "field")
      .map((field) => [field.text("__identifier"), field.copy(field.get("__value"))]),
  );
}
