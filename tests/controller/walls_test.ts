import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import type { Obstacle } from "../../grid/mod.ts";
import { BoxHitbox, PolygonHitbox } from "../../hitboxes/mod.ts";
import { pillar } from "../grid/support.ts";
import { toWorld } from "../hitboxes/brute_force.ts";
import { corners } from "../hitboxes/solids.ts";
import { assertNear } from "../hitboxes/support.ts";
import { at, block, GAP, RIGHT, stage } from "./support.ts";

Deno.test("a character keeps its speed along a wall of many boxes, turned or far away", () => {
  for (const [rotation, far] of [[0, 0], [0.7, 0], [2.1, 99_000]]) {
    const frame = { type: "box", center: at(far, 0, -far), rotation, size: [1, 1, 1] } as const;
    const place = (x: number, y: number, z: number) =>
      toWorld({ ...frame, size: [1, 1, 1] }, at(x, y, z));
    const wall = (id: string, x: number, width: number): Obstacle => {
      const hitbox = new BoxHitbox({ center: place(x, 1, -2), size: [width, 2, 1], rotation });
      return { id, type: "static", hitbox };
    };
    const many = stage(
      Array.from({ length: 22 }, (_, i) => wall(`${i}`, i - 0.5, 1)),
      place(0, 0, 0),
    );
    const one = stage([wall("long", 10, 22)], place(0, 0, 0));
    const input = { forward: true, right: true, yaw: rotation };
    many.run(input, 4, {
      after: (time) => {
        one.player.update(input, 1 / 60);
        assertNear(many.state.position, one.state.position, 1e-7);
        if (time > 0.6) assertAlmostEquals(many.state.velocity.length(), 4.2426, 1e-4);
      },
    });
    assertNear(many.state.position, place(6 * Math.SQRT1_2 * (4 - 1 / 30), 0.5, GAP - 1), 1e-6);
  }
});

Deno.test("a character comes to rest in a wedge, without shaking", () => {
  for (const degrees of [10, 30, 90, 150]) {
    const half = degrees * Math.PI / 360, x = -12 * Math.cos(half), z = 12 * Math.sin(half);
    const sides = [1, -1].map((side): Obstacle => {
      const vertices = corners(0, 0, x, side * z, 5, side * (z + 1));
      return { id: `${side}`, type: "static", hitbox: new PolygonHitbox({ vertices }) };
    });
    const { run, state } = stage(sides, at(-9, 0, 0.2));
    run(RIGHT, 3);
    const rest = state.position.clone();
    assertNear(rest, at(-(0.5 + GAP) / Math.sin(half), 0.5, 0), 1e-6);
    run(RIGHT, 1, {
      after: () => {
        assertNear(state.position, rest);
        assertEquals(state.velocity.length(), 0);
      },
    });
    run({ left: true }, 0.5);
    assertLess(state.position.x, rest.x - 2.7);
  }
});

Deno.test("a character slides on through a shallow corner", () => {
  const vertices = corners(-20, -1, 0, -1, 20, 3, 20, -5, -20, -5);
  const hitbox = new PolygonHitbox({ vertices });
  const { run, state } = stage([{ id: "bend", type: "static", hitbox }], at(-5, 0, 0));
  run({ forward: true, right: true }, 4, {
    after: (time) => time > 0.3 && assertGreater(state.velocity.length(), 3),
  });
  assertGreater(state.position.x, 7);
});

Deno.test("a sprint never passes a 2 cm wall, and reports no speed into it", () => {
  for (const dt of [1 / 144, 1 / 60, 1 / 10, 0.5]) {
    const { run, state, player } = stage([block("wall", [5, 5.02], [0, 3], [-9, 9])]);
    run({ right: true, sprint: true }, 10, {
      dt,
      after: (time) => {
        assertLessOrEqual(state.position.x, 4.5);
        if (time > 1) assertEquals(state.velocity.x, 0);
      },
    });
    assertAlmostEquals(state.position.x, 4.5 - GAP, 1e-9);
    player.setPosition(at(-50, 0, 0));
    player.setVelocity(at(1e6, 0, 0));
    run({}, dt, { dt });
    assertAlmostEquals(state.position.x, 4.5 - GAP, 1e-9);
  }
});

Deno.test("a sprint at a circle stops at the sum of the radii", () => {
  const { run, state } = stage([pillar("pillar", 1.91, 0, 0.91)]);
  run({ right: true, sprint: true }, 2);
  assertNear(state.position, at(0.5 - GAP, 0.5, 0));
});

Deno.test("a character slides round a pillar that it meets off centre", () => {
  const { run, state } = stage([pillar("pillar", 3, 0.3, 1)]);
  run(RIGHT, 3, {
    after: () => assertGreater(Math.hypot(state.position.x - 3, state.position.z - 0.3), 1.5),
  });
  assertGreater(state.position.x, 10);
});

Deno.test("a character walks a corridor of exactly its own width", () => {
  const walls = [block("a", [-5, 30], [0, 3], [0.5, 1]), block("b", [-5, 30], [0, 3], [-1, -0.5])];
  const { run, state } = stage(walls);
  run(RIGHT, 2);
  assertNear(state.position, at(11.8, 0.5, 0), 1e-6);
});

Deno.test("a start inside a solid is moved out by the shortest free way", () => {
  const crate = block("crate", [0, 2], [0, 3], [0, 4]);
  const cases: [Obstacle[], number[], number[]][] = [
    [[crate], [0.2, 0, 2], [-0.5 - GAP, 0, 2]],
    [[crate, block("next", [-3, 0], [0, 3], [0, 4])], [0.2, 0, 2.5], [0.2, 0, 4.5 + GAP]],
    [[block("stage", [-9, 9], [0, 1], [-9, 9])], [0, 0, 0], [0, 1, 0]],
    [[block("roof", [-9, 9], [5, 9], [-9, 9])], [0, 3.5, 0], [0, 3.2, 0]],
    [[block("hill", [-90, 90], [0, 70], [-90, 90])], [0, 0, 0], [0, 70, 0]],
    [
      [block("a", [0, 1], [0, 3], [-9, 9]), block("b", [-9, 9], [0, 3], [0, 1])],
      [-0.2, 0, -0.3],
      [-0.5 - GAP, 0, -0.5 - GAP],
    ],
  ];
  for (const [obstacles, [x, y, z], end] of cases) {
    const { state } = stage(obstacles, at(x, y, z));
    assertNear(state.feet, at(end[0], end[1], end[2]), 1e-5);
  }
});

Deno.test("a solid added over a character does not put it through a wall", () => {
  const { grid, run, state, events } = stage([block("wall", [0.6, 0.62], [0, 9], [-9, 9])]);
  grid.addObstacle(block("wardrobe", [-2, 0.5], [0, 9], [-3, 3]));
  run({}, 0.1);
  assertNear(state.feet, at(-2.5 - GAP, 0, 0));
  assertEquals(events, []);
});

Deno.test("mask and ignore choose what stops a character", () => {
  const walls = [
    block("ghost", [2, 3], [0, 3], [-9, 9], { layers: 2 }),
    block("own", [4, 5], [0, 3], [-9, 9]),
    block("leaf", [6, 7], [0, 3], [-9, 9], { group: "door" }),
    block("wall", [8, 9], [0, 3], [-9, 9]),
  ];
  const ignore = ["own", "door"];
  const { run, state } = stage(walls, at(0, 0, 0), { mask: 1, ignore });
  ignore.push("wall");
  run(RIGHT, 3);
  assertAlmostEquals(state.position.x, 7.5 - GAP, 1e-9);
  assert(state.isGrounded);
});
