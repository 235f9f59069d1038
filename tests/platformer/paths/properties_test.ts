import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { Random, soak } from "../../support/random.ts";
import { feetOf, randomFeel, randomFloor, randomMap, SIZE, stage } from "./support.ts";

Deno.test("the real controller completes every path found, in random maps with random feel", () => {
  const kinds = new Set<string>();
  let found = 0;
  for (let seed = 0; seed < 10 * soak(); seed++) {
    const random = new Random(seed), map = randomMap(random, 12, 12), feel = randomFeel(random);
    const size = random.pick([SIZE, { width: random.range(6, 20), height: random.range(8, 30) }]);
    const graph = new JumpGraph(map, size, feel);
    for (let i = 0; i < 12; i++) {
      const from = randomFloor(random, map, size), to = randomFloor(random, map, size);
      const path = graph.findPath(from, to), which = `seed ${seed}, path ${i}`;
      if (path.status === "unreachable") continue;
      const { controller, hero, counts, finish } = stage(map, from, feel, size);
      const trip = graph.follow(controller, to), ticks = finish(trip);
      assertEquals([trip.status, counts.hazards], ["arrived", 0], which);
      assertAlmostEquals(feetOf(hero).x, to.x, 1e-5, which);
      assertAlmostEquals(feetOf(hero).y, to.y, 1e-5, which);
      assert(ticks <= 2 * path.ticks + 30, `${which} took ${ticks} ticks and not ${path.ticks}`);
      for (const { kind } of path.steps) kinds.add(kind);
      found++;
    }
  }
  assert(found > 60, `only ${found} paths were found`);
  assertEquals(kinds, new Set(["walk", "jump", "drop", "climb"]));
});

Deno.test("JumpGraph finds the floors that random play comes to", () => {
  let floors = 0, missed = 0;
  for (let seed = 0; seed < 4 * soak(); seed++) {
    const random = new Random(seed),
      map = randomMap(random, 16, 10),
      from = randomFloor(random, map);
    const graph = new JumpGraph(map, SIZE), { world, hero, controller, counts } = stage(map, from);
    const visited = new Map([["start", from]]);
    const hold = (x: number, y: number, jump: boolean, ticks: number): void => {
      controller.setInput({ x, y, jump });
      for (let tick = 0; tick < ticks; tick++) world.update(1 / 60);
    };
    for (let attempt = 0; attempt < 250; attempt++) {
      const start = random.pick([...visited.values()]);
      hero.teleport({ x: start.x - 6, y: start.y - 14 });
      counts.hazards = 0;
      for (let i = 0; i < 3; i++) {
        hold(random.int(-1, 1), random.int(-1, 1), random.chance(0.6), random.int(3, 25));
      }
      hold(0, 0, false, 50);
      const feet = feetOf(hero), key = `${Math.floor(feet.x / 12)} ${Math.round(feet.y / 4)}`;
      if (counts.hazards > 0 || !hero.body.onGround || visited.has(key)) continue;
      visited.set(key, feet);
      floors++;
      if (graph.findPath(from, feet).status !== "found") missed++;
    }
  }
  assert(floors > 80 && missed <= floors / 100, `${missed} of ${floors} were missed`);
});

Deno.test("what a JumpGraph has learnt before edits never changes a path", () => {
  for (let seed = 0; seed < soak(); seed++) {
    const random = new Random(seed), build = () => randomMap(new Random(seed), 40, 8);
    const map = build(), graph = new JumpGraph(map, SIZE);
    const edits: Parameters<typeof map.set>[] = [];
    for (let round = 0; round < 4; round++) {
      const from = randomFloor(random, map), to = randomFloor(random, map), fresh = build();
      graph.explore(from);
      for (let i = 0; i < 2; i++) {
        const tile = random.pick([null, null, "solid", "oneWay", "ladder", "hazard"] as const);
        edits.push([random.int(0, 39), random.pick([8, 12, random.int(2, 7), 7]), tile]);
        map.set(...edits.at(-1)!);
      }
      for (const edit of edits) fresh.set(...edit);
      const other = new JumpGraph(fresh, SIZE);
      assertEquals(graph.findPath(from, to), other.findPath(from, to), `seed ${seed}`);
      assertEquals(graph.explore(from), other.explore(from), `seed ${seed}`);
    }
  }
});
