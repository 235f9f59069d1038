import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { CircleHitbox, HeightfieldHitbox, MeshHitbox, type Obstacle } from "../../mod.ts";
import { at, block, FRAME, GAP, ramp, RIGHT, stage, tanDegrees } from "../controller/support.ts";
import { Random } from "../support/random.ts";
import { cuboid, mesh, mixWinding, quad, sheet, stairs, terrain, wall } from "./shapes.ts";

const NO_GROUND = { groundY: null }, RATES = [1 / 30, 1 / 60, 1 / 144];
const FLOOR = sheet([-20, 20], 0, [-20, 20]);

/** Walks from a point at an angle, and holds the track to that on the endless floor. */
function assertWalksAsOnOpenGround(obstacles: Obstacle[], reach: number, frames: number) {
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 36) {
    const move = { x: Math.cos(angle), z: Math.sin(angle) };
    const start = at(-reach * move.x, 0, -reach * move.z);
    const seamed = stage(obstacles, start, NO_GROUND), open = stage([], start);
    for (let frame = 0; frame < frames; frame++) {
      for (const { player } of [seamed, open]) player.update({ move }, FRAME);
      assertEquals(seamed.state.velocity, open.state.velocity);
      assertEquals(seamed.state.rotation, open.state.rotation);
      assertLess(seamed.state.feet.distanceTo(open.state.feet), 1e-12);
      assert(seamed.state.isGrounded);
    }
  }
}

Deno.test("a quad that meets four small ones is crossed at any angle as open ground is", () => {
  const small = [-2, -1, 0, 1].flatMap((z) => sheet([0, 1], 0, [z, z + 1]));
  assertWalksAsOnOpenGround([mesh("floor", [...sheet([-4, 0], 0, [-2, 2]), ...small])], 0.8, 17);
});

Deno.test("two flush height fields are crossed at any angle as open ground is", () => {
  const field = (x: number): Obstacle => {
    const shape = { heights: Array(20).fill(0), columns: 4, rows: 5, size: [5, 9] as const };
    return {
      id: `${x}`,
      type: "static",
      hitbox: new HeightfieldHitbox({ ...shape, center: at(x, 0, 0) }),
    };
  };
  assertWalksAsOnOpenGround([field(-2.5), field(2.5)], 2, 40);
});

Deno.test("the seam between a mesh and a box is crossed as open ground is", () => {
  const halves = [mesh("a", sheet([-4, 0], 0, [-4, 4])), block("b", [0, 4], [-1, 0], [-4, 4])];
  assertWalksAsOnOpenGround(halves, 2, 40);
});

Deno.test("a wall of many triangles, meshes and boxes is slid along at full speed", () => {
  const panels = Array.from(
    { length: 12 },
    (_, i) =>
      i % 4 === 3
        ? block(`${i}`, [1, 2], [0, 3], [i, i + 1])
        : mesh(`${i}`, [0, 1, 2].flatMap((y) => wall([1, i], [1, i + 1], [y, y + 1]))),
  );
  const { state, run } = stage(panels, at(0.4, 0, 0.5)), move = { x: 0.6, z: 0.8 };
  run({ move }, 0.7);
  run({ move }, 1.5, {
    after() {
      assertAlmostEquals(state.velocity.z, 4.8, 1e-6);
      assertAlmostEquals(state.position.x, 0.5 - GAP, 1e-9);
    },
  });
});

Deno.test("a turned wall in float32 slows nobody, and its flush slabs hold nobody up", () => {
  const floors = [0, 1, 2, 3].flatMap((y) =>
    [0, 1, 2, 3, 4].flatMap((z) => cuboid([1, 2], [y * 0.25, y * 0.25 + 0.25], [3 * z, 3 * z + 3]))
  );
  const [cos, sin] = [Math.cos(0.7), Math.sin(0.7)],
    all = [...floors, ...cuboid([1, 2], [1, 4], [0, 15])];
  const positions = Float32Array.from(
    all,
    (value, k) =>
      k % 3 === 0
        ? 90 + value * cos + all[k + 2] * sin
        : k % 3 === 2
        ? value * cos - all[k - 2] * sin
        : value,
  );
  const hitbox = new MeshHitbox({ positions });
  const { state, run, height } = stage(
    [{ id: "wall", type: "static", hitbox }],
    at(90 + sin, 0, cos),
  );
  const input = { move: { x: 0.6, z: 0.8 }, yaw: 0.7 };
  run(input, 0.7);
  run(input, 0.7, { after: () => assertAlmostEquals(state.velocity.length(), 4.8, 1e-3) });
  run({ ...input, jump: true }, 0.1);
  run(input, 0.9, { after: () => assert(!state.isGrounded || height() === 0) });
  assertEquals(height(), 0);
});

