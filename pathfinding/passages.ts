// Cell centres miss a narrow door. So where two walls face each other across a cell, the hybrid
// planner also gets points that follow their rims, as the exact planner's corners do.

import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import type { Piece } from "../hitboxes/piece.ts";
import { Probe } from "../hitboxes/probe.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import type { Agent } from "./agent.ts";

/** How far outside a rim the points lie, in metres. A door 1 cm too wide leaves 8 mm. */
const RIM_OFFSET = 0.006;

/** Width, in cells, of the free space below which cell centres may miss a passage. */
export const NARROW = 1.5;

/** Cosine of the angle between two normals below which their walls make a passage, or its mouth. */
const FACING = -0.05;

/** The heights of the soles between which something is of use, or in the way. */
export interface Heights {
  low: number;
  high: number;
}

/** A solid as seen from a cell's centre. It is a wall between its heights. */
interface Side extends Heights {
  piece: Piece;
  /** From the centre to its rim. */
  gap: number;
  nx: number;
  nz: number;
}

/** A point and the rim's normal there. */
type RimPoint = PointXZ & { nx: number; nz: number };

/** Holds no state between calls, and never calls the user's code. */
const probe = /* @__PURE__ */ new Probe();

/** The points that lead through the narrow passages of a cell, whose `pieces` are those near it. */
export function passagePoints(
  agent: Agent,
  cell: PointXZ & { size: number; pieces: Piece[] },
): (PointXZ & Heights)[] {
  const { clearance, walker, survey } = agent, { size } = cell, sides: Side[] = [], points = [];
  for (const piece of cell.pieces) {
    const low = Math.max(piece.bottom - walker.height, survey.world.groundY - SAME_LEVEL);
    const high = piece.top - walker.stepHeight;
    if (low >= high || (piece as Part).owner?.isTrigger) continue;
    measure(piece, cell);
    sides.push({ piece, low, high, gap: probe.distance - clearance, nx: probe.nx, nz: probe.nz });
  }

  for (const side of sides) {
    if (Math.abs(side.gap) > size * Math.SQRT1_2 + RIM_OFFSET) continue;
    const others = sides.filter((other) =>
      other.low < side.high && other.high > side.low && other.gap > -size &&
      side.gap + other.gap < NARROW * size && side.nx * other.nx + side.nz * other.nz < 0.9
    );
    if (others.length === 0) continue;
    for (const { x, z, nx, nz } of followRim(side.piece, cell, clearance + RIM_OFFSET)) {
      const point = { x, z, low: side.low, high: -Infinity };
      for (const { piece, high } of others) {
        const there = measure(piece, point);
        if (nx * there.nx + nz * there.nz > FACING) continue;
        if (there.distance < clearance + NARROW * size) point.high = Math.max(point.high, high);
      }
      point.high = Math.min(point.high, side.high);
      // From below the top of another wall that covers it, it is out of reach.
      for (const { piece, low, high } of sides) {
        if (point.low >= point.high || low > point.low || high <= point.low) continue;
        if (piece.slope === 0 && measure(piece, point).distance < clearance) point.low = high;
      }
      if (point.low < point.high) points.push(point);
    }
    survey.budget -= sides.length / 4;
  }
  return points;
}

/** Points at `offset` from a piece through a cell, near enough for the chords to clear its rim. */
function followRim(piece: Piece, cell: PointXZ & { size: number }, offset: number): RimPoint[] {
  const chord = Math.min(Math.sqrt(7 * RIM_OFFSET * (offset + piece.radius)), cell.size / 2);
  const points: RimPoint[] = [];
  for (const stride of [chord, -chord]) {
    let ahead: PointXZ = cell, straight = 0, lastX = 0, lastZ = 0;
    for (let gone = 0; gone < cell.size; gone += chord) {
      const { nx, nz, distance } = measure(piece, ahead);
      const x = ahead.x + nx * (offset - distance), z = ahead.z + nz * (offset - distance);
      // Of three points on one straight side, the middle one is not needed.
      straight = nx === lastX && nz === lastZ ? straight + 1 : 0;
      if (straight > 1) points.pop();
      if (gone > 0 || stride > 0) points.push({ x, z, nx, nz });
      if (Math.max(Math.abs(x - cell.x), Math.abs(z - cell.z)) > cell.size / 2 + chord / 2) break;
      ahead = { x: x - nz * stride, z: z + nx * stride };
      lastX = nx;
      lastZ = nz;
    }
  }
  return points;
}

function measure(piece: Piece, { x, z }: PointXZ): Probe {
  probe.x = x;
  probe.z = z;
  probe.measure(piece);
  return probe;
}
