import { assert, assertGreater } from "@std/assert";
import {
  type PlatformerActor,
  type PlatformerActorOptions,
  PlatformerController,
  PlatformerWorld,
  type Rect,
  TileMap,
} from "../../../platformer/mod.ts";
import { Random, soak } from "../../support/random.ts";
import {
  corners,
  findRooms,
  grow,
  intersects,
  Outlines,
  randomLevel,
  randomPoint,
} from "../oracle.ts";

const ORIGINS = [{ x: 0, y: 0 }, { x: 7.3, y: -3.1 }, { x: 9e4, y: 3e6 }];

const overlap = (a: Rect, b: Rect): boolean => intersects(grow(a, -1e-6), corners(b));

Deno.test("crates, lifts, slopes and random input give no overlap, sinking or shaking", () => {
  let pushes = 0, rides = 0, rests = 0, crushes = 0;
  for (let seed = 0; seed < 16 * soak(); seed++) {
    const random = new Random(seed), level = randomLevel(random, ORIGINS[seed % 3], 16, 10);
    const world = new PlatformerWorld(level.map), tiles = new Outlines(level.solids);
    const roomAt = findRooms(level, 8, 8), rooms = new Map<PlatformerActor, number>();
    for (let tries = 0; tries < 150 && rooms.size < 22; tries++) {
      const size = () => random.pick([8, 12, random.range(8, 18)]);
      const box = {
        ...randomPoint(random, grow(level.bounds, -20)),
        width: size(),
        height: size(),
      };
      if (tiles.intersect(box) || world.actors.some((other) => overlap(box, other))) continue;
      const isHero = random.chance(0.3);
      const blocks = random.pick([false, "solid", "oneWay"] as const);
      const actor = world.addActor(box, isHero ? { blocks } : { pushable: true });
      const feel = { dashes: 1, stepHeight: 4, crouchHeight: 8, ledgeGrab: true };
      if (isHero) new PlatformerController(actor, { ...feel, runSpeed: random.pick([2, 2, 30]) });
      rooms.set(actor, roomAt(actor));
    }
    const { actors } = world, crushed = new Map(actors.map((actor) => [actor, new Set<Rect>()]));
    const lifts = (["solid", "solid", "oneWay"] as const).map((kind) => ({
      solid: world.addSolid({ ...level.bounds, width: 30, height: 8 }, { kind }),
      goal: randomPoint(random, level.bounds),
    }));
    world.on("crush", ({ actor, solid }) => crushes += crushed.get(actor)!.add(solid).size && 1);
    world.on("tick", (tick) => {
      for (const lift of tick <= 240 ? lifts : []) {
        const { solid, goal } = lift, part = random.chance(0.01) ? 1 : 0.02;
        solid.moveBy((goal.x - solid.x) * part, (goal.y - solid.y) * part);
        if (random.chance(0.02)) lift.goal = randomPoint(random, level.bounds);
      }
    });
    for (let tick = 1; tick <= 420; tick++) {
      for (const { controller } of actors) {
        const [x, y] = [random.int(-1, 1), random.pick([-1, 0, 0, 1])];
        const input = { x, y, jump: random.chance(0.4), dash: random.chance(0.1) };
        if (tick > 240 || random.chance(0.08)) controller?.setInput(tick > 240 ? {} : input);
      }
      const before = actors.map(({ x, y }) => ({ x, y }));
      world.step();
      actors.forEach((actor, i) => {
        const where = `seed ${seed}, tick ${tick}, actor ${i}`;
        assert(!tiles.intersect(grow(actor, -1e-6)), `in the level: ${where}`);
        assert(roomAt(actor) === rooms.get(actor), `past a wall: ${where}`);
        for (const { solid } of lifts.slice(0, 2)) {
          assert(!overlap(actor, solid) || crushed.get(actor)!.has(solid), `in a lift: ${where}`);
        }
        for (const other of actor.blocks === "solid" ? actors : []) {
          assert(other === actor || !overlap(actor, other), `in another: ${where}`);
        }
        if (actor.pushable && actor.x !== before[i].x) pushes++;
        if (actor.standingOn) rides++;
        // By now the lifts and the heroes have long stood still.
        if (tick < 400) return;
        assert(actor.x === before[i].x && actor.y === before[i].y, `not at rest: ${where}`);
        rests++;
      });
    }
  }
  for (const count of [pushes, rides, rests]) assertGreater(count, 1000);
  assertGreater(crushes, 0);
});

Deno.test("any pusher gets any row of crates up any walkable slope, from either side", () => {
  for (let seed = 0; seed < 80 * soak(); seed++) {
    const random = new Random(seed), sign = random.pick([-1, 1]), map = new TileMap();
    const rise = random.pick([0.25, 0.5, 1, 1, 2]), columns = 6, top = -16 * columns * rise;
    for (let column = -1; column < 80; column++) {
      const at = sign > 0 ? column : -1 - column, left = Math.min((column - 10) * rise, -top / 16);
      const right = Math.min((column - 9) * rise, -top / 16);
      map.set(at, 0, "solid");
      for (let row = 0; row < right; row++) {
        map.set(at, -1 - row, { slope: [left - row, right - row], flipX: sign < 0 });
      }
    }
    const world = new PlatformerWorld(map);
    const add = (x: number, width: number, height: number, options: PlatformerActorOptions) =>
      world.addActor({ x: sign > 0 ? x : -x - width, y: -height, width, height }, options);
    const size = () => random.pick([8, 12, 16, 16, random.range(6, 24)]);
    const hero = add(0, 12, size(), { blocks: random.pick([false, "solid"] as const) });
    const crates = [20, 50, 80].slice(0, random.int(1, 3))
      .map((x) => add(x, size(), size(), { pushable: true }));
    const runSpeed = random.pick([2, 2, 7]);
    new PlatformerController(hero, { runSpeed }).setInput({ x: sign });
    for (let tick = 0; tick < 500 / runSpeed; tick++) world.step();
    for (const actor of [hero, ...crates]) {
      assert(actor.x * sign > 300 && actor.y < top, `seed ${seed}: left at ${actor.x}, ${actor.y}`);
    }
  }
});
