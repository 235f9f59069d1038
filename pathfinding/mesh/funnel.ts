// Pulls a path taut through the rectangles of the polygons that a search chose. Since each
// rectangle is convex and safe, so is the path. Lengths count cells.

import { clamp } from "../../core/math.ts";
import type { Floor } from "./floor.ts";
import { BOX, type Polygon, type Portal, type Spot } from "./polygon.ts";

/** How often the path is pulled, if it keeps bending at corners that are not those of walls. */
const PULLS = 4;

/** A portal that a path goes through, and about where. */
export interface Crossing {
  readonly portal: Portal;
  x: number;
  z: number;
}

/** A corner of a path, which lies before or on the crossing of that `index`. */
interface Bend {
  x: number;
  z: number;
  index: number;
  /** Whether it is only the corner of a rectangle, part of the way along a portal. */
  isLoose: boolean;
}

/** Numbers for each gate: x and z of its left end and of its right, and a `Bend`'s index. */
const GATE = 5;

/** The corners of the shortest line from one spot to another through some portals. */
export function pullTaut(floor: Floor, from: Spot, crossings: Crossing[], to: Spot): Spot[] {
  const { cell } = floor, polygons = [from.polygon, ...crossings.map(({ portal }) => portal.to)];
  const start = { x: from.x / cell, z: from.z / cell, index: -1, isLoose: false };
  const end = { x: to.x / cell, z: to.z / cell, index: crossings.length, isLoose: false };
  for (let pulls = 1;; pulls++) {
    const bends = funnel(start, gatesOf(polygons, start, crossings, end), crossings);
    const firm = bends.filter(({ isLoose }) => !isLoose);
    if (firm.length === bends.length || pulls === PULLS) {
      return bends.map(({ x, z, index }) => floor.spotAt(polygons[index], x, z));
    }
    // Cross each portal where the line between the firm bends does.
    firm.push(end);
    for (let i = 0, next = 0; i < crossings.length; i++) {
      while (firm[next].index <= i) next++;
      aim(crossings[i], firm[next - 1] ?? start, firm[next]);
    }
  }
}

/** Moves a crossing to where its portal comes nearest to the line through two points. */
export function aim(crossing: Crossing, a: { x: number; z: number }, b: typeof a): void {
  const { x, z, dx, dz } = crossing.portal, wayX = b.x - a.x, wayZ = b.z - a.z;
  const across = dx * wayZ - dz * wayX;
  const fraction = Math.abs(across) > 1e-9
    ? ((a.x - x) * wayZ - (a.z - z) * wayX) / across
    : (dx > 0 ? a.x - x : a.z - z) / (dx + dz || 1);
  crossing.x = x + dx * clamp(fraction, 0, 1);
  crossing.z = z + dz * clamp(fraction, 0, 1);
}

/** The edges between the rectangles that lead from the start to the end through the crossings. */
function gatesOf(polygons: Polygon[], start: Bend, crossings: Crossing[], end: Bend): number[] {
  const gates: number[] = [];
  let at = boxNear(polygons[0], start.x, start.z);
  for (let i = 0; i < polygons.length; i++) {
    const { boxes } = polygons[i], crossing: Crossing | undefined = crossings[i];
    let { x, z } = crossing ?? end;
    if (crossing) {
      // Off the corners, so that the rectangles there are those which the portal runs along.
      const { portal } = crossing, margin = Math.sign(portal.dx + portal.dz) / 4;
      if (portal.dx > 0) x = clamp(x, portal.x + margin, portal.x + portal.dx - margin);
      else z = clamp(z, portal.z + margin, portal.z + portal.dz - margin) + margin / 1024;
    }
    for (const last = boxNear(polygons[i], x, z); at !== last;) {
      const isUp = last > at,
        next = isUp ? at + BOX : at - BOX,
        row = boxes[isUp ? at + 3 : at + 1];
      const min = Math.max(boxes[at], boxes[next]), max = Math.min(boxes[at + 2], boxes[next + 2]);
      gates.push(isUp ? min : max, row, isUp ? max : min, row, i);
      at = next;
    }
    if (!crossing) break;
    const beyond = polygons[i + 1].boxes, next = boxNear(polygons[i + 1], x, z);
    const minX = Math.max(boxes[at], beyond[next]),
      maxX = Math.min(boxes[at + 2], beyond[next + 2]);
    const minZ = Math.max(boxes[at + 1], beyond[next + 1]);
    const maxZ = Math.min(boxes[at + 3], beyond[next + 3]);
    const wayX = beyond[next] + beyond[next + 2] - boxes[at] - boxes[at + 2];
    const wayZ = beyond[next + 1] + beyond[next + 3] - boxes[at + 1] - boxes[at + 3];
    const turn = (maxX - minX) * wayZ - (maxZ - minZ) * wayX;
    if (turn > 0) gates.push(minX, minZ, maxX, maxZ, i);
    else if (turn < 0) gates.push(maxX, maxZ, minX, minZ, i);
    else gates.push(x, z, x, z, i);
    at = next;
  }
  gates.push(end.x, end.z, end.x, end.z, crossings.length);
  return gates;
}

/** The rectangle that holds a point, which rounding may have put just outside it. */
function boxNear({ boxes }: Polygon, x: number, z: number): number {
  let at = 0;
  while (
    at + BOX < boxes.length &&
    (z > boxes[at + 3] + 1e-6 || x < boxes[at] - 1e-6 || x > boxes[at + 2] + 1e-6)
  ) at += BOX;
  return at;
}

/** The funnel algorithm (Lee and Preparata, 1984), which starts over from each corner. */
function funnel(start: Bend, gates: number[], crossings: Crossing[]): Bend[] {
  const bends: Bend[] = [], last = gates.length - GATE;
  let { x, z } = start;
  for (let first = 0;;) {
    // It is past the gates that it stands in.
    while (first < last && isIn(gates, first, x, z)) first += GATE;
    let left = first, right = first, corner = -1;
    for (let at = first + GATE; at <= last && corner < 0; at += GATE) {
      const leftX = gates[left] - x, leftZ = gates[left + 1] - z;
      const rightX = gates[right + 2] - x, rightZ = gates[right + 3] - z;
      const ax = gates[at] - x, az = gates[at + 1] - z;
      const bx = gates[at + 2] - x, bz = gates[at + 3] - z;
      const narrowsLeft = leftX * az - leftZ * ax <= 0,
        narrowsRight = rightX * bz - rightZ * bx >= 0;
      const passesLeft = narrowsRight && leftX * bz - leftZ * bx > 0;
      const passesRight = narrowsLeft && rightX * az - rightZ * ax < 0;
      if (passesLeft) corner = left;
      else if (passesRight) corner = right + 2;
      if (narrowsLeft) left = at;
      if (narrowsRight) right = at;
    }
    if (corner < 0) return bends;
    const at = corner - corner % GATE, index = gates[at + 4], portal = crossings[index]?.portal;
    x = gates[corner];
    z = gates[corner + 1];
    const isLoose = x === portal?.x && z > portal.z && z < portal.z + portal.dz;
    bends.push({ x, z, index, isLoose });
    first = at + GATE;
  }
}

function isIn(gates: number[], at: number, x: number, z: number): boolean {
  const ax = gates[at] - x, az = gates[at + 1] - z, bx = gates[at + 2] - x, bz = gates[at + 3] - z;
  return Math.abs(ax * bz - az * bx) < 1e-6 && ax * bx + az * bz < 1e-6;
}
