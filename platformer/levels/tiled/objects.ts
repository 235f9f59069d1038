// Tiled's objects: what they take from templates and tiles, and where their anchors put them.

import { cos, sin } from "../../../core/math.ts";
import type { Point, Rect } from "../../rect.ts";
import type { Fields } from "../fields.ts";
import type { LevelLayer, LevelObject, LevelProperties, LevelTile } from "../level.ts";
import type { Budget } from "../limits.ts";
import { boundsOf, cornersOf } from "../points.ts";
import type { TiledClasses } from "./classes.ts";
import { readClass, readProperties } from "./properties.ts";
import { flipsOf, type Tileset } from "./tileset.ts";

/** The tile that a global id in some file refers to. */
export interface TileRef {
  tileset: Tileset;
  tile: LevelTile;
  /** The id as written, for its flag bits. */
  gid: number;
}

/** All that an object can take from a template: everything but its id and position. */
export interface ObjectTraits {
  name: string;
  class: string;
  shape: LevelObject["shape"];
  width: number;
  height: number;
  rotation: number;
  visible: boolean;
  /** Of a polygon or polyline, from the object's position. */
  vertices: Point[];
  text: string;
  properties: LevelProperties;
  ref: TileRef | undefined;
}

/** The traits of an object that has no template and no fields. */
export const PLAIN_OBJECT: ObjectTraits = {
  name: "",
  class: "",
  shape: "rect",
  width: 0,
  height: 0,
  rotation: 0,
  visible: true,
  vertices: [],
  text: "",
  properties: {},
  ref: undefined,
};

/** The fields of `object`, which is in the file at `path`, over those of its template. */
export function readTraits(
  object: Fields,
  path: string,
  template: ObjectTraits,
  ref: TileRef | undefined,
  classes: TiledClasses,
): ObjectTraits {
  const outline = (["polygon", "polyline"] as const).find((key) => object.has(key));
  const marked = (["ellipse", "capsule", "point"] as const).find((key) => object.flag(key, false));
  const hasText = object.has("text");
  return {
    name: object.text("name") || template.name,
    class: readClass(object) || template.class,
    shape: outline ?? marked ?? (hasText ? "text" : template.shape),
    width: object.number("width", 0) || template.width,
    height: object.number("height", 0) || template.height,
    rotation: object.number("rotation", template.rotation),
    visible: object.flag("visible", template.visible),
    vertices: outline
      ? object.children(outline, "point").map((at) => ({ x: at.number("x"), y: at.number("y") }))
      : template.vertices,
    text: hasText ? object.child("text").text("text") : template.text,
    properties: { ...template.properties, ...readProperties(object, path, classes) },
    ref: ref ?? template.ref,
  };
}

/** Puts an object into its layer. */
export function placeObject(
  object: Fields,
  traits: ObjectTraits,
  layer: Pick<LevelLayer, "name" | "offset" | "visible">,
  budget: Budget,
  classes: TiledClasses,
): LevelObject {
  const { ref, rotation } = traits;
  const shape = ref ? "tile" : traits.shape;
  const className = traits.class || (ref?.tile.class ?? "");
  const properties = {
    ...classes.defaultsOf(className, "object"),
    // An object with a class of its own does not get the defaults of its tile's.
    ...className === ref?.tile.class ? ref.tile.properties : ref?.tileset.savedProperties(ref.tile),
    ...traits.properties,
  };
  const parts = traits.vertices.length + Object.keys(properties).length;
  budget.spend(object, "tiles, objects, points and properties", 1 + parts);

  const x = object.number("x", 0) + layer.offset.x, y = object.number("y", 0) + layer.offset.y;
  const box = boxOf(traits);
  const isPath = shape === "polygon" || shape === "polyline";
  const isBox = !isPath && shape !== "point";
  const local = isBox ? cornersOf(box) : isPath ? traits.vertices : [];
  // Dividing first keeps quarter turns exact.
  const sine = sin(rotation / 180 * Math.PI), cosine = cos(rotation / 180 * Math.PI);
  const points = local.length === 0 ? [{ x, y }] : local.map((at) => ({
    x: x + (at.x * cosine - at.y * sine),
    y: y + (at.x * sine + at.y * cosine),
  }));
  return {
    id: object.integer("id", 0),
    layer: layer.name,
    name: traits.name,
    class: className,
    shape,
    // Measuring the corners would round the size that the file gives.
    ...isBox && rotation === 0 ? { ...box, ...points[0] } : boundsOf(points),
    points,
    rotation,
    visible: traits.visible && layer.visible,
    properties,
    tile: ref?.tile ?? null,
    ...flipsOf(ref?.gid ?? 0),
    text: traits.text,
  };
}

/** An object's box before rotation, measured from its position. */
function boxOf({ ref, width, height }: ObjectTraits): Rect {
  if (!ref) return boundsOf([{ x: 0, y: 0 }, { x: width, y: height }]);
  const { tileset, tile, gid } = ref;
  width = Math.abs(width) || tile.frame.width;
  height = Math.abs(height) || tile.frame.height;
  const box = { x: -tileset.anchor.x * width, y: -tileset.anchor.y * height, width, height };
  return tileset.place(tile, box, flipsOf(gid).flipDiagonal);
}
