import { atan2, clamp, cos, length, sin, TURN } from "../../core/math.ts";
import { SAME_LEVEL, TOUCH } from "../../core/tolerances.ts";
import type { Body, Part } from "../../grid/body.ts";
import { type Area, type Piece, STRIDE } from "../../hitboxes/kernel/piece.ts";
import type { Probe } from "../../hitboxes/kernel/probe.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import type { Agent } from "../agent.ts";
import { around, grown, meet } from "../areas.ts";
import { LONG, type Task } from "../survey.ts";

/** `isClear` looks this many metres ahead at a time, and further on a line of over 64 stretches. */
const STRETCH = 6;
/** How many of the walls that it has met it keeps in a list of screens. */
const MAX_SCREENS = 8;

/**
 * The flat view of a world from one height: the solids that an agent can neither step onto nor walk
 * under. A solid's rim is the line that the agent's axis follows round it.
 */
export class FlatView {
  readonly #parts: Part[] = [];
  readonly #step: number = 0;
  readonly #head: number = 0;
  readonly agent: Agent;
  readonly y: number = 0;

  constructor(agent: Agent, y: number) {
    this.agent = agent;
    this.y = y;
    this.#step = y + agent.walker.stepHeight + SAME_LEVEL;
    this.#head = y + agent.walker.height - SAME_LEVEL;
  }

  /** Whether a body that fills these heights is a wall here. */
  isWall(body: Body, heights: { bottom: number; top: number }): boolean {
    return heights.top > this.#step && heights.bottom < this.#head && !body.isTrigger &&
      body.matches(this.agent.filter);
  }

  /** The walls and fences that meet an area, in insertion order. */
  wallsIn(area: Area): Piece[] {
    const { world, fences } = this.agent.survey;
    const walls: Piece[] = world.partsIn(area).filter((part) => this.isWall(part.owner, part));
    return walls.concat(fences.filter((fence) => meet(fence, area)));
  }

  /**
   * Whether the agent meets no wall between two points, and is in bounds at the second. A wall that
   * it does meet, one of the first, is added to `screens`.
   */
  isClear(from: PointXZ, to: PointXZ, screens?: Part[]): boolean {
    const parts = this.#parts, { survey } = this.agent, { area } = survey;
    if (!this.agent.isInBounds(to)) return false;
    if (length(to.x - from.x, to.z - from.z) > LONG) {
      const stretch = survey.clip(from, to, this.agent.clearance);
      if (!stretch) return true;
      [from, to] = stretch;
    }
    const { x, z, dx, dz, radius } = this.#aim(from, to);
    const stretches = Math.min(64, Math.floor(Math.max(Math.abs(dx), Math.abs(dz)) / STRETCH) + 1);
    const stepX = dx / stretches, stepZ = dz / stretches;
    for (let stretch = 0; stretch < stretches; stretch++) {
      area.minX = x + stepX * stretch + Math.min(0, stepX) - radius;
      area.minZ = z + stepZ * stretch + Math.min(0, stepZ) - radius;
      area.maxX = area.minX + Math.abs(stepX) + 2 * radius;
      area.maxZ = area.minZ + Math.abs(stepZ) + 2 * radius;
      survey.budget -= 0.25;
      for (let i = survey.world.index.gather(area, parts, stretch > 0); i-- > 0;) {
        const part = parts[i];
        if (!this.#meets(part) || !this.isWall(part.owner, part)) continue;
        if (screens && screens.unshift(part) > MAX_SCREENS) screens.pop();
        return false;
      }
    }
    return true;
  }

  /** Whether the agent meets one of some walls between two points. */
  meetsAny(from: PointXZ, to: PointXZ, walls: Part[]): boolean {
    this.#aim(from, to);
    for (const wall of walls) if (this.#meets(wall)) return true;
    return false;
  }

  #aim(from: PointXZ, to: PointXZ): Probe {
    const probe = this.agent.survey.aim(from, to);
    probe.radius = this.agent.clearance;
    return probe;
  }

  #meets(part: Part): boolean {
    const { probe } = this.agent.survey;
    return probe.cross(part) && probe.enter < 1 && probe.leave > 0;
  }

