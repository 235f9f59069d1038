// Contact is judged against the surface: a cabin that moves steadily feels like one that stands.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import type { CharacterInput } from "../../controller/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import type { Point } from "../hitboxes/brute_force.ts";
import { at, block, FRAME, GAP, RIGHT, stage } from "./support.ts";

const CABIN = { type: "dynamic", group: "cabin" } as const;
const FLOOR = block("floor", [-9, 9], [-1, 0], [-9, 9], CABIN);
const RATES = [10, 30, 60, 144];

/** Plays inputs in a cabin that moves at a velocity. Gives the track in the cabin, and each landing. */
function ride(
  parts: Obstacle[],
  velocity: Point,
  hz: number,
  inputAt: (frame: number) => CharacterInput,
  soles: Point = at(0, 0, 0),
) {
  const { grid, player, state, height } = stage(parts, soles, { groundY: null });
  const track: Point[] = [], landings: { frame: number; speed: number }[] = [];
  const bounds = parts.map(({ hitbox }) => hitbox.getBounds());
  const center = bounds.reduce((all, { min, max }) => ({
    min: all.min.min(min),
    max: all.max.max(max),
  }));
  const start = center.min.add(center.max).multiplyScalar(0.5);
  player.on("land", ({ speed }) => landings.push({ frame: track.length, speed }));
  for (let frame = -2; frame < 2 * hz; frame++) {
    const time = (frame + 3) / hz;
    const x = velocity.x * time, y = velocity.y * time, z = velocity.z * time;
    grid.moveObstacle("cabin", at(start.x + x, start.y + y, start.z + z));
    player.update(frame < 0 ? {} : inputAt(frame), 1 / hz);
    if (frame >= 0) track.push(at(state.position.x - x, height() - y, state.position.z - z));
  }
  return { track, landings };
}

function assertAlike(moving: ReturnType<typeof ride>, still: ReturnType<typeof ride>): void {
  assertEquals(moving.landings.map((it) => it.frame), still.landings.map((it) => it.frame));
  still.landings.forEach(({ speed }, i) =>
    assertAlmostEquals(moving.landings[i].speed, speed, 1e-4)
  );
  still.track.forEach((point, i) => {
    for (const axis of ["x", "y", "z"] as const) {
      assertAlmostEquals(moving.track[i][axis], point[axis], 1e-4, `${axis} in frame ${i}`);
    }
  });
}

const STILL = at(0, 0, 0);
const jumpOnce = (frame: number): CharacterInput => ({ jump: frame === 0 });

Deno.test("a jump on a rising lift lands after 0.8 s at 8 m/s, and has the arc of any other", () => {
  for (const hz of RATES) {
    for (const speed of [3, 7, 12, 20]) {
      const moving = ride([FLOOR], at(0, speed, 0), hz, jumpOnce);
      assertEquals(moving.landings.length, 1);
      assertEquals(moving.landings[0].frame + 1, Math.ceil(0.8 * hz));
      assertAlmostEquals(moving.landings[0].speed, 8, 1e-4);
      assertAlike(moving, ride([FLOOR], STILL, hz, jumpOnce));
    }
  }
});

Deno.test("a held jump repeats on a rising lift as often as on a still one", () => {
  const held = () => ({ jump: true });
  assertAlike(ride([FLOOR], at(0, 12, 0), 60, held), ride([FLOOR], STILL, 60, held));
});

Deno.test("a jump ignores the speed of a sinking lift, and its landing is measured against the lift", () => {
  for (const hz of RATES) {
    const { landings } = ride([FLOOR], at(0, -6, 0), hz, jumpOnce);
    assertEquals(landings.map(({ frame }) => frame + 1), [Math.ceil(1.4 * hz - 1e-9)]);
    assertAlmostEquals(landings[0].speed, 14, 1e-4);
  }
});

Deno.test("the roof of a rising cabin stops a jump as a still roof does", () => {
  const parts = [FLOOR, block("roof", [-9, 9], [2.5, 3], [-9, 9], CABIN)];
  for (const speed of [3, 12]) {
    assertAlike(ride(parts, at(0, speed, 0), 60, jumpOnce), ride(parts, STILL, 60, jumpOnce));
  }
});

Deno.test("a step off a crate on a lift falls as it does on a still one", () => {
  const parts = [FLOOR, block("crate", [-1, 1], [0, 1], [-1, 1], CABIN)];
  const walk = (frame: number) => ({ right: frame < 40 });
  for (const speed of [-6, 3, 12]) {
    const fall = (velocity: Point) => ride(parts, velocity, 60, walk, at(0, 1, 0));
    assertAlike(fall(at(0, speed, 0)), fall(STILL));
  }
});

Deno.test("a jump against the rear wall of a moving cabin stays against it", () => {
  const parts = [FLOOR, block("rear", [-2, -0.5 - GAP], [0, 5], [-9, 9], CABIN)];
  assertAlike(ride(parts, at(9, 0, 2), 60, jumpOnce), ride(parts, STILL, 60, jumpOnce));
});

Deno.test("setVelocity on a rising lift is relative to the lift", () => {
  const { grid, player, run } = stage([FLOOR], STILL, { groundY: null }), speeds: number[] = [];
  player.on("land", ({ speed }) => speeds.push(speed));
  run({}, 1.5, {
    before(time) {
      if (time === 5 * FRAME) player.setVelocity(at(0, 5, 0));
      grid.moveObstacle("cabin", at(0, 12 * time - 0.5, 0));
    },
  });
  assertEquals(speeds.length, 1);
  assertAlmostEquals(speeds[0], 5, 1e-4);
});

Deno.test("a character that presses on a receding wall keeps pace with it", () => {
  for (const speed of [0.5, 3, 5]) {
    const wall = block("wall", [1, 2], [0, 3], [-5, 5], { type: "dynamic" });
    const { grid, state, run } = stage([wall]);
    run(RIGHT, 3, {
      before: (time) => grid.moveObstacle("wall", at(1.5 + speed * time, 1.5, 0)),
      after(time) {
        if (time < 2) return;
        assertAlmostEquals(state.velocity.x, speed, 1e-9);
        assertAlmostEquals(state.position.x, 0.5 - GAP + speed * time, 1e-6);
      },
    });
  }
});

Deno.test("a character that presses into a receding corner keeps pace with it", () => {
  const { grid, state, run } = stage([
    block("east", [1, 2], [0, 3], [-2, 2], CABIN),
    block("south", [-2, 2], [0, 3], [1, 2], CABIN),
  ]);
  run({ right: true, backward: true }, 2, {
    before: (time) => grid.moveObstacle("cabin", at(3 * time, 1.5, 2 * time)),
    after: (time) => assert(time < 1.5 || state.velocity.distanceTo(at(3, 0, 2)) < 1e-6),
  });
});
