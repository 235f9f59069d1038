import { assert, assertAlmostEquals, assertEquals, assertGreater, fail } from "@std/assert";
import {
  checkAabbCollision,
  CollisionManager,
  PhysicsBody,
  PlatformerController,
  PlatformerWorld,
  type Point,
  type Rect,
  TileMap,
} from "../../platformer/mod.ts";
import { Random, soak } from "../support/random.ts";
import {
  corners,
  findRooms,
  grow,
  intersects,
  nearestEdge,
  Outlines,
  randomLevel,
  randomPoint,
} from "./oracle.ts";
import { everyForm, managerOf } from "./support.ts";

const SOAK = soak();
const ORIGINS = [{ x: 0, y: 0 }, { x: -1000, y: -520 }, { x: 7.3, y: -3.1 }, { x: 9e4, y: 3e6 }];

function freeBox(random: Random, bounds: Rect, solids: Outlines, width: number, height: number) {
  for (;;) {
    const box = { ...randomPoint(random, grow(bounds, -16)), width, height };
    if (!solids.intersect(box)) return box;
  }
}

function randomVelocity(random: Random): Point {
  const top = random.pick([1, 8, 8, 40, 300, 10_000]), isWhole = random.chance(0.3);
  const part = () => {
    const speed = random.chance(0.15) ? 0 : random.range(-top, top);
    return isWhole ? Math.round(speed) : speed;
  };
  return { x: part(), y: part() };
}

Deno.test("in 100,000 moves through every kind of tile, no body ends in a solid or past a wall", () => {
  let blocked = 0;
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = new Random(seed), level = randomLevel(random, ORIGINS[seed % 4]);
    const [width, height] = random.pick([[8, 8], [12, 14], [16, 16], [5.3, 20.7]]);
    const solids = new Outlines(level.solids),
      all = new Outlines(level.solids.concat(level.ledges));
    const manager = managerOf(level.map), roomAt = findRooms(level, width, height);
    const body = new PhysicsBody();
    let box = freeBox(random, level.bounds, solids, width, height);
    for (let move = 0; move < 2500; move++) {
      if (move % 50 === 0) box = freeBox(random, level.bounds, solids, width, height);
      const from = { ...box }, wanted = randomVelocity(random);
      body.velocity = { ...wanted };
      body.ignoreOneWay = random.chance(0.1);
      body.stickToSlopes = random.chance(0.7);
      manager.resolveCollisions(box, body.velocity, body);
      const expect = (holds: boolean, fault: string) =>
        holds || fail(`${fault}: ${JSON.stringify({ seed, move, from, wanted, box, body })}`);
      expect(!solids.intersect(grow(box, -1e-7)), "inside a solid");
      expect(roomAt(box) === roomAt(from), "past a wall");
      const isStopped = body.velocity.x !== wanted.x || body.velocity.y !== wanted.y;
      if (isStopped) blocked++;
      else if (wanted.y === 0) {
        expect(Math.abs(box.x - from.x - wanted.x) < 1e-7, "stuck, yet not stopped");
      }
      if (body.onGround || body.onCeiling || body.onWallLeft || body.onWallRight) {
        expect(all.intersect(grow(box, 1e-6)), "a flag with nothing there");
      }
      if (body.velocity.y !== wanted.y) {
        expect(wanted.y > 0 ? body.onGround : body.onCeiling, "stopped by nothing");
      }
    }
  }
  assertGreater(blocked, 40_000);
});

Deno.test("among rectangles of any size, a move agrees with brute force", () => {
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = new Random(seed), bounds = { x: -200, y: -200, width: 400, height: 400 };
    const size = () => random.range(0, random.pick([2, 20, 20, 300]));
    const tiles = Array.from(
      { length: 30 },
      () => ({ ...randomPoint(random, bounds), width: size(), height: size() }),
    );
    const manager = managerOf(tiles), solids = new Outlines(tiles.map(corners));
    for (let move = 0; move < 100; move++) {
      const box = freeBox(random, bounds, solids, 12, 14), velocity = randomVelocity(random);
      const expected = { ...box };
      for (const [axis, size] of [["x", "width"], ["y", "height"]] as const) {
        let step = velocity[axis];
        for (const tile of tiles) {
          const swept = { ...expected, [size]: expected[size] + Math.abs(step) };
          swept[axis] += Math.min(step, 0);
          if (!checkAabbCollision(grow(swept, -1e-10), tile)) continue;
          step = tile[axis] - expected[axis] + (step > 0 ? -expected[size] : tile[size]);
        }
        expected[axis] += step;
      }
      manager.resolveCollisions(box, velocity, new PhysicsBody());
      assertAlmostEquals(box.x, expected.x, 1e-9, `seed ${seed}`);
      assertAlmostEquals(box.y, expected.y, 1e-9, `seed ${seed}`);
      assert(!tiles.some((tile) => checkAabbCollision(box, tile)), `overlap, seed ${seed}`);
    }
  }
});

