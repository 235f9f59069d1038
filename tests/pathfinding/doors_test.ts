import { assertEquals } from "@std/assert";
import { Random } from "../support/random.ts";
import {
  at,
  type Pair,
  placed,
  rect,
  room,
  scene,
  type Shape,
  solid,
  solids,
  stairs,
  walk,
} from "./support.ts";

const pillar = (z: number, radius: number): Shape => ({ shape: "circle", x: 0, z, radius });
const diamond = (z: number): Shape => placed(rect([-1, -1], [1, 1]), Math.PI / 4, [0, z]);
const wings = (from: number) => [rect([-0.1, from], [0.1, 6]), rect([-0.1, -6], [0.1, -from])];

/** Partitions along x = 0 with one opening, whose width is twice `half`. */
const DOORS: Record<string, (half: number) => Shape[]> = {
  "in a thin wall": wings,
  "that is a corridor": (half) => [rect([-2, half], [2, 6]), rect([-2, -6], [2, -half])],
  "between pillars": (
    half,
  ) => [pillar(half + 2, 2), pillar(-half - 0.2, 0.2), wings(half + 2)[0], wings(half + 0.2)[1]],
  "between a corner and a wall": (
    half,
  ) => [diamond(half + Math.SQRT2), wings(half + 1)[0], rect([-2, -6], [2, -half])],
  "that bends twice": (half) => [
    rect([-2, half], [-half, 6]),
    rect([-half, 3 + half], [2, 6]),
    rect([-2, -6], [half, -half]),
    rect([half, -6], [2, 3 - half]),
  ],
};

for (const [kind, partition] of Object.entries(DOORS)) {
  for (const level of ["on the floor", "upstairs"]) {
    Deno.test(`A door ${kind}, ${level}, is passed if it is 1 cm wider and not if 1 cm narrower`, () => {
      const random = new Random(kind.length);
      for (let trial = 0; trial < 12; trial++) {
        const radius = [0.3, 0.5, 0.7][trial % 3], angle = trial < 3 ? 0 : random.range(0, 7);
        const shift: Pair = [random.range(-9, 9), random.range(-9, 9)],
          y = level === "upstairs" ? 1 : 0;
        const put = (shape: Shape) => placed(shape, angle, shift);
        const spot = (x: number, z: number, y: number) => {
          const moved = put({ ...pillar(z, 0), x });
          return at(moved.x, moved.z, y + radius);
        };
        // The start is at the foot of the stairs, so the hybrid planner has to find the door.
        const approach = y === 0 ? [] : [
          solid("deck", put(rect([-5, -6], [5, 6])), 0, y),
          ...stairs("stair", put(rect([-7, -1], [-5, 1])), y, 4),
        ];
        const from = spot(-9, random.range(-5, 5), 0), to = spot(4, random.range(-5, 5), y);
        for (const spare of [0.01, -0.01]) {
          const walls = [...room([-11, -6], [5, 6]), ...partition(radius + spare / 2)].map(put);
          const world = scene([...approach, ...solids(walls, 0, 4)]);
          const { status, points } = world.paths.planPath(from, to, { radius });
          assertEquals(status, spare > 0 ? "found" : "unreachable", `trial ${trial}`);
          if (spare > 0) walk(world, from, points, { character: { radius } });
        }
      }
    });
  }
}
