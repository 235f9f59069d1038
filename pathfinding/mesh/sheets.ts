// A square of any size needs no lattice if every floor in it is one unbroken sheet with headroom.

import { clamp, length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Body, Part } from "../../grid/body.ts";
import type { Area } from "../../hitboxes/kernel/piece.ts";
import type { Corner, Triangle } from "../../hitboxes/mesh/triangle.ts";
import type { Agent } from "../agent.ts";

/** A square with more triangles than this is not looked at whole. */
const MOST_TRIANGLES = 400;
/** Corners are told apart to a tenth of a millimetre. */
const GRAIN = 1e4;

/** A triangle, or without one a solid that fills the square. */
interface Layer {
  bottom: number;
  top: number;
  triangle: Triangle | null;
}

/**
 * The lowest and highest height of each floor of an area, if all of them can be walked from side to
 * side; or else `null`. `culprits` gets bodies that rule that out whatever else is there, if it
 * meets such. Leaves the triangles that it saw in the survey's list.
 */
export function findSheets(
  agent: Agent,
  area: Area,
  parts: Part[],
  culprits: Body[],
): [low: number, high: number][] | null {
  const { survey, walker: { height } } = agent, { groundY } = survey.world;
  const triangles = Object.assign(agent.noTriangles(), area);
  const layers: Layer[] = groundY > -Infinity
    ? [{ bottom: -Infinity, top: groundY, triangle: null }]
    : [];
  triangles.minY = groundY;
  triangles.maxY = Infinity;
  triangles.limit = MOST_TRIANGLES;
  for (const part of parts) {
    const { bottom, top, mesh, slope, owner } = part;
    if (mesh) triangles.add(part);
    else if (owner.isTrigger || (top > groundY && (slope > 0 || !isUnder(agent, part, area)))) {
      culprits.push(owner);
      return null;
    } else if (top > groundY) layers.push({ bottom, top, triangle: null });
    if (triangles.count <= MOST_TRIANGLES) continue;
    survey.budget -= MOST_TRIANGLES / 50;
    const seen = new Set(triangles.list.slice(0, triangles.count).map(({ piece }) => piece));
    for (const part of parts) if (seen.has(part)) culprits.push(part.owner);
    return null;
  }
  const { list, count } = triangles, sheets: [number, number][] = [];
  for (const triangle of list.slice(0, count)) {
    const isBeside = [triangle.a, triangle.b, triangle.c].some((from) => sideOf(from, area) < 0);
    if (!isBeside) layers.push(layerOf(triangle, area));
  }
  survey.budget -= count / 10;
  const rank = ({ triangle }: Layer): number => !triangle ? 0 : triangle.isFloor ? 1 : 2;
  layers.sort((a, b) => b.top - a.top || rank(a) - rank(b));

  // From the top down. Nothing has room on what lies less than a body's height below the `lid`.
  let ceiling = Infinity, lid = Infinity;
  for (let i = 0; i < layers.length; i++) {
    const { bottom, top, triangle } = layers[i];
    const isHidden = (triangle ? bottom : top) + height - SAME_LEVEL > lid;
    if (!isHidden && (!triangle || triangle.isFloor) && top < Infinity) {
      const low = lowestOfSheet(area, layers, i);
      if (Number.isNaN(low) || top + height - SAME_LEVEL > ceiling) return null;
      sheets.push([low, top]);
      lid = low;
    }
    ceiling = Math.min(ceiling, bottom);
    if (!triangle) lid = Math.min(lid, bottom);
  }
  return sheets;
}

