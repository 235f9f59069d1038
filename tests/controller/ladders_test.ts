import { assert, assertAlmostEquals, assertEquals, assertFalse, assertLess } from "@std/assert";
import type { Obstacle } from "../../grid/mod.ts";
import { CircleHitbox } from "../../hitboxes/mod.ts";
import { cuboid, mesh, sheet } from "../meshes/shapes.ts";
import { at, block, RIGHT, stage } from "./support.ts";

const LEFT = { left: true }, LADDER = { type: "trigger", climbable: true } as const;
const TOWER = block("tower", [2, 30], [0, 4], [-9, 9]);

function ladder(top = 4, depth = 0.2, more: Partial<Obstacle> = {}): Obstacle {
  return block("ladder", [2 - depth, 2], [0, top], [-0.4, 0.4], { ...LADDER, ...more });
}

Deno.test("a player climbs a ladder at 2 m/s, hangs without input, and faces it", () => {
  const { state, run, height } = stage([TOWER, ladder()]);
  run(RIGHT, 0.5);
  assert(state.isClimbing && !state.isGrounded);
  const from = height();
  run({ right: true, sprint: true, yaw: 0.5 }, 1);
  assertAlmostEquals(height() - from, 2, 1e-9);
  assertAlmostEquals(state.velocity.y, 2, 1e-9);
  run({}, 1);
  assertAlmostEquals(height() - from, 2, 1e-9);
  assertAlmostEquals(state.rotation, Math.PI / 2, 1e-9);
  assertEquals([state.isClimbing, state.position.z, state.velocity.y], [true, 0, 0]);
});

Deno.test("climbSpeed sets the pace", () => {
  const profile = { movement: { climbSpeed: 0.5 } };
  const { state, run } = stage([TOWER, ladder()], at(1, 0, 0), { profile });
  run(RIGHT, 1);
  assertAlmostEquals(state.velocity.y, 0.5, 1e-9);
});

Deno.test("a player gets off at the top, on again from there, and off at the bottom", () => {
  const pole = new CircleHitbox({ center: at(1.8, 2, 0), radius: 0.1, height: 4 });
  const ladders = [
    ...[3.8, 4, 5].flatMap((top) => [0.05, 0.3, 0.8, 1.5].map((depth) => ladder(top, depth))),
    { ...ladder(), hitbox: pole },
  ];
  for (const [i, rungs] of ladders.entries()) {
    for (const profile of ["default", "human"] as const) {
      for (const dt of [1 / 30, 1 / 144]) {
        const { state, run, height, events } = stage([TOWER, rungs], at(-1, 0, 0), { profile });
        const name = `ladder ${i}, ${profile}, ${dt}`;
        let highest = 0, fastest = 0;
        run(RIGHT, 5, { dt, after: () => highest = Math.max(highest, height()) });
        assertEquals([height(), state.isGrounded, state.isClimbing], [4, true, false], name);
        assertLess(highest, 4.1, name);
        run(LEFT, 7, { dt, after: () => fastest = Math.min(fastest, state.velocity.y) });
        assertEquals([height(), state.isGrounded, state.isClimbing], [0, true, false], name);
        assertAlmostEquals(fastest, -2, 1e-6, name);
        assertFalse(events.includes("land"), name);
      }
    }
  }
});

Deno.test("a player who walks past a ladder, or through a plain trigger, does not climb", () => {
  const past = stage([TOWER, ladder()], at(1.45, 0, -3));
  past.run({ backward: true }, 1, { after: () => assertFalse(past.state.isClimbing) });
  const plain = stage([TOWER, ladder(4, 0.2, { climbable: false })]);
  plain.run(RIGHT, 1);
  assertEquals(plain.height(), 0);
});

Deno.test("a jump takes a player off a ladder, away from it", () => {
  const { state, run, events, height } = stage([TOWER, ladder()]);
  run(RIGHT, 1);
  run({ jump: true }, 1 / 60);
  assert(!state.isClimbing && state.velocity.y > 7 && state.velocity.x < 0);
  run({}, 2);
  assertEquals(height(), 0);
  assertEquals(events, ["triggerEnter ladder", "jump ladder", "triggerExit ladder", "land"]);
});

