import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { Quaternion, Vector3 } from "../../core/three.ts";
import {
  BoxHitbox,
  CapsuleHitbox,
  CircleHitbox,
  collideHitboxes,
  HitboxType,
  PolygonHitbox,
  RampHitbox,
} from "../../hitboxes/mod.ts";
import { at, corners, L_SHAPE } from "./solids.ts";
import { assertContact, assertNear, assertNoContact } from "./support.ts";

const center = at(0, 0, 0);

function oneOfEach() {
  return [
    new CircleHitbox({ center, radius: 1 }),
    new BoxHitbox({ center, size: [2, 2, 2] }),
    new CapsuleHitbox({ center, radius: 1, height: 2 }),
    new PolygonHitbox({ vertices: corners(-1, -1, 1, -1, 1, 1, 0, 0.5, -1, 1) }),
    new RampHitbox({ center, size: [2, 2, 2] }),
  ];
}

Deno.test("each hitbox names its type", () => {
  const { CIRCLE, BOX, CAPSULE, POLYGON, RAMP } = HitboxType;
  const names = ["circle", "box", "capsule", "polygon", "ramp"];
  assertEquals<string[]>([CIRCLE, BOX, CAPSULE, POLYGON, RAMP], names);
  assertEquals<string[]>(oneOfEach().map(({ type }) => type), names);
});

Deno.test("a hitbox copies its options and cannot be changed", () => {
  const center = new Vector3(1, 2, 3), size: [number, number, number] = [4, 5, 6];
  const vertices = corners(0, 0, 1, 0, 0, 1);
  const box = new BoxHitbox({ center, size, rotation: 0.5 });
  const polygon = new PolygonHitbox({ vertices });
  center.x = size[0] = vertices[1].x = 9;
  assertEquals([box.center.toArray(), box.size, box.rotation], [[1, 2, 3], [4, 5, 6], 0.5]);
  assertEquals(polygon.vertices, corners(0, 0, 1, 0, 0, 1));
  assertEquals([polygon.center.toArray(), polygon.rotation], [[0, 0, 0], 0]);

  for (const part of [...oneOfEach(), box.center, box.size, polygon.vertices[0]]) {
    assertThrows(() => Object.assign(part, { x: 1, rotation: 1 }), TypeError);
  }
  box.getBounds().min.setScalar(99);
  box.halfSize.setScalar(99);
  assertEquals([box.getBounds().min.y, box.halfSize.toArray()], [-0.5, [2, 2.5, 3]]);
});

Deno.test("a box turns as an object of three does", () => {
  const box = new BoxHitbox({ center: at(1, 2, 3), size: [4, 2, 1], rotation: 0.7 });
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.7);
  assert(box.quaternion.dot(turn) > 1 - 1e-12);
  box.axes.forEach((axis, i) => {
    assertNear(axis, new Vector3().setComponent(i, 1).applyQuaternion(turn));
  });
  const nearEnd = new Vector3(2.25, 0, 0).applyQuaternion(turn).add(box.center);
  assertContact(box.collidesWithCircle(nearEnd, 0.5), 0.25, box.axes[0]);
});

Deno.test("center.y is mid-height, and a shape with no height is endless", () => {
  const center = at(0, 5, 0), vertices = corners(-1, -1, 1, -1, 0, 1);
  const bounded = [
    new CircleHitbox({ center, radius: 1, height: 2 }),
    new BoxHitbox({ center, size: [2, 2, 2] }),
    new CapsuleHitbox({ center, radius: 1, height: 2 }),
    new PolygonHitbox({ center, vertices, height: 2 }),
    new RampHitbox({ center, size: [2, 2, 2] }),
  ];
  for (const hitbox of bounded) {
    const { min, max } = hitbox.getBounds();
    assertEquals([min.toArray(), max.toArray()], [[-1, 4, -1], [1, 6, 1]]);
    const hitsAt = (y: number) => hitbox.collidesWithCircle(at(0.7, y, 0), 0.5).collided;
    assertEquals([3.5, 3.51, 6.49, 6.5].map(hitsAt), [false, true, true, false]);
  }
  for (const hitbox of [new CircleHitbox({ center, radius: 1 }), new PolygonHitbox({ vertices })]) {
    assertEquals([hitbox.height, hitbox.getBounds().max.y], [undefined, Infinity]);
    assert(hitbox.collidesWithCircle(at(0, -1e5, 0), 0.5).collided);
    assertNear(hitbox.getClosestPoint(at(0, 1e5, 3)), at(0, 1e5, 1));
  }
});