Deno.test("rays and probes agree with brute force, and a body that starts inside gets out", () => {
  for (let seed = 0; seed < 20 * SOAK; seed++) {
    const random = new Random(seed), level = randomLevel(random, ORIGINS[seed % 3]);
    const manager = managerOf(level.map), solids = new Outlines(level.solids);
    for (let i = 0; i < 150; i++) {
      const start = randomPoint(random, grow(level.bounds, 40)), angle = random.range(0, 7);
      const direction = i % 5 ? { x: Math.cos(angle), y: Math.sin(angle) } : random.pick(
        [{ x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 }],
      );
      const range = random.pick([20, 200, Infinity]), dot = { ...start, width: 0, height: 0 };
      const isInside = level.solids.some((shape) => intersects(dot, shape));
      const expected = isInside ? 0 : nearestEdge(start, direction, level.solids);
      const hit = manager.raycast(start, direction, range, ["solid"]);
      assertAlmostEquals(hit?.distance ?? Infinity, expected <= range ? expected : Infinity, 1e-7);

      const box = { ...start, width: random.range(1, 20), height: random.range(1, 20) };
      assertEquals(manager.collides(box), solids.intersect(box));
      if (i % 5) continue;
      manager.resolveCollisions(box, { x: 0, y: 0 }, new PhysicsBody());
      assert(!solids.intersect(grow(box, -1e-7)), `still inside, seed ${seed}`);
    }
  }
});

Deno.test("mirroring a level mirrors every move", () => {
  for (let seed = 0; seed < 10 * SOAK; seed++) {
    const random = new Random(seed), level = randomLevel(random, ORIGINS[0]);
    const [manager, mirror] = [1, -1].map((sign) => {
      const map = new TileMap();
      for (const { points, kind } of level.map.shapes()) {
        const turned = points.map(({ x, y }) => ({ x: sign * x, y }));
        map.addShape(points.length > 2 ? { polygon: turned } : { polyline: turned }, { kind });
      }
      return managerOf(map);
    });
    const solids = new Outlines(level.solids), body = new PhysicsBody();
    for (let move = 0; move < 300; move++) {
      const box = freeBox(random, level.bounds, solids, 9.1, 11.3),
        { x, y } = randomVelocity(random);
      const twin = { ...box, x: -box.x - box.width }, where = `seed ${seed}, move ${move}`;
      manager.resolveCollisions(box, { x, y }, body);
      mirror.resolveCollisions(twin, { x: -x, y }, body);
      assertAlmostEquals(-twin.x - twin.width, box.x, 1e-7, where);
      assertAlmostEquals(twin.y, box.y, 1e-7, where);
    }
  }
});

Deno.test("after random edits a map answers as a fresh one does", () => {
  const random = new Random(5), edited = new TileMap(), manager = new CollisionManager();
  const cells = new Map<string, [number, number]>(), boxes = new Map<Rect, () => void>();
  const bounds = { x: -320, y: -320, width: 640, height: 640 };
  manager.setTiles(edited);
  for (let i = 0; i < 1500; i++) {
    const cell: [number, number] = [random.int(-20, 19), random.int(-20, 19)];
    const isSet = random.chance(0.3);
    edited.set(...cell, isSet ? "solid" : null);
    if (isSet) cells.set(`${cell}`, cell);
    else cells.delete(`${cell}`);
    const box = { ...randomPoint(random, bounds), width: random.range(1, 90), height: 5 };
    boxes.set(box, edited.addShape(box));
    if (random.chance(0.03)) continue;
    const gone = random.pick([...boxes.keys()]);
    boxes.get(gone)!();
    boxes.delete(gone);
  }
  const tiles = [...cells.values()].map(([x, y]) => ({
    x: x * 16,
    y: y * 16,
    width: 16,
    height: 16,
  }));
  const fresh = managerOf([...tiles, ...boxes.keys()]);
  for (let i = 0; i < 500; i++) {
    const box = { ...randomPoint(random, bounds), width: 6, height: 6 };
    assertEquals(manager.collides(box), fresh.collides(box));
    if (fresh.collides(box)) continue;
    const velocity = randomVelocity(random);
    assertEquals(
      manager.resolveCollisions({ ...box }, { ...velocity }, new PhysicsBody()),
      fresh.resolveCollisions({ ...box }, { ...velocity }, new PhysicsBody()),
    );
  }
});

