import type { CollisionDetector } from "../../grid/mod.ts";
import { obstaclesOf, worldWith } from "../../tests/grid/support.ts";
import type { Solid } from "../../tests/hitboxes/brute_force.ts";
import { randomSolid } from "../../tests/hitboxes/solids.ts";
import { Random } from "../../tests/support/random.ts";
import type { Gate, LimitGate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";
import { OBSTACLE_COUNTS, orbits, scatter, scatterCasts } from "../support/scatter.ts";

const SPEEDS: [work: string, peer: string, faster: number][] = [
  ["checkCollision", "check2d", 1.3],
  ["ray", "rapier", 2],
  ["swept circle", "rapier", 4],
  ["move a tenth", "rbush", 5],
];

/** A gate on the garbage of one frame among 3,000 obstacles of all five types. */
function garbageGate(
  work: string,
  frameFor: (detector: CollisionDetector, solids: Solid[]) => () => void,
): LimitGate {
  const measure = (): number => {
    const random = new Random(1);
    const solids = [
      ...scatter(2500),
      ...Array.from({ length: 500 }, () => randomSolid(random, 50)),
    ];
    return allocatedBytes(frameFor(worldWith(obstaclesOf(solids)).detector, solids));
  };
  return { name: `Garbage from ${work}`, unit: "bytes", limit: 256, measure };
}

export const GATES: Gate[] = [
  ...SPEEDS.flatMap(([work, peer, faster]) =>
    OBSTACLE_COUNTS.map((count) => (
      { file: "collision_bench.ts", group: `${work}, ${count} obstacles`, peer, faster }
    ))
  ),
  garbageGate("1,000 each of overlaps, rays, swept circles and lines of sight", (detector) => {
    const casts = scatterCasts(), out = detector.raycast(casts[0].from, casts[0].to);
    const ray = { out }, disc = { out, radius: 0.5, ignore: ["0"] };
    return () => {
      for (let i = 0; i < casts.length; i++) {
        const { from, to } = casts[i];
        detector.checkCollision(from, disc);
        detector.raycast(from, to, ray);
        detector.raycast(from, to, disc);
        detector.hasLineOfSight(from, to);
      }
    };
  }),
  garbageGate("moving 300 obstacles", ({ grid }, solids) => {
    const ids = grid.getAllObstacles().map(({ id }) => id);
    return orbits(solids, (index, center) => grid.moveObstacle(ids[index], center));
  }),
];
