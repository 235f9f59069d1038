import type { CollisionManager } from "../../platformer/mod.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes, liveBytes } from "../support/memory.ts";
import {
  benchLevel,
  freeBoxes,
  gameFrame,
  managerFor,
  randomRays,
  RAY_LENGTH,
  sidleRunners,
  TILE,
  toRects,
  toTileMap,
} from "../support/platformer_level.ts";
import { bundleSize } from "../support/size.ts";

const file = "platformer_bench.ts", peer = "littlejsengine";
const level = benchLevel(), map = toTileMap(level, true), boxes = freeBoxes(level, 1000);

/** A thousand bodies that allocated one number each would make 12,000 bytes or more. */
const GARBAGE = { unit: "bytes", limit: 256 };

/**
 * Code that is not yet compiled boxes its numbers. Collecting an earlier gate's objects throws
 * compiled code away, and rare branches, such as a push, take thousands of ticks to be compiled.
 */
function steadyGarbage(tick: () => void): number {
  liveBytes();
  for (let i = 0; i < 5000; i++) tick();
  return allocatedBytes(tick);
}

/** Half of the rays run along seams or through corners, as those of a game often do. */
function rayGarbage(where: string, make: () => Pick<CollisionManager, "raycast">): Gate {
  return {
    name: `Garbage from 1,000 rays with \`out\` in ${where}`,
    ...GARBAGE,
    measure() {
      const caster = make(), rays = randomRays(level, 1000);
      for (const { start, direction } of rays.slice(500)) {
        start.x -= start.x % TILE;
        start.y -= start.y % TILE;
        direction.x = Math.round(direction.x);
        direction.y = Math.round(direction.y);
      }
      const out = caster.raycast(rays[0].start, rays[0].direction, Infinity)!;
      return allocatedBytes(() => {
        for (let i = 0; i < rays.length; i++) {
          caster.raycast(rays[i].start, rays[i].direction, RAY_LENGTH, undefined, out);
        }
      });
    },
  };
}

export const GATES: Gate[] = [
  ...["a TileMap", "plain rectangles"].flatMap((form) => [
    { file, group: `a tick of 10,000 platformer bodies in ${form}`, peer, faster: 1.2 },
    { file, group: `10,000 platformer rays in ${form}`, peer, faster: 1.2 },
  ]),
  { file, group: "the same bodies in a map ten times larger", peer: "the first map", atMost: 1.25 },
  {
    name: "PhysicsBody and CollisionManager, for plain rectangles",
    unit: "kB",
    limit: 5.5,
    measure: () => bundleSize({ "platformer/mod.ts": ["PhysicsBody", "CollisionManager"] }),
  },
  {
    // A guard against growth: no more than the 3D engine may weigh.
    name: "PlatformerWorld, PlatformerController and TileMap",
    unit: "kB",
    limit: 22,
    measure: () =>
      bundleSize({ "platformer/mod.ts": ["PlatformerWorld", "PlatformerController", "TileMap"] }),
  },
  rayGarbage("plain rectangles", () => managerFor(toRects(toTileMap(level)))),
  rayGarbage("a TileMap with slopes", () => managerFor(map)),
  rayGarbage("a world with lifts", () => gameFrame(map, boxes).world),
  {
    name: "Garbage from a tick of 1,000 bodies among slopes",
    ...GARBAGE,
    measure: () => steadyGarbage(sidleRunners(map, boxes).tick),
  },
  {
    name: "Garbage from a frame of 1,000 controllers and 20 lifts",
    ...GARBAGE,
    measure() {
      const { world, frame } = gameFrame(map, boxes);
      world.on("hazard", () => {});
      return steadyGarbage(frame);
    },
  },
];
