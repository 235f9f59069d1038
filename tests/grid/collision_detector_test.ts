import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { CharacterController } from "../../controller/mod.ts";
import { Vector3 } from "../../core/three.ts";
import type { CastResult, QueryOptions } from "../../grid/mod.ts";
import { BoxHitbox, PolygonHitbox, RampHitbox } from "../../hitboxes/mod.ts";
import type { Point } from "../hitboxes/brute_force.ts";
import { at, L_SHAPE } from "../hitboxes/solids.ts";
import { assertContact, assertNear, assertNoContact } from "../hitboxes/support.ts";
import { box, pillar, worldWith } from "./support.ts";

function assertHit(result: CastResult, distance: number, normal: Point): void {
  assert(result.collided);
  assertAlmostEquals(result.distance, distance, 1e-9);
  assertNear(result.normal, normal);
}

Deno.test("checkCollision gives the deepest contact of a probe of radius 0.5", () => {
  const { grid, detector } = worldWith([pillar("far", -0.9, 0), pillar("near", 0.7, 0)]);
  const result = detector.checkCollision(at(0, 1, 0));
  assertContact(result, 0.3, at(-1, 0, 0));
  assertStrictEquals(result.obstacle, grid.getObstacle("near"));
  assert(result.normal instanceof Vector3);
  assertContact(detector.checkCollision(at(0, 1, 0), {}), 0.3);
  assertContact(detector.checkCollision(at(0, 1, 0), { radius: 0.25 }), 0.05);
  assertNoContact(detector.checkCollision(at(0, 1, 0), 0.2));
});

Deno.test("a tie goes to the obstacle that was added first", () => {
  for (const ids of [["a", "b", "c"], ["c", "b", "a"]]) {
    const { grid, detector } = worldWith(ids.map((id) => box(id, 0, 0)));
    grid.moveObstacle(ids[0], at(50, 1, 0));
    grid.moveObstacle(ids[0], at(0, 1, 0));
    assertEquals(detector.checkCollision(at(0.6, 1, 0)).obstacle?.id, ids[0]);
    assertEquals(detector.raycast(at(9, 1, 0), at(0, 1, 0)).obstacle?.id, ids[0]);
  }
});

Deno.test("a cast meets sides, corners, tops and undersides, with a normal in 3D", () => {
  const { detector } = worldWith([box("block", 0, 0, 2, 2)]);
  assertHit(detector.raycast(at(-5, 1, 0), at(5, 1, 0)), 4, at(-1, 0, 0));
  assertHit(detector.raycast(at(-5, 1, 1.3), at(5, 1, 1.3), 0.5), 3.6, at(-0.8, 0, 0.6));
  assertHit(detector.raycast(at(1.4, 5, 0), at(1.4, 0, 0), 0.5), 2.5, at(0, 1, 0));
  assertHit(detector.raycast(at(-3, -4, 0), at(3, 4, 0)), 5, at(0, -1, 0));
  const { point, penetration } = detector.raycast(at(-5, 1, 0), at(5, 1, 0), 0.5);
  assertEquals([point.toArray(), penetration], [[-1.5, 1, 0], 0]);
});

Deno.test("a probe meets a ramp with its rim", () => {
  const hitbox = new RampHitbox({ center: at(0, 1.5, 0), size: [4, 3, 2] });
  const { detector } = worldWith([{ id: "ramp", type: "static", hitbox }]), up = at(-0.6, 0.8, 0);
  const assertSlope = (result: CastResult, distance: number) => {
    assertAlmostEquals(result.distance, distance, 1e-8);
    assertNear(result.normal, up);
  };
  assertSlope(detector.raycast(at(0, 5, 0), at(0, 0, 0)), 3.5);
  assertSlope(detector.raycast(at(-5, 1.5, 0), at(5, 1.5, 0)), 5);
  assertSlope(detector.raycast(at(0, 5, 0), at(0, 0, 0), 0.4), 2.8);
  assert(detector.hasLineOfSight(at(-2, 0.01, 0), at(2, 3.01, 0)));
});

