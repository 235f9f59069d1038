import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  CollisionManager,
  PhysicsBody,
  PlatformerWorld,
  type Rect,
  TileMap,
} from "../../platformer/mod.ts";
import { STORE_OF } from "../../platformer/map/tile_store.ts";
import { STATE_OF } from "../../platformer/world/state.ts";
import { Random } from "../support/random.ts";
import { warningsOf } from "../support/warnings.ts";
import { FLOOR, game, rect, run, Walker } from "./support.ts";

Deno.test("a climber finds the opening of a ladder that a slab partly covers", () => {
  for (const slab of [rect(0, 16, 18, 4), rect(30, 16, 18, 4), rect(0, 16, 20, 4)]) {
    for (const x of [11, 16, 18, 20, 25]) {
      const map = TileMap.fromText(["...", ".H.", ".H.", ".H.", "###"]);
      map.addShape(slab);
      const { hero, hold } = game(map, x, 16);
      assertEquals(hold({ down: true }, 60).at(-1), 64, `down from ${x}`);
      hero.teleport({ x, y: 50 });
      assertEquals(hold({ up: true }, 60).at(-1), 16, `up from ${x}`);
    }
  }
});

Deno.test("refill ends a dash's cooldown, and starts no dash within a dash", () => {
  const { controller, hold, log } = game([FLOOR], 0, 0, { dashes: 1, dashCooldown: 5 });
  hold({ dash: true });
  hold({}, 20);
  controller.refill();
  hold({ dash: true });
  assertEquals(log, ["dash", "dash"]);
  controller.refill();
  hold({});
  hold({ dash: true });
  assertEquals(log, ["dash", "dash"]);
});

Deno.test("negative gravity lifts a grounded actor, and a grounded body", () => {
  const world = new PlatformerWorld([FLOOR, rect(0, -60, 9, 10)]);
  const balloon = world.addActor(rect(0, -8, 8, 8), { gravity: -0.5 });
  run(world, 30);
  assertEquals([balloon.y, balloon.body.onCeiling], [-50, true]);
  const walker = new Walker([FLOOR], rect(0, -8, 8, 8)).run(0, 2);
  walker.body.gravity = -1;
  assertEquals(walker.run(0, 2).box.y, -11);
});

Deno.test("an endless runner's map keeps no more than it holds", () => {
  const map = new TileMap(), world = new PlatformerWorld(map), removers: (() => void)[] = [];
  const runner = world.addActor(rect(0, -14, 12, 14));
  for (let column = 0; column < 20_000; column++) {
    map.set(column, 0, "solid");
    map.set(column - 40, 0, null);
    removers.push(map.addShape(rect(16 * column, -99, 9, 9)));
    if (removers.length > 40) removers.shift()!();
    runner.velocity.x = column < 20 ? 0 : 16;
    world.step();
  }
  assertEquals([runner.x, runner.y], [16 * 19_980, -14]);
  const { index, raster } = STORE_OF.get(map)!, { journal } = STATE_OF.get(world)!.begin();
  assert(index.grids.every(({ capacity }) => capacity <= 4 * 256));
  assert(raster.cells.length > 0 && raster.cells.length < 10_000);
  assert(journal.cells.size + journal.outlines.size <= 82);
});

Deno.test("two maps that reach one state by different edits play alike", () => {
  const random = new Random(3), place = () => random.int(0, 12) * 8;
  const boxes = Array.from(
    { length: 30 },
    () => rect(place(), 40 + place(), random.pick([8, 50]), 8),
  );
  const cells = Array.from({ length: 12 }, () => [random.int(0, 8), random.int(3, 9)] as const);
  const [first, second] = [false, true].map((isReversed) => {
    const map = new TileMap();
    const edits = [
      ...boxes.map((box) => () => map.addShape(box, { class: JSON.stringify(box) })),
      ...cells.map((cell) => () => map.set(...cell, { class: "tile" })),
    ];
    if (isReversed) {
      edits.reverse().unshift(() => map.set(9000, 9000, "solid"));
      edits.push(() => map.set(9000, 9000, null));
    }
    for (const edit of edits) edit();
    const { world, hero, hold } = game(map), random = new Random(4);
    return Array.from({ length: 300 }, (_, tick) => {
      if (tick % 10 === 0) hero.teleport({ x: random.int(0, 100), y: random.int(0, 140) });
      hold({ x: random.range(-1, 1), jump: random.chance(0.2) });
      const ray = world.raycast(hero, { x: random.int(-1, 1), y: 1 }, Infinity);
      return JSON.stringify([hero.x, hero.y, hero.hits, ray]);
    });
  });
  assertEquals(second, first);
});

Deno.test("a hazard that is set again under an actor is not felt again, however it is spelt", () => {
  const map = TileMap.fromText(["^", "#"]), { world } = game(map, 0, 16);
  let count = 0;
  world.on("hazard", () => count++);
  for (const tile of ["hazard", { kind: "hazard", class: "" }, { kind: "hazard" }] as const) {
    map.set(0, 0, tile);
    run(world, 2);
  }
  assertEquals(count, 1);
});

const world = new PlatformerWorld([]), box: Rect = rect(0, 0, 4, 4);
const RELEASED_CALLS: [action: string, nearest: string, call: (options: never) => unknown][] = [
  ["create PlatformerWorld", "maxSlope", (options) => new PlatformerWorld([], options)],
  ["create CollisionManager", "maxSlope", (options) => new CollisionManager(options)],
  ["create PhysicsBody", "gravity", (options) => new PhysicsBody(options)],
  ["add an actor", "gravity", (options) => world.addActor(box, options)],
  ["add a solid", "kind", (options) => world.addSolid(box, options)],
  ["add a pickup", "class", (options) => world.addPickup(box, options)],
  ["add a shape", "kind", (options) => new TileMap().addShape(box, options)],
];

Deno.test("a released call warns once of a misspelt option, and names itself for null", () => {
  for (const [action, nearest, call] of RELEASED_CALLS) {
    const options = { [`${nearest}z`]: 1 } as never;
    const warnings = warningsOf(() => [call(options), call(options)]);
    assertEquals(warnings.length, 1, action);
    assert(warnings[0].includes(`nearest valid name is "${nearest}"`), warnings[0]);
    assertThrows(() => call(null as never), TypeError, `Cannot ${action}: options must be`);
  }
});

Deno.test("a box may have extra fields, and an actor's own options give no warning", () => {
  const options = { class: "crate", gravity: 1, pushable: true };
  assertEquals(warningsOf(() => world.addActor({ ...box, name: "x" } as Rect, options)), []);
});

Deno.test("a listener that is added after a solid still hears of its crush", () => {
  const { world } = game(["###", "#.#", "###"], 18, 32),
    door = world.addSolid(rect(16, 16, 16, 16));
  const heard: boolean[] = [];
  world.on("crush", ({ solid }) => heard.push(solid === door));
  world.step();
  assertEquals(heard, [true]);
});
