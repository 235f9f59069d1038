// A square of any size needs no lattice if every floor in it is one unbroken sheet with headroom.

import { clamp, length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Body, Part } from "../../grid/body.ts";
import type { Area } from "../../hitboxes/kernel/piece.ts";
import { FLOOR, KIND, MAX, MIN, NORMAL, RECORD } from "../../hitboxes/mesh/layout.ts";
import type { Triangles } from "../../hitboxes/mesh/triangles.ts";
import type { Agent } from "../agent.ts";

/** A square with more triangles than this is not looked at whole. */
const MOST_TRIANGLES = 400;
/** Corners are told apart to a tenth of a millimetre. */
const GRAIN = 1e4;

/** A triangle, by where its record starts, or with an `at` of −1 a solid that fills the square. */
interface Layer {
  bottom: number;
  top: number;
  at: number;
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
  const layers: Layer[] = groundY > -Infinity ? [{ bottom: -Infinity, top: groundY, at: -1 }] : [];
  triangles.minY = groundY;
  triangles.maxY = Infinity;
  triangles.limit = MOST_TRIANGLES;
  for (const part of parts) {
    const { bottom, top, mesh, slope, owner } = part;
    if (mesh) triangles.add(part);
    else if (owner.isTrigger || (top > groundY && (slope > 0 || !isUnder(agent, part, area)))) {
      culprits.push(owner);
      return null;
    } else if (top > groundY) layers.push({ bottom, top, at: -1 });
    if (triangles.count <= MOST_TRIANGLES) continue;
    survey.budget -= MOST_TRIANGLES / 50;
    const seen = new Set(triangles.pieces.slice(0, triangles.count));
    for (const part of parts) if (seen.has(part)) culprits.push(part.owner);
    return null;
  }
  const { data, count } = triangles, sheets: [number, number][] = [];
  for (let at = 0; at < count * RECORD; at += RECORD) {
    const isBeside = [0, 3, 6].some((corner) => sideOf(data, at, corner, area) < 0);
    if (!isBeside) layers.push(layerOf(data, at, area));
  }
  survey.budget -= count / 10;
  const rank = ({ at }: Layer): number => at < 0 ? -1 : data[at + KIND];
  layers.sort((a, b) => b.top - a.top || rank(a) - rank(b));

  // From the top down. Nothing has room on what lies less than a body's height below the `lid`.
  let ceiling = Infinity, lid = Infinity;
  for (let i = 0; i < layers.length; i++) {
    const { bottom, top, at } = layers[i];
    const isHidden = (at < 0 ? top : bottom) + height - SAME_LEVEL > lid;
    if (!isHidden && (at < 0 || data[at + KIND] === FLOOR) && top < Infinity) {
      const low = lowestOfSheet(triangles, layers, i);
      if (Number.isNaN(low) || top + height - SAME_LEVEL > ceiling) return null;
      sheets.push([low, top]);
      lid = low;
    }
    ceiling = Math.min(ceiling, bottom);
    if (at < 0) lid = Math.min(lid, bottom);
  }
  return sheets;
}

/** A triangle, with the heights between which it may lie within an area. */
function layerOf(data: Float64Array, at: number, { minX, minZ, maxX, maxZ }: Area): Layer {
  const bottom = data[at + MIN + 1], top = data[at + MAX + 1], ny = data[at + NORMAL + 1];
  if (bottom === top || ny < 0.01) return { bottom, top, at };
  const alongX = -data[at + NORMAL] / ny, alongZ = -data[at + NORMAL + 2] / ny;
  const middle = data[at + 1] + alongX * ((minX + maxX) / 2 - data[at]) +
    alongZ * ((minZ + maxZ) / 2 - data[at + 2]);
  const spread = (Math.abs(alongX) * (maxX - minX) + Math.abs(alongZ) * (maxZ - minZ)) / 2;
  return {
    bottom: clamp(middle - spread, bottom, top),
    top: clamp(middle + spread, bottom, top),
    at,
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
function lowestOfSheet(triangles: Triangles, layers: Layer[], first: number): number {
  const { data, minX, minZ, maxX, maxZ } = triangles, high = layers[first].top;
  if (layers[first].at < 0) return high;
  // A point that lies on no edge of any likely mesh.
  const x = minX + (maxX - minX) * 0.41421356, z = minZ + (maxZ - minZ) * 0.57721566;
  const point = { minX: x, maxX: x, minZ: z, maxZ: z };
  let low = high, sum = 0, covers = 0;
  for (let i = first; i < layers.length && layers[i].top >= low - SAME_LEVEL; i++) {
    const { bottom, top, at } = layers[i];
    if (at < 0) continue;
    if (data[at + KIND] !== FLOOR) {
      if (top > low + SAME_LEVEL) return NaN;
      continue;
    }
    low = Math.min(low, bottom);
    let holdsPoint = true;
    for (let corner = 0; corner < 9; corner += 3) {
      const a = at + corner, b = at + (corner + 3) % 9;
      holdsPoint &&= sideOf(data, at, corner, point) > 0;
      const isBeside = Math.max(data[a], data[b]) < minX || Math.min(data[a], data[b]) > maxX ||
        Math.max(data[a + 2], data[b + 2]) < minZ || Math.min(data[a + 2], data[b + 2]) > maxZ;
      if (isBeside || sideOf(data, at, corner, triangles) !== 0) continue;
      const from = hashOf(data, a), to = hashOf(data, b);
      sum = (sum + Math.imul(from, to ^ to >>> 15) - Math.imul(to, from ^ from >>> 15)) | 0;
    }
    if (holdsPoint) covers++;
  }
  return sum === 0 && (covers === 1 || (covers > 1 && low === high)) ? low : NaN;
}

/** 1 if an area lies on the inner side of a triangle's edge, −1 if on the outer, and 0 if across. */
function sideOf(data: Float64Array, at: number, corner: number, area: Area): number {
  const a = at + corner, b = at + (corner + 3) % 9, { minX, minZ, maxX, maxZ } = area;
  const dx = data[b] - data[a], dz = data[b + 2] - data[a + 2];
  const inside = dx * (minZ + maxZ - 2 * data[a + 2]) - dz * (minX + maxX - 2 * data[a]);
  const reach = Math.abs(dx) * (maxZ - minZ) + Math.abs(dz) * (maxX - minX);
  return Math.abs(inside) > reach ? Math.sign(inside) : 0;
}

function hashOf(data: Float64Array, corner: number): number {
  let hash = 1;
  for (let i = corner; i < corner + 3; i++) {
    hash = Math.imul(hash ^ hash >>> 13 ^ Math.round(data[i] * GRAIN), 0x9e3779b1);
  }
  return hash;
}

/** Whether all of `parts`, and all the triangles that `findSheets` saw, are wider than `width`. */
export function areAllWider({ survey }: Agent, parts: Part[], width: number): boolean {
  const { data, count } = survey.triangleProbe.triangles;
  for (let at = 0; at < count * RECORD; at += RECORD) {
    const across = length(data[at + MAX] - data[at + MIN], data[at + MAX + 2] - data[at + MIN + 2]);
    if (across < width) return false;
  }
  return count <= MOST_TRIANGLES &&
    parts.every(({ minX, minZ, maxX, maxZ }) => length(maxX - minX, maxZ - minZ) >= width);
}
