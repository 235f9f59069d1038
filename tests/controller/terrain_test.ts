import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { RampHitbox } from "../../hitboxes/mod.ts";
import { assertNear } from "../hitboxes/support.ts";
import { at, block, GAP, ramp, RIGHT, stage, tanDegrees } from "./support.ts";

const WIDE: [number, number] = [-90, 90];

function stairs(count: number, rise: number, tread: number) {
  return Array.from(
    { length: count },
    (_, i) => block(`${i}`, [2 + i * tread, 40], [0, (i + 1) * rise], WIDE),
  );
}

Deno.test("a kerb of 0.25 m is always climbed, and one of 0.35 m never", () => {
  for (const top of [0.25, 0.35]) {
    for (const walkSpeed of [0.5, 6]) {
      for (const rate of [30, 60, 144]) {
        for (const forward of [false, true]) {
          const kerb = block("kerb", [1, 90], [0, top], WIDE);
          const { run, state, height, events } = stage([kerb], at(0, 0, 0), {
            profile: { movement: { walkSpeed } },
          });
          run({ right: true, forward }, 3, { dt: 1 / rate, after: () => assert(state.isGrounded) });
          const free = walkSpeed * (forward ? Math.SQRT1_2 : 1) * (3 - 1 / 30);
          assertAlmostEquals(state.position.x, top < 0.3 ? free : 0.5 - GAP, 1e-6);
          assertAlmostEquals(height(), top < 0.3 ? top : 0, 1e-9);
          assertEquals(events, []);
        }
      }
    }
  }
});

Deno.test("stepHeight and maxSlope follow the profile", () => {
  const reached = (profile: "heavy" | "default" | "light", obstacle: ReturnType<typeof block>) => {
    const { run, height } = stage([obstacle], at(0, 0, 0), { profile });
    run(RIGHT, 0.8);
    return height() > 0.1;
  };
  const profiles = ["heavy", "default", "light"] as const;
  const kerbs = [0.2, 0.3, 0.4, 0.41].map((top) => block("kerb", [1, 90], [0, top], WIDE));
  const ramps = [30, 45, 50, 51].map((degrees) => ramp("ramp", [1, 11], 10 * tanDegrees(degrees)));
  for (const obstacles of [kerbs, ramps]) {
    const counts = obstacles.map((one) => profiles.filter((name) => reached(name, one)).length);
    assertEquals(counts, [3, 2, 1, 0]);
  }
});

Deno.test("stairs are run up and down on the ground, and the feet are eased", () => {
  for (const dt of [1 / 10, 1 / 60, 1 / 144]) {
    const { run, state, height, events } = stage(stairs(12, 0.25, 0.3));
    run({ right: true, sprint: true }, 1, { dt, after: () => assert(state.isGrounded) });
    assertAlmostEquals(height(), 3, 1e-9);
    run({ left: true, sprint: true }, 2, { dt, after: () => assert(state.isGrounded) });
    assertEquals([height(), events], [0, []]);
  }
  const { run, state } = stage(stairs(4, 0.25, 0.3), at(0, 0, 0), { profile: "human" });
  let last = 0;
  run(RIGHT, 3, {
    after: () => {
      assert(state.feet.y >= last && state.feet.y < last + 0.08, `${last} to ${state.feet.y}`);
      last = state.feet.y;
    },
  });
  assertEquals(state.feet.y, 1);
});

Deno.test("a wall of thin slabs is no staircase, up or down", () => {
  const slabs = stairs(12, 0.25, 0.01), below = stage(slabs), above = stage(slabs, at(5, 3, 0));
  below.run(RIGHT, 3, { after: () => assertLessOrEqual(below.height(), 0.25) });
  above.run({ left: true }, 2);
  assertEquals([above.height(), above.events], [0, ["land"]]);
});

