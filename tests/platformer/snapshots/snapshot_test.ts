import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { readStored, writeStored } from "../../../core/stored/mod.ts";
import {
  PlatformerController,
  PlatformerWorld,
  restorePlatformer,
  snapshotPlatformer,
  TileMap,
} from "../../../platformer/mod.ts";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { FORMAT } from "../../../platformer/snapshots/format.ts";
import { continuePlatformerBytes, playUninterrupted } from "../../replay/platformer_bytes.ts";
import { may } from "../../support/data.ts";
import { Random, soak } from "../../support/random.ts";
import { FLOOR, game, rect, run } from "../support.ts";
import { RandomGame } from "./game.ts";
import { playScene, setUpScene, SPRITE } from "./scene.ts";

const refs = { sprite: SPRITE };

Deno.test("the file of version 1 opens, whole", { ignore: !may("read") }, () => {
  const { world, map, hero, controller, coin, lift } = setUpScene();
  const bytes = Deno.readFileSync(new URL("version_1.snapshot", import.meta.url));
  restorePlatformer(world, bytes, { refs });
  const [, crate] = world.actors, [sword] = world.zones, [shot] = world.projectiles;
  assertEquals([world.ticks, coin.isRemoved, lift.x, lift.velocity.x], [22, true, 95.5, 0.25]);
  assertEquals([hero.x, hero.y, hero.drawPosition.x], [56.3, 20.064516129032256, 55.3]);
  assertEquals([controller.move, controller.options.airJumps], ["hover", 2]);
  assertStrictEquals(hero.properties.SPRITE, SPRITE);
  assertEquals([crate.class, crate.pushable, crate.categoryBits, crate.x], [
    "crate",
    true,
    3,
    97.5,
  ]);
  assert(crate.riding === lift && sword.follow === hero && shot.owner === hero);
  assertEquals([sword.x, sword.maskBits, shot.velocity], [68.3, 2, { x: 3, y: -0.5 }]);
  const [{ kind, class: name, properties }] = map.get(1, 0);
  assertEquals([kind, name, properties, map.get(0, 0)], ["ladder", "vine", { grip: Infinity }, []]);
  assertEquals(map.shapes().filter(({ cell }) => !cell).map(({ kind }) => kind), ["hazard"]);
  let ticks = 0;
  for (; controller.move === "hover"; ticks++) world.step();
  assertEquals(ticks, 96);
});

Deno.test("the committed bytes of a replay go on as the game that they were taken from", () => {
  assertEquals(continuePlatformerBytes(), playUninterrupted());
});

Deno.test("what was made since goes, and what was removed comes back with its handle", () => {
  for (const isBytes of [false, true]) {
    const map = TileMap.fromText(["....", "####"]), removeBeam = map.addShape(rect(0, -40, 9, 2));
    const { world, hero, controller, hold, log } = game(map, 0, 16);
    const coin = world.addPickup(rect(40, 8, 4, 4)), saved = snapshotPlatformer(world);
    const stray = world.addActor(rect(30, 0, 4, 4)), removeWall = map.addShape(rect(20, 0, 2, 9));
    hold({ jump: true }, 5);
    [hero, coin].forEach((item) => world.remove(item));
    controller.dispose();
    removeBeam();
    restorePlatformer(world, isBytes ? saved.toBytes() : saved);
    assertEquals([hero, coin, stray].map(({ isRemoved }) => isRemoved), [false, false, true]);
    assert(world.actors[0] === hero && world.pickups[0] === coin && hero.controller === controller);
    assertEquals([world.ticks, map.shapes().length], [0, 5]);
    removeWall();
    removeBeam();
    hold({ jump: true });
    assertEquals([log, map.shapes().length], [["jump ground", "jump ground"], 4]);
  }
});

Deno.test("step runs one tick and leaves the clock's remainder, which a snapshot keeps", () => {
  const world = new PlatformerWorld([]);
  assertEquals([world.update(0.5 / 60), world.step(), world.ticks], [0, undefined, 1]);
  const saved = snapshotPlatformer(world);
  world.update(0.25 / 60);
  restorePlatformer(world, saved);
  assertEquals([world.update(0.3 / 60), world.update(0.2 / 60), world.ticks], [0, 1, 2]);
});