Deno.test("a fence of one sheet stops a sprint from both sides, at any frame rate", () => {
  for (const side of [-1, 1]) {
    for (const dt of [...RATES, 0.25]) {
      const fence = mesh("fence", wall([0, -5], [0, 5], [0, 4]));
      const { state, run } = stage([fence], at(3 * side, 0, 0));
      run({ move: { x: -side, z: 0 }, sprint: true, jump: dt < 0.02 }, 2, { dt });
      assertAlmostEquals(state.position.x, side * (0.5 + GAP), 1e-9);
    }
  }
});

Deno.test("stairs with mixed winding are walked up and down at full speed, with eased feet", () => {
  const positions = [...FLOOR, ...stairs(10, 0.18, 0.3), ...sheet([3, 9], 1.8, [-2, 2])];
  for (const dt of RATES) {
    const level = mesh("stairs", mixWinding(positions, new Random(1)));
    const { state, run, height, events } = stage([level], at(-4, 0, 0), NO_GROUND);
    const open = stage([], at(-4, 0, 0));
    let feet = 0;
    const after = () => {
      assertLess(Math.abs(state.feet.y - feet), 8 * dt);
      feet = state.feet.y;
    };
    for (const [input, end] of [[RIGHT, 1.8], [{ left: true }, 0]] as const) {
      run(input, 1.8, { dt, after });
      open.run(input, 1.8, { dt });
      assertAlmostEquals(state.position.x, open.state.position.x, 1e-9);
      assertAlmostEquals(height(), end, 1e-9);
    }
    assertEquals(events, []);
  }
});

Deno.test("a step of stepHeight is climbed, and neither a higher one nor a wall of slats", () => {
  const climb = (positions: number[]) => {
    const { run, height } = stage([mesh("steps", positions)], at(-2, 0, 0));
    run(RIGHT, 1);
    return height();
  };
  assertAlmostEquals(climb(cuboid([0, 9], [0, Math.fround(0.3)], [-2, 2])), 0.3, 1e-6);
  assertEquals(climb(cuboid([0, 9], [0, 0.301], [-2, 2])), 0);
  assertLess(climb(stairs(30, 0.2, 0.01)), 0.31);
});

Deno.test("a sliver of 5 m by 0.4 mm holds the soles and stops the head", () => {
  const sliver = (y: number) => mesh("sliver", [0, y, -2.5, 0, y, 2.5, 4e-4, y, 0]);
  const underfoot = stage([sliver(1)], at(0.2, 3, 0));
  underfoot.run({}, 1);
  assertEquals([underfoot.height(), underfoot.state.groundObstacle?.id], [1, "sliver"]);

  const overhead = stage([sliver(2)], at(0.2, 0, 0));
  let highest = 0;
  overhead.run({ jump: true }, 1, { after: () => highest = Math.max(highest, overhead.height()) });
  assertAlmostEquals(highest, 0.2, 1e-9);

  const across = stage([sliver(1.7)], at(-2, 0, 0));
  across.run(RIGHT, 1);
  assertAlmostEquals(across.state.position.x, -0.5, GAP);
  across.run({ ...RIGHT, crouch: true }, 1);
  assertGreater(across.state.position.x, 2);
});

Deno.test("in a pit of three 60° faces it counts as grounded, and can jump", () => {
  const rim = [0, 1, 2].map((
    i,
  ) => [6 * Math.cos(i * 2.0944), 3 * tanDegrees(60), 6 * Math.sin(i * 2.0944)]);
  const pit = mesh("pit", rim.flatMap((corner, i) => [0, 0, 0, ...corner, ...rim[(i + 1) % 3]]));
  for (const dt of RATES) {
    const { state, run, height, events } = stage([pit], at(0.9, 5, 0.4), NO_GROUND);
    run({}, 3, { dt });
    assertEquals([state.isGrounded, events], [true, ["land pit"]]);
    // Three faces touch the rim a step above the soles.
    assertAlmostEquals(height(), 0.5 * tanDegrees(60) - 0.3, 0.03);
    const rest = height();
    run({ jump: true }, 0.3, { dt });
    assertGreater(height(), rest + 1);
  }
});

