// The custom classes of a Tiled project. Maps leave out every property that is at its default.

import { type Fields, isRecord } from "../fields.ts";
import type { LevelProperties, LevelValue } from "../level.ts";
import { readValue } from "./properties.ts";

/** What a class can be given to, in the words of its `useAs` list. */
export type ClassUse = "map" | "layer" | "object" | "tile" | "property";

/** The default properties of each class, or none without a project. */
export class TiledClasses {
  readonly #definitions = new Map<string, Fields[]>();
  readonly #defaults = new Map<Fields, LevelProperties>();
  /** The project's path, from which its file properties are measured. */
  readonly #path: string;
  #depth = 0;

  constructor(project?: Fields, path: string = "") {
    this.#path = path;
    if (!project) return;
    if (!["propertyTypes", "folders", "commands"].some((key) => project.has(key))) {
      project.fail("it is not a Tiled project: give the contents of the .tiled-project file");
    }
    for (const type of project.children("propertyTypes", "class")) {
      if (type.text("type") !== "class") continue;
      const name = type.text("name");
      this.#definitions.set(name, [...this.#definitions.get(name) ?? [], type]);
    }
  }

  /** The default of every member of a class, if there is one of that name for this use. */
  defaultsOf(name: string, use: ClassUse): LevelProperties {
    const type = this.#definitions.get(name)?.find((type) =>
      use === "property" || !type.has("useAs") || type.array("useAs").includes(use)
    );
    if (!type) return {};
    let defaults = this.#defaults.get(type);
    if (defaults) return defaults;
    type.checkNesting(++this.#depth, "classes contain themselves, or");
    defaults = Object.fromEntries(
      type.children("members", "member")
        .map((member) => [member.text("name"), readValue(member, this.#path, this, 0)]),
    );
    this.#depth--;
    this.#defaults.set(type, defaults);
    return defaults;
  }

  /** The value of a property of class `name`, with the members that it leaves out. */
  complete(name: string, value: LevelValue): LevelValue {
    return overlay(this.defaultsOf(name, "property"), value);
  }
}

/** `value` over `defaults`, member by member at every depth. */
function overlay(defaults: LevelValue | undefined, value: LevelValue): LevelValue {
  if (!isRecord(defaults) || !isRecord(value)) return value;
  const under = defaults as LevelProperties;
  const members = Object.entries(value as LevelProperties).map(([name, member]) => [
    name,
    overlay(Object.hasOwn(under, name) ? under[name] : undefined, member),
  ]);
  return { ...under, ...Object.fromEntries(members) };
}