Deno.test("a jump path under way goes on after a restore, in a fresh world too", () => {
  const setUp = () => {
    const map = TileMap.fromText(["..........", "......##..", "...#..##..", "##########"]);
    return { ...game(map, 2, 48), graph: new JumpGraph(map, { width: 12, height: 14 }) };
  };
  const { world, hero, controller, graph } = setUp(), fresh = setUp();
  const chase = graph.follow(controller, { x: 150, y: 48 });
  run(world, 25);
  const saved = snapshotPlatformer(world);
  const finish = ({ world, hero }: Pick<typeof fresh, "world" | "hero">) =>
    Array.from({ length: 150 }, () => [world.step(), hero.x, hero.y]);
  const track = finish({ world, hero });
  assertEquals(chase.status, "arrived");
  restorePlatformer(world, saved);
  assertEquals([chase.status, finish({ world, hero })], ["walking", track]);
  restorePlatformer(fresh.world, saved.toBytes());
  assertEquals(finish(fresh), track);
});

Deno.test("a move that bytes name waits, with its state, until the game adds it again", () => {
  const move = {
    state: { count: 0 },
    starts: () => true,
    tick: ({ state, velocity }: { state: { count: number }; velocity: { x: number } }) =>
      (velocity.x = ++state.count) > 0,
  };
  const first = new PlatformerWorld([FLOOR]), second = new PlatformerWorld([FLOOR]);
  first.step();
  new PlatformerController(first.addActor(rect(0, -8, 8, 8))).addMove("rush", move);
  run(first, 3);
  restorePlatformer(second, snapshotPlatformer(first).toBytes());
  const [actor] = second.actors;
  assertStrictEquals(actor.hits[0].tile, FLOOR);
  actor.controller!.addMove("rush", move);
  second.step();
  assertEquals([actor.x, actor.controller!.move], [10, "rush"]);
});

Deno.test("the level's own properties are not stored, and any other must be JSON or a ref", () => {
  const setUp = () => {
    const map = new TileMap();
    map.set(0, 0, { properties: { SPRITE } });
    return { map, ...game(map) };
  };
  const { map, world } = setUp(), fresh = setUp();
  restorePlatformer(fresh.world, snapshotPlatformer(world).toBytes());
  assertStrictEquals(fresh.hero.hits[0].tile.properties?.SPRITE, SPRITE);
  const bat = world.addActor(rect(0, -50, 4, 4), { class: "bat", properties: { SPRITE } });
  const store = () => snapshotPlatformer(world).toBytes();
  assertThrows(store, TypeError, 'properties.SPRITE of actor 2 ("bat") must be JSON or one of');
  const bytes = snapshotPlatformer(world).toBytes({ refs });
  assertThrows(() => restorePlatformer(fresh.world, bytes), RangeError, '"sprite" in options.refs');
  world.remove(bat);
  map.set(3, 4, { properties: { SPRITE } });
  assertThrows(store, TypeError, "of the tile at 3, 4");
});

Deno.test("bytes from another level, bad arguments and a call inside an update are refused", () => {
  const { world } = game(["..", "##"]), bytes = snapshotPlatformer(world).toBytes();
  const others = [
    game(["..", "#-"]).world,
    game(["##", ".."]).world,
    new PlatformerWorld(TileMap.fromText(["..", "##"]), { maxSlope: 1 }),
  ];
  for (const other of others) {
    assertThrows(() => restorePlatformer(other, bytes), RangeError, "from another level");
  }
  const faults: [() => unknown, string][] = [
    [() => restorePlatformer(world, {} as never), "from must be a snapshot"],
    [() => restorePlatformer(world, bytes, { ref: {} } as never), 'no field "ref"'],
    [() => restorePlatformer(world, bytes, null as never), "options must be an object"],
    [() => snapshotPlatformer({} as never), "world must be a PlatformerWorld"],
    [() => snapshotPlatformer(world).toBytes({ ref: {} } as never), 'no field "ref"'],
  ];
  for (const [fault, message] of faults) assertThrows(fault, TypeError, message);
  for (const call of [() => snapshotPlatformer(world), () => restorePlatformer(world, bytes)]) {
    const stop = world.on("tick", call);
    assertThrows(() => world.step(), Error, "inside an update");
    stop();
  }
});

