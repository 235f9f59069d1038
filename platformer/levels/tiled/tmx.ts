// Rewrites Tiled's XML files (maps, tilesets, templates) in the shape of its JSON ones, so that one
// reader serves both. Values stay text; `Fields` converts and checks them.

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { LevelError, reasonOf } from "../level_error.ts";
import { MAX_NESTING } from "../limits.ts";

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** Parses a TMX, TSX or TX file. The root's element name becomes its `type`. */
export function readTmx(file: string, text: string): Json {
  let root: XmlElement;
  try {
    root = parseXml(text).root!;
  } catch (cause) {
    // The parser recurses, and runs out of stack far beyond the limit.
    const reason = cause instanceof Error && cause.name === "XmlError"
      ? `the XML is cut off or malformed: ${reasonOf(cause)}`
      : `elements are nested more than ${MAX_NESTING} deep`;
    throw new LevelError(file, reason, { cause });
  }
  return { ...convert(file, root, 0), type: root.name };
}

function elementsOf(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement);
}

/** The text directly inside an element. */
function textOf(element: XmlElement): string {
  return element.children.map((child) => child instanceof XmlElement ? "" : textIn(child)).join("");
}

function textIn(node: object): string {
  return "text" in node ? String(node.text) : "";
}

/** An element's attributes, with each child that Tiled knows put where the JSON format has it. */
function convert(file: string, element: XmlElement, depth: number): Json {
  // A level of groups takes one element and a level of class values two; the rest is slack.
  if (depth > 4 * MAX_NESTING) {
    throw new LevelError(file, `elements are nested more than ${MAX_NESTING} deep`);
  }
  const json: Json = { ...element.attributes };
  const lists: Record<string, Json[]> = {};
  const inner = (child: XmlElement): Json => convert(file, child, depth + 1);
  for (const child of elementsOf(element)) {
    const { name, attributes } = child;
    if (element.name === "tile" && name === "objectgroup") {
      json.objectgroup = inner(child);
    } else if (element.name === "template" && (name === "tileset" || name === "object")) {
      json[name] = inner(child);
    } else if (LAYER_TYPES.has(name)) {
      (lists.layers ??= []).push({ ...inner(child), type: LAYER_TYPES.get(name) });
    } else if (name === "tileset" || name === "tile" || name === "object") {
      (lists[`${name}s`] ??= []).push(inner(child));
    } else if (name === "properties") {
      json.properties = inner(child).entries ?? [];
    } else if (name === "property" || name === "item") {
      (lists.entries ??= []).push(convertProperty(child, inner(child)));
    } else if (name === "data") {
      Object.assign(json, convertData(child));
    } else if (name === "image") {
      json.image = attributes.source;
      json.imagewidth = attributes.width;
      json.imageheight = attributes.height;
    } else if (name === "polygon" || name === "polyline") {
      json[name] = (attributes.points?.replace(/\s+/g, " ").replace(/ ?, ?/g, ",") ?? "")
        .split(" ").filter(Boolean).map(convertPoint);
    } else if (name === "ellipse" || name === "capsule" || name === "point") {
      json[name] = true;
    } else if (name === "text") {
      json.text = { text: textOf(child) };
    } else if (name === "animation") {
      json.animation = elementsOf(child).map((frame) => ({ ...frame.attributes }));
    } else if (name === "tileoffset") {
      json.tileoffset = { ...attributes };
    }
  }
  return Object.assign(json, lists);
}

function convertPoint(pair: string): Json {
  const [x, ...rest] = pair.split(",");
  return { x, y: rest.join(",") };
}

/** A class keeps its members under `properties`, where, unlike in JSON, they have types. */
function convertProperty(element: XmlElement, json: Json): Json {
  if (json.type === "list") json.value = json.entries ?? [];
  // Text of several lines is the element's content.
  else if (json.type !== "class") json.value ??= textOf(element);
  return json;
}

function convertData(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const cellsOf = (element: XmlElement): unknown =>
    encoding ? textOf(element) : elementsOf(element)
      .filter((child) => child.name === "tile")
      .map((tile) => tile.attributes.gid ?? 0);
  const chunks = elementsOf(data)
    .filter((child) => child.name === "chunk")
    .map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
  return chunks.length > 0
    ? { encoding, compression, chunks }
    : { encoding, compression, data: cellsOf(data) };
}
