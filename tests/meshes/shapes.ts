// Triangles for tests, as nine numbers each. They use arithmetic alone, so replays can use them.

import { MeshHitbox, type Obstacle } from "../../mod.ts";
import type { Random } from "../support/random.ts";

export type Corner = [x: number, y: number, z: number];
type Span = [from: number, to: number];

export function quad(a: Corner, b: Corner, c: Corner, d: Corner): number[] {
  return [a, b, c, a, c, d].flat();
}

/** A rectangle whose height goes from `y` at `x[0]` to `endY` at `x[1]`. */
export function sheet([x0, x1]: Span, y: number, [z0, z1]: Span, endY = y): number[] {
  return quad([x0, y, z0], [x0, y, z1], [x1, endY, z1], [x1, endY, z0]);
}

/** An upright rectangle between two points of the floor plan. */
export function wall([x0, z0]: Span, [x1, z1]: Span, [y0, y1]: Span): number[] {
  return quad([x0, y0, z0], [x1, y0, z1], [x1, y1, z1], [x0, y1, z0]);
}

export function cuboid(x: Span, y: Span, z: Span): number[] {
  return [0, 1].flatMap((i) => [
    ...sheet(x, y[i], z),
    ...wall([x[i], z[0]], [x[i], z[1]], y),
    ...wall([x[0], z[i]], [x[1], z[i]], y),
  ]);
}

/** Treads and risers that go up toward +x from the origin, 4 m wide. */
export function stairs(count: number, rise: number, run: number): number[] {
  return Array.from({ length: count }, (_, i) => [
    ...wall([i * run, -2], [i * run, 2], [i * rise, (i + 1) * rise]),
    ...sheet([i * run, (i + 1) * run], (i + 1) * rise, [-2, 2]),
  ]).flat();
}

/** A square of `cells` by `cells` round the origin, at the heights of a function. */
export function terrain(side: number, cells: number, height: (x: number, z: number) => number) {
  const corner = (i: number, j: number): Corner => {
    const x = side * (i / cells - 0.5), z = side * (j / cells - 0.5);
    return [x, height(x, z), z];
  };
  return Array.from({ length: cells * cells }, (_, cell) => {
    const i = cell % cells, j = Math.floor(cell / cells);
    return quad(corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j));
  }).flat();
}

/** The same triangles, some of them wound the other way. */
export function mixWinding(positions: number[], random: Random): number[] {
  return Array.from({ length: positions.length / 9 }, (_, i) => {
    const [a, b, c] = [0, 3, 6].map((at) => positions.slice(9 * i + at, 9 * i + at + 3));
    return random.chance(0.5) ? [a, b, c] : [a, c, b];
  }).flat(2);
}

/** A walled yard of rough ground, with stairs, ramps, low roofs and loose triangles at any angle. */
export function junkyard(random: Random): number[] {
  const heights = new Map<string, number>(), roughness = random.pick([0.1, 0.5, 1.2]);
  const parts = [terrain(20, 20, (x, z) => {
    if (!heights.has(`${x} ${z}`)) heights.set(`${x} ${z}`, random.range(-roughness, 0));
    return heights.get(`${x} ${z}`)!;
  })];
  for (const side of [-10, 10]) {
    parts.push(wall([side, -10], [side, 10], [-2, 20]), wall([-10, side], [10, side], [-2, 20]));
  }
  for (let i = 0; i < 40; i++) {
    const size = () => random.range(0.3, 2.5), near = () => random.range(-1.5, 1.5);
    const shape = [
      () => stairs(random.int(2, 6), random.range(0.1, 0.35), random.range(0.03, 0.5)),
      () => cuboid([0, size()], [random.pick([-1, 1.5]), 1.6 + near()], [0, size()]),
      () => sheet([0, size()], -0.2, [0, size()], size()),
      () => sheet([0, 2 * size()], 1.5, [0, size()], 2 + near() / 2),
      () => Array.from({ length: 18 }, (_, k) => near() + (k % 3 === 1 ? 1 : 0)),
    ][i % 5]();
    const [x, z, a, b] = [8, 8, 1, 1].map((most) => random.range(-most, most));
    const cos = a / Math.sqrt(a * a + b * b), sin = b / Math.sqrt(a * a + b * b);
    parts.push(
      shape.map((value, k) =>
        k % 3 === 0
          ? x + value * cos + shape[k + 2] * sin
          : k % 3 === 2
          ? z + value * cos - shape[k - 2] * sin
          : value
      ),
    );
  }
  return mixWinding(parts.flat(), random).map(Math.fround);
}

export function mesh(id: string, positions: number[], more: Partial<Obstacle> = {}): Obstacle {
  return { id, type: "static", hitbox: new MeshHitbox({ positions }), ...more };
}