Deno.test("a steep hill is climbed neither in small steps nor by jumping again and again", () => {
  // A bowl, whose gradient passes 1 at 5 m from its middle and 2.5 m up.
  const bowl = mesh("bowl", terrain(24, 96, (x, z) => (x * x + z * z) / 10));
  for (const dt of RATES) {
    for (
      const input of [{}, { jump: true }, { jump: true, sprint: true }, { move: { x: 0.05, z: 0 } }]
    ) {
      const { state, run, height } = stage([bowl], at(4, 3, 0.3), NO_GROUND);
      let highest = 0;
      run({ yaw: 0.2, ...input, right: !input.move }, 8, {
        dt,
        after: () => highest = Math.max(highest, state.isGrounded ? height() : 0),
      });
      assert(highest > 2.2 && highest < 2.9, `it stood ${highest} m up`);
    }
  }
});

Deno.test("on a slope the feet are on the surface, over its foot and crest too", () => {
  const hill = [...sheet([-9, 0], 0, [-9, 9]), ...sheet([0, 3], 0, [-9, 9], 2.7)];
  const tops = [
    mesh("top", sheet([3, 12], 2.7, [-9, 9])),
    block("top", [3, 12], [0, 2.7], [-9, 9]),
  ];
  for (const top of tops) {
    const { state, run } = stage([mesh("hill", hill), top], at(-2, 0, 0), NO_GROUND);
    const after = () => {
      const { x, y } = state.feet, isOnSlope = x > 0 && x < 3;
      assertAlmostEquals(y, Math.min(2.7, Math.max(0, 0.9 * x)), 1e-4);
      assertAlmostEquals(state.groundNormal.x, isOnSlope ? -0.9 / Math.hypot(1, 0.9) : 0, 1e-9);
    };
    run({ move: { x: 0.9, z: 0.3 } }, 1.4, { after });
    run({ move: { x: -0.9, z: 0.3 } }, 1.4, { after });
  }
});

Deno.test("the feet do not hang below a ledge that the rim stands on", () => {
  for (const top of [0.2, 2]) {
    const level = mesh("level", [...FLOOR, ...cuboid([0, 3], [0, top], [-2, 2])]);
    const { state, run } = stage([level], at(1, top, 0), NO_GROUND);
    while (state.position.x > -0.4) run({ move: { x: -0.1, z: 0 } }, FRAME);
    run({}, 0.5);
    assertEquals([state.feet.y, state.isGrounded], [top, true]);
  }
});

Deno.test("it slides along the crease where a slope meets a ceiling, and never through", () => {
  const ceilings = [
    mesh("ceiling", terrain(60, 30, () => 3)),
    mesh("ceiling", sheet([-6, 12], 3.8, [-30, 30], 2.2)),
    block("ceiling", [-9, 9], [3, 4], [-30, 30]),
  ];
  for (const ceiling of ceilings) {
    for (const dt of RATES) {
      const slope = mesh("slope", terrain(60, 40, (x) => x / 2));
      const { state, run, height } = stage([slope, ceiling], at(0, 0.25, -20), NO_GROUND);
      const input = { move: { x: 0.8, z: 0.6 } };
      run(input, 1.5, { dt });
      const { x } = state.position;
      run(input, 6, { dt, after: () => assertAlmostEquals(state.velocity.z, 3.6, 1e-3) });
      assertAlmostEquals(state.position.x, x, 1e-3);
      assertAlmostEquals(height(), 1.2, 0.06);
    }
  }
});