Deno.test("a player falls when the ladder goes, or on leaving its side", () => {
  for (const leave of ["remove", "update", "side"]) {
    const { grid, state, run, height } = stage([TOWER, ladder()]);
    run(RIGHT, 1);
    grid.updateObstacle("ladder", { name: "rungs" });
    run({}, 0.1);
    assert(state.isClimbing);
    if (leave === "remove") grid.removeObstacle("ladder");
    if (leave === "update") grid.updateObstacle("ladder", { climbable: false });
    run({ forward: leave === "side" }, 2);
    assertEquals([height(), state.isClimbing], [0, false]);
  }
});

Deno.test("a ladder stops a player at a ceiling, and at its top if there is no landing", () => {
  const wall = block("wall", [2, 3], [0, 9], [-9, 9]);
  const roofed = stage([wall, ladder(), block("roof", [-9, 2], [3, 4], [-9, 9])]);
  roofed.run(RIGHT, 3);
  assertAlmostEquals(roofed.height(), 1.2, 1e-9);
  const open = stage([wall, ladder()]);
  open.run(RIGHT, 4);
  assertEquals([open.height(), open.state.isClimbing], [4, true]);
});

Deno.test("a ladder through a hatch lets a player off on the floor round it", () => {
  const wall = block("wall", [2, 3], [0, 9], [-9, 9]);
  const { state, run, height, player } = stage([
    wall,
    ladder(),
    block("loft", [-9, 0.7], [3.8, 4], [-9, 9]),
  ]);
  run(RIGHT, 1);
  while (state.isClimbing) player.update(RIGHT, 1 / 60);
  assertEquals([height(), state.groundObstacle?.id], [4, "loft"]);
});

Deno.test("ladders that are stacked climb as one", () => {
  const upper = block("upper", [1.8, 2], [2, 4], [-0.4, 0.4], LADDER);
  const { run, height } = stage([TOWER, ladder(2), upper]);
  run(RIGHT, 3);
  assertEquals(height(), 4);
});

Deno.test("a ladder on a moving thing carries its climber", () => {
  const ship = { group: "ship" };
  const { grid, state, run, height } = stage([
    { ...TOWER, ...ship, type: "dynamic" },
    ladder(4, 0.2, ship),
  ]);
  run(RIGHT, 1);
  const { x } = state.position, y = height();
  run({}, 1, { before: (time) => grid.moveObstacle("ship", at(15.9 + 3 * time, 2 + time, time)) });
  assert(state.isClimbing);
  assertLess(state.position.distanceTo(at(x + 3, y + 1.5, 1)), 1e-6);
});

Deno.test("a climber stops under another", () => {
  const { player, add, height } = stage([TOWER, ladder()], at(1, 0, 0));
  const second = add(at(-2, 0, 0));
  for (let frame = 0; frame < 300; frame++) {
    player.update({ right: frame < 90 }, 1 / 60);
    second.update({ right: frame > 90 }, 1 / 60);
  }
  const { feet, isClimbing } = second.getState();
  assert(isClimbing && player.getState().isClimbing);
  assertAlmostEquals(height() - feet.y, 1.82, 0.021);
});

Deno.test("a ladder on a mesh is climbed and descended as well", () => {
  const level = mesh("level", [
    ...sheet([-20, 30], 0, [-9, 9]),
    ...cuboid([2, 30], [0, 4], [-9, 9]),
  ]);
  for (const dt of [1 / 30, 1 / 144]) {
    const { state, run, height, events } = stage([level, ladder()], at(0, 0, 0), { groundY: null });
    for (const [input, floor] of [[RIGHT, 4], [LEFT, 0]] as const) {
      run(input, 3.5, { dt });
      assertAlmostEquals(height(), floor, 1e-6);
      assert(state.isGrounded && !events.some((event) => event.startsWith("land")));
    }
  }
});
