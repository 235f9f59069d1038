// `deno task start level.tmx`: says which objects of a Tiled or LDtk level can be reached from its
// start, and has a bot fetch the furthest.

import { dirname, extname, resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  type Choice,
  feetOf,
  findFloor,
  findStartObject,
  floorBeneath,
  KINDS,
  listChoices,
  objectsOf,
  scaleFeel,
  suggest,
} from "../../examples/platformer/guess.ts";
import {
  buildTileMap,
  type Level,
  type LevelObject,
  loadLdtk,
  loadTiled,
  loadTiledWorld,
} from "../../platformer/levels/mod.ts";
import {
  PlatformerController,
  PlatformerWorld,
  type Point,
  type Rect,
  type TileMap,
} from "../../platformer/mod.ts";
import { JumpGraph } from "../../platformer/paths/mod.ts";
import { drawTrail } from "./level_picture.ts";

const FLAGS = {
  "solid": { type: "string", multiple: true },
  "one-way": { type: "string", multiple: true },
  "ladder": { type: "string", multiple: true },
  "hazard": { type: "string", multiple: true },
  "start": { type: "string" },
  "jump": { type: "string" },
  "air-jumps": { type: "string" },
  "project": { type: "string" },
} as const;

/** Most objects that get a line of their own. */
const MAX_LISTED = 40;

/** An object, with the ticks that it takes to get near it; Infinity if it cannot be touched. */
interface Errand {
  object: LevelObject;
  box: Rect;
  ticks: number;
}

/** Prints what can be reached, and returns whether the bot got to the furthest of it unhurt. */
export async function playLevelFile(path: string, args: string[]): Promise<boolean> {
  const { values: flags } = parseArgs({ args, options: FLAGS });
  const levels = await loadLevels(path, flags.project), wanted = flags.start;
  const rooms = roomsWithStart(levels, wanted), objects = objectsOf(rooms);
  const names = { ...flags, oneWay: flags["one-way"] }, choices = listChoices(rooms);
  const chosen = KINDS.map((kind) =>
    names[kind]?.flatMap((name) => choose(name, choices, path)) ??
      [suggest(kind, choices) ?? []].flat()
  );
  if (chosen[0].length === 0) throw new RangeError(`${path} has no tiles and no objects`);
  const [solid, oneWay, ladder, hazard] = chosen.map((list) =>
    list.length > 0 ? list.map(({ match }) => match) : undefined
  );
  const { map } = buildTileMap(rooms, { solid: solid!, oneWay, ladder, hazard });

  const scale = rooms[0].tileHeight / 16, size = { width: 12 * scale, height: 14 * scale };
  const world = new PlatformerWorld(map), hero = world.addActor({ x: 0, y: 0, ...size });
  const controller = new PlatformerController(hero);
  controller.setOptions(scaleFeel(controller.options, scale));
  controller.setOptions({
    jumpHeight: toNumber("--jump", flags.jump),
    airJumps: toNumber("--air-jumps", flags["air-jumps"]),
  });
  const graph = new JumpGraph(map, size, controller.options);
  const start = findStart(path, wanted, objects, map, graph);

  const { jumpHeight, airJumps } = controller.options;
  console.log(`${path}: ${count(rooms.length, "room")}, ${count(objects.length, "object")}\n`);
  KINDS.forEach((kind, i) =>
    printRow(kind, chosen[i].map(({ label }) => label).join(", ") || "none")
  );
  printRow(
    "hero",
    `${size.width} × ${size.height} px, jumps ${jumpHeight} px, ${count(airJumps, "air jump")}`,
  );
  printRow(
    "start",
    `${start.object ? `${labelOf(start.object)} ` : ""}at ${showPoint(start.feet)}`,
  );

  const floors = graph.explore(start.feet);
  const errands = objects
    .filter((object) => object !== start.object && !isCollision(object, chosen.flat()))
    .map((object) => planErrand(object, graph, start.feet, floors, size.width))
    .sort((a, b) => a.ticks - b.ticks || 0);
  printErrands(errands);

  hero.teleport({ x: floors[0].x - size.width / 2, y: floors[0].y - size.height });
  const furthest = errands.findLast(({ ticks }) => ticks < Infinity);
  if (furthest) {
    return fetch(labelOf(furthest.object), furthest.box, { world, controller, graph, map });
  }
  const distance = ({ x, y }: Point): number =>
    Math.abs(x - start.feet.x) + Math.abs(y - start.feet.y);
  const end = floors.reduce((a, b) => distance(b) > distance(a) ? b : a);
  return fetch("the furthest floor", boxAt(end, size.width / 2), { world, controller, graph, map });
}

async function loadLevels(path: string, project: string | undefined): Promise<Level[]> {
  const bytes = Deno.readFileSync(path),
    folder = dirname(path),
    extension = extname(path).toLowerCase();
  const options = {
    name: path,
    read: (other: string) => Deno.readFileSync(resolve(folder, other)),
  };
  const isLdtk = extension === ".ldtk" ||
    extension === ".json" && /"jsonVersion"\s*:/.test(new TextDecoder().decode(bytes));
  if (isLdtk) return await loadLdtk(bytes, options);
  const tiled = {
    ...options,
    project: project === undefined ? undefined : Deno.readFileSync(project),
  };
  if (extension !== ".world") return [await loadTiled(bytes, tiled)];
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name);
  return await loadTiledWorld(bytes, { ...tiled, files });
}

/** The levels of one world: that which has the start, or else the first. */
function roomsWithStart(levels: readonly Level[], wanted: string | undefined): Level[] {
  const first = levels.find(({ objects }) => findNamed(objects, wanted)) ?? levels[0];
  return levels.filter(({ world }) => world === first.world);
}