  /**
   * The arcs of the circle round a corner that lie outside every rim, as pairs of a first and a
   * larger last angle. Rims are `margin` from their walls.
   */
  freeArcs(wall: Piece, corner: number, margin: number): number[] {
    const x = wall.outline[corner], z = wall.outline[corner + 1], radius = wall.radius + margin;
    const walls = this.wallsIn(around(x, z, radius + margin)), cuts: number[] = [], arcs = [];
    // Cuts the circle along a line that lies `offset` from its centre toward (nx, nz).
    const cut = (nx: number, nz: number, offset: number): void => {
      const depth = radius - Math.abs(offset);
      if (!(depth > -TOUCH)) return;
      const half = depth < TOUCH ? 0 : Math.sqrt(radius * radius - offset * offset);
      cuts.push(atan2(nz * offset + nx * half, nx * offset - nz * half));
      if (half > 0) cuts.push(atan2(nz * offset - nx * half, nx * offset + nz * half));
    };
    for (const other of walls) {
      const outline = other.outline, reach = other.radius + margin;
      for (let i = 0; i < outline.length; i += STRIDE) {
        const toX = outline[i] - x, toZ = outline[i + 1] - z, apart = length(toX, toZ);
        const nx = outline[i + 2], nz = outline[i + 3];
        if (outline.length > STRIDE) cut(nx, nz, toX * nx + toZ * nz + reach);
        if (other === wall || apart < TOUCH) continue;
        cut(toX / apart, toZ / apart, ((radius * radius - reach * reach) / apart + apart) / 2);
      }
    }
    if (cuts.length === 0) cuts.push(0);
    cuts.sort((a, b) => a - b).push(cuts[0] + TURN);
    this.agent.survey.budget -= cuts.length / 4;

    for (let i = 1; i < cuts.length; i++) {
      const first = cuts[i - 1], last = cuts[i], middle = (first + last) / 2;
      if (last - first < TOUCH) continue;
      const point = { x: x + radius * cos(middle), z: z + radius * sin(middle) };
      if (this.#isOutside(walls, point, margin)) arcs.push(first, last);
    }
    return arcs;
  }

  /**
   * Points on the rims in an area, among which is the free point nearest to each seed: the foot of
   * each seed on each side and arc, and the nooks where two rims meet.
   */
  *rimPoints(area: Area, seeds: readonly PointXZ[]): Task<PointXZ[]> {
    const { endClearance: margin, survey } = this.agent, { probe } = survey;
    const points: PointXZ[] = [], reach = grown(area, margin);
    for (const wall of this.wallsIn(reach)) {
      const near = this.wallsIn(grown(survey.fences.includes(wall) ? area : wall, 2 * margin));
      // The agent may be able to stand on a ramp that covers a point.
      const upright = near.filter(({ slope }) => slope === 0);
      const offer = (x: number, z: number): void => {
        const point = { x, z };
        if (meet(around(x, z, 0), area) && this.#isOutside(upright, point, margin)) {
          points.push(point);
        }
      };
      const outline = wall.outline, radius = wall.radius + margin;
      for (let i = 0; i < outline.length; i += STRIDE) {
        const [x, z, nx, nz, side] = outline.slice(i, i + STRIDE);
        if (meet(around(x, z, radius), area)) {
          const feet = seeds.map((seed) => atan2(seed.z - z, seed.x - x));
          for (const angle of [...this.freeArcs(wall, i, margin), ...feet]) {
            offer(x + radius * cos(angle), z + radius * sin(angle));
          }
        }

        if (side === 0) continue;
        const stops = seeds.map((seed) => (seed.z - z) * nx - (seed.x - x) * nz);
        const startX = probe.x = x + radius * nx, startZ = probe.z = z + radius * nz;
        probe.dx = -nz;
        probe.dz = nx;
        probe.radius = margin;
        for (const other of near) if (probe.cross(other)) stops.push(probe.enter, probe.leave);
        for (const stop of stops) {
          const along = clamp(stop, 0, side);
          offer(startX - nz * along, startZ + nx * along);
        }
        survey.budget -= stops.length * near.length / 20;
        if (--survey.budget <= 0) yield;
      }
    }
    return points;
  }

  #isOutside(walls: Piece[], point: PointXZ, margin: number): boolean {
    const { survey } = this.agent;
    return walls.every((wall) => survey.measure(wall, point).distance > margin - 10 * TOUCH);
  }
}