Deno.test("it slides along a crease that curves", () => {
  const cone = mesh("cone", terrain(30, 60, (x, z) => 4 - Math.hypot(x, z) / 2));
  const { state, run } = stage([cone, mesh("roof", sheet([-20, 20], 3, [-20, 20]))], at(8, 0.3, 0));
  let turned = 0, bearing = 0;
  for (let frame = 0; frame < 600; frame++) {
    run({ move: { x: -0.7, z: 0.7 }, yaw: -bearing }, FRAME);
    const now = Math.atan2(state.position.z, state.position.x);
    turned += (now - bearing + 2 * Math.PI) % (2 * Math.PI);
    bearing = now;
  }
  // 10 s at 4.2 m/s round a circle of 6.1 m.
  assertAlmostEquals(turned, 42 / 6.1, 0.5);
});

Deno.test("a ramp is entered from its side, where that is low enough", () => {
  const wedge = mesh("ramp", [...sheet([0, 6], 0, [0, 4], 3), 0, 0, 0, 6, 0, 0, 6, 3, 0]);
  for (const [x, isEntered] of [[0.4, true], [2, false]] as const) {
    const { state, run } = stage([wedge], at(x, 0, -2));
    run({ backward: true }, 0.7);
    assertEquals(state.position.z > 1, isEntered);
  }
});

Deno.test("a jump along a wall that leans over it goes on rising", () => {
  const overhang = mesh("wall", quad([1, 0, -5], [1, 0, 5], [0.5, 6, 5], [0.5, 6, -5]));
  const { run, height } = stage([overhang]);
  run(RIGHT, 0.5);
  run({ ...RIGHT, jump: true }, 0.4);
  assertAlmostEquals(height(), 1.6, 0.01);
});

Deno.test("upright hitboxes keep their rules on a mesh floor", () => {
  const pole = new CircleHitbox({ center: at(2, 0, 0.2), radius: 0.4 });
  const worlds: Obstacle[][] = [
    [{ id: "pole", type: "static", hitbox: pole }],
    [block("kerb", [1, 9], [0, 0.3], [-9, 9]), block("wall", [3, 9], [0, 2], [-9, 9])],
    [block("kerb", [1, 9], [0, 0.2], [-9, 9]), block("beam", [0, 9], [1.9, 3], [-9, 9])],
    [ramp("gentle", [1, 4], 2)],
    [ramp("steep", [1, 2], 2)],
    [ramp("low and steep", [1, 1.1], 0.25)],
  ];
  for (const obstacles of worlds) {
    const mixed = stage([mesh("floor", FLOOR), ...obstacles], at(0, 0, 0), NO_GROUND);
    const upright = stage(obstacles);
    for (let frame = 0; frame < 90; frame++) {
      for (const { player } of [mixed, upright]) player.update({ move: { x: 0.9, z: 0.1 } }, FRAME);
      assertLess(mixed.state.position.distanceTo(upright.state.position), 1e-4, obstacles[0].id);
    }
  }
});

Deno.test("a mesh that is not touched changes no bit of a walk among upright hitboxes", () => {
  const obstacles = [ramp("ramp", [1, 4], 2), block("wall", [5, 6], [0, 5], [-9, 9])];
  const dome = mesh("dome", cuboid([-50, 50], [-50, 50], [-50, 50]));
  const inside = stage([dome, ...obstacles]), outside = stage(obstacles);
  for (let frame = 0; frame < 200; frame++) {
    const input = { forward: true, yaw: -1.3 + frame / 50, jump: frame % 70 === 60 };
    for (const { player } of [inside, outside]) player.update(input, frame % 9 ? FRAME : 0.2);
    assertEquals([inside.state.feet, inside.state.velocity], [
      outside.state.feet,
      outside.state.velocity,
    ]);
  }
});

Deno.test("a start in triangles is moved out by the shortest way, never through a floor", () => {
  const room = mesh("room", [
    ...cuboid([-3, 3], [0, 2.5], [-3, 3]),
    ...sheet([-9, 9], -3, [-9, 9]),
  ]);
  const rim = 2.5 - GAP;
  const cases = [
    [at(0, -0.2, 0), at(0, 0, 0)],
    [at(0, -0.8, 0), at(0, 0, 0)],
    [at(2.8, 0, 0), at(rim, 0, 0)],
    [at(3.1, -3, 0), at(3.1, -3, 0)],
    [at(2.8, 0, 2.6), at(rim, 0, rim)],
    [at(2.8, -0.1, 0), at(rim, 0, 0)],
    [at(0, 0.9, 0), at(0, 0.7, 0)],
  ];
  for (const [start, end] of cases) {
    const { state, height } = stage([room], start, NO_GROUND), { x, z } = state.position;
    assertLess(
      Math.hypot(x - end.x, height() - end.y, z - end.z),
      2e-3,
      JSON.stringify([start, state.feet]),
    );
  }
  const buried = stage([mesh("floor", FLOOR)], at(0, -1.5, 0), NO_GROUND);
  assertEquals(buried.height(), 0);
});

