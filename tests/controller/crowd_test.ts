import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { assertNear } from "../hitboxes/support.ts";
import { at, block, FRAME, GAP, RIGHT, stage } from "./support.ts";

Deno.test("solid characters block each other until one is disposed", () => {
  const { run, state, add, detector } = stage(), other = add(at(3, 0, 0), { profile: "heavy" });
  run({ right: true, sprint: true }, 1, { dt: 0.25, after: () => other.update({}, 0.25) });
  assertAlmostEquals(state.position.x, 1.9 - GAP, 1e-9);
  assertEquals([other.getState().position.x, state.velocity.x], [3, 0]);
  assertEquals(detector.checkCollision(at(3, 0.5, 0)).collided, false);
  other.dispose();
  run(RIGHT, 1);
  assertGreater(state.position.x, 7);
});

Deno.test("characters pass when one is not solid, or on another level", () => {
  const bridge = block("bridge", [2, 4], [2, 2.2], [-2, 2]);
  for (
    const [isSolid, otherIsSolid, y] of [[false, true, 0], [true, false, 0], [
      true,
      true,
      2.2,
    ]] as const
  ) {
    const { run, state, add } = stage([bridge], at(0, 0, 0), { solid: isSolid });
    add(at(3, y, 0), { solid: otherIsSolid });
    run(RIGHT, 1);
    assertNear(state.position, at(5.8, 0.5, 0), 1e-6);
  }
});

Deno.test("mass shares out the separation, and a wall takes none of it", () => {
  const { run, state, add } = stage([], at(0, 0, 0), { profile: { character: { mass: 30 } } });
  const other = add(at(0.6, 0, 0), { profile: { character: { mass: 90 } } }).getState();
  run({}, FRAME);
  assertAlmostEquals(state.position.x, -0.75 * (0.4 + GAP), 1e-9);
  assertAlmostEquals(other.position.x, 0.6 + 0.25 * (0.4 + GAP), 1e-9);

  const walled = stage([block("wall", [1.1 + GAP, 2], [0, 3], [-9, 9])]);
  const pinned = walled.add(at(0.6, 0, 0)).getState();
  walled.run({}, FRAME);
  assertAlmostEquals(pinned.position.x, 0.6, 1e-9);
  assertAlmostEquals(walled.state.position.x, -0.4 - GAP, 1e-9);
});

Deno.test("twenty characters made on one spot come apart", () => {
  const { player, add } = stage();
  const all = [player, ...Array.from({ length: 19 }, () => add(at(0, 0, 0)))];
  for (let frame = 0; frame < 120; frame++) for (const one of all) one.update({}, FRAME);
  all.forEach((a, i) => {
    assertLess(a.getState().position.length(), 12);
    for (const b of all.slice(0, i)) {
      assertGreater(a.getState().position.distanceTo(b.getState().position), 0.99);
    }
  });
});