Deno.test("a capsule acts as its cylinder", () => {
  const capsule = new CapsuleHitbox({ center, radius: 1, height: 4 });
  assertEquals(capsule.halfHeight, 2);
  assertContact(capsule.collidesWithCircle(at(1, 2.05, 0), 0.1), 0.1, at(1, 0, 0));
  assertNear(capsule.getClosestPoint(at(3, 4, 0)), at(1, 2, 0));
});

Deno.test("a ramp rises toward its own +x", () => {
  const ramp = new RampHitbox({ center: at(0, 1, 0), size: [4, 2, 10] });
  assertNoContact(ramp.collidesWithCircle(at(-1, 1.5, 0), 0.5));
  assertContact(ramp.collidesWithCircle(at(0, 1.5, 0), 0.5), 0.5, at(-1, 0, 0));
  assertNear(ramp.getClosestPoint(at(-1, 3, 0)), at(0, 1, 0));
  const turned = new RampHitbox({ ...ramp, rotation: Math.PI / 2 });
  assertNear(turned.getClosestPoint(at(0, 9, -3)), at(0, 2, -2));
});

Deno.test("a square gives the same contacts in both windings and with spare points", () => {
  const square = corners(0, 0, 4, 0, 4, 4, 0, 4);
  const untidy = corners(0, 0, 0, 0, 2, 0, 4, 0, 4, 1, 4, 4, 4, 4, 0, 4, 0, 0);
  for (const vertices of [square, square.toReversed(), untidy]) {
    const polygon = new PolygonHitbox({ vertices });
    assertContact(polygon.collidesWithCircle(at(4.3, 0, 2), 0.5), 0.2, at(1, 0, 0));
    assertContact(polygon.collidesWithCircle(at(2, 0, 1), 0.5), 1.5, at(0, 0, -1));
    assertNoContact(polygon.collidesWithCircle(at(5, 0, 2), 0.5));
  }
});

Deno.test("the notch of an L is free, and one push clears both of its arms", () => {
  const polygon = new PolygonHitbox({ vertices: L_SHAPE }), half = Math.SQRT1_2;
  assertNoContact(polygon.collidesWithCircle(at(2, 0, 2), 0.5));
  assertNoContact(polygon.collidesWithCircle(at(1.5, 0, 1.5), 0.5));
  assertContact(polygon.collidesWithCircle(at(1.2, 0, 1.2), 0.5), 0.3 / half, at(half, 0, half));
});

Deno.test("a concave polygon has no seam inside it", () => {
  const polygon = new PolygonHitbox({ vertices: L_SHAPE }), half = Math.SQRT1_2;
  for (const radius of [0, 1e-12]) {
    assertContact(polygon.collidesWithCircle(at(0.25, 0, 0.25), radius), 0.25);
    assertContact(polygon.collidesWithCircle(at(0.9, 0, 0.9), radius), 0.1 / half);
    assertNoContact(polygon.collidesWithCircle(at(1, 0, 1), radius));
    assertNoContact(polygon.collidesWithCircle(at(0, 0, 0), radius));
  }
  assertNear(polygon.getClosestPoint(at(0.9, 0, 0.9)), at(1, 0, 1));
});

Deno.test("an outline that crosses itself or has no area is refused with the reason", () => {
  const create = (...flat: number[]) => () => new PolygonHitbox({ vertices: corners(...flat) });
  assertThrows(create(0, 0, 2, 2, 2, 0, 0, 2), RangeError, "crosses itself");
  assertThrows(create(0, 0, 1, 1, 2, 2), RangeError, "must enclose an area");
  assertThrows(create(), RangeError, "must enclose an area");
});