function findNamed(
  objects: readonly LevelObject[],
  name: string | undefined,
): LevelObject | undefined {
  if (name === undefined) return findStartObject(objects);
  return objects.find((object) => object.name === name || object.class === name);
}

function choose(name: string, choices: readonly Choice[], path: string): Choice[] {
  const found = choices.filter((choice) => choice.name === name);
  if (found.length > 0) return found;
  const labels = choices.slice(0, MAX_LISTED).map(({ label }) => label).join(", ");
  throw new RangeError(`${path} has no layer, class or property "${name}". It has ${labels}`);
}

function toNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() !== "" && Number(text) >= 0) return Number(text);
  throw new RangeError(`${flag} takes a number that is not negative, and not "${text}"`);
}

/** The start that `--start` gives, by name or as X,Y; or the likeliest object; or some floor. */
function findStart(
  path: string,
  wanted: string | undefined,
  objects: readonly LevelObject[],
  map: TileMap,
  graph: JumpGraph,
): { feet: Point; object?: LevelObject } {
  const object = findNamed(objects, wanted),
    place = /^\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*$/.exec(wanted ?? "");
  const feet = object ? feetOf(object) : place ? { x: +place[1], y: +place[2] } : undefined;
  // A start may be drawn deep in its floor.
  const tries = feet ? [feet, { x: feet.x, y: feet.y - (object?.height ?? 0) / 2 }] : [];
  const safe = tries.find((feet) => floorBeneath(graph, feet));
  if (safe) return { feet: safe, object };
  if (feet) {
    throw new RangeError(
      `In ${path} there is no safe floor beneath the start at ${showPoint(feet)}. ` +
        "Say what is solid with --solid, or where to start with --start",
    );
  }
  if (wanted !== undefined) {
    const labels = [...new Set(objects.map(labelOf))].slice(0, MAX_LISTED).join(", ") || "none";
    throw new RangeError(
      `${path} has no object "${wanted}". Give X,Y or one of its objects: ${labels}`,
    );
  }
  const bounds = map.measure(), floor = bounds && findFloor(map, graph, bounds);
  if (floor) return { feet: floor };
  throw new RangeError(`${path} has no floor to stand on. Say what is solid with --solid`);
}

function isCollision(object: LevelObject, choices: readonly Choice[]): boolean {
  return choices.some(({ match: { layer, class: name, property } }) =>
    object.layer === layer || object.class === name || object.properties[property!] === true
  );
}

function planErrand(
  object: LevelObject,
  graph: JumpGraph,
  from: Point,
  floors: readonly Point[],
  width: number,
): Errand {
  const box = object.width > 0 || object.height > 0 ? object : boxAt(object, width / 2);
  if (!graph.canReach(from, box)) return { object, box, ticks: Infinity };
  const feet = feetOf(box),
    distance = ({ x, y }: Point): number => Math.abs(x - feet.x) + Math.abs(y - feet.y);
  const path = graph.findPath(from, feet);
  if (path.status === "found") return { object, box, ticks: path.ticks };
  // It hangs over a pit, so the floor from which it is jumped at stands in for it.
  const nearest = floors.reduce((a, b) => distance(b) < distance(a) ? b : a);
  return { object, box, ticks: graph.findPath(from, nearest).ticks };
}

/** A small box that stands on a point. */
function boxAt({ x, y }: Point, size: number): Rect {
  return { x: x - size / 2, y: y - size, width: size, height: size };
}

function printErrands(errands: readonly Errand[]): void {
  const reached = errands.filter(({ ticks }) => ticks < Infinity),
    missed = errands.slice(reached.length);
  console.log(`\n${reached.length} of ${count(errands.length, "object")} can be reached.`);
  for (const [list, verdict] of [[reached, "reachable"], [missed, "unreachable"]] as const) {
    for (const { object, ticks } of list.slice(0, MAX_LISTED)) {
      const time = ticks < Infinity ? `, about ${(ticks / 60).toFixed(1)} s away` : "";
      printRow(verdict, `${labelOf(object)} at ${showPoint(feetOf(object))}${time}`);
    }
    if (list.length > MAX_LISTED) printRow(verdict, `and ${list.length - MAX_LISTED} more`);
  }
}

/** Sends the bot for a box. The world's own events judge whether it got there, and unhurt. */
function fetch(
  label: string,
  box: Rect,
  { world, controller, graph, map }: {
    world: PlatformerWorld;
    controller: PlatformerController;
    graph: JumpGraph;
    map: TileMap;
  },
): boolean {
  const { actor } = controller, trail: Point[] = [];
  let hasTouched = false, isHurt = false, jumps = 0;
  world.addPickup(box);
  world.on("pickup", () => hasTouched = true);
  world.on("hazard", () => isHurt ||= !hasTouched);
  controller.on("jump", () => jumps++);
  const trip = graph.reach(controller, box);
  while (trip.status === "walking") {
    trail.push({ x: actor.x + actor.width / 2, y: actor.y + actor.height / 2 });
    world.update(1 / 60);
  }
  console.log(`\nThe bot (·) goes from S for ${label} at ${showPoint(feetOf(box))}.\n`);
  for (const line of drawTrail(map, trail)) console.log(`  ${line}`);
  const outcome = isHurt ? "hurt" : hasTouched ? "arrived" : "blocked";
  console.log();
  printRow(
    "outcome",
    `${outcome} after ${(trail.length / 60).toFixed(1)} s and ${count(jumps, "jump")}`,
  );
  return outcome === "arrived";
}

function labelOf({ name, class: kind, layer }: LevelObject): string {
  return name || kind || `an object of ${layer}`;
}

function showPoint({ x, y }: Point): string {
  return `${Math.round(x)},${Math.round(y)}`;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function printRow(name: string, text: string): void {
  console.log(`  ${name.padEnd(13)}${text}`);
}
