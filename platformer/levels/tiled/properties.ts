// Custom properties, in the three ways that Tiled has saved them.

import { type Fields, isRecord, toNumber } from "../fields.ts";
import { resolvePath } from "../files.ts";
import type { LevelProperties, LevelValue } from "../level.ts";
import type { TiledClasses } from "./classes.ts";

/** The class of a tile or object, which Tiled 1.9 alone saved as `class`. */
export function readClass(owner: Fields): string {
  return owner.text("class") || owner.text("type");
}

/** The properties of `owner`, which is in the file at `path`. */
export function readProperties(
  owner: Fields,
  path: string,
  classes: TiledClasses,
  depth: number = 0,
): LevelProperties {
  if (isRecord(owner.get("properties"))) {
    return readOldProperties(
      owner.child("properties"),
      owner.child("propertytypes"),
      path,
      classes,
    );
  }
  return Object.fromEntries(
    owner.children("properties", "property")
      .map((property) => [property.text("name"), readValue(property, path, classes, depth)]),
  );
}

/** Before 1.2, JSON held values by name and their types apart. Before 0.16 all were text. */
export function readOldProperties(
  values: Fields,
  types: Fields,
  path: string,
  classes: TiledClasses,
): LevelProperties {
  return Object.fromEntries(
    values.keys().map((name) => {
      const value = values.get(name);
      const type = types.text(name) || (value === "true" || value === "false" ? "bool" : "");
      return [name, readValue(values.nest({ name, type, value }, "property"), path, classes, 0)];
    }),
  );
}

/** The value of a property, of a list's item, or of a member of a class in a project. */
export function readValue(
  property: Fields,
  path: string,
  classes: TiledClasses,
  depth: number,
): LevelValue {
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
      return property.children("value", "item").map((item) =>
        readValue(item, path, classes, depth + 1)
      );
    case "class":
      // Maps and projects spell this field differently.
      return classes.complete(
        String(property.get("propertytype") ?? property.get("propertyType")),
        isRecord(value)
          ? readMember(property, value, path, classes, depth)
          : readProperties(property, path, classes, depth + 1),
      );
    default:
      return property.copy(value, depth);
  }
}

/** In JSON the members of a class are bare values, but the items of a list among them have types. */
function readMember(
  owner: Fields,
  value: unknown,
  path: string,
  classes: TiledClasses,
  depth: number,
): LevelValue {
  owner.checkNesting(depth, "values");
  if (Array.isArray(value)) {
    return value.map((item) =>
      isRecord(item) && "type" in item && "value" in item
        ? readValue(owner.nest(item, "item"), path, classes, depth + 1)
        : owner.copy(item, depth + 1)
    );
  }
  if (!isRecord(value)) return owner.copy(value);
  return Object.fromEntries(
    Object.entries(value).map((
      [name, item],
    ) => [name, readMember(owner, item, path, classes, depth + 1)]),
  );
}