Deno.test("a miss ends at the target, and sees no floor, no character and nothing beyond", () => {
  const { detector } = worldWith([box("beyond", 4, 0)]);
  new CharacterController(detector, at(1, 0.5, 0));
  assertNoContact(detector.checkCollision(at(1, 0.5, 0)));
  const result = detector.raycast(at(0, 2, 0), at(3, -2, 0));
  assertNoContact(result);
  assertEquals([result.obstacle, result.distance, result.point.toArray()], [null, 5, [3, -2, 0]]);
  assertNoContact(detector.checkCollision(at(0, -1, 0)));
});

Deno.test("a start inside hits at 0, whichever way it goes", () => {
  const hitbox = new PolygonHitbox({ vertices: L_SHAPE, center: at(10, 0, 0) });
  const { detector } = worldWith([box("block", 0, 0, 2, 2), { id: "L", type: "static", hitbox }]);
  for (const from of [at(0.75, 1, 0), at(10.25, 1, 0.25)]) {
    for (const to of [from, at(30, 1, 0), at(-30, 1, 0), { ...from, y: 9 }]) {
      const result = detector.raycast(from, to);
      assertContact(result, 0.25);
      assertNear(result.point, from);
      assertEquals([result.distance, detector.hasLineOfSight(from, to)], [0, false]);
    }
  }
});

Deno.test("touching is not a hit", () => {
  const { detector } = worldWith([box("block", 0, 0, 2, 2), pillar("post", 9, 0)]);
  const clear: [Point, Point, number][] = [
    [at(-5, 1, 1.5), at(5, 1, 1.5), 0.5],
    [at(5, 1, 1), at(15, 1, 1), 0.5],
    [at(-5, 2.5, 0), at(5, 2.5, 0), 0.5],
    [at(-5, 2, 0), at(5, 2, 0), 0],
    [at(-5, 1, 0), at(-1, 1, 0), 0],
    [at(-1, 1, 0), at(-5, 1, 0), 0],
    [at(-1.5, 1, 0), at(-1.5, 1, 0), 0.5],
    [at(-1.5, 1, 0), at(-1.5, 9, 0), 0.5],
  ];
  for (const cast of clear) assert(detector.hasLineOfSight(...cast), JSON.stringify(cast));
  assertHit(detector.raycast(at(-1.5, 1, 0), at(0, 1, 0), 0.5), 0, at(-1, 0, 0));
});

Deno.test("no ray slips through the seam between flush solids", () => {
  const upper = new BoxHitbox({ center: at(0, 3, 0), size: [1, 2, 1] });
  const { detector } = worldWith([
    box("a", 0, 0),
    box("beside", 1, 0),
    box("by a corner", -1, 1),
    { id: "above", type: "static", hitbox: upper },
  ]);
  assertHit(detector.raycast(at(0.5, 1, -5), at(0.5, 1, 5)), 4.5, at(0, 0, -1));
  assertHit(detector.raycast(at(0, 2, -5), at(0, 2, 5)), 4.5, at(0, 0, -1));
  assert(!detector.hasLineOfSight(at(-2.5, 1, -1.5), at(1.5, 1, 2.5)));
  assert(!detector.hasLineOfSight(at(0.5, 1.9, 0), at(0.5, -1, 0)));
});

