import { assert, assertAlmostEquals, assertEquals, assertFalse, assertLess } from "@std/assert";
import { PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { flags, rect, run, Walker } from "../support.ts";

const walkerOn = (rows: string[], x: number, feet: number) =>
  new Walker(TileMap.fromText(rows), rect(x, feet - 8, 8, 8)).move(0, 0);

/** Runs `distance` pixels, and checks on every tick that it is grounded and at full speed. */
function assertRuns(walker: Walker, speed: number, distance: number): void {
  for (let tick = 0; tick < Math.floor(distance / Math.abs(speed)); tick++) {
    const goal = walker.box.x + speed, where = `speed ${speed}, at ${walker.box.x}`;
    walker.run(speed);
    assertAlmostEquals(walker.box.x, goal, 1e-9, where);
    assertEquals([walker.body.velocity.x, flags(walker.body)], [speed, ["onGround"]], where);
  }
}

function ramp(gradient: number): TileMap {
  const map = TileMap.fromText(["########"], { x: -64 });
  map.addShape({ polygon: [{ x: 0, y: 0 }, { x: 40, y: -40 * gradient }, { x: 40, y: 0 }] });
  return map;
}

Deno.test("a valley and a peak are run at full speed and on the ground, both ways", () => {
  const rows = ["...../\\.........", "..../##\\../\\/\\..", "################"];
  for (const speed of [0.7, 2, 8, 16, 37, 240]) {
    const walker = walkerOn(rows, 0, 32);
    assertRuns(walker, speed, 240);
    assertRuns(walker, -speed, 240);
    assertAlmostEquals(walker.box.y, 24, 1e-9);
  }
});

Deno.test("a body stands still on a slope, on its uphill corner", () => {
  const { box, body } = new Walker(ramp(0.5), rect(12, -50, 8, 8)).run(0, 200);
  assertAlmostEquals(box.x, 12, 1e-9);
  assertAlmostEquals(box.y + 8, -10, 1e-9);
  assertEquals(flags(body), ["onGround"]);
});

Deno.test("a slope into a wall stops the body flush, on the slope", () => {
  for (const speed of [1.3, 9, 5000]) {
    const { box, body } = walkerOn(["...#", "...#", "../#", "####"], 0, 48).run(speed, 60);
    assertEquals([box.x, flags(body)], [40, ["onGround", "onWallRight"]]);
    assertAlmostEquals(box.y, 24, 1e-9);
  }
});

Deno.test("a slope leads onto a one-way tile and back", () => {
  for (const speed of [0.7, 3, 20]) {
    const walker = walkerOn(["../----", "#######"], 0, 16);
    assertRuns(walker, speed, 80);
    assertAlmostEquals(walker.box.y, -8, 1e-9);
    assertRuns(walker, -speed, 80);
    assertAlmostEquals(walker.box.y, 8, 1e-9);
  }
});

Deno.test("a slope under a ceiling stops the body where it no longer fits", () => {
  const { box, body, manager } = walkerOn(["####", "../#", "####"], 0, 32).run(3, 30);
  assertAlmostEquals(box.x, 32, 1e-9);
  assertEquals(flags(body), ["onGround", "onWallRight", "onCeiling"]);
  assert(manager.hits.some(({ side }) => side === "left"));
});

Deno.test("above maxSlope a slope is a wall, and a body slides off it", () => {
  assertRuns(new Walker(ramp(2), rect(-20, -8, 8, 8)).move(0, 0), 2, 50);
  const steep = new Walker(ramp(2.5), rect(-20, -8, 8, 8)).run(2, 25);
  assertAlmostEquals(steep.box.x, -8, 1e-9);
  assertEquals(flags(steep.body), ["onGround", "onWallRight"]);
  steep.manager.maxSlope = 3;
  assertRuns(steep, 2, 30);
  steep.manager.maxSlope = 1;
  assertAlmostEquals(steep.run(0, 60).box.y, -8, 1e-9);
});

Deno.test("a world takes its own maxSlope", () => {
  for (const [maxSlope, x] of [[undefined, -8], [3, 20]] as const) {
    const world = new PlatformerWorld(ramp(2.5), { maxSlope });
    const actor = world.addActor(rect(-20, -8, 8, 8));
    actor.velocity.x = 2;
    run(world, 20);
    assertAlmostEquals(actor.x, x, 1e-9);
  }
});

Deno.test("a body wedged between two steep slopes is on the ground, and its hits say so", () => {
  const map = new TileMap();
  map.addShape({ polyline: [{ x: -10, y: -50 }, { x: 0, y: 0 }, { x: 10, y: -50 }] });
  const { box, body, manager } = new Walker(map, rect(-2, -70, 8, 8)).run(0, 60);
  assertAlmostEquals(box.y + 8, -20, 1e-9);
  assert(body.onGround);
  assertEquals(manager.hits.filter(({ side }) => side === "top").length, 2);
});

Deno.test("a body that does not stick runs off a crest, and so does one that jumps", () => {
  const rows = ["#\\..", "####"], loose = walkerOn(rows, 12, 0);
  loose.body.stickToSlopes = false;
  assertFalse(loose.run(8).body.onGround);
  assertEquals(walkerOn(rows, 12, 0).move(8, -1).box.y, -9);
});

Deno.test("a sloped ceiling stops a jump, and ducks a body that flies along it", () => {
  const map = new TileMap();
  map.set(0, 0, { slope: [0, 1], flipY: true });
  const jumper = new Walker(map, rect(0, 30, 8, 8)).move(0, -100);
  assertAlmostEquals(jumper.box.y, 8, 1e-9);
  assertEquals(flags(jumper.body), ["onCeiling"]);
  assertAlmostEquals(jumper.move(4, 0).box.y, 12, 1e-9);
});

Deno.test("a one-way slope carries a body from above and lets it by from below", () => {
  const legend = { "/": { slope: [0, 1], kind: "oneWay" } } as const;
  const map = TileMap.fromText([".../..", "../...", "######"], { legend });
  const climber = new Walker(map, rect(10, 24, 8, 8)).move(0, 0);
  assertRuns(climber, 2, 46);
  assertLess(climber.box.y, -7.9);
  assertEquals(new Walker(map, rect(80, 24, 8, 8)).run(-2, 35).box, rect(10, 24, 8, 8));
});

Deno.test("no joint of random hills catches a runner or lets it off the ground", () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed), map = new TileMap(), polyline = [{ x: -99, y: 0 }];
    for (let end = { x: 0, y: 0 }; polyline.at(-1)!.x < 500;) {
      const run = random.pick([0.5, 3, 16, 40]),
        gradient = random.chance(0.2) ? 0 : random.range(-2, 2);
      polyline.push(end);
      end = { x: end.x + run, y: end.y + run * gradient };
    }
    const polygon = [...polyline, { x: polyline.at(-1)!.x, y: 2000 }, { x: -99, y: 2000 }];
    map.addShape(seed % 3 ? { polyline } : { polygon }, {
      kind: seed % 3 === 1 ? "oneWay" : "solid",
    });
    const walker = new Walker(map, rect(-40, -14, random.range(1, 30), 14)).move(0, 0);
    const speed = random.pick([1.7, 5, 90]);
    assertRuns(walker, speed, 480);
    assertRuns(walker, -speed, 480);
  }
});