/** Changes one value somewhere in a tree. */
function damage(tree: unknown, random: Random): void {
  const places: [parent: Record<string, unknown>, key: string][] = [];
  const visit = (part: unknown): void => {
    if (typeof part !== "object" || !part) return;
    for (const [key, value] of Object.entries(part)) {
      places.push([part as Record<string, unknown>, key]);
      visit(value);
    }
  };
  visit(tree);
  const [parent, key] = random.pick(places), [other, otherKey] = random.pick(places);
  const odd = [
    undefined,
    null,
    -1,
    0,
    1,
    5,
    1e300,
    -1e300,
    NaN,
    Infinity,
    "",
    "swim",
    [],
    {},
    true,
  ];
  parent[key] = random.chance(0.3) ? structuredClone(other[otherKey]) : random.pick(odd);
}

Deno.test("cut-off, flipped, random and forged bytes give a clear error and change nothing", () => {
  const random = new Random(1), source = new RandomGame(5);
  for (let frame = 0; frame < 80; frame++) source.play(frame);
  const good = snapshotPlatformer(source.world).toBytes(), { world, log } = new RandomGame(5);
  const start = snapshotPlatformer(world), hash = start.hash();
  let accepted = 0;
  for (let round = 0; round < 500 * soak(); round++) {
    let bytes = good.slice();
    if (round % 10 === 0) bytes = bytes.subarray(0, random.int(0, bytes.length - 1));
    else if (round % 10 === 1) bytes[random.int(0, bytes.length - 1)] ^= 1 << random.int(0, 7);
    else if (round % 10 === 2) bytes = bytes.map(() => random.int(0, 255));
    else {
      // The checksum is right, so only the reader's own checks stand in the way.
      const tree = readStored("forge", good, FORMAT, (tree) => tree);
      damage(tree, random);
      bytes = writeStored(FORMAT, tree);
    }
    try {
      restorePlatformer(world, bytes);
    } catch (error) {
      const { message, stack } = error as Error;
      assert(/^Cannot restore a snapshot: (the bytes|it is from another)/.test(message), stack);
      assertEquals([snapshotPlatformer(world).hash(), log], [hash, []], `round ${round}`);
      continue;
    }
    assert(round % 10 > 2, `round ${round} was accepted`);
    accepted++;
    // What is accepted is a world that runs, or that says which value of a game's own is bad.
    try {
      run(world, 2);
    } catch (error) {
      assert((error as Error).message.startsWith("Cannot "), (error as Error).stack);
    }
    restorePlatformer(world, start);
    log.length = 0;
  }
  assert(accepted > 20);
});

Deno.test("a scene goes through bytes and back to the same bytes", () => {
  const bytes = snapshotPlatformer(playScene().world).toBytes({ refs }), { world } = setUpScene();
  restorePlatformer(world, bytes.buffer, { refs });
  assertEquals(snapshotPlatformer(world).toBytes({ refs }), bytes);
});

Deno.test("a cell that holds one tile twice gives the same hits after a restore from bytes", () => {
  const [first, second] = [0, 1].map(() => {
    const map = TileMap.fromText(["..", "#/"]);
    return { map, ...game(map, 4, 16) };
  });
  first.world.step();
  first.map.add(0, 1, "solid");
  restorePlatformer(second.world, snapshotPlatformer(first.world).toBytes());
  for (const { hold } of [first, second]) hold({ right: true });
  assertEquals(second.hero.hits, first.hero.hits);
});

Deno.test("a bad velocity stops a tick only while its actor is in the world", () => {
  const world = new PlatformerWorld([]), box = { x: 0, y: 0, width: 8, height: 8 };
  const first = world.addActor(box), second = world.addActor(box);
  const saved = snapshotPlatformer(world);
  world.step();
  second.velocity.x = NaN;
  world.remove(second);
  world.step();
  restorePlatformer(world, saved);
  second.velocity.x = NaN;
  assertThrows(() => world.step(), RangeError, "velocity.x");
  assertEquals(first.y, 0);
});
