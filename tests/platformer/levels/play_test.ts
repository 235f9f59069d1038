// A minute of seeded play in levels from real games, each marked up in its own way.

import { assert, assertEquals, assertGreater } from "@std/assert";
import {
  PlatformerController,
  PlatformerWorld,
  type Point,
  type Rect,
} from "@sidle/physics/platformer";
import {
  buildTileMap,
  type BuildTileMapOptions,
  type Level,
} from "@sidle/physics/platformer/levels";
import { hasData } from "../../support/data.ts";
import { Random } from "../../support/random.ts";
import { loadReal } from "./support.ts";

type Outline = readonly Point[];

interface Case {
  file: string;
  /** The name of the object to start at. */
  start: string;
  options: BuildTileMapOptions;
  /** The convex solids, worked out from the level without `buildTileMap`. */
  solids(level: Level): Outline[];
}

/** A box whose top edge may be lowered at either end. */
function outline(
  { x, y, width, height }: Rect,
  left: number = height,
  right: number = height,
): Outline {
  const bottom = y + height;
  return [
    { x, y: bottom - left },
    { x: x + width, y: bottom - right },
    { x: x + width, y: bottom },
    { x, y: bottom },
  ];
}

const cellsOf = (
  level: Level,
  name: string,
) => [...level.tileLayers.find((layer) => layer.name === name)!.cells()];

const CASES: Case[] = [{
  file: "phaser-platformer/platformer.tmx",
  start: "Spawn Point",
  options: { solid: { layer: "Ground", property: "collides" }, hazard: { property: "isSpike" } },
  solids: (level) =>
    cellsOf(level, "Ground").filter(({ properties }) => properties.collides && !properties.isSpike)
      .map(({ rect }) => outline(rect)),
}, {
  file: "melonjs-platformer/map1.tmx",
  start: "mainPlayer",
  options: { solid: { layer: "Collision" }, oneWay: { class: "platform" } },
  solids: (level) =>
    level.objects.filter((object) => object.layer === "Collision" && object.class !== "platform")
      .map(({ points }) => points),
}, {
  file: "leap/map_everything.tmx",
  start: "Spawn",
  options: {
    solid: { layer: "Ground" },
    oneWay: { class: "OneWayTopPlatform" },
    ladder: { class: "BasicLadder" },
    hazard: { class: "Hazard" },
    shape: ({ class: name, properties: { LeftTop, RightTop } }) =>
      name === "Slope" ? { slope: [Number(LeftTop) / 16, Number(RightTop) / 16] } : undefined,
  },
  solids: (level) =>
    cellsOf(level, "Ground").filter((cell) => cell.class === "" || cell.class === "Slope").map(
      ({ rect, flipX, properties }) => {
        const heights = [properties.LeftTop ?? 16, properties.RightTop ?? 16] as number[];
        return outline(rect, ...flipX ? heights.reverse() : heights);
      },
    ),
}, {
  file: "ldtk-platformer/Typical_2D_platformer_example.ldtk",
  start: "Player",
  options: { solid: { property: "walls" }, ladder: { value: "ladder" } },
  solids: (level) =>
    cellsOf(level, "Collisions").filter(({ id }) => id !== 2).map(({ rect }) => outline(rect)),
}];

/** Whether two convex outlines overlap by more than rounding, by separating axes. */
function overlap(a: Outline, b: Outline): boolean {
  const axes = b.map((from, i) => ({ x: b.at(i - 1)!.y - from.y, y: from.x - b.at(i - 1)!.x }));
  return [{ x: 1, y: 0 }, { x: 0, y: 1 }, ...axes].every(({ x, y }) => {
    const slack = 1e-9 * Math.hypot(x, y);
    const [ofA, ofB] = [a, b].map((points) => points.map((point) => point.x * x + point.y * y));
    return slack === 0 ||
      Math.max(...ofA) > Math.min(...ofB) + slack && Math.max(...ofB) > Math.min(...ofA) + slack;
  });
}

function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

function play(level: Level, { start, options, solids }: Case, seed: number): void {
  const { map, report } = buildTileMap(level, options);
  assertEquals(report, []);
  const walls = solids(level).map((points) => {
    const xs = points.map(({ x }) => x);
    return { points, left: Math.min(...xs), right: Math.max(...xs) };
  });
  const tile = level.tileHeight, size = { width: 0.75 * tile, height: 0.875 * tile };
  const mark = level.objects.find(({ name }) => name === start)!;
  const home = { x: mark.x + (mark.width - size.width) / 2, y: mark.y - size.height };
  const world = new PlatformerWorld(map), hero = world.addActor({ ...home, ...size });
  const controller = new PlatformerController(hero, {
    runSpeed: tile / 5,
    acceleration: tile / 40,
    jumpHeight: 4.5 * tile,
    maxFallSpeed: tile,
    dashSpeed: tile / 2,
    airJumps: 1,
    dashes: 1,
    wallJump: true,
  });
  let jumps = 0, landings = 0;
  controller.on("jump", () => jumps++);
  controller.on("land", () => landings++);
  const tick = (): void => {
    world.update(1 / 60);
    const { x, y, width } = hero;
    const wall = walls.find(({ left, right, points }) =>
      left < x + width && right > x && overlap(outline(hero), points)
    );
    assert(!wall, `seed ${seed}: the hero at ${x}, ${y} is inside ${JSON.stringify(wall?.points)}`);
    if (!contains(level.bounds, hero)) hero.teleport(home);
  };

  for (let i = 0; i < 120; i++) tick();
  assert(hero.body.onGround && hero.y > home.y, "it falls from the start and lands");

  const random = new Random(seed), columns = new Set<number>();
  for (let ticks = 0, x = 1; ticks < 3600;) {
    if (random.chance(0.12)) x = -x;
    const y = random.pick([-1, 0, 0, 0, 1]);
    controller.setInput({ x, y, jump: random.chance(0.5), dash: random.chance(0.1) });
    for (let left = random.int(1, 25); left > 0; left--, ticks++) tick();
    columns.add(Math.floor(hero.x / tile));
  }
  assertGreater(jumps, 20);
  assertGreater(landings, 20);
  assertGreater(columns.size, 10);
}

for (const one of CASES) {
  const ignore = !hasData(`levels/${one.file}`);
  Deno.test(
    `A character runs and jumps in ${one.file}, never inside a solid`,
    { ignore },
    async () => {
      const [level] = await loadReal(one.file);
      for (let seed = 1; seed <= 3; seed++) play(level, one, seed);
    },
  );
}
