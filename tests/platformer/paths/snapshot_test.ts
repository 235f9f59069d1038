import { assert, assertEquals } from "@std/assert";
import {
  PlatformerController,
  restorePlatformer,
  snapshotPlatformer,
} from "../../../platformer/mod.ts";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { Random, soak } from "../../support/random.ts";
import { course, randomFloor, randomMap, SIZE, stage } from "./support.ts";

const TICKS = 240;

/** A runner and its chaser, with edits, knocks and new goals that depend on the tick alone. */
function setUp(seed: number) {
  const random = new Random(seed), map = randomMap(random, 12, 8);
  const floors = Array.from({ length: 6 }, () => randomFloor(random, map));
  const { world, hero, controller } = stage(map, floors[0]), graph = new JumpGraph(map, SIZE);
  const { x, y } = floors[1];
  const chaser = new PlatformerController(world.addActor({ x: x - 6, y: y - 14, ...SIZE }));
  world.on("tick", (tick) => {
    const random = new Random(seed * 1000 + tick);
    if (tick % 80 === 1) graph.follow(controller, random.pick(floors));
    if (tick % 60 === 1) graph.follow(chaser, hero);
    if (random.chance(0.02)) chaser.launch({ x: random.range(-3, 3), y: -3 });
    if (tick % 50 === 0) {
      map.set(random.int(0, 11), random.int(3, 7), random.pick([null, "oneWay"]));
    }
  });
  return world;
}

Deno.test("trips go on bit for bit after a restore, whatever the graph has learnt since", () => {
  for (let seed = 0; seed < 2 * soak(); seed++) {
    const world = setUp(seed), snapshots = [snapshotPlatformer(world)], places = new Set<number>();
    while (world.ticks < TICKS) {
      world.step();
      snapshots.push(snapshotPlatformer(world));
      places.add(world.actors[1].x);
    }
    assert(places.size > 40, "the chaser hardly moved");
    for (const tick of [170, 95, 33]) {
      const fresh = setUp(seed);
      restorePlatformer(world, snapshots[tick]);
      restorePlatformer(fresh, snapshots[tick].toBytes());
      for (const copy of [world, fresh]) {
        while (copy.ticks < tick + 70) copy.step();
        assertEquals(snapshotPlatformer(copy).hash(), snapshots[tick + 70].hash(), `seed ${seed}`);
      }
    }
  }
});

Deno.test("a restore brings a follower's status back, and cancels one that came later", () => {
  const { graph, from, to, world, controller, finish } = course([".S..#..G.", "#########"]);
  const first = graph.follow(controller, to), snapshot = snapshotPlatformer(world);
  const ticks = finish(first);
  for (const saved of [snapshot, snapshot.toBytes()]) {
    restorePlatformer(world, saved);
    assertEquals([first.status, finish(first), first.status], ["walking", ticks, "arrived"]);
  }
  const second = graph.follow(controller, from);
  restorePlatformer(world, snapshot);
  assertEquals([first.status, second.status], ["walking", "cancelled"]);
});
