import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { CircleHitbox } from "../../mod.ts";
import { at, block, GAP, RIGHT, stage } from "../controller/support.ts";
import { cuboid, mesh, sheet, stairs, terrain, wall } from "./shapes.ts";

const DYNAMIC = { type: "dynamic" } as const, NO_GROUND = { groundY: null };

Deno.test("a turning, rising mesh carries and turns whoever stands on its slope", () => {
  const deck = mesh("deck", terrain(10, 10, (x) => x / 4), DYNAMIC);
  const { grid, state, run, events } = stage([deck], at(3, 1, 0), NO_GROUND);
  run({}, 3, {
    before: (time) => grid.moveObstacle("deck", at(2 * time, 3 * time, 0), time),
    after(time) {
      const feet = at(2 * time + 3 * Math.cos(time), 3 * time + 0.75, -3 * Math.sin(time));
      assertLess(state.feet.distanceTo(feet), 1e-6);
      assertAlmostEquals(state.rotation, time, 1e-9);
      assertAlmostEquals(state.groundNormal.z, Math.sin(time) / Math.hypot(1, 4), 1e-9);
      assertEquals(state.groundObstacle?.id, "deck");
    },
  });
  assertEquals(events, []);
});

Deno.test("a walk on a moving mesh is the same walk as on a still one", () => {
  const ship = [
    ...sheet([-5, 0], 0, [-2, 2]),
    ...stairs(8, 0.2, 0.4),
    ...wall([3, -2], [3, 2], [0, 9]),
  ];
  const still = stage([mesh("ship", ship)], at(-3, 0, 0), NO_GROUND);
  const moving = stage([mesh("ship", ship, DYNAMIC)], at(-3, 0, 0), NO_GROUND);
  still.run(RIGHT, 2);
  moving.run(RIGHT, 2, {
    before: (time) => moving.grid.moveObstacle("ship", at(-20 * time, -5 * time, time)),
  });
  assertLess(moving.state.feet.clone().sub(at(-40, -10, 2)).distanceTo(still.state.feet), 1e-6);
  assertEquals(moving.events, []);
});

Deno.test("a moving sheet shoves a character ahead of it at any speed", () => {
  for (const speed of [1, 20, 300]) {
    const { grid, state, run } = stage([mesh("sheet", wall([-1, -2], [-1, 2], [0, 3]), DYNAMIC)]);
    run({}, 1, { before: (time) => grid.moveObstacle("sheet", at(speed * time, 0, 0)) });
    assertAlmostEquals(state.position.x, speed - 0.5 + GAP, 1e-5);
  }
});

Deno.test("a mesh that slides under a character is stepped onto, and one that rises lifts it", () => {
  const kerb = stage([
    mesh(
      "kerb",
      [...cuboid([-4, -1], [0, 0.2], [-2, 2]), ...wall([-4, -2], [-4, 2], [0, 3])],
      DYNAMIC,
    ),
  ]);
  kerb.run({}, 0.6, { before: (time) => kerb.grid.moveObstacle("kerb", at(time, 0, 0)) });
  assertAlmostEquals(kerb.height(), 0.2, 1e-9);

  for (const speed of [1, 90]) {
    const lift = stage([mesh("lift", sheet([-2, 2], -0.5, [-2, 2]), DYNAMIC)]);
    lift.run({}, 1, { before: (time) => lift.grid.moveObstacle("lift", at(0, speed * time, 0)) });
    assertAlmostEquals(lift.height(), speed - 0.5, 1e-4);
    assertEquals(lift.state.groundObstacle?.id, "lift");
  }
});

Deno.test("a press crushes, and puts nobody through a mesh's wall or floor", () => {
  const room = mesh("room", cuboid([-3, 1], [0, 9], [-0.7, 0.7]));
  const presses = [
    [mesh("press", wall([-1, -2], [-1, 2], [0, 9]), DYNAMIC), at(1.3, 0, 0)],
    [block("press", [-1, 1], [0, 9], [-2, 2], DYNAMIC), at(2.2, 0, 0), at(-2, 4.5, 0)],
    [mesh("press", sheet([-3, 1], 2.5, [-2, 2]), DYNAMIC), at(0, -1.5, 0)],
  ] as const;
  for (const [press, way, from = at(0, 0, 0)] of presses) {
    const { grid, state, run, events, height } = stage([room], at(0, 0, 0), NO_GROUND);
    grid.addObstacle(press);
    grid.moveObstacle("press", from, 0, { teleport: true });
    run({}, 1, {
      before: (time) =>
        grid.moveObstacle("press", at(from.x + way.x * time, from.y + way.y * time, 0)),
      after() {
        assert(
          state.position.x < 0.5 && Math.abs(state.position.z) < 0.2,
          `${state.position.toArray()}`,
        );
        assertGreater(height(), -1e-6);
      },
    });
    assertEquals(events.filter((event) => event.startsWith("crush")), ["crush press"]);
  }
});

Deno.test("a rider of a mesh is wiped off by a wall, and crushed under a mesh's ceiling", () => {
  const raft = mesh("raft", sheet([-2, 2], 0.5, [-2, 2]), DYNAMIC);
  const wiped = stage([raft, mesh("beam", wall([2, -9], [2, 9], [1.5, 2]))], at(0, 0.5, 0));
  wiped.run({}, 2, { before: (time) => wiped.grid.moveObstacle("raft", at(3 * time, 0, 0)) });
  assertAlmostEquals(wiped.state.position.x, 1.5 - GAP, 1e-6);
  assertEquals(wiped.height(), 0);

  const lifted = stage([raft, mesh("roof", sheet([-9, 9], 3, [-9, 9]))], at(0, 0.5, 0));
  lifted.run({}, 1.2, { before: (time) => lifted.grid.moveObstacle("raft", at(0, time, 0)) });
  assertEquals(lifted.events[0], "crush raft");
  assertLess(lifted.height(), 1.2 + 1e-4);
});

Deno.test("a crate is pushed over a mesh's floor and along its wall, and stops at another", () => {
  const room = mesh("room", [
    ...terrain(20, 20, () => 0),
    ...wall([6, -9], [6, 9], [0, 3]),
    ...wall([-9, 0.5], [9, 0.5], [0, 3]),
  ]);
  const barrel = new CircleHitbox({ center: at(1.5, 0.5, 0), radius: 0.5, height: 1 });
  const crate = block("crate", [1, 2], [0, 1], [-0.5, 0.5], { ...DYNAMIC, mass: 20 });
  for (const pushed of [crate, { ...crate, hitbox: barrel }]) {
    const { grid, run } = stage([room, pushed], at(0, 0, 0), { ...NO_GROUND, profile: "human" });
    run({ ...RIGHT, sprint: true }, 3);
    assertAlmostEquals(grid.getObstacle("crate")!.hitbox.center.x, 5.5 - GAP, 1e-6);
  }
});
