import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { assertNear } from "../hitboxes/support.ts";
import { at, block, FRAME, GAP, RIGHT, stage } from "./support.ts";

const DYNAMIC = { type: "dynamic" } as const;
const platform = (top: number) =>
  block("lift", [-1.5, 1.5], [top - 0.5, top], [-1.5, 1.5], DYNAMIC);

Deno.test("a rider stays put for 60 s on a platform that swings and bobs", () => {
  for (const rate of [20, 60, 144]) {
    const { grid, run, state, events } = stage([platform(3.25)], at(0.4, 3.25, -0.7));
    run({}, 60, {
      dt: 1 / rate,
      before: (t) => grid.moveObstacle("lift", at(3 * Math.sin(t), 3 + 2 * Math.sin(t), 0)),
      after: (t) => {
        assert(state.isGrounded);
        assertNear(state.feet, at(0.4 + 3 * Math.sin(t), 3.25 + 2 * Math.sin(t), -0.7), 1e-6);
        assertNear(state.groundVelocity, at(3 * Math.cos(t), 2 * Math.cos(t), 0), 2 / rate);
      },
    });
    assertEquals([state.velocity.length(), state.groundObstacle?.id, events], [0, "lift", []]);
  }
});

Deno.test("a turning platform carries its rider round and turns it", () => {
  const { grid, run, state } = stage([platform(1)], at(1, 1, 0));
  run({}, 1, { before: (t) => grid.moveObstacle("lift", at(0, 0.75, 0), t * Math.PI / 2) });
  assertNear(state.feet, at(0, 1, -1));
  assertAlmostEquals(state.rotation, Math.PI / 2, 1e-9);
});

Deno.test("a rider takes every move since its last update, however long", () => {
  const { grid, player, state } = stage([platform(1)], at(0, 1, 0));
  grid.moveObstacle("lift", at(20, 9.75, 0));
  grid.moveObstacle("lift", at(20, 4.75, 30));
  player.update({}, FRAME);
  assertNear(state.feet, at(20, 5, 30));
});

Deno.test("a cabin of several boxes carries its rider at speed, grouped or not", () => {
  for (const group of ["cabin", undefined]) {
    const more = { ...DYNAMIC, group };
    const parts = [
      block("floor", [-1, 1], [0.8, 1], [-1, 1], more),
      block("back", [-1.1, -1], [1, 3], [-1, 1], more),
      block("front", [1, 1.1], [1, 3], [-1, 1], more),
      block("roof", [-1, 1], [3, 3.2], [-1, 1], more),
    ];
    const { grid, run, state, events } = stage(parts, at(0.4, 1, 0));
    const speed = group ? 200 : 5;
    run({}, 1, {
      before: (t) => {
        const moves = group
          ? [[group, at(0, 2, 0)] as const]
          : parts.map((part) => [part.id, part.hitbox.center] as const);
        for (const [id, { x, y }] of moves) {
          grid.moveObstacle(id, at(x + speed * t, y + speed * t, 0));
        }
      },
    });
    assertNear(state.feet, at(0.4 + speed, 1 + speed, 0), 1e-6);
    assertEquals(events, []);
  }
});

Deno.test("a teleported or static platform leaves its rider behind", () => {
  for (const teleport of [true, false]) {
    const deck = { ...platform(1), type: teleport ? "dynamic" : "static" } as const;
    const { grid, run, state } = stage([deck], at(0, 1, 0));
    grid.moveObstacle("lift", at(9, 0.75, 0), 0, { teleport });
    run({}, 1);
    assertNear(state.feet, at(0, 0, 0));
  }
});

Deno.test("a wall wipes a rider off its platform", () => {
  const wall = block("wall", [3, 3.02], [1.1, 5], [-9, 9]);
  const { grid, run, state, events } = stage([platform(1), wall], at(0, 1, 0));
  run({}, 3, { before: (t) => grid.moveObstacle("lift", at(4 * t, 0.75, 0)) });
  assertNear(state.feet, at(2.5 - GAP, 0, 0));
  assertEquals(events, ["land"]);
});

Deno.test("a jump from a moving platform lands on the same spot of it", () => {
  const { grid, run, player, state, events } = stage([platform(1)], at(0, 1, 0));
  let time = 0;
  const before = () => grid.moveObstacle("lift", at(5 * (time += FRAME), 0.75, 0));
  run({}, 1, { before });
  before();
  player.update({ jump: true }, FRAME);
  run({}, 2, { before });
  assertNear(state.feet, at(5 * time, 1, 0), 0.1);
  assertEquals(events, ["jump lift", "land lift"]);
});

Deno.test("a rising lift picks up a character from the floor and from the air", () => {
  for (const y of [0, 30]) {
    const { grid, run, state, events } = stage([platform(-1)], at(0, y, 0));
    run({}, 2, { before: (t) => grid.moveObstacle("lift", at(0, 50 * t - 1.25, 0)) });
    assertAlmostEquals(state.feet.y, 99, 1e-3);
    assertFalse(events.includes("crush lift"));
  }
});

Deno.test("a moving wall shoves a character ahead of it, however thin and fast", () => {
  for (const speed of [0.01, 2, 600]) {
    const wall = block("wall", [-0.53, -0.51], [0, 3], [-2, 2], DYNAMIC);
    const { grid, run, state, events } = stage([wall]);
    run({}, 2, { before: (t) => grid.moveObstacle("wall", at(speed * t - 0.52, 1.5, 0)) });
    assertNear(state.feet, at(2 * speed - 0.01 + GAP, 0, 0), 1e-6);
    assertEquals(events, []);
  }
});

