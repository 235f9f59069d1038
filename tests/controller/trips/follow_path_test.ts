import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import type { CharacterController, Trip } from "../../../controller/mod.ts";
import { assertNear } from "../../hitboxes/support.ts";
import { at, block, FRAME, stage } from "../support.ts";

Deno.test("a trip keeps to its polyline at any frame rate, and never overshoots", () => {
  for (const dt of [1 / 4, 1 / 30, 1 / 144]) {
    for (const sprint of [false, true]) {
      const { player, run, state } = stage(), ends: string[] = [];
      const points = [at(5, 0, 0), at(5, 0, 0), at(5, 0, 0.01), at(5, 0, 7)];
      const trip = player.followPath(points, { sprint, onEnd: (status) => ends.push(status) });
      points.length = 0;
      run({}, 0.5, { dt });
      const { x, z } = state.position;
      assertAlmostEquals(x + z, (sprint ? 12 : 6) * (0.5 - 1 / 30), 1e-5);
      run({}, 2, {
        dt,
        after: () => {
          assert(state.position.z === 0 || Math.abs(state.position.x - 5) < 1e-9);
          assertLessOrEqual(state.position.z, 7 + 1e-9);
        },
      });
      assertNear(state.position, at(5, 0.5, 7));
      assertEquals([trip.status, trip.path.length, ends], ["arrived", 4, ["arrived"]]);
      assertEquals(state.velocity.length(), 0);
    }
  }
});

Deno.test("input, a jump, a teleport, another trip, cancel and dispose each cancel a trip once", () => {
  const ways: ((player: CharacterController, trip: Trip) => unknown)[] = [
    (player) => player.update({ left: true }, FRAME),
    (player) => player.update({ move: { x: 0, z: 0.01 } }, FRAME),
    (player) => player.update({ jump: true }, FRAME),
    (player) => player.setPosition(at(0, 0, 9)),
    (player) => player.followPath([]),
    (player) => player.dispose(),
    (_, { cancel }) => cancel(),
  ];
  for (const way of ways) {
    const { player, run, state } = stage(), ends: string[] = [];
    const trip = player.followPath([at(50, 0, 0)], { onEnd: (status) => ends.push(status) });
    run({ move: { x: 0, z: 0 }, left: true, right: true, yaw: 1, crouch: true }, 0.5);
    assertEquals(trip.status, "walking");
    way(player, trip);
    assertEquals(trip.status, "cancelled");
    run({}, 2);
    trip.cancel();
    assertEquals(ends, ["cancelled"]);
    assertLess(state.position.x, 5);
  }
});

Deno.test("a trip into a wall ends as blocked, and one that ends against it arrives", () => {
  for (const [x, status] of [[9, "blocked"], [2.5, "arrived"]] as const) {
    const { player, run } = stage([block("wall", [3, 4], [0, 3], [-9, 9])]);
    const trip = player.followPath([at(x, 0, 0)]);
    run({}, 4);
    assertEquals(trip.status, status);
  }
});

Deno.test("the end of a trip may start the next", () => {
  const { player, run, state } = stage();
  let laps = 0;
  const patrol = () => {
    if (++laps <= 3) player.followPath([at(laps % 2 * 3, 0, 0)], { onEnd: patrol });
  };
  patrol();
  run({}, 3);
  assertEquals([laps, state.position.x], [4, 3]);
});

Deno.test("a follower steers round standing characters, on the side that is open", () => {
  const cases = [
    { others: [[5, 0]], walls: [] },
    { others: [[5, -1], [5, 0], [5, 1]], walls: [] },
    { others: [[5, 0]], walls: [block("wall", [0, 10], [0, 3], [0.6, 2])] },
    { others: [[5, 0]], walls: [block("wall", [0, 10], [0, 3], [-2, -0.6])] },
    { others: [[7, 0.1]], walls: [] },
  ];
  for (const { others, walls } of cases) {
    const { player, run, state, add } = stage(walls);
    const standing = others.map(([x, z]) => add(at(x, 0, z)).getState());
    const trip = player.followPath([at(7, 0, 0), at(10, 0, 0)]);
    run({}, 2.5, {
      after: () => {
        for (const other of standing) assertGreater(state.position.distanceTo(other.position), 1);
      },
    });
    assertEquals(trip.status, "arrived");
  }
});

Deno.test("eight characters cross a circle through its middle", () => {
  const { add } = stage([], at(50, 0, 0));
  const walkers = Array.from({ length: 8 }, (_, i) => {
    const x = 6 * Math.cos(i * Math.PI / 4), z = 6 * Math.sin(i * Math.PI / 4);
    const character = add(at(x, 0, z));
    return { character, trip: character.followPath([at(-x, 0, -z)]) };
  });
  for (let frame = 0; frame < 360; frame++) {
    for (const { character } of walkers) character.update({}, FRAME);
  }
  assertEquals(walkers.map(({ trip }) => trip.status), Array(8).fill("arrived"));
});

Deno.test("a trip that falls off the world ends as blocked", () => {
  const island = block("island", [-2, 2], [-1, 0], [-2, 2]);
  const { player, run } = stage([island], at(0, 0, 0), { groundY: null });
  const trip = player.followPath([at(9, 0.5, 0)]);
  run({}, 3);
  assertEquals(trip.status, "blocked");
});

Deno.test("a character that gives way does not back off a plank", () => {
  const plank = block("plank", [-6, 3], [2.9, 3], [-0.01, 0.01]);
  const walls = [-1, 1].map((z) => block(`${z}`, [-9, 9], [3, 6], [0.7 * z - 0.1, 0.7 * z + 0.1]));
  const { player, run, add } = stage([plank, ...walls], at(-5, 3, 0)), other = add(at(2, 3, 0));
  player.followPath([at(3.4, 3.5, 0)]);
  other.followPath([at(-5, 3.5, 0)]);
  run({}, 4, { after: () => other.update({}, FRAME) });
  assertGreater(other.getState().position.x, 2.5);
  assertEquals(other.getState().feet.y, 3);
});