Deno.test("each query obeys mask, ignore and triggers", () => {
  const { detector } = worldWith([
    { ...pillar("zone", 0, 0, 4), type: "trigger" },
    pillar("wall", 0, 0, 3),
    { ...pillar("glass", 0, 0, 2), layers: 0b110 },
    { ...pillar("ghost", 0, 0, 1), layers: 2 ** 31 },
  ]);
  const cases: [QueryOptions, string | undefined][] = [
    [{}, "wall"],
    [{ triggers: true }, "zone"],
    [{ ignore: ["wall"] }, "glass"],
    [{ mask: 0b100 }, "glass"],
    [{ mask: 1 << 31 }, "ghost"],
    [{ mask: 0b1000 }, undefined],
    [{ mask: 0 }, undefined],
    [{ mask: 1, ignore: ["wall", "zone"], triggers: true }, undefined],
  ];
  for (const [options, id] of cases) {
    assertEquals(detector.checkCollision(at(0, 1, 0), options).obstacle?.id, id);
    assertEquals(detector.raycast(at(-9, 1, 0), at(9, 1, 0), options).obstacle?.id, id);
    assertEquals(detector.hasLineOfSight(at(-9, 1, 0), at(9, 1, 0), options), !id);
  }
});

Deno.test("a query overwrites all of `out`, even when that holds its arguments", () => {
  const { detector } = worldWith([box("block", 0, 0, 2, 2)]);
  const out = detector.raycast(at(0.5, 1, 0), at(9, 1, 0));
  assertStrictEquals(detector.raycast(at(5, 1, 0), at(9, 1, 0), { out }), out);
  assertEquals(out, detector.raycast(at(5, 1, 0), at(9, 1, 0)));
  assertHit(detector.raycast(out.point, at(0, 1, 0), { out }), 8, at(1, 0, 0));
  const expected = detector.raycast(out.normal, at(5, 0, 0));
  assertEquals(detector.raycast(out.normal, at(5, 0, 0), { out }), expected);

  const contact = detector.checkCollision(at(0, 1, 0));
  assertStrictEquals(detector.checkCollision(at(9, 1, 0), { out: contact }), contact);
  assertEquals(contact, detector.checkCollision(at(9, 1, 0)));
});

Deno.test("queries are exact 100 km from the origin, and across the whole world", () => {
  const far = 1e5, { detector } = worldWith([box("east", far, far), pillar("west", -far, -far)]);
  assertContact(detector.checkCollision(at(far + 0.75, 1, far)), 0.25, at(1, 0, 0));
  assertNoContact(detector.checkCollision(at(far + 1, 1, far)));
  const { obstacle, distance } = detector.raycast(at(far - 9, 1, far - 9), at(-far, 1, -far));
  assertEquals(obstacle?.id, "west");
  assertAlmostEquals(distance, (2 * far - 9) * Math.SQRT2 - 0.5, 1e-6);
  assertEquals(detector.raycast(at(far - 9, 1, far), at(1e9, 1, far)).obstacle?.id, "east");
});

Deno.test("bad arguments to a query name the value", () => {
  const { detector } = worldWith([]), here = at(0, 0, 0);
  const outOfRange: Record<string, () => unknown> = {
    "position.x must be a finite number, received NaN": () =>
      detector.checkCollision(at(NaN, 0, 0)),
    "radius must be at least 0, received -1": () => detector.checkCollision(here, -1),
    "radius must be a finite number": () => detector.raycast(here, here, { radius: Infinity }),
    "from.y must be a finite number": () => detector.raycast(at(0, NaN, 0), here),
    "to.z must be a finite number": () => detector.hasLineOfSight(here, at(0, 0, Infinity)),
    "mask must be a whole number, received 0.5": () => detector.raycast(here, here, { mask: 0.5 }),
  };
  const ofWrongType: Record<string, () => unknown> = {
    "to must be an object, received undefined": () => detector.raycast(here, undefined as never),
    "position.x must be a finite number, received undefined": () =>
      detector.checkCollision([0, 0, 0] as never),
    "radius must be a finite number, received null": () =>
      detector.checkCollision(here, null as never),
    'ignore must be an array of ids, received "door"': () =>
      detector.hasLineOfSight(here, here, { ignore: "door" as never }),
  };
  for (const [text, run] of Object.entries(outOfRange)) assertThrows(run, RangeError, text);
  for (const [text, run] of Object.entries(ofWrongType)) assertThrows(run, TypeError, text);
});
