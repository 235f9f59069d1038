// Cell centres miss a narrow door. So where two walls face each other across a cell, the hybrid
// planner also gets points that follow their rims, as the exact planner's corners do.

import { length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import type { Piece } from "../../hitboxes/kernel/piece.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import type { Agent } from "../agent.ts";

/** How far outside a rim the points lie, in metres. A door 1 cm too wide leaves 8 mm. */
const RIM_OFFSET = 0.006;

/** Width, in cells, of the free space below which cell centres may miss a passage. */
export const NARROW = 1.5;

/** The same width, above which a passage need not be followed closely. */
const ROOMY = 0.3;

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

/** A point, the rim's normal there, and the free width in that direction. */
interface RimPoint extends Heights {
  x: number;
  z: number;
  nx: number;
  nz: number;
  room: number;
}

/** The points that lead through the narrow passages of a cell, from the `pieces` near it. */
export function passagePoints(
  agent: Agent,
  centre: PointXZ,
  size: number,
  pieces: readonly Piece[],
): (PointXZ & Heights)[] {
  const { clearance, walker, survey } = agent, sides: Side[] = [], points: RimPoint[] = [];
  if (pieces.length < 2) return points;
  for (const piece of pieces) {
    const low = Math.max(piece.bottom - walker.height, survey.world.groundY - SAME_LEVEL);
    const high = piece.top - walker.stepHeight;
    if (low >= high || (piece as Part).owner?.isTrigger) continue;
    const { distance, nx, nz } = survey.measure(piece, centre);
    sides.push({ piece, low, high, gap: distance - clearance, nx, nz });
  }

  for (const side of sides) {
    if (Math.abs(side.gap) > size * Math.SQRT1_2 + RIM_OFFSET) continue;
    const others = sides.filter((other) =>
      other.low < side.high && other.high > side.low && other.gap > -size &&
      side.gap + other.gap < NARROW * size && side.nx * other.nx + side.nz * other.nz < 0.9
    );
    if (others.length === 0) continue;
    survey.budget -= sides.length / 2;
    const rim = followRim(agent, side, centre, size).filter((point) => {
      uncover(agent, point, sides, length(point.x - centre.x, point.z - centre.z));
      if (point.low < side.high) face(agent, point, others, NARROW * size);
      point.high = Math.min(point.high, side.high);
      return point.low < point.high;
    });
    // Where there is room, one point in the middle of the way does for them all.
    const [tightest] = rim.sort((a, b) => a.room - b.room);
    const isAlike = ({ low, high }: Heights): boolean =>
      low === tightest.low && high === tightest.high;
    if (tightest?.room > ROOMY * size && rim.every(isAlike)) {
      tightest.x += tightest.nx * tightest.room / 2;
      tightest.z += tightest.nz * tightest.room / 2;
      points.push(tightest);
    } else points.push(...rim);
  }
  return points;
}

/** Finds a point's `room`, and how high the walls reach that face it from less than `narrow` away. */
function face({ survey, clearance }: Agent, point: RimPoint, others: Side[], narrow: number): void {
  for (const { piece, high } of others) {
    const { nx, nz, distance } = survey.measure(piece, point), room = distance - clearance;
    if (nx * point.nx + nz * point.nz > FACING || room > narrow) continue;
    point.high = Math.max(point.high, high);
    point.room = Math.min(point.room, room);
  }
}

/** Raises a point's `low` past the walls that cover it. It is `away` from the cell's centre. */
function uncover({ survey, clearance }: Agent, point: RimPoint, sides: Side[], away: number): void {
  for (const { piece, low, high, gap } of sides) {
    if (gap > away || low > point.low || high <= point.low || piece.slope > 0) continue;
    if (gap < -away || survey.measure(piece, point).distance < clearance) point.low = high;
  }
}

/** Points just outside a rim through a cell, near enough to each other for the chords to clear it. */
function followRim(
  { survey, clearance }: Agent,
  { piece, low }: Side,
  centre: PointXZ,
  size: number,
): RimPoint[] {
  const offset = clearance + RIM_OFFSET;
  const chord = Math.min(Math.sqrt(7 * RIM_OFFSET * (offset + piece.radius)), size / 2);
  const points: RimPoint[] = [];
  for (const stride of [chord, -chord]) {
    let ahead: PointXZ = centre, straight = 0, lastX = 0, lastZ = 0;
    for (let gone = 0; gone < size; gone += chord) {
      const { nx, nz, distance } = survey.measure(piece, ahead);
      const x = ahead.x + nx * (offset - distance), z = ahead.z + nz * (offset - distance);
      // Of three points on one straight side, the middle one is not needed.
      straight = nx === lastX && nz === lastZ ? straight + 1 : 0;
      if (straight > 1) points.pop();
      if (gone > 0 || stride > 0) {
        points.push({ x, z, nx, nz, low, high: -Infinity, room: Infinity });
      }
      if (Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z)) > size / 2 + chord / 2) break;
      ahead = { x: x - nz * stride, z: z + nx * stride };
      lastX = nx;
      lastZ = nz;
    }
  }
  return points;
}