/** A triangle, with the heights between which it may lie within an area. */
function layerOf(triangle: Triangle, { minX, minZ, maxX, maxZ }: Area): Layer {
  const bottom = triangle.minY, top = triangle.maxY, ny = triangle.ny;
  if (bottom === top || ny < 0.01) return { bottom, top, triangle };
  const alongX = -triangle.nx / ny, alongZ = -triangle.nz / ny;
  const middle = triangle.a.y + alongX * ((minX + maxX) / 2 - triangle.a.x) +
    alongZ * ((minZ + maxZ) / 2 - triangle.a.z);
  const spread = (Math.abs(alongX) * (maxX - minX) + Math.abs(alongZ) * (maxZ - minZ)) / 2;
  return {
    bottom: clamp(middle - spread, bottom, top),
    top: clamp(middle + spread, bottom, top),
    triangle,
  };
}

/** Whether a convex part lies under every corner of an area. */
function isUnder({ survey }: Agent, part: Part, { minX, minZ, maxX, maxZ }: Area): boolean {
  return [minX, maxX].every((x) =>
    [minZ, maxZ].every((z) => survey.measure(part, { x, z }).distance <= 0)
  );
}

/**
 * The lowest height of the sheet whose highest layer is `first`, or NaN if it has a hole, an edge or
 * a steep face. In a sheet every edge is run along once each way, so their hashes cancel.
 */
function lowestOfSheet(area: Area, layers: Layer[], first: number): number {
  const { minX, minZ, maxX, maxZ } = area, high = layers[first].top;
  if (!layers[first].triangle) return high;
  // A point that lies on no edge of any likely mesh.
  const x = minX + (maxX - minX) * 0.41421356, z = minZ + (maxZ - minZ) * 0.57721566;
  const point = { minX: x, maxX: x, minZ: z, maxZ: z };
  let low = high, sum = 0, covers = 0;
  for (let i = first; i < layers.length && layers[i].top >= low - SAME_LEVEL; i++) {
    const { bottom, top, triangle } = layers[i];
    if (!triangle) continue;
    if (!triangle.isFloor) {
      if (top > low + SAME_LEVEL) return NaN;
      continue;
    }
    low = Math.min(low, bottom);
    let holdsPoint = true;
    for (let side = 0, a = triangle.a; side < 3; side++, a = a.next) {
      const b = a.next;
      holdsPoint &&= sideOf(a, point) > 0;
      const isBeside = Math.max(a.x, b.x) < minX || Math.min(a.x, b.x) > maxX ||
        Math.max(a.z, b.z) < minZ || Math.min(a.z, b.z) > maxZ;
      if (isBeside || sideOf(a, area) !== 0) continue;
      const from = hashOf(a), to = hashOf(b);
      sum = (sum + Math.imul(from, to ^ to >>> 15) - Math.imul(to, from ^ from >>> 15)) | 0;
    }
    if (holdsPoint) covers++;
  }
  return sum === 0 && (covers === 1 || (covers > 1 && low === high)) ? low : NaN;
}

/** 1 if an area lies on the inner side of a corner's edge, −1 if on the outer, and 0 if across. */
function sideOf(a: Corner, area: Area): number {
  const b = a.next, { minX, minZ, maxX, maxZ } = area;
  const dx = b.x - a.x, dz = b.z - a.z;
  const inside = dx * (minZ + maxZ - 2 * a.z) - dz * (minX + maxX - 2 * a.x);
  const reach = Math.abs(dx) * (maxZ - minZ) + Math.abs(dz) * (maxX - minX);
  return Math.abs(inside) > reach ? Math.sign(inside) : 0;
}

function hashOf({ x, y, z }: Corner): number {
  const mix = (hash: number, value: number): number =>
    Math.imul(hash ^ hash >>> 13 ^ Math.round(value * GRAIN), 0x9e3779b1);
  return mix(mix(mix(1, x), y), z);
}

/** Whether all of `parts`, and all the triangles that `findSheets` saw, are wider than `width`. */
export function areAllWider({ survey }: Agent, parts: Part[], width: number): boolean {
  const { list, count } = survey.triangles;
  const isWider = ({ minX, minZ, maxX, maxZ }: Area): boolean =>
    length(maxX - minX, maxZ - minZ) >= width;
  return count <= MOST_TRIANGLES && list.slice(0, count).every(isWider) && parts.every(isWider);
}
