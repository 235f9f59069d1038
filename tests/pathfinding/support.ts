// Worlds and checks for the planners' tests and benchmarks. Clearances are worked out here from
// plain descriptions, with none of the library's geometry.

import { CharacterController, type ProfileChoice } from "../../controller/mod.ts";
import {
  CollisionDetector,
  type GridConfig,
  type Obstacle,
  SpatialHashGrid,
} from "../../grid/mod.ts";
import { BoxHitbox, CircleHitbox, type Point3, RampHitbox } from "../../hitboxes/mod.ts";
import { PathfindingAdapter } from "../../pathfinding/mod.ts";
import { dataPath } from "../support/data.ts";
import type { Random } from "../support/random.ts";

export type Pair = readonly [x: number, z: number];

/** A footprint, as in scatter.json. */
export type Shape =
  | { shape: "circle"; x: number; z: number; radius: number }
  | { shape: "box"; x: number; z: number; width: number; depth: number; rotation: number };

export interface Scatter {
  worldBounds: { min: number; max: number };
  obstacles: Shape[];
  routes: { from: Pair; to: Pair; shortest: number }[];
  unreachable: { from: Pair; to: Pair }[];
}

export interface Scene {
  grid: SpatialHashGrid;
  detector: CollisionDetector;
  paths: PathfindingAdapter;
}

export const SCATTER = "worlds/scatter.json";

export function loadScatter(): Scatter {
  return JSON.parse(Deno.readTextFileSync(dataPath(SCATTER)));
}

/** Circles and turned boxes of the sizes in scatter.json, in a square round the origin. */
export function scatterShapes(random: Random, count: number, side: number): Shape[] {
  return Array.from({ length: count }, (_, i) => {
    const x = random.range(-side / 2, side / 2), z = random.range(-side / 2, side / 2);
    if (i % 2 === 0) return { shape: "circle", x, z, radius: random.range(0.3, 2) };
    const width = random.range(1, 8), depth = random.range(1, 8);
    return { shape: "box", x, z, width, depth, rotation: random.range(-Math.PI, Math.PI) };
  });
}

export function scene(obstacles: Obstacle[], config?: GridConfig): Scene {
  const grid = new SpatialHashGrid(config), detector = new CollisionDetector(grid);
  for (const obstacle of obstacles) grid.addObstacle(obstacle);
  return { grid, detector, paths: new PathfindingAdapter(grid, detector) };
}

export function at(x: number, z: number, y: number = 0): Point3 {
  return { x, y, z };
}

/** The aligned rectangle between two corners. */
export function rect([minX, minZ]: Pair, [maxX, maxZ]: Pair): Shape {
  const width = maxX - minX, depth = maxZ - minZ;
  return { shape: "box", x: minX + width / 2, z: minZ + depth / 2, width, depth, rotation: 0 };
}

/** Four walls 20 cm thick round a rectangle: at low z, high z, low x and high x. */
export function room([minX, minZ]: Pair, [maxX, maxZ]: Pair): Shape[] {
  return [
    rect([minX - 0.2, minZ - 0.2], [maxX + 0.2, minZ]),
    rect([minX - 0.2, maxZ], [maxX + 0.2, maxZ + 0.2]),
    rect([minX - 0.2, minZ], [minX, maxZ]),
    rect([maxX, minZ], [maxX + 0.2, maxZ]),
  ];
}

/** A static obstacle on a footprint. */
export function solid(id: string, shape: Shape, bottom: number = 0, top: number = 3): Obstacle {
  const center = at(shape.x, shape.z, (bottom + top) / 2), height = top - bottom;
  const hitbox = shape.shape === "circle"
    ? new CircleHitbox({ center, radius: shape.radius, height })
    : new BoxHitbox({ center, size: [shape.width, height, shape.depth], rotation: shape.rotation });
  return { id, type: "static", hitbox };
}

export function solids(shapes: Shape[], bottom: number = 0, top: number = bottom + 3): Obstacle[] {
  return shapes.map((shape, i) => solid(`wall ${bottom} ${i}`, shape, bottom, top));
}

/** A ramp on a box's footprint that rises toward the box's own +x. */
export function ramp(id: string, shape: Shape, top: number): Obstacle {
  if (shape.shape !== "box") throw new TypeError("A ramp needs a box");
  const { x, z, width, depth, rotation } = shape;
  const hitbox = new RampHitbox({ center: at(x, z, top / 2), size: [width, top, depth], rotation });
  return { id, type: "static", hitbox };
}

/** Steps on a box's footprint that rise toward the box's own +x. */
export function stairs(id: string, shape: Shape, top: number, count: number): Obstacle[] {
  if (shape.shape !== "box") throw new TypeError("Stairs need a box");
  const width = shape.width / count;
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = turned([(i + 0.5) * width - shape.width / 2, 0], shape.rotation);
    const tread = { ...shape, x: shape.x + x, z: shape.z + z, width };
    return solid(`${id} ${i}`, tread, 0, top * (i + 1) / count);
  });
}

