// Custom properties, in the three ways that Tiled has saved them.

import { type Fields, isRecord, toNumber } from "../fields.ts";
import { resolvePath } from "../files.ts";
import type { LevelProperties, LevelValue } from "../level.ts";

/** The class of a tile or object, which Tiled 1.9 alone saved as `class`. */
export function readClass(owner: Fields): string {
  return owner.text("class") || owner.text("type");
}

/** The properties of `owner`, which is in the file at `path`. */
export function readProperties(owner: Fields, path: string, depth: number = 0): LevelProperties {
  if (isRecord(owner.get("properties"))) {
    return readOldProperties(owner.child("properties"), owner.child("propertytypes"), path);
  }
  return Object.fromEntries(
    owner.children("properties", "property")
      .map((property) => [property.text("name"), readValue(property, path, depth)]),
  );
}

/** Before 1.2, JSON held values by name and their types apart. Before 0.16 all were text. */
export function readOldProperties(values: Fields, types: Fields, path: string): LevelProperties {
  return Object.fromEntries(
    values.keys().map((name) => {
      const value = values.get(name);
      const type = types.text(name) || (value === "true" || value === "false" ? "bool" : "");
      return [name, readValue(values.nest({ name, type, value }, "property"), path, 0)];
    }),
  );
}

function readValue(property: Fields, path: string, depth: number): LevelValue {
  property.checkNesting(depth, "values");
  const value = property.get("value") ?? "";
  switch (property.text("type")) {
    case "bool":
      return value !== "" && property.flag("value", false);
    case "int":
    case "float":
    case "object": {
      const number = value === "" ? 0 : toNumber(value);
      return Number.isFinite(number) ? number : property.refuse("value", "a number");
    }
    case "file":
      return resolvePath(path, property.text("value"));
    case "list":
      return property.children("value", "item").map((item) => readValue(item, path, depth + 1));
    case "class":
      return isRecord(value)
        ? readMember(property, value, path, depth)
        : readProperties(property, path, depth + 1);
    default:
      return property.copy(value, depth);
  }
}

/** In JSON the members of a class are bare values, but the items of a list among them have types. */
function readMember(owner: Fields, value: unknown, path: string, depth: number): LevelValue {
  owner.checkNesting(depth, "values");
  if (Array.isArray(value)) {
    return value.map((item) =>
      isRecord(item) && "type" in item && "value" in item
        ? readValue(owner.nest(item, "item"), path, depth + 1)
        : owner.copy(item, depth + 1)
    );
  }
  if (!isRecord(value)) return owner.copy(value);
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, readMember(owner, item, path, depth + 1)]),
  );
}
