import { checkNonNegative } from "../core/check.ts";
import { length } from "../core/math.ts";
import { CONTACT_GAP, HAIR, MIN_TREAD, SAME_LEVEL, TOUCH } from "../core/tolerances.ts";
import { checkFilter } from "../grid/body.ts";
import { floorHeights } from "../grid/walking/floors.ts";
import { type PhysicsProfile, resolveProfile } from "../grid/walking/profiles.ts";
import type { Part } from "../grid/body.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import { Walker } from "../grid/walking/walker.ts";
import type { Triangles } from "../hitboxes/mesh/triangles.ts";
import type { Point3, PointXZ } from "../hitboxes/types.ts";
import { around } from "./areas.ts";
import { costOf, LONG, type Survey } from "./survey.ts";
import type { PathOptions } from "./types.ts";

/** How much dearer a move is if the character would hang over a drop by its rim. */
const OVERHANG_PRICE = 3;
/** Radius, in metres, of the thin walker that feels for floor. A thinner one could climb no stairs. */
const AXIS = MIN_TREAD;
/** The most triangles round a place at which a walk that a plan can do without is still tried. */
const CLUTTER = 500;

/** A character's soles. The planners work with these, and report positions only at the end. */
export interface Soles {
  x: number;
  y: number;
  z: number;
}

