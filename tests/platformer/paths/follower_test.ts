import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { checkAabbCollision, PlatformerController } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { run } from "../support.ts";
import { course, feetOf, SIZE } from "./support.ts";

const YARD = [
  ...Array(6).fill("#..................#"),
  "#................G.#",
  "#..............#####",
  "#.........---......#",
  "#.....##...........#",
  "#.S...##...........#",
  "####################",
];

Deno.test("a follower runs into its jumps without stopping", () => {
  const { graph, to, controller, world, hero } = course([".S..........G.", "######...#####"]);
  const trip = graph.follow(controller, to), speeds: number[] = [];
  while (trip.status === "walking" && speeds.push(hero.velocity.x) < 500) world.update(1 / 60);
  assertEquals(trip.status, "arrived");
  assert(Math.min(...speeds.slice(8, -8)) > 1);
});

Deno.test("a follower that is knocked away or moved plans again", () => {
  for (let seed = 0; seed < 10; seed++) {
    const { graph, to, controller, world, hero, finish } = course(YARD), random = new Random(seed);
    const trip = graph.follow(controller, to);
    for (let knock = 0; knock < 3; knock++) {
      run(world, random.int(5, 30));
      const velocity = { x: random.range(-6, 3), y: random.range(-4, 0) };
      if (random.chance(0.2)) hero.teleport({ x: 200, y: 150 });
      else controller.launch(velocity, random.pick([0, 0.3]));
    }
    finish(trip);
    assertEquals(trip.status, "arrived", `seed ${seed}`);
    assertAlmostEquals(feetOf(hero).x, to.x, 1e-6);
  }
});

Deno.test("a follower sees an edit ahead before it gets there, and minds none behind", () => {
  const rows = [".S..............G.", "##################"];
  const dug = course(rows), trip = dug.graph.follow(dug.controller, dug.to);
  run(dug.world, 10);
  dug.map.set(10, 1, null);
  dug.map.set(11, 1, "hazard");
  dug.world.on("tick", () => dug.map.set(Math.floor(dug.hero.x / 16) - 2, 1, null));
  dug.finish(trip);
  assertEquals([trip.status, dug.counts], ["arrived", { jumps: 1, hazards: 0 }]);

  const shut = course(rows), halted = shut.graph.follow(shut.controller, shut.to);
  run(shut.world, 10);
  shut.map.addShape({ x: 160, y: -100, width: 8, height: 116 });
  assert(shut.finish(halted) < 15);
  assertEquals(halted.status, "blocked");
});

Deno.test("a follower gives up at a door that the map does not know, and waits out a short one", () => {
  for (const [shutTicks, status] of [[1000, "blocked"], [100, "arrived"]] as const) {
    const { graph, to, controller, world, finish } = course([".S........G.", "############"]);
    const door = world.addSolid({ x: 100, y: -100, width: 8, height: 116 });
    world.on("tick", (tick) => tick === shutTicks && world.remove(door));
    const trip = graph.follow(controller, to);
    assert(finish(trip) < 400);
    assertEquals(trip.status, status);
  }
});

Deno.test("a follower walks off a solid that the map does not know", () => {
  const { graph, to, controller, world, hero, finish } = course([".S........G.", "############"]);
  world.addSolid({ x: 10, y: -4, width: 60, height: 20 });
  hero.teleport({ x: 20, y: -18 });
  const trip = graph.follow(controller, to);
  finish(trip);
  assertEquals(trip.status, "arrived");
});

Deno.test("a follower chases an actor across platforms", () => {
  const { graph, from, to, controller, world, hero, finish } = course(YARD);
  const prey = world.addActor({ x: from.x + 30, y: from.y - 14, ...SIZE });
  const flight = graph.follow(new PlatformerController(prey), to);
  run(world, 40);
  const chase = graph.follow(controller, prey);
  finish(chase);
  assertEquals([flight.status, chase.status], ["arrived", "arrived"]);
  assert(checkAabbCollision(hero, prey));

  prey.teleport({ x: 20, y: 20 });
  const second = graph.follow(controller, prey);
  run(world, 20);
  world.remove(prey);
  assertEquals(finish(second), 1);
  assertEquals(second.status, "blocked");
});

