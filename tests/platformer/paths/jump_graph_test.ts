import { assert, assertEquals, assertThrows } from "@std/assert";
import { PlatformerController, PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { StandIn } from "../../../platformer/paths/stand_in.ts";
import { course, SIZE } from "./support.ts";

Deno.test("JumpGraph takes a point to mean the floor beneath it", () => {
  const { graph, from } = course(["..........", ".S..#../#G", "##########"]);
  const endOf = (x: number, y: number) => graph.findPath(from, { x, y }).steps.at(-1)?.to;
  assertEquals(endOf(40, -500), { x: 40, y: 32 });
  assertEquals(endOf(40, 33), { x: 40, y: 32 }, "a little into the floor");
  assertEquals(endOf(62, 0), { x: 58, y: 32 }, "beside a block, so as near as it fits");
  assertEquals(endOf(80, 30), { x: 86, y: 32 }, "on the face of the block");
  assertEquals(endOf(60, 16), { x: 60, y: 16 }, "standing on the very edge of the block");
  assertEquals(endOf(120, 24), { x: 120, y: 18 }, "on a slope, which a box rests on by its corner");
  assertEquals(endOf(72, 28), undefined, "inside the block");
  assertEquals(endOf(400, 0), undefined, "over nothing");
  assertEquals(graph.findPath(from, from), { status: "found", steps: [], ticks: 0 });
  assertEquals(new JumpGraph(new TileMap(), SIZE).findPath(from, from).status, "unreachable");
});

Deno.test("JumpGraph.canReach and reach touch what is in the air, unless a hazard comes first", () => {
  const rows = ["#S.....G#....", "#########...."];
  const coin = (x: number, y: number) => ({ x, y, width: 4, height: 4 });
  // The floor is at 16, so a jump of 48 px takes the head to -46.
  for (const box of [coin(80, 8), coin(80, -49), coin(81, -20), coin(170, 10)]) {
    const { graph, from, controller, finish, world } = course(rows);
    let touches = 0;
    world.addPickup(box);
    world.on("pickup", () => touches++);
    const trip = graph.reach(controller, box);
    finish(trip);
    assertEquals([graph.canReach(from, box), trip.status, touches], [true, "arrived", 1]);
  }
  const { graph, from, map } = course(rows);
  assertEquals(
    [coin(80, -67), coin(80, 22), coin(400, 0)].filter((box) => graph.canReach(from, box)),
    [],
  );
  map.addShape({ x: 0, y: -30, width: 200, height: 2 }, { kind: "hazard" });
  assertEquals(graph.canReach(from, coin(80, -49)), false);
});

Deno.test("JumpGraph.explore lists the floors that can be reached, and no others", () => {
  const { graph, from } = course([
    ".......G",
    "......##",
    "......##",
    "......##",
    ".S.#..##",
    "########",
  ]);
  assertEquals(new Set(graph.explore(from).map(({ y }) => y)), new Set([80, 64, 16]));
  const near = graph.explore(from, { x: 0, y: 0, width: 60, height: 100 });
  assertEquals([near[0], near.length > 4, near.filter(({ x }) => x > 60)], [from, true, []]);
  const weak = new JumpGraph(course([".S.#..G", "#######"]).map, SIZE, { jumpHeight: 10 });
  assertEquals(Math.max(...weak.explore({ x: 8, y: 0 }).map(({ x }) => x)), 42);
});

Deno.test("JumpGraph follows edits, and rehearses again only near them", () => {
  const row = (cell: string) => cell.repeat(30);
  const { graph, from, to, map } = course([`S${row("..#...")}G`, `#${row("####.#")}#`]);
  const { tick } = StandIn.prototype;
  const countTicks = (): [number, string] => {
    let count = 0;
    StandIn.prototype.tick = function (...input) {
      count++;
      tick.apply(this, input);
    };
    try {
      const { status } = graph.findPath(from, to);
      return [count, status];
    } finally {
      StandIn.prototype.tick = tick;
    }
  };
  const [whole, before] = countTicks();
  const remove = map.addShape({ x: 1440, y: -100, width: 16, height: 116 });
  assertEquals([before, countTicks()[1]], ["found", "unreachable"]);
  remove();
  const [part, after] = countTicks();
  assertEquals(after, "found");
  assert(part < whole / 4, `${part} ticks after the edit, and ${whole} at first`);
});

Deno.test("JumpGraph refuses bad arguments before anything changes", () => {
  const { graph, map, from, to, controller, hero, finish } = course([".S..G.", "######"]);
  const trip = graph.follow(controller, to), bad = { x: NaN, y: 0 };
  const stranger = new PlatformerWorld(new TileMap()).addActor({ ...from, ...SIZE });
  const cases: [() => unknown, string][] = [
    [() => new JumpGraph([] as never, SIZE), "map must be a TileMap"],
    [() => new JumpGraph(map, null as never), "size must be an object"],
    [() => new JumpGraph(map, { width: 0, height: 4 }), "size.width"],
    [() => new JumpGraph(map, SIZE, { jumpHight: 4 } as never), "jumpHight"],
    [() => new JumpGraph(map, SIZE, null as never), "create JumpGraph"],
    [() => new JumpGraph(map, SIZE, { runSpeed: -1 }), "runSpeed"],
    [() => new JumpGraph(map, SIZE, {}, { slope: 1 } as never), "slope"],
    [() => graph.findPath(bad, to), "from.x"],
    [() => graph.findPath(from, null as never), "to must be an object"],
    [() => graph.canReach(from, to as never), "box.width"],
    [() => graph.explore(bad), "from.x"],
    [() => graph.follow(hero as never, to), "a PlatformerController"],
    [() => graph.follow(controller, bad), "to.x"],
    [() => graph.follow(controller, hero), "another actor of the same world"],
    [() => graph.follow(controller, stranger), "another actor of the same world"],
    [() => graph.follow(new PlatformerController(stranger), to), "not on this graph's map"],
    [() => graph.reach(controller, to as never), "box.width"],
  ];
  for (const [call, words] of cases) assertThrows(call, Error, words);
  finish(trip);
  assertEquals(trip.status, "arrived");
  controller.dispose();
  assertThrows(() => graph.follow(controller, to), Error, "disposed");
});

Deno.test("JumpGraph answers for a character that cannot move", () => {
  for (
    const options of [{ runSpeed: 0 }, { acceleration: 0 }, { acceleration: 0, deceleration: 0 }]
  ) {
    const { graph, from, to } = course([".S..G.", "######"], options);
    assertEquals(graph.findPath(from, to).status, "unreachable");
    assertEquals(graph.findPath(from, from), { status: "found", steps: [], ticks: 0 });
  }
});

Deno.test("JumpGraph answers near by on a vast shape, and refuses to search all of it", () => {
  const map = new TileMap(), graph = new JumpGraph(map, SIZE), from = { x: 0, y: 0 };
  const shelf = { x: 40, y: -200, width: 32, height: 4 }, onShelf = { x: 50, y: -200 };
  map.addShape(shelf);
  assertEquals(graph.explore(from), []);
  map.addShape({ x: -5e8, y: 0, width: 1e9, height: 16 });

  const refusal = "the search gave up on a floor or ladder of over 57344 px";
  assertThrows(() => graph.findPath(from, onShelf), RangeError, `find a path: ${refusal}`);
  assertThrows(() => graph.canReach(from, shelf), RangeError, `test the reach: ${refusal}`);
  assertThrows(() => graph.explore(from), RangeError, `explore: ${refusal}`);
  assertEquals(graph.findPath(from, { x: 5000, y: 0 }).status, "found");
  assert(graph.explore(from, { x: -100, y: -100, width: 200, height: 200 }).length > 10);

  const world = new PlatformerWorld(map);
  const controller = new PlatformerController(world.addActor({ x: -6, y: -14, ...SIZE }));
  const trip = graph.follow(controller, onShelf);
  for (let tick = 0; tick < 5; tick++) world.step();
  assertEquals(trip.status, "blocked");
});

Deno.test("JumpGraph refuses to search all of a vast ladder or wall of vines", () => {
  for (const width of [16, 1e9]) {
    const map = new TileMap(), graph = new JumpGraph(map, SIZE), from = { x: -20, y: 0 };
    map.addShape({ x: -50, y: 0, width: 100, height: 16 });
    map.addShape({ x: 0, y: -1e9, width, height: 1e9 }, { kind: "ladder" });
    assertThrows(() => graph.explore(from), RangeError, "the search gave up");
    assert(graph.canReach(from, { x: 4, y: -200, width: 8, height: 8 }));
  }
});