/** A point turned about the origin, as three turns it about Y. */
export function turned([x, z]: Pair, angle: number): Pair {
  return [x * Math.cos(angle) + z * Math.sin(angle), z * Math.cos(angle) - x * Math.sin(angle)];
}

/** A shape turned about the origin and then shifted. */
export function placed(shape: Shape, angle: number, [dx, dz]: Pair): Shape {
  const [x, z] = turned([shape.x, shape.z], angle), moved = { ...shape, x: x + dx, z: z + dz };
  return moved.shape === "box" ? { ...moved, rotation: moved.rotation + angle } : moved;
}

/** Distance from a point to a footprint; negative inside. */
export function gapTo(shape: Shape, x: number, z: number): number {
  if (shape.shape === "circle") return Math.hypot(x - shape.x, z - shape.z) - shape.radius;
  const [along, across] = turned([x - shape.x, z - shape.z], -shape.rotation);
  const outX = Math.abs(along) - shape.width / 2, outZ = Math.abs(across) - shape.depth / 2;
  return outX > 0 && outZ > 0 ? Math.hypot(outX, outZ) : Math.max(outX, outZ);
}

/** The least distance from a polyline to any footprint, up to a metre; negative if it enters one. */
export function clearance(shapes: Shape[], points: Point3[]): number {
  let least = 1;
  for (let i = 1; i < points.length; i++) {
    const a = points[i - 1], dx = points[i].x - a.x, dz = points[i].z - a.z;
    for (const shape of shapes) {
      const size = shape.shape === "circle" ? shape.radius : (shape.width + shape.depth) / 2;
      const along = ((shape.x - a.x) * dx + (shape.z - a.z) * dz) / (dx * dx + dz * dz) || 0;
      const foot = Math.max(0, Math.min(1, along));
      if (Math.hypot(a.x + dx * foot - shape.x, a.z + dz * foot - shape.z) > size + least) continue;
      // The distance to a convex shape is convex along a line, so a ternary search finds its least.
      const gap = (t: number) => gapTo(shape, a.x + dx * t, a.z + dz * t);
      let low = 0, high = 1;
      if (gap(foot) < 0) return gap(foot);
      while (high - low > 1e-8) {
        const third = (high - low) / 3;
        if (gap(low + third) < gap(high - third)) high -= third;
        else low += third;
      }
      least = Math.min(least, gap(low));
    }
  }
  return least;
}

/**
 * Walks a path with a real character, from its `position` at `from`. Returns where it went, or
 * throws if it leaves the ground or does not arrive at the last point.
 */
export function walk(
  { detector }: Scene,
  from: Point3,
  points: Point3[],
  profile?: ProfileChoice,
  dt: number = 1 / 30,
): Point3[] {
  const character = new CharacterController(detector, from, { profile, solid: false });
  const trip = character.followPath(points), state = character.getState(), track = [];
  while (trip.status === "walking" && state.isGrounded && track.length < 100_000) {
    character.update({}, dt);
    track.push(state.position.clone());
  }
  character.dispose();
  const miss = state.position.distanceTo(points.at(-1)!);
  if (trip.status === "arrived" && miss < 0.005) return track;
  const [start, end, path] = [from, state.position, points].map((value) => JSON.stringify(value));
  const outcome = state.isGrounded ? trip.status : "falling";
  throw new Error(`From ${start} it ended ${outcome} at ${end}, on the path ${path}`);
}

/** Platforms with stairs and ramps, kerbs, lintels, walls and cost areas, within 15 m of the origin. */
export function randomBuilding(random: Random): Obstacle[] {
  const obstacles: Obstacle[] = [], id = () => `part ${obstacles.length}`;
  const anywhere = () => {
    const angle = random.chance(0.4) ? 0 : random.range(0, 7);
    const shift: Pair = [random.range(-10, 10), random.range(-10, 10)];
    return (shape: Shape) => placed(shape, angle, shift);
  };
  for (let i = 0; i < 3; i++) {
    const put = anywhere(), top = random.range(0.5, 3), half = random.range(0.5, 1.5);
    const flight = put(rect([-top * random.range(0.8, 3), -half], [0, half]));
    const deck = put(rect([0, -random.range(1, 4)], [random.range(2, 8), random.range(1, 4)]));
    obstacles.push(solid(id(), deck, random.chance(0.5) ? 0 : top - 0.2, top));
    if (random.chance(0.5)) obstacles.push(ramp(id(), flight, top));
    else obstacles.push(...stairs(id(), flight, top, Math.ceil(top / random.range(0.15, 0.3))));
  }
  for (let i = 0; i < 12; i++) {
    const shape = random.chance(0.3)
      ? { shape: "circle", x: 0, z: 0, radius: random.range(0.1, 1.2) } as const
      : rect([0, 0], [random.range(0.1, 6), random.range(0.1, 2)]);
    const [bottom, top] = random.pick([[0, 6], [0, 6], [0, 0.2], [0, 0.45], [1.9, 2.2], [0, 1]]);
    const obstacle = solid(id(), anywhere()(shape), bottom, top);
    obstacles.push(random.chance(0.15) ? { ...obstacle, type: "trigger", cost: 4 } : obstacle);
  }
  return obstacles;
}
