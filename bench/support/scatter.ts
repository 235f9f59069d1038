// The seeded world of the collision and controller benchmarks.

import type { Point, Solid } from "../../tests/hitboxes/brute_force.ts";
import { at } from "../../tests/hitboxes/solids.ts";
import { Random } from "../../tests/support/random.ts";

/** The numbers of obstacles that every workload runs at. */
export const OBSTACLE_COUNTS = [300, 3000];

/** Obstacles 2.5 m tall on 100 × 100 m: a third each circles, turned boxes and capsules. */
export function scatter(count: number): Solid[] {
  const random = new Random(count), height = 2.5;
  return Array.from({ length: count }, (_, i): Solid => {
    const center = scatterPoint(random, height / 2);
    if (i % 3 === 0) {
      return { type: "circle", center, height, rotation: 0, radius: random.range(0.2, 0.8) };
    }
    if (i % 3 === 1) {
      return { type: "capsule", center, height, rotation: 0, radius: random.range(0.2, 0.5) };
    }
    const size: [number, number, number] = [random.range(0.4, 2), height, random.range(0.4, 1.2)];
    return { type: "box", center, size, rotation: random.range(0, Math.PI) };
  });
}

/** A point of that world, at the height `y`. */
export function scatterPoint(random: Random, y: number): Point {
  return at(random.range(-50, 50), y, random.range(-50, 50));
}

/** 1,000 level casts of 10 m, at the obstacles' mid-height. */
export function scatterCasts(): { from: Point; to: Point }[] {
  const random = new Random(1);
  return Array.from({ length: 1000 }, () => {
    const from = scatterPoint(random, 1.25), angle = random.range(0, 2 * Math.PI);
    return { from, to: at(from.x + 10 * Math.cos(angle), from.y, from.z + 10 * Math.sin(angle)) };
  });
}

/**
 * Returns a function that plays one frame, in which every tenth solid goes a step further round a
 * circle of 2 m radius, at 6 m/s.
 */
export function orbits(solids: Solid[], move: (index: number, center: Point) => void): () => void {
  const steps = 126, center = at(0.5, 0.5, 0.5);
  const circle = Array.from({ length: steps }, (_, i) => 2 * Math.PI * i / steps)
    .map((angle) => at(2 * Math.cos(angle), 0, 2 * Math.sin(angle)));
  const homes = solids.map((solid) => solid.center);
  let frame = 0;
  return () => {
    frame = (frame + 1) % steps;
    for (let i = 0; i < homes.length; i += 10) {
      const home = homes[i], offset = circle[(frame + i) % steps];
      center.x = home.x + offset.x;
      center.y = home.y;
      center.z = home.z + offset.z;
      move(i, center);
    }
  };
}