Deno.test("a teleported wall shoves nobody", () => {
  const { grid, run, state } = stage([block("wall", [-3, -2], [0, 3], [-2, 2], DYNAMIC)]);
  grid.moveObstacle("wall", at(5, 1.5, 0), 0, { teleport: true });
  run({}, 0.1);
  assertNear(state.feet, at(0, 0, 0));
});

Deno.test("a turning bar sweeps a character before it", () => {
  const bar = block("bar", [-4, 4], [0, 2], [-0.05, 0.05], DYNAMIC);
  const { grid, run, state, events } = stage([bar], at(1.5, 0, -1));
  run({}, 0.5, {
    before: (t) => grid.moveObstacle("bar", at(0, 1, 0), 3 * t),
    after: (t) => {
      const { x, z } = state.position;
      assertLess(x * Math.sin(3 * t) + z * Math.cos(3 * t), -0.55);
    },
  });
  assertEquals(events, []);
});

Deno.test("a piston crushes a character once, and never puts it through the wall", () => {
  for (const speed of [1, 20, 300]) {
    const piston = block("piston", [-3, -2], [0, 3], [-2, 2], DYNAMIC);
    const { grid, run, state, events } = stage([piston, block("wall", [2, 2.02], [0, 9], [-9, 9])]);
    run({}, 5, {
      before: (t) => grid.moveObstacle("piston", at(Math.min(1.5, speed * t - 2.5), 1.5, 0)),
      after: () => assertLessOrEqual(state.position.x, 1.5),
    });
    assertEquals(events.filter((event) => event.startsWith("crush")), ["crush piston"]);
  }
});

Deno.test("a lift crushes against a ceiling, and against the floor", () => {
  const up = stage([platform(0.5), block("roof", [-9, 9], [4, 4.1], [-9, 9])], at(0, 0.5, 0));
  up.run({}, 3, {
    before: (t) => up.grid.moveObstacle("lift", at(0, 0.25 + t, 0)),
    after: () => assertLessOrEqual(up.height(), 2.2 + 1e-6),
  });
  assertEquals(up.events[0], "crush lift");
  const down = stage([platform(3.5)]);
  down.run({}, 2, { before: (t) => down.grid.moveObstacle("lift", at(0, 3.25 - t, 0)) });
  assertEquals(down.events, ["crush lift"]);
});

Deno.test("a character between a mover and a slanted wall is squeezed along it, not crushed", () => {
  const wall = block("wall", [1, 1.2], [0, 3], [-9, 9]);
  const { grid, run, state, events } = stage([
    wall,
    block("ram", [-3, -2], [0, 3], [-6, 6], DYNAMIC),
  ]);
  grid.moveObstacle("wall", at(1.5, 1.5, 0), 0.5);
  run({}, 2, { before: (t) => grid.moveObstacle("ram", at(2 * t - 2.5, 1.5, 0)) });
  assertGreater(state.position.z, 2);
  assertEquals(events, []);
});

const crate = (mass?: number) => block("crate", [1, 2], [0, 1], [-0.5, 0.5], { ...DYNAMIC, mass });

Deno.test("pushForce is the heaviest crate pushed at full speed; heavier ones go slower", () => {
  const cases = [["default", 20, 6], ["default", 50, 6], ["default", 200, 1.5], [
    "heavy",
    200,
    2,
  ]] as const;
  for (const [profile, mass, speed] of cases) {
    for (const dt of [1 / 30, 1 / 144]) {
      const { grid, run, state } = stage([crate(mass)], at(0, 0, 0), { profile });
      const crateX = () => grid.getObstacle("crate")!.hitbox.center.x;
      run(RIGHT, 1, { dt });
      const from = crateX();
      run(RIGHT, 2, { dt });
      assertAlmostEquals(crateX() - from, 2 * speed, 0.01);
      assertAlmostEquals(state.velocity.x, speed, 0.01);
    }
  }
});

Deno.test("only a dynamic obstacle with mass is pushed", () => {
  for (const obstacle of [crate(), { ...crate(1), type: "static" } as const]) {
    const { run, state } = stage([obstacle]);
    run(RIGHT, 1);
    assertAlmostEquals(state.position.x, 0.5 - GAP, 1e-9);
  }
});

Deno.test("a crate slides over a floor and along a flush wall, and stops at solids", () => {
  const stops = [
    block("thin wall", [6, 6.02], [0, 3], [-9, 9]),
    block("twin", [6, 7], [0, 1], [-0.5, 0.5], { ...DYNAMIC, mass: 1 }),
  ];
  const sides = Array.from({ length: 9 }, (_, i) => block(`${i}`, [i, i + 1], [0, 3], [0.5, 1]));
  for (const stop of stops) {
    const floor = block("floor", [-9, 9], [-1, 1e-7], [-9, 9]);
    const { grid, run, state } = stage([crate(10), stop, floor, ...sides], at(-1, 0, -0.1));
    run({ right: true, sprint: true }, 2);
    assertNear(grid.getObstacle("crate")!.hitbox.center, at(5.5 - GAP, 0.5, 0), 1e-9);
    assertAlmostEquals(state.velocity.x, 0, 1e-6);
  }
});

Deno.test("a group is pushed as one, and stops at another character", () => {
  const top = block("lid", [1, 3], [1, 1.2], [-0.5, 0.5], { ...DYNAMIC, group: "cart" });
  const { grid, run, add } = stage([{ ...crate(10), group: "cart" }, top]);
  const other = add(at(6, 0, 0));
  run(RIGHT, 2, { after: () => other.update({}, FRAME) });
  assertAlmostEquals(grid.getObstacle("lid")!.hitbox.center.x, 4.5 - GAP, 1e-6);
  assertAlmostEquals(grid.getObstacle("crate")!.hitbox.center.x, 4 - GAP, 1e-6);
  assertAlmostEquals(other.getState().position.x, 6, 1e-6);
});
