import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { TransformComponent } from "../../ecs/mod.ts";
import { Arena } from "../../scripts/start/ecs_arena.ts";
import { run } from "./support.ts";

/** Present under `deno task test`. Without it only the length of the columns is compared. */
const collect = (globalThis as { gc?(): void }).gc;

function heapBytes(): number {
  collect?.();
  collect?.();
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

Deno.test("A whole game keeps its books for 60 seconds, in flat memory", () => {
  const arena = new Arena(), { scene, tally } = arena;
  const play = (seconds: number): { heap: number; capacity: number } => {
    for (let step = 0; step < 60 * seconds; step++) {
      run(scene, 1);
      assertEquals(arena.faults(), []);
    }
    return { heap: heapBytes(), capacity: scene.getColumns(TransformComponent).x.length };
  };
  const warm = play(30), killsWhenWarm = tally.kills, end = play(30);
  assertGreater(tally.kills - killsWhenWarm, 500);
  assertGreater(tally.gems, 2000);
  assertGreater(tally.wounds, 0);
  assertEquals(end.capacity, warm.capacity);
  if (collect) assertLess(end.heap - warm.heap, 1_000_000);
});

// Scaling by 32 rounds nothing. Other scales do, and a crowd magnifies that as time goes on.
for (const [unitsPerMeter, steps, tolerance] of [[32, 180, 0], [50, 20, 1e-6]]) {
  Deno.test(`The game at ${unitsPerMeter} pixels a metre agrees with the game in metres`, () => {
    const metres = new Arena(), pixels = new Arena(unitsPerMeter);
    run(metres.scene, steps);
    run(pixels.scene, steps);
    assertEquals(pixels.tally, metres.tally);
    assertGreater(metres.tally.kills, 0);
    const [a, b] = [metres, pixels].map(({ scene }) => scene.getColumns(TransformComponent));
    for (const id of metres.scene.query(TransformComponent).ids) {
      assertAlmostEquals(b.x[id] / unitsPerMeter, a.x[id], tolerance);
      assertAlmostEquals(b.y[id] / unitsPerMeter, a.y[id], tolerance);
    }
  });
}