Deno.test("on a 30° ramp a character stands still, walks across and sprints down", () => {
  const slope = tanDegrees(30);
  const { run, state, height, events } = stage([ramp("ramp", [0, 20], 20 * slope)], at(15, 12, 0));
  run({}, 2);
  const rest = state.position.clone();
  assertAlmostEquals(height(), (15.5 + GAP) * slope, 1e-9);
  assertNear(state.groundNormal, at(-0.5, Math.sqrt(0.75), 0));
  run({}, 10);
  assertEquals(state.position, rest);
  assertNear(state.feet, at(15, 15 * slope, 0));
  run({ forward: true }, 1, { after: () => assertAlmostEquals(state.position.y, rest.y, 1e-9) });
  assertEquals(state.position.x, 15);
  run({ left: true, sprint: true }, 2, {
    after: () => {
      assert(state.isGrounded);
      assertAlmostEquals(state.feet.y, Math.max(0, state.feet.x * slope), 1e-6);
    },
  });
  assertEquals([height(), events], [0, ["land ramp"]]);
});

Deno.test("a 44° ramp leads onto a platform with no catch at the top", () => {
  const top = 3 * tanDegrees(44);
  for (const dt of [1 / 30, 1 / 144]) {
    const level = [ramp("ramp", [2, 5], top), block("deck", [5, 30], [0, top], WIDE)];
    const { run, state, height } = stage(level);
    run(RIGHT, 3, { dt, after: () => assert(state.isGrounded) });
    assertAlmostEquals(state.position.x, 17.8, 1e-6);
    assertAlmostEquals(height(), top, 1e-9);
    assertEquals(state.groundObstacle?.id, "deck");
  }
});

Deno.test("a 50° ramp is not climbed, by walking or by jumping", () => {
  const { run, state, height } = stage([ramp("cliff", [2, 12], 10 * tanDegrees(50))]);
  run(RIGHT, 3, { after: () => assert(state.isGrounded) });
  assertNear(state.position, at(1.5 - GAP, 0.5, 0), 1e-6);
  run({ right: true, jump: true }, 10, { after: () => assertLessOrEqual(height(), 1.6 + 1e-6) });
  run(RIGHT, 2);
  assertEquals([height(), state.isGrounded], [0, true]);
});

Deno.test("a character slides down a steep ramp from its crest", () => {
  const level = [ramp("cliff", [2, 4], 6), block("deck", [4, 9], [0, 6], WIDE)];
  const { run, state, height, events } = stage(level, at(6, 6, 0));
  run({ left: true }, 0.5);
  run({}, 3, {
    after: () => assertGreater(height() + 1e-5, Math.min(6, 3 * (state.position.x - 1.5))),
  });
  assertEquals([height(), events], [0, ["land"]]);
});

Deno.test("a character caught between two steep ramps can jump", () => {
  const { run, state, height, events } = stage(
    [ramp("east", [0, 2], 6), ramp("west", [0, -2], 6)],
    at(0.3, 5, 0),
  );
  run({}, 3);
  assertAlmostEquals(height(), 3 * (0.5 + GAP), 0.05);
  assert(state.isGrounded);
  assertEquals(events.length, 1);
  run({ jump: true }, 0.4);
  assertGreater(height(), 3);
});

Deno.test("a gentle ramp that runs into a steep one is stood on without hopping", () => {
  const level = [ramp("gentle", [4, -6], 4), ramp("steep", [0, 3], 9)];
  const { run, state, events } = stage(level, at(-5, 3.9, 0));
  run(RIGHT, 3, { after: () => assert(state.isGrounded) });
  assertGreater(state.position.x, 0);
  assertEquals(events, []);
});

Deno.test("a character walks down a ramp along a steep bank, on the ground all the way", () => {
  const hitbox = new RampHitbox({
    center: at(0, 10, 5),
    size: [10, 20, 40],
    rotation: -Math.PI / 2,
  });
  const level = [ramp("path", [20, -20], 12), { id: "bank", type: "static", hitbox } as const];
  for (const dt of [1 / 30, 1 / 144]) {
    const { run, state, events } = stage(level, at(-15, 10.8, 4));
    run({ move: { x: 0.8, z: 0.6 } }, 4, { dt, after: () => assert(state.isGrounded) });
    assertGreater(state.position.x, 0);
    assertEquals(events, []);
  }
});