Deno.test("a follower climbs to an actor that hangs on a ladder", () => {
  const { graph, controller, world, hero, finish } = course([
    ...Array(9).fill("....H."),
    ".S..HG",
    "######",
  ]);
  const prey = world.addActor({ x: 66, y: 20, ...SIZE });
  new PlatformerController(prey).setInput({ up: true });
  run(world, 2);
  prey.controller!.setInput({});
  const chase = graph.follow(controller, prey);
  finish(chase);
  assertEquals([chase.status, checkAabbCollision(hero, prey)], ["arrived", true]);
});

Deno.test("a follower is cancelled by cancel, by the next one, and with its controller", () => {
  const { graph, from, to, controller, world, hero } = course(YARD);
  const first = graph.follow(controller, to);
  run(world, 10);
  first.cancel();
  run(world, 60);
  assertEquals([first.status, hero.velocity], ["cancelled", { x: 0, y: 0 }]);
  const second = graph.follow(controller, to), third = graph.follow(controller, from);
  second.cancel();
  assertEquals([second.status, third.status], ["cancelled", "walking"]);
  controller.dispose();
  assertEquals(third.status, "cancelled");
});

Deno.test("a follower plans with the options that its controller has now", () => {
  const { graph, to, controller, world, finish } = course(YARD);
  const trip = graph.follow(controller, to);
  run(world, 5);
  controller.setOptions({ runSpeed: 3.1, jumpHeight: 70 });
  controller.enabled = false;
  run(world, 200);
  controller.enabled = true;
  finish(trip);
  assertEquals(trip.status, "arrived");
});

Deno.test("a follower that swims gets through water that the map does not know", () => {
  for (const rows of [[".S..........G.", "###........###"], [".S............", "###.....G..###"]]) {
    const level = [...rows, "##############"];
    const { graph, to, controller, world, finish } = course(level, { swim: true });
    world.addZone({ x: 48, y: 18, width: 128, height: 14 }, { class: "water" });
    const moves = new Set<string | null>(), trip = graph.follow(controller, to);
    world.on("tick", () => moves.add(controller.move));
    finish(trip);
    assertEquals([trip.status, moves.has("swim")], ["arrived", true]);
  }
});

Deno.test("a follower arrives against the wind, and pushes a crate out of its way", () => {
  const windy = course([".......G.", ".S...####", "#########"]);
  const trip = windy.graph.follow(windy.controller, windy.to);
  windy.world.on("tick", () => windy.hero.moveBy(-0.1, 0));
  windy.finish(trip);
  assertEquals(trip.status, "arrived");

  const { graph, to, controller, world, finish } = course([".S.....G....", "############"]);
  world.addActor({ x: 60, y: 0, width: 16, height: 16 }, { pushable: true });
  const pushing = graph.follow(controller, to);
  finish(pushing);
  assertEquals(pushing.status, "arrived");
});

Deno.test("a follower gets to an actor on a raised solid or over an edge, and leaps into no pit", () => {
  for (
    const [x, y, status] of [[60, -24, "arrived"], [110, 16, "arrived"], [
      170,
      16,
      "blocked",
    ]] as const
  ) {
    const { graph, controller, world, hero, finish } = course([".S..G..", "#######"], {}, {
      width: 8,
      height: 8,
    });
    if (x !== 110) world.addSolid({ x, y, width: 20, height: 2 }, { kind: "oneWay" });
    const chase = graph.follow(controller, world.addActor({ x, y: y - 14, width: 20, height: 14 }));
    finish(chase);
    run(world, 60);
    assertEquals([chase.status, hero.body.onGround], [status, true], `at ${x}`);
  }
});

Deno.test("a follower arrives though its input sets off a move of the game's own", () => {
  const { graph, to, controller, finish } = course(YARD);
  let glides = 0;
  controller.addMove("glide", {
    starts: ({ held, velocity }) => held.jump && velocity.y > 0,
    tick({ held, velocity }) {
      glides++;
      velocity.y = 0.3;
      return held.jump;
    },
  });
  const trip = graph.follow(controller, to);
  finish(trip);
  assertEquals([trip.status, glides > 0], ["arrived", true]);
});
