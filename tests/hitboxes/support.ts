import { assertAlmostEquals, assertEquals, assertLessOrEqual } from "@std/assert";
import type { HitboxCollision } from "../../hitboxes/mod.ts";
import { distanceBetween, type Point } from "./brute_force.ts";

export function assertNear(actual: Point, expected: Point, tolerance: number = 1e-9): void {
  const show = ({ x, y, z }: Point): string => `(${x}, ${y}, ${z})`;
  const message = `${show(actual)} should be ${show(expected)}`;
  assertLessOrEqual(distanceBetween(actual, expected), tolerance, message);
}

/** Asserts a hit of that depth with a unit normal, which is `normal` if that is given. */
export function assertContact(result: HitboxCollision, depth: number, normal?: Point): void {
  assertEquals(result.collided, true);
  assertAlmostEquals(result.penetration, depth, 1e-8);
  assertAlmostEquals(result.normal.length(), 1, 1e-9);
  if (normal) assertNear(result.normal, normal);
}

export function assertNoContact({ collided, normal, penetration }: HitboxCollision): void {
  assertEquals([collided, normal.length(), penetration], [false, 0, 0]);
}
