// The shortest straight way out of the solids that a walker overlaps.

import { SAME_LEVEL, TOUCH } from "../../core/tolerances.ts";
import type { MeshWalking } from "../../hitboxes/mesh/walking/mesh_walking.ts";
import type { Part } from "../body.ts";
import type { Walker } from "./walker.ts";

/** The longest way that is looked for, in metres. */
const FURTHEST = 2 ** 18;
/** A way that takes its middle through a triangle counts as this many times as long. */
const THROUGH_PRICE = 4;
/** The same for one that leaves a floor for the storey above, or that ends over nothing. */
const LAST_RESORT_PRICE = 32;
/** Ways out from under a level ceiling, which suggests none of its own. */
const COMPASS = [[1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 0, -1]];

/**
 * Moves a walker up, down or sideways to the nearest place where it fits, and returns the distance;
 * Infinity, unmoved, if there is none within `limit`. Without `mayCross` the way enters no further
 * solid, and with `isGrowing` its axis does not pass through those that it overlaps either.
 */
export function leadOut(
  walker: Walker,
  mayCross: boolean,
  limit: number = FURTHEST,
  isGrowing: boolean = false,
): number {
  const { x, y, z, radius, near } = walker;
  // Look a little way round first: all within `range` is known, so a way that short is sure.
  for (let range = Math.min(1, limit); range <= limit; range *= 4) {
    walker.dx = walker.dz = 0;
    walker.radius += range;
    const probe = walker.aim(), parts = near.parts.slice(0, near.solidCount);
    const rules = walker.meshes();
    probe.radius = walker.radius = radius;
    const solids = parts.filter((part) => !part.mesh), meshes = parts.filter((part) => part.mesh);

    let shortest = 0, cheapest = range, best: number[] | undefined, mayBeFurther = false;
    for (const way of ways(walker, solids)) {
      const distance = wayLength(walker, way, solids, rules, mayCross, cheapest);
      if (distance === Infinity || y + way[1] * distance < near.world.groundY) continue;
      if (isGrowing && isPierced(walker, way, distance, solids)) continue;
      // Triangles have no inside, so it is the side that its middle is on that it belongs to.
      const isThrough = isPierced(walker, way, Math.min(distance, cheapest), meshes);
      if (!mayCross && entersMesh(walker, way, Math.min(distance, cheapest), meshes)) continue;
      if (isThrough && (!mayCross || way[1] < 0)) continue;
      const drop = rules && distance < cheapest ? dropAfter(walker, way, distance) : 0;
      if (way[1] < 0 && drop === Infinity) continue;
      const leavesStorey = isThrough && way[1] > 0 && dropAfter(walker, way, 0) < walker.height &&
        walker.floor !== null;
      const isLastResort = leavesStorey || (drop === Infinity && distance > 2 * radius);
      const cost = distance * (isLastResort ? LAST_RESORT_PRICE : isThrough ? THROUGH_PRICE : 1);
      mayBeFurther = true;
      if (cost >= cheapest - TOUCH) continue;
      shortest = distance;
      cheapest = cost;
      best = way;
    }
    if (!mayBeFurther) break;
    if (!best) continue;
    walker.x = x + best[0] * shortest;
    walker.z = z + best[2] * shortest;
    walker.y = y + best[1] * (shortest + SAME_LEVEL);
    return shortest;
  }
  return Infinity;
}

/** Unit directions worth trying: away from, along and across each solid that it touches. */
function ways(walker: Walker, solids: Part[]): number[][] {
  const probe = walker.aim(), ways: number[][] = [];
  const meshes = walker.meshes(), contacts = meshes?.listContacts(walker, ways) ?? [];
  let sumX = 0, sumZ = 0;
  probe.radius += SAME_LEVEL;
  for (const part of solids) {
    if (probe.overlaps(part)) contacts.push([probe.nx, probe.nz, probe.radius - probe.distance]);
  }
  for (const [nx, nz, depth] of contacts) {
    ways.push([nx, 0, nz], [nz, 0, -nx], [-nz, 0, nx], [-nx, 0, -nz]);
    sumX += nx * depth;
    sumZ += nz * depth;
  }
  const sum = Math.sqrt(sumX * sumX + sumZ * sumZ);
  if (sum > TOUCH) ways.push([sumX / sum, 0, sumZ / sum]);
  return [...ways, ...meshes ? COMPASS : [], [0, 1, 0], [0, -1, 0]];
}

/** How far along `way` the walker first overlaps nothing. Among meshes it looks no further than `range`. */
function wayLength(
  walker: Walker,
  way: number[],
  solids: Part[],
  meshes: MeshWalking | null,
  mayCross: boolean,
  range: number,
): number {
  const probe = walker.aim(), spans: number[][] = [];
  [probe.dx, probe.dy, probe.dz] = way;
  for (const part of solids) {
    if (probe.sweep(part) && probe.leave > 0) spans.push([probe.enter, probe.leave]);
  }
  let distance = meshes?.clear(walker, way, 0, range) ?? 0;
  for (const [enter, leave] of spans.sort((a, b) => a[0] - b[0])) {
    if (enter >= distance - TOUCH && distance > 0) break;
    if (enter > -SAME_LEVEL && !mayCross) return Infinity;
    if (leave > distance) distance = meshes?.clear(walker, way, leave, range) ?? leave;
  }
  return distance;
}

/** Whether it runs into a mesh that it does not overlap already, within `distance` along `way`. */
function entersMesh(walker: Walker, way: number[], distance: number, meshes: Part[]): boolean {
  return meshes.some((part) => {
    if (part === walker.intruder(true)) return false;
    const probe = walker.aim();
    walker.fitToMesh(probe);
    [probe.dx, probe.dy, probe.dz] = way.map((part) => part * distance);
    return probe.hits(part);
  });
}

/** How far the walker would fall after going `distance` along `way`. Leaves what `look` found there. */
function dropAfter(walker: Walker, way: number[], distance: number): number {
  const { x, y, z } = walker;
  walker.standAt({ x: x + way[0] * distance, y: y + way[1] * distance, z: z + way[2] * distance });
  walker.look();
  const drop = walker.y - walker.floorY;
  walker.standAt({ x, y, z });
  return drop;
}

/** Whether the middle of the walker's axis meets a solid within `distance` along `way`. */
function isPierced(walker: Walker, way: number[], distance: number, solids: Part[]): boolean {
  const probe = walker.aim();
  probe.radius = 0;
  probe.bottom = probe.top = walker.y + walker.height / 2;
  [probe.dx, probe.dy, probe.dz] = way.map((part) => part * distance);
  return solids.some((part) => probe.hits(part) && probe.enter > 0);
}
