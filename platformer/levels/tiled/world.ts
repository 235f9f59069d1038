import { checkKeys, checkType, refuse } from "../../../core/check.ts";
import type { Point } from "../../rect.ts";
import { excerpt, type Fields } from "../fields.ts";
import { Files, LOAD, resolvePath } from "../files.ts";
import type { Level, LevelSource } from "../level.ts";
import { reasonOf } from "../level_error.ts";
import { checkFileType } from "./library.ts";
import { type LoadTiledOptions, readClasses, readMap } from "./tiled.ts";
import { readTmx } from "./tmx.ts";

/** Options of `loadTiledWorld`. Every path, also in the result, is from the world file's folder. */
export interface LoadTiledWorldOptions extends LoadTiledOptions {
  /** The names of the files in that folder. Only a world that finds its maps by patterns needs them. */
  files?: readonly string[];
}

/**
 * Loads every map of a Tiled `.world` file through `options.read`, each with its `position` and
 * named by its path. Rejects with a {@linkcode LevelError} if a file is at fault.
 *
 * @param source The world's text, bytes or parsed JSON, which is neither kept nor changed.
 */
export async function loadTiledWorld(
  source: LevelSource,
  options: LoadTiledWorldOptions = {},
): Promise<Level[]> {
  const { files: names } = checkKeys(LOAD, "options", options, [
    "read",
    "name",
    "project",
    "files",
  ]);
  if (names !== undefined && !Array.isArray(names)) {
    refuse(LOAD, "files", "an array of file names", names, "array");
  }
  names?.forEach((name, i) => checkType(LOAD, `files[${i}]`, name, "string"));
  const files = new Files(source, options, readTmx), world = files.root;
  checkFileType(world, "world");
  if (!world.has("type") && !world.has("maps") && !world.has("patterns")) {
    world.fail("it is not a Tiled world: it has no maps and no patterns");
  }

  const places = world.children("maps", "map").map((entry): [string, Point] => [
    resolvePath("", entry.text("fileName") || entry.refuse("fileName", "a path")),
    { x: entry.number("x", 0), y: entry.number("y", 0) },
  ]);
  const placed = new Set(places.map(([path]) => path));
  for (const pattern of world.children("patterns", "pattern")) {
    for (const [path, position] of matchPattern(pattern, names)) {
      if (!placed.has(path)) places.push([path, position]);
      placed.add(path);
    }
  }
  if (places.length === 0 && world.array("patterns").length > 0) {
    world.fail(`its patterns match none of the ${names!.length} names in the files option`);
  }

  const classes = await readClasses(files, options.project), levels: Level[] = [];
  for (const [path, position] of places) {
    const map = await files.open(path, "map", world);
    levels.push({ ...await readMap(files, map, path, classes), position });
  }
  return levels;
}

/** The files that a pattern matches, by name, each at the place that its two numbers give. */
function matchPattern(pattern: Fields, names: readonly string[] | undefined): [string, Point][] {
  if (!names) pattern.fail("pass the names of the files in the world's folder as the files option");
  const source = pattern.text("regexp");
  let expression: RegExp;
  try {
    expression = new RegExp(source);
  } catch (cause) {
    pattern.fail(`its regexp is malformed: ${reasonOf(cause)}`, { cause });
  }
  return names.toSorted().flatMap((name): [string, Point][] => {
    const match = expression.exec(name);
    if (!match) return [];
    const [x, y] = match.slice(1).map(Number);
    if (match.length !== 3 || !Number.isInteger(x) || !Number.isInteger(y)) {
      pattern.fail(`its regexp must capture two whole numbers from ${excerpt(name)}`);
    }
    return [[resolvePath("", name), {
      x: x * pattern.number("multiplierX", 1) + pattern.number("offsetX", 0),
      y: y * pattern.number("multiplierY", 1) + pattern.number("offsetY", 0),
    }]];
  });
}
