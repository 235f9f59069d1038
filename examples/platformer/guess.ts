// Guesses how to play a level that was not made for this game: what is solid, and where to start.
// `deno task start` uses it too, so nothing here touches the page.

import type { PlatformerControllerOptions, Point, Rect, TileMap } from "@sidle/physics/platformer";
import type { Level, LevelMatch, LevelObject } from "@sidle/physics/platformer/levels";
import type { JumpGraph } from "@sidle/physics/platformer/paths";

/** For each kind of tile, the names that suggest it. */
const HINTS = {
  solid: /collid|colli[sz]ion|solid|wall(?!_)|^ground|terrain|^platforms|^block/i,
  oneWay: /one.?way|^platform$|plank/i,
  ladder: /ladder/i,
  hazard: /hazard|spike|lava|death/i,
};

export type Kind = keyof typeof HINTS;
export const KINDS = Object.keys(HINTS) as Kind[];

/** The defaults that are lengths or speeds. They suit 16 px tiles, and grow with larger ones. */
const LENGTHS = [
  "runSpeed",
  "acceleration",
  "deceleration",
  "jumpHeight",
  "maxFallSpeed",
  "cornerCorrection",
  "wallSlideSpeed",
  "wallJumpSpeed",
  "dashSpeed",
  "climbSpeed",
  "swimSpeed",
  "buoyancy",
  "swimJumpHeight",
] as const;

/** A name in a level by which cells and objects can be selected. */
export interface Choice {
  name: string;
  label: string;
  match: LevelMatch;
}

/** The properties, layers and classes of some levels. The most exact way of marking comes first. */
export function listChoices(levels: readonly Level[]): Choice[] {
  const names = { property: new Set<string>(), layer: new Set<string>(), class: new Set<string>() };
  const marked = new Set<Pick<LevelObject, "class" | "properties">>();
  for (const { tileLayers, objectLayers, objects } of levels) {
    for (const layer of tileLayers) {
      for (const { tile } of layer.cells()) {
        marked.add(tile);
        names.layer.add(layer.name);
      }
    }
    for (const layer of objectLayers) if (layer.objects.length > 0) names.layer.add(layer.name);
    for (const object of objects) marked.add(object);
  }
  for (const item of marked) {
    if (item.class) names.class.add(item.class);
    for (const [name, value] of Object.entries(item.properties)) {
      if (value === true) names.property.add(name);
    }
  }
  return Object.entries(names).flatMap(([key, set]) =>
    [...set].map((name) => ({ name, label: `${name} (${key})`, match: { [key]: name } }))
  );
}

/** The likeliest choice for a kind. Something has to be solid: failing all else, the first layer. */
export function suggest(kind: Kind, choices: readonly Choice[]): Choice | undefined {
  return choices.find(({ name }) => HINTS[kind].test(name)) ??
    (kind === "solid" ? choices.find(({ match }) => match.layer !== undefined) : undefined);
}

/** A controller's options, made `scale` times as large. */
export function scaleFeel(
  feel: Required<PlatformerControllerOptions>,
  scale: number,
): Required<PlatformerControllerOptions> {
  return { ...feel, ...Object.fromEntries(LENGTHS.map((name) => [name, feel[name] * scale])) };
}

/** The objects of some rooms, each moved to where its room lies in the world. */
export function objectsOf(rooms: readonly Level[]): LevelObject[] {
  return rooms.flatMap(({ objects, position }) =>
    objects.map((object) => ({ ...object, x: position.x + object.x, y: position.y + object.y }))
  );
}

export function feetOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height };
}

/** The object whose name or class suggests most that the hero starts there. */
export function findStartObject(objects: readonly LevelObject[]): LevelObject | undefined {
  return [/^(main ?)?(player|hero|start|spawn)/i, /start|spawn|player|hero/i]
    .map((hint) => objects.find((object) => hint.test(object.class) || hint.test(object.name)))
    .find(Boolean);
}

/** The box round some rooms, in their world. */
export function boundsOf(rooms: readonly Level[]): Rect {
  const boxes = rooms.map(({ bounds, position }) => ({
    ...bounds,
    x: position.x + bounds.x,
    y: position.y + bounds.y,
  }));
  const x = Math.min(...boxes.map((box) => box.x)), y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** Where a hero's feet rest on the floor beneath a point, unless there is a pit or a hazard. */
export function floorBeneath(graph: JumpGraph, { x, y }: Point): Point | undefined {
  return graph.explore({ x, y }, { x, y, width: 0, height: 0 })[0];
}

/** The leftmost safe floor: inside `bounds` if there is one, or else on top of the level. */
export function findFloor(map: TileMap, graph: JumpGraph, bounds: Rect): Point | undefined {
  const isRoof = ({ y }: Point): number => Number(y - map.tileHeight < bounds.y);
  const tops = map.shapes()
    .map(({ x, y, width }) => ({ x: x + width / 2, y }))
    .sort((a, b) => isRoof(a) - isRoof(b) || a.x - b.x || b.y - a.y);
  const top = tops.find((feet) => floorBeneath(graph, feet));
  return top && floorBeneath(graph, top);
}
