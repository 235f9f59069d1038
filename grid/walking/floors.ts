// What is under a walker, at any height.

import { MESH_LEVEL, SAME_LEVEL } from "../../core/tolerances.ts";
import type { Walker } from "./walker.ts";

/** Every height, lowest first, at which a walker can stand at its `x` and `z`. Changes its `y`. */
export function floorHeights(walker: Walker): number[] {
  walker.dx = walker.dz = 0;
  const probe = walker.aim(), { parts, solidCount, world } = walker.near, meshes = walker.meshes();
  const tops = [world.groundY], heights: number[] = [], slack = meshes ? MESH_LEVEL : SAME_LEVEL;
  for (let i = 0; i < solidCount; i++) if (probe.restsOn(parts[i])) tops.push(probe.height);
  meshes?.listFloors(walker, tops);
  for (const top of new Set(tops.sort((a, b) => a - b))) {
    if (!Number.isFinite(top) || top < world.groundY || top <= heights.at(-1)! + slack) continue;
    walker.y = top;
    if (walker.intruder()) continue;
    walker.look();
    if (!walker.isFloorSteep) heights.push(walker.floorY);
  }
  return heights;
}