Deno.test("a start under a low ceiling is led out from under it, and not up through it", () => {
  const ceilings = [cuboid([-1.5, 1.5], [1, 3], [-2, 2]), sheet([-4, 4], 1.7, [-5, 5])];
  for (const [i, x] of [2, 4.5].entries()) {
    const { state, height } = stage(
      [mesh("level", [...FLOOR, ...ceilings[i]])],
      at(0, 0, 0),
      NO_GROUND,
    );
    assertAlmostEquals(Math.abs(state.position.x), x, 2 * GAP);
    assertEquals(height(), 0);
  }
});

Deno.test("walking on a mesh 100 km out is as at the origin", () => {
  const positions = [...FLOOR, ...stairs(5, 0.2, 0.3), ...wall([-9, 1], [9, 2], [0, 4])];
  const [near, far] = [0, 1e5].map((x) => {
    const hitbox = new MeshHitbox({ positions, center: at(x, 0, -x), rotation: 0.3 });
    const { state, run } = stage(
      [{ id: "level", type: "static", hitbox }],
      at(x - 3, 0, -x),
      NO_GROUND,
    );
    run({ move: { x: 0.8, z: 0.3 } }, 1.5);
    return state.position.clone().sub(at(x, 0, -x));
  });
  assertLess(near.distanceTo(far), 1e-6);
});

Deno.test("a round platform beside a mesh is level, and the feet go from it onto a slope", () => {
  const hitbox = new CircleHitbox({ center: at(-2, 0.5, 0), radius: 2, height: 1 });
  const platform: Obstacle = { id: "platform", type: "static", hitbox };
  const slope = mesh("slope", sheet([0, 2], 0.998, [-1, 1], -0.002));
  const { run, state } = stage([platform, slope], at(-1, 1, 0), { profile: "human" });
  run(RIGHT, 1.5, {
    after() {
      const { feet, groundNormal } = state;
      assertAlmostEquals(groundNormal.length(), 1, 1e-9, `at ${feet.x}`);
      assertAlmostEquals(feet.y, Math.min(1, 1 - feet.x / 2), 0.01, `at ${feet.x}`);
    },
  });
  assertGreater(state.feet.x, 1);
});

Deno.test("the feet do not jump where a mesh ends beside a ramp that the rim stands on", () => {
  // The centre is off the ramp's side, where the ramp's plane is 22 cm below the soles.
  const kerb = mesh("kerb", wall([-5, 10.3], [2, 10.3], [0, 1.2]));
  const { run, state } = stage([ramp("ramp", [0, 8], 4), kerb], at(1.9, 1.3, 10.2));
  let { y } = state.feet;
  run({ move: { x: 0.1, z: 0 } }, 2, {
    after() {
      assertLess(Math.abs(state.feet.y - y), 0.09, `at ${state.feet.x}`);
      y = state.feet.y;
    },
  });
  assertGreater(state.feet.x, 2.8);
});

Deno.test("crouching on a steep face does not drop a walker with a high step through it", () => {
  const gully = mesh("gully", [...sheet([-3, 0], 6, [-9, 9], 0), ...sheet([0, 3], 0, [-9, 9], 6)]);
  for (const stepHeight of [0.3, 0.5, 0.8]) {
    for (const seconds of [0.3, 0.5, 2]) {
      const profile = { collision: { stepHeight } };
      const { run, state } = stage([gully], at(1.5, 4.2, 0), { ...NO_GROUND, profile });
      run({}, seconds);
      run({ crouch: true }, 2);
      assert(state.isGrounded && state.feet.y > 0, `step ${stepHeight}, after ${seconds} s`);
    }
  }
  const { run, state } = stage([mesh("floor", FLOOR)], at(0, 0, 0), {
    profile: { collision: { stepHeight: 0.8 } },
  });
  run({ crouch: true }, FRAME);
  assert(state.isCrouching);
});
