import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { CircleHitbox } from "../../hitboxes/mod.ts";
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

Deno.test("jumps from a moving platform land on the same spot of it", () => {
  for (const dt of [FRAME, 0.1]) {
    const { grid, run, state, events } = stage([platform(1)], at(0, 1, 0));
    let time = 0;
    const before = () => grid.moveObstacle("lift", at(5 * (time += dt), 0.75, 0));
    run({ jump: true }, 1.2, { dt, before });
    run({}, 1, { dt, before });
    assertNear(state.feet, at(5 * time, 1, 0));
    assertEquals(events, ["jump lift", "land lift", "jump lift", "land lift"]);
  }
});

Deno.test("riders that stand shoulder to shoulder keep their places", () => {
  const { grid, run, state, add } = stage([platform(1)], at(0, 1, 0));
  const others = [-1.01, 1.01].map((x) => ({ x, rider: add(at(x, 1, 0)) }));
  run({}, 2, {
    before: (t) => grid.moveObstacle("lift", at(9 * Math.sin(3 * t), 0.75, 0)),
    after: (t) => {
      assertNear(state.feet, at(9 * Math.sin(3 * t), 1, 0));
      for (const { x, rider } of others) {
        rider.update({}, FRAME);
        assertNear(rider.getState().feet, at(state.feet.x + x, 1, 0));
      }
    },
  });
});

Deno.test("updating the other fields of a turning platform does not upset its rider", () => {
  const hitbox = new CircleHitbox({ center: at(0, 0.5, 0), radius: 3, height: 1 });
  const { grid, run, state } = stage([{ id: "disc", type: "dynamic", hitbox }], at(2, 1, 0));
  run({}, 1, {
    before: (t) => {
      grid.moveObstacle("disc", at(t, 0.5, 0), t * Math.PI / 2);
      grid.updateObstacle("disc", { data: t });
    },
  });
  assertNear(state.feet, at(1, 1, -2));
});

Deno.test("a lift docks with a balcony, and nudges a rider whose rim is under its edge", () => {
  const balcony = block("balcony", [1.5, 9], [3.7, 4], [-9, 9]);
  const { grid, run, state, events } = stage([platform(0), balcony], at(1.4, 0, 0));
  run({}, 2, { before: (t) => grid.moveObstacle("lift", at(0, Math.min(4, 3 * t) - 0.25, 0)) });
  assertNear(state.feet, at(1 - GAP, 4, 0), 1e-6);
  run(RIGHT, 1);
  assertEquals([state.groundObstacle?.id, events], ["balcony", []]);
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

Deno.test("a bar that turns right past a character in one frame takes it along", () => {
  const bar = block("bar", [-9, 9], [0, 2], [-0.02, 0.02], DYNAMIC);
  const { grid, run, state } = stage([bar], at(8, 0, 2));
  grid.moveObstacle("bar", at(0, 1, 0), -0.5, { teleport: true });
  run({}, FRAME);
  grid.moveObstacle("bar", at(0, 1, 0), 0);
  run({}, FRAME);
  assertLess(state.position.z, 0);
});

Deno.test("a fast wall shoves each character, though obstacles move between their updates", () => {
  const wall = block("wall", [-3, -2.9], [0, 3], [-9, 9], DYNAMIC);
  const { grid, run, add } = stage([wall, block("pet", [0, 1], [9, 10], [0, 1], DYNAMIC)]);
  const other = add(at(0, 0, 4));
  run({}, 0.1, {
    before: (t) => grid.moveObstacle("wall", at(600 * t, 1.5, 0)),
    after: (t) => {
      grid.moveObstacle("pet", at(t, 9.5, 0));
      other.update({}, FRAME);
    },
  });
  assertGreater(other.getState().position.x, 60);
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
  const beside = stage([platform(3.5)], at(1.6, 0, 0));
  beside.run({}, 2, { before: (t) => beside.grid.moveObstacle("lift", at(0, 3.25 - t, 0)) });
  assertEquals([beside.events, beside.state.feet.x.toFixed(2)], [[], "2.00"]);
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
  for (const solid of [true, false]) {
    const cart = [{ ...crate(10), group: "cart" }, top];
    const { grid, run, add } = stage(cart, at(0, 0, 0), { solid }), other = add(at(6, 0, 0));
    run(RIGHT, 2, { after: () => other.update({}, FRAME) });
    assertAlmostEquals(grid.getObstacle("lid")!.hitbox.center.x, 4.5 - GAP, 1e-6);
    assertAlmostEquals(grid.getObstacle("crate")!.hitbox.center.x, 4 - GAP, 1e-6);
    assertAlmostEquals(other.getState().position.x, 6, 1e-6);
  }
});

Deno.test("a crate passes through the pusher's own body, ignored by id or by group", () => {
  for (const name of ["torso", "avatar"]) {
    const torso = block("torso", [-0.7, 0.7], [0, 2], [-0.7, 0.7], { ...DYNAMIC, group: "avatar" });
    const ahead = block("lamp", [4, 5], [0, 1], [-1, 1], { group: "avatar" });
    const ignore = name === "torso" ? [name, "lamp"] : [name];
    const { grid, run, state } = stage([crate(10), torso, ahead], at(0, 0, 0), { ignore });
    run(RIGHT, 1, { before: () => grid.moveObstacle("torso", at(state.feet.x, 1, 0)) });
    assertAlmostEquals(state.position.x, 5.8, 0.05);
  }
});