export function distance(a: Point3, b: Point3): number {
  const dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** The point `fraction` of the way from `a` to `b`. */
export function between(a: Point3, b: Point3, fraction: number): Soles {
  const x = a.x + (b.x - a.x) * fraction, z = a.z + (b.z - a.z) * fraction;
  return { x, y: a.y + (b.y - a.y) * fraction, z };
}

/** The character that a path is for: where it can stand and walk, and at what price. */
export class Agent {
  readonly radius: number = 0;
  /** How far from a wall its axis stays. Arcs lie one HAIR further out. */
  readonly clearance: number = 0;
  /** The same at the ends of a path, which lie outside the arcs so that tangents lead from them. */
  readonly endClearance: number = 0;
  /** The same as the controller walks it, a HAIR nearer than the searches go. */
  readonly walkedClearance: number = 0;
  readonly filter: ObstacleFilter;
  readonly profile: PhysicsProfile;
  readonly walker: Walker;
  /** The same for all agents that walk alike. */
  readonly key: string;
  /** The same, but it stays as it is when doors that the agent opens come and go. */
  readonly floorKey: string;
  /** The filter that it was given. With `opensDoors`, its own ignores the doors too. */
  readonly givenFilter: ObstacleFilter;
  readonly opensDoors: boolean;
  readonly survey: Survey;

  constructor(action: string, survey: Survey, options: PathOptions, opensDoors: boolean = false) {
    this.survey = survey;
    const profile = this.profile = resolveProfile(action, options.profile);
    const { radius = profile.character.radius, mask, ignore } = options;
    checkFilter(action, options);
    this.radius = checkNonNegative(action, "radius", radius);
    this.clearance = radius + (radius > 0 ? CONTACT_GAP : 5 * HAIR) + HAIR;
    this.endClearance = this.clearance + 2 * HAIR;
    this.walkedClearance = this.clearance - HAIR;
    this.filter = { ...this.givenFilter = { mask, ignore: ignore?.slice() } };
    this.opensDoors = opensDoors;
    this.ignoreDoors();
    const { height, stepHeight, maxGradient } = this.walker = new Walker(
      survey.world,
      profile,
      this.filter,
    );
    const build = [radius, height, stepHeight, maxGradient, mask ?? -1, ignore ?? [], opensDoors];
    this.floorKey = JSON.stringify(build);
    this.key = opensDoors ? this.floorKey + JSON.stringify(survey.doors) : this.floorKey;
  }

  /** Has its filter leave out the doors that the survey last saw, if it opens them. */
  ignoreDoors(): void {
    if (this.opensDoors) {
      this.filter.ignore = [...this.givenFilter.ignore ?? [], ...this.survey.doors];
    }
  }

  /** The walker, with its soles at `at`. */
  place(at: Point3, radius: number = this.clearance): Walker {
    this.walker.radius = radius;
    return this.walker.standAt(at);
  }

  /** The survey's scratch list of triangles, empty and set to tell this character's floors. */
  noTriangles(): Triangles {
    const { triangles } = this.survey;
    triangles.clear();
    triangles.maxGradient = this.walker.maxGradient;
    triangles.limit = Infinity;
    return triangles;
  }

  /** Every height at which it can stand at a point. */
  floors({ x, z }: PointXZ): number[] {
    this.survey.budget--;
    return floorHeights(this.place({ x, y: 0, z }));
  }

  /** Whether two heights at one point are the same place to stand. Two floors are a body apart. */
  isSameFloor(a: number, b: number): boolean {
    return Math.abs(a - b) < this.walker.height / 2;
  }

  /** The distance between two places, in which a step up or down counts for nothing. */
  gap(a: Point3, b: Point3): number {
    const rise = Math.max(0, Math.abs(a.y - b.y) - this.walker.stepHeight);
    return length(length(a.x - b.x, a.z - b.z), rise);
  }

  /**
   * The walker on the highest `floor` that is not above a place, through whatever it overlaps.
   * `Walker.look` would not do: it stays on a ramp that it is inside, so as to slide off it. Triangles
   * below `lowest` are not looked at.
   */
  drop(from: Point3, radius: number, lowest: number = -Infinity): Walker {
    const walker = this.place(from, radius), { near } = walker;
    walker.dx = walker.dz = 0;
    const probe = walker.aim();
    walker.y = near.world.groundY;
    walker.floor = null;
    for (let i = 0; i < near.solidCount; i++) {
      const part = near.parts[i];
      if (part.mesh) {
        this.#dropOntoMesh(part, Math.max(lowest, walker.y), probe.bottom);
        continue;
      }
      probe.rest(part);
      if (probe.height > probe.bottom || probe.height <= walker.y) continue;
      probe.measure(part);
      if (probe.distance >= radius - TOUCH) continue;
      walker.y = probe.height;
      walker.floor = part;
    }
    return walker;
  }

  /** Raises the walker onto the highest floor of a mesh that lies under it between two heights. */
  #dropOntoMesh(part: Part, lowest: number, highest: number): void {
    const { walker } = this, { x, z, radius } = walker, probe = this.survey.triangleProbe;
    const triangles = this.noTriangles();
    triangles.floorInset = Math.min(CONTACT_GAP, radius) / 2;
    triangles.minX = (probe.x = x) - radius;
    triangles.maxX = x + radius;
    triangles.minZ = (probe.z = z) - radius;
    triangles.maxZ = z + radius;
    triangles.minY = lowest;
    triangles.maxY = highest;
    probe.radius = radius;
    triangles.add(part);
    this.survey.budget -= 0.5 + triangles.count / 20;
    for (let i = 0; i < triangles.count; i++) {
      if (!triangles.list[i].isFloor || !probe.rest(triangles.list[i])) continue;
      if (probe.height > highest || probe.height <= walker.y) continue;
      walker.y = probe.height;
      walker.floor = part;
    }
  }

  /** Whether so many triangles lie round a place, as in fine upholstery, that walking there is slow. */
  isCluttered(at: Point3): boolean {
    const { near, height, stepHeight } = this.place(at), reach = this.radius + stepHeight;
    const triangles = Object.assign(this.noTriangles(), around(at.x, at.z, reach));
    near.cover(triangles);
    triangles.minY = at.y - 2 * reach;
    triangles.maxY = at.y + height / 2;
    triangles.limit = CLUTTER;
    for (let i = 0; i < near.solidCount; i++) if (near.parts[i].mesh) triangles.add(near.parts[i]);
    // That is also about what the walk will take.
    this.survey.budget -= triangles.count / 3;
    return triangles.count > CLUTTER;
  }

  /** Puts a place on the floor that it finds from `lift` above it. Whether a path may end there. */
  settle(place: Soles, lift: number): boolean {
    place.y += lift;
    const walker = this.drop(place, this.endClearance);
    place.y = walker.y;
    walker.look();
    return walker.y > -Infinity && !walker.isFloorSteep && !walker.intruder();
  }

  isInBounds({ x, z }: PointXZ, margin: number = this.clearance): boolean {
    const bounds = this.survey.world.bounds;
    return !bounds ||
      (Math.min(x, z) >= bounds.min + margin && Math.max(x, z) <= bounds.max - margin);
  }

  /** The height at which a straight walk arrives, or NaN if it meets a wall or a drop. */
  walk(from: Point3, to: PointXZ, radius: number = this.clearance): number {
    const walker = this.place(from, radius);
    if (length(to.x - from.x, to.z - from.z) > LONG) {
      // Beyond the world's extent there is only level ground, which need not be walked.
      const stretch = this.survey.clip(from, to, radius);
      if (!stretch) return from.y === this.survey.world.groundY ? from.y : NaN;
      [{ x: walker.x, z: walker.z }, to] = stretch;
    }
    const { x, z } = walker, arrives = walker.walkTo(to);
    const perMetre = this.survey.hasMeshes ? 3 : 1 / 4;
    this.survey.budget -= (1 + Math.min(LONG, length(walker.x - x, walker.z - z))) * perMetre;
    return arrives ? walker.y : NaN;
  }

  /** Whether a straight walk from `from` ends at `to`, on its floor. */
  connects(from: Point3, to: Point3): boolean {
    return this.isSameFloor(this.walk(from, to), to.y);
  }

  /** Whether there is floor under its middle, so that it does not seem to stand on air. */
  isSupported(at: Point3): boolean {
    const { y, stepHeight } = this.drop(at, AXIS);
    return at.y - y < stepHeight + this.radius / 2;
  }

  /** What the planners minimise. It favours moves that keep both feet over a floor. */
  price(from: Point3, to: Point3): number {
    const price = distance(from, to) * this.meanCost(from, to);
    const isLow = Math.max(from.y, to.y) <= this.survey.world.groundY + this.walker.stepHeight;
    if (isLow || price === 0 || (this.#isWellOnFloor(from) && this.#isWellOnFloor(to))) {
      return price;
    }
    return this.#treads(from, to, 1) && this.#treads(from, to, -1) ? price : price * OVERHANG_PRICE;
  }

  /** Whether a place is half a radius or more inside the flat top that the walker was last on. */
  #isWellOnFloor(at: Point3): boolean {
    const { floor } = this.walker;
    return floor?.slope === 0 && floor.top === at.y &&
      this.survey.measure(floor, at).distance < -this.radius / 2;
  }

  /** Whether there is floor all along a line that runs half a radius to one `side` of a move. */
  #treads(from: Point3, to: Point3, side: number): boolean {
    const scale = side * this.radius / 2 / (length(to.x - from.x, to.z - from.z) || 1);
    const offX = (from.z - to.z) * scale, offZ = (to.x - from.x) * scale;
    const start = { x: from.x + offX, y: from.y, z: from.z + offZ };
    const end = { x: to.x + offX, y: to.y, z: to.z + offZ };
    if (!this.isSupported(start)) return false;
    // A footprint is convex, so one that is under both ends is under the whole line.
    const { floor, y: floorY } = this.walker;
    if (floor && floorY === to.y && this.survey.measure(floor, end).distance < AXIS) return true;
    start.y = floorY;
    const arrival = this.walk(start, end, AXIS);
    return this.isSameFloor(arrival, to.y) && (arrival === to.y || this.isSupported(end));
  }

  /** The mean `cost` along a line. Where areas overlap, the dearest counts. */
  meanCost(from: Point3, to: Point3): number {
    if (!this.survey.hasCosts) return 1;
    const { area } = this.survey, probe = this.survey.aim(from, to), { near, height } = this.walker;
    probe.radius = 0;
    probe.bottom = from.y - SAME_LEVEL;
    probe.top = from.y + height;
    probe.dy = to.y - from.y;
    probe.cover(area);
    near.cover(area);
    const spans: number[][] = [];
    for (let i = near.solidCount; i < near.count; i++) {
      const part = near.parts[i], cost = costOf(part.owner);
      if (cost > 1 && probe.hits(part)) spans.push([probe.enter, probe.leave, cost]);
    }

    let mean = 1;
    for (let now = 0, next = 1; now < 1; now = next, next = 1) {
      let dearest = 1;
      for (const [enter, leave, cost] of spans) {
        if (leave <= now) continue;
        next = Math.min(next, enter > now ? enter : leave);
        if (enter <= now && cost > dearest) dearest = cost;
      }
      mean += (dearest - 1) * (next - now);
    }
    return mean;
  }
}