Deno.test("random play among moving solids never puts a hero in the level or past a wall", () => {
  const states = new Set<string>();
  let crushes = 0;
  for (let seed = 0; seed < 12 * SOAK; seed++) {
    const random = new Random(seed), level = randomLevel(random, ORIGINS[seed % 4]);
    const world = new PlatformerWorld(level.map), solids = new Outlines(level.solids);
    const roomAt = findRooms(level, 10, 13);
    const heroes = Array.from({ length: 3 }, () => {
      const hero = world.addActor(freeBox(random, level.bounds, solids, 10, 13));
      const controller = new PlatformerController(hero, { dashes: 1, wallJump: true, airJumps: 1 });
      controller.on("state", ({ to }) => states.add(to));
      controller.on("land", ({ tile }) => assert(tile, `landed on nothing, seed ${seed}`));
      controller.on("bump", ({ tile }) => assert(tile, `bumped nothing, seed ${seed}`));
      return { hero, controller, room: roomAt(hero), crushers: new Set<Rect>() };
    });
    const lifts = (["solid", "solid", "oneWay"] as const).map((kind) => ({
      solid: world.addSolid({ x: level.bounds.x, y: level.bounds.y, width: 24, height: 8 }, {
        kind,
      }),
      goal: randomPoint(random, level.bounds),
    }));
    world.on("crush", ({ actor, solid }) => {
      crushes++;
      heroes.find(({ hero }) => hero === actor)!.crushers.add(solid);
    });
    world.on("tick", () => {
      for (const lift of lifts) {
        const { solid, goal } = lift, part = random.chance(0.01) ? 1 : 0.02;
        solid.moveBy((goal.x - solid.x) * part, (goal.y - solid.y) * part);
        if (random.chance(0.02)) lift.goal = randomPoint(random, level.bounds);
      }
    });
    for (let frame = 0; frame < 600; frame++) {
      for (const { controller } of heroes.filter(() => random.chance(0.15))) {
        const [x, y] = [random.int(-1, 1), random.int(-1, 1)];
        controller.setInput({ x, y, jump: random.chance(0.5), dash: random.chance(0.2) });
      }
      world.update(random.range(0.004, 0.05));
      for (const { hero, room, crushers } of heroes) {
        const core = grow(hero, -1e-6), where = `seed ${seed}, frame ${frame}`;
        assert(!solids.intersect(core), `inside the level, ${where}`);
        assert(roomAt(hero) === room, `past a wall, ${where}`);
        for (const { solid } of lifts.slice(0, 2)) {
          if (checkAabbCollision(core, solid)) assert(crushers.has(solid), `no crush, ${where}`);
        }
      }
    }
  }
  assertGreater(crushes, 0);
  assertEquals(states.size, 7);
});

Deno.test("a level of plain tiles gives the same bits, flags and hits in each of its forms", () => {
  for (let seed = 0; seed < 10 * SOAK; seed++) {
    const random = new Random(seed);
    const row = () => Array.from({ length: 12 }, () => random.chance(0.25) ? "#" : ".").join("");
    const managers = everyForm(Array.from({ length: 10 }, row)).map(managerOf);
    const [width, height] = random.pick([[8, 8], [16, 16], [11.1, 13.3], [33, 5]]);
    let box = { x: 0, y: 0, width, height };
    for (let move = 0; move < 400; move++) {
      if (move % 20 === 0) box = { x: random.int(0, 180), y: random.int(0, 150), width, height };
      const { x, y } = randomVelocity(random);
      const [first, ...rest] = managers.map((manager) => {
        const body = new PhysicsBody();
        body.velocity = { x: x % 60, y: y % 60 };
        const end = manager.resolveCollisions({ ...box }, body.velocity, body);
        return { end, body, hits: manager.hits.map(({ tile, side }) => [tile.x, tile.y, side]) };
      });
      // The way out from inside a tile is rounded differently in each form.
      for (const other of managers[0].collides(box) ? [] : rest) {
        assertEquals(JSON.stringify(other), JSON.stringify(first), `seed ${seed}, move ${move}`);
      }
      box = first.end;
    }
  }
});