Deno.test("two circles on one centre part along a fixed unit normal", () => {
  const circle = new CircleHitbox({ center, radius: 0.5 });
  assertContact(collideHitboxes(circle, circle), 1, at(1, 0, 0));
  assertContact(circle.collidesWithCircle(center, 0.5), 1, at(1, 0, 0));
});

Deno.test("one push clears a box from any depth", () => {
  const box = new BoxHitbox({ center, size: [4, 2, 2] });
  for (const [z, depth] of [[0.25, 1.25], [0, 1.5], [1, 0.5]]) {
    const probe = new Vector3(0, 0, z), result = box.collidesWithCircle(probe, 0.5);
    assertContact(result, depth);
    assertNoContact(box.collidesWithCircle(probe.addScaledVector(result.normal, depth), 0.5));
  }
});

Deno.test("every pair of shapes on one centre has a unit normal, and touching is free", () => {
  const beside = new BoxHitbox({ center: at(2, 0, 0), size: [2, 2, 2] });
  for (const a of oneOfEach()) {
    const results = oneOfEach().map((b) => collideHitboxes(a, b));
    for (const { collided, normal } of [...results, a.collidesWithCircle(center, 0.5)]) {
      assert(collided && Math.abs(normal.length() - 1) < 1e-9 && normal.y === 0, a.type);
    }
    assertNoContact(a.collidesWithCircle(at(1.5, 0, 0), 0.5));
    assertNoContact(collideHitboxes(a, beside));
    assertNoContact(collideHitboxes(beside, a));
  }
});

Deno.test("a test writes into an earlier result", () => {
  const [circle, box] = oneOfEach(), out = collideHitboxes(circle, box);
  assertStrictEquals(box.collidesWithCircle(at(9, 0, 0), 1, out), out);
  assertNoContact(out);
  assertStrictEquals(collideHitboxes(box, circle, out), out);
  assertContact(out, 2);
});

Deno.test("bad arguments to a hitbox name the value", () => {
  const size = [1, 1, 1] as const, vertices = L_SHAPE, [circle, , , polygon, ramp] = oneOfEach();
  const outOfRange: Record<string, () => unknown> = {
    "CircleHitbox: radius must be positive, received 0": () =>
      new CircleHitbox({ center, radius: 0 }),
    "height must be positive, received -1": () =>
      new CircleHitbox({ center, radius: 1, height: -1 }),
    "center.z must be a finite number, received NaN": () =>
      new BoxHitbox({ center: at(0, 0, NaN), size }),
    "size[2] must be positive, received -2": () => new RampHitbox({ center, size: [1, 1, -2] }),
    "rotation must be a finite number, received Infinity": () =>
      new BoxHitbox({ center, size, rotation: Infinity }),
    "vertices[1].z must be a finite number, received NaN": () =>
      new PolygonHitbox({ vertices: corners(0, 0, 1, NaN, 0, 1) }),
    "PolygonHitbox: height must be positive": () => new PolygonHitbox({ vertices, height: 0 }),
    "radius must be at least 0, received -1": () => circle.collidesWithCircle(center, -1),
    "point.x must be a finite number": () => circle.getClosestPoint(at(NaN, 0, 0)),
    "point.y must be a finite number": () => polygon.getClosestPoint(at(0, NaN, 0)),
    "point.z must be a finite number": () => ramp.getClosestPoint(at(0, 0, NaN)),
  };
  const ofWrongType: Record<string, () => unknown> = {
    "center must be an object, received undefined": () => new BoxHitbox({ size } as never),
    "size must be [width, height, depth], received an array of 2": () =>
      new BoxHitbox({ center, size: [1, 1] as never }),
    "height must be a finite number, received undefined": () =>
      new CapsuleHitbox({ center, radius: 1 } as never),
    'radius must be a finite number, received "1"': () =>
      new CircleHitbox({ center, radius: "1" as never }),
    "vertices must be an array, received undefined": () => new PolygonHitbox({} as never),
    "b must be a Sidle hitbox, received an object": () =>
      collideHitboxes(circle, { ...circle } as never),
  };
  for (const [text, run] of Object.entries(outOfRange)) assertThrows(run, RangeError, text);
  for (const [text, run] of Object.entries(ofWrongType)) assertThrows(run, TypeError, text);
});
