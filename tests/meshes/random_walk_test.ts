import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { MeshHitbox, PhysicsEngine, type ProfileChoice, PROFILES } from "../../mod.ts";
import { at } from "../hitboxes/solids.ts";
import { hasLevels, loadModel, ROUTED_LEVELS, routesOf, trianglesOf } from "../support/levels.ts";
import { Random, soak } from "../support/random.ts";
import { Oracle } from "./oracle.ts";
import { randomWalk } from "./random_walk.ts";
import { junkyard, sheet, wall } from "./shapes.ts";

const QUICK: ProfileChoice = { character: { radius: 0.3 } }, ignore = !hasLevels;

function engineWith(positions: ArrayLike<number>): PhysicsEngine {
  const engine = new PhysicsEngine({ groundY: null });
  engine.addObstacle({ id: "level", type: "static", hitbox: new MeshHitbox({ positions }) });
  return engine;
}

Deno.test("the oracle sees a character that walks through a wall which Sidle does not have", () => {
  const floor = sheet([-90, 90], 0, [-90, 90]);
  const fences = [-1, 1].flatMap((
    side,
  ) => [...wall([side, -9], [side, 9], [0, 9]), ...wall([-9, side], [9, side], [0, 9])]);
  const oracle = new Oracle([...floor, ...fences]);
  assertEquals(
    randomWalk(engineWith(floor), oracle, [at(0, 0, 0)], QUICK, 400, new Random(1)).length,
    1,
  );
  assertEquals([0.7, 0.7002].map((x) => oracle.overlaps(at(x, 0, 0), PROFILES.human, 1.8)), [
    false,
    true,
  ]);
});

Deno.test("random steps in generated junkyards never tunnel, overlap or stick", () => {
  // In the first two, a wall stops it at the very edge of a slope that has no headroom.
  for (const seed of [17, 559, ...Array(8 * soak()).keys()]) {
    const random = new Random(seed), positions = junkyard(random);
    const starts = Array.from(
      { length: 20 },
      () => at(random.range(-9, 9), 6, random.range(-9, 9)),
    );
    const profile = [QUICK, "default", "human", "light"][seed % 4] as ProfileChoice;
    const faults = randomWalk(
      engineWith(positions),
      new Oracle(positions),
      starts,
      profile,
      2400,
      random,
    );
    assertEquals(faults, [], `seed ${seed}`);
  }
});

for (const name of ROUTED_LEVELS) {
  Deno.test(`random steps on ${name} never tunnel, overlap or stick`, { ignore }, async () => {
    const positions = trianglesOf(await loadModel(name)), steps = 4000 * soak();
    const starts = routesOf(name).flatMap(({ from, to }) => [from, to]);
    const engine = engineWith(positions), oracle = new Oracle(positions);
    assertEquals(randomWalk(engine, oracle, starts, QUICK, steps, new Random(7)), []);
  });
}

Deno.test("on undulating.obj the feet are within 1 cm of walkable slopes", { ignore }, async () => {
  const positions = trianglesOf(await loadModel("undulating.obj")), random = new Random(5);
  const oracle = new Oracle(positions), misses: number[] = [];
  const player = engineWith(positions).createCharacterController(undefined, { profile: QUICK });
  const { feet } = player.getState();
  for (const { from } of routesOf("undulating.obj")) {
    player.setPosition({ ...from, y: from.y + 0.6 });
    const input = { forward: true, yaw: random.range(-4, 4) };
    for (let frame = 0, sinceLanding = 99; frame < 150; frame++) {
      player.update(input, 1 / 60);
      sinceLanding = player.getState().isGrounded ? sinceLanding + 1 : 0;
      const hit = oracle.cast({ ...feet, y: feet.y + 1 }, { ...feet, y: feet.y - 1 });
      if (!hit || Math.abs(hit.normal.y) < Math.SQRT1_2 || sinceLanding < 1) continue;
      misses.push(Math.abs(hit.point.y - feet.y));
    }
  }
  assertGreater(misses.length, 5000);
  assertLess(Math.max(...misses), 0.01);
});