Deno.test("a ramp is entered from the side only where it is low", () => {
  for (const [x, enters] of [[0.5, true], [3, false]] as const) {
    const { run, state } = stage([ramp("ramp", [0, 10], 4)], at(x, 0, 12));
    run({ forward: true }, 1);
    assertEquals(state.position.z < 10, enters);
  }
});

Deno.test("a character lands on a top, and falls off its far edge", () => {
  const { run, player, events, height } = stage([block("crate", [2, 8], [0, 1], WIDE)]);
  run(RIGHT, 1);
  player.update({ right: true, jump: true }, 1 / 60);
  run(RIGHT, 0.8);
  assertEquals(height(), 1);
  run(RIGHT, 2);
  assertEquals(events, ["jump", "land crate", "land"]);
});

Deno.test("a character bumps a ceiling, and passes an arch only with headroom", () => {
  const { run, player, height, state } = stage([block("roof", WIDE, [2.3, 3], WIDE)]);
  player.update({ jump: true }, 1 / 60);
  let highest = 0;
  run({}, 0.4, { after: () => highest = Math.max(highest, height()) });
  assertAlmostEquals(highest, 0.5, 1e-9);
  assert(state.isGrounded);

  const passes = (...obstacles: ReturnType<typeof block>[]) => {
    const { run, state } = stage(obstacles);
    run(RIGHT, 2);
    return state.position.x > 5;
  };
  const arch = (bottom: number) => block("arch", [2, 4], [bottom, 5], WIDE);
  const sill = block("sill", [3, 3.5], [0, 0.2], WIDE);
  assertEquals([passes(arch(1.8)), passes(arch(1.79))], [true, false]);
  assertEquals([passes(arch(2), sill), passes(arch(1.99), sill)], [true, false]);
});

Deno.test("a ramp under a ceiling ends where the head meets it", () => {
  const { run, height, state } = stage([
    ramp("ramp", [1, 11], 5),
    block("roof", WIDE, [3, 4], WIDE),
  ]);
  run({ right: true, forward: true }, 2);
  assertAlmostEquals(height(), 1.2, 1e-6);
  assertAlmostEquals(state.velocity.z, -6 * Math.SQRT1_2, 1e-6);
  run({ left: true }, 1);
  assertEquals(height(), 0);
});

Deno.test("a crouching character is half as tall, and stands up only where it fits", () => {
  const duct = (bottom: number) => [block("duct", [2, 8], [bottom, 5], WIDE)];
  const low = stage(duct(0.89)), { run, state } = stage(duct(0.9));
  low.run({ right: true, crouch: true }, 1);
  assertLess(low.state.position.x, 1.5);
  run({ right: true, crouch: true }, 1);
  run({}, 1);
  assert(state.isCrouching);
  assertEquals(state.position.y, 0.5);
  run(RIGHT, 1);
  assertFalse(state.isCrouching);
});

Deno.test("a character falls when its floor is removed, and stays when it is replaced", () => {
  const { grid, run, height, events } = stage([block("deck", WIDE, [2, 3], WIDE)], at(0, 3, 0));
  grid.updateObstacle("deck", { name: "Deck" });
  run({}, 1);
  assertEquals([height(), events], [3, []]);
  grid.removeObstacle("deck");
  run({}, 1);
  assertEquals([height(), events], [0, ["land"]]);
});

Deno.test("a character that grows crouches or steps aside, and passes through no wall", () => {
  const low = stage([block("ceiling", [-9, 9], [1.9, 2], WIDE)]);
  low.player.setProfile("heavy");
  assertEquals([low.height(), low.state.isCrouching], [0, true]);

  const corridor = [-1, 1].map((side) => {
    return block(`${side}`, [0.5 * side - 0.05, 0.5 * side + 0.05], [0, 9], [-2, 9]);
  });
  const { player, state } = stage(corridor, at(0, 0, 0), { profile: "human" });
  player.setProfile("default");
  assertAlmostEquals(state.position.x, 0, 1e-9);
  assert(state.position.z < -2 && !state.isCrouching);
});
