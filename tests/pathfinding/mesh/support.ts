import { assertEquals, assertLess } from "@std/assert";
import type { Obstacle } from "../../../grid/mod.ts";
import type { Point3 } from "../../../hitboxes/mod.ts";
import type { PathOptions, PathResult } from "../../../pathfinding/mod.ts";
import { plannerOf } from "../../../pathfinding/planner.ts";
import { type Corner, cuboid, mesh, quad } from "../../meshes/shapes.ts";
import { type Pair, type Scene, scene, type Shape, turned } from "../support.ts";

export const HUMAN = { profile: "human" } as const;

/** A world of one mesh, with no ground. */
export function level(...parts: number[][]): Scene {
  return scene([mesh("level", parts.flat())], { groundY: null });
}

/** A box's footprint as a mesh. */
export function meshBox(id: string, shape: Shape, bottom: number = 0, top: number = 3): Obstacle {
  if (shape.shape !== "box") throw new TypeError("A mesh box needs a box");
  const { width, depth, rotation } = shape;
  const local = cuboid([-width / 2, width / 2], [bottom, top], [-depth / 2, depth / 2]);
  const positions = local.map((value, i) => {
    const first = i - i % 3, [x, z] = turned([local[first], local[first + 2]], rotation);
    return [shape.x + x, value, shape.z + z][i % 3];
  });
  return mesh(id, positions);
}

/** The upper half of a sphere round the origin. */
export function dome(radius: number): number[] {
  const corner = (i: number, j: number): Corner => {
    const ring = radius * Math.cos(j * Math.PI / 32), angle = (i % 32) * Math.PI / 16;
    return [ring * Math.cos(angle), radius * Math.sin(j * Math.PI / 32), ring * Math.sin(angle)];
  };
  return Array.from({ length: 32 * 16 }, (_, cell) => {
    const i = cell % 32, j = Math.floor(cell / 32);
    return quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
  }).flat();
}

/** How many tiles and polygons a world's planner holds. */
export function learnt({ paths }: Scene): number {
  return [...plannerOf(paths).floors.values()].reduce((sum, floor) => sum + floor.size, 0);
}

/** The result of a search that is made in steps, and how many it took. */
export function inSteps(
  { paths }: Scene,
  from: Point3,
  to: Point3 | string,
  options: PathOptions,
  between: (steps: number) => void = () => {},
): [PathResult, number] {
  const search = paths.startSearch(from, to, options);
  let steps = 1;
  for (; search.step() === "searching"; steps++) between(steps);
  return [search.result!, steps];
}

export function assertEnds(result: PathResult, status: string, [x, z]: Pair, slack = 0.003): void {
  const end = result.points.at(-1);
  assertEquals(result.status, status);
  assertLess(Math.hypot(end!.x - x, end!.z - z), slack, `ends at ${end!.toArray()}`);
}
