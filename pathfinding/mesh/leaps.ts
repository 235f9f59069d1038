// Finds the drops and jumps that leave a polygon: from points along its edges, to the nearest floors
// that lie out there. Whether one lands is for the `Leaper` to say.

import { length } from "../../core/math.ts";
import { CONTACT_GAP } from "../../core/tolerances.ts";
import { Leaper } from "../../grid/leaps/leaper.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { around, grown, include } from "../areas.ts";
import type { Query } from "../query.ts";
import type { Task } from "../survey.ts";
import { type Floor, TRIAL_SIZE } from "./floor.ts";
import { BOX, type Polygon, Portal, type Spot, TILE } from "./polygon.ts";

/** Cells between two points of take-off. */
const SPACING = 8;
/** The floors that are tried from each, the nearest first. */
const TRIES = 4;
/** How far past the nearest point of a floor a landing is tried, in metres. */
const LANDINGS = { drop: [0.4, 1], jump: [0.4, 0.1] };
/** What a leap costs beyond its length, in metres, so that a path walks unless it gains by one. */
const PRICES = { drop: 1, jump: 2 };
/** The sets of options for which a polygon keeps its leaps. */
const MOST_KEPT = 4;
/** Falls deeper than this many metres are not taken to carry any further. */
const DEEP = 10;

// What lies just beyond an edge of a polygon.
const NO_WAY = 0, LOW_WALL = 1, LEDGE = 2;

type Kind = keyof typeof PRICES;
/** A point on a side of a rectangle, in cells, and the direction that leads out. */
type EdgePoint = [x: number, z: number, outX: number, outZ: number];

/** The points of a polygon's rectangles that lie on a wide grid through its middle. */
function pointsRound({ boxes, minX, minZ, maxX, maxZ }: Polygon): EdgePoint[] {
  const points: EdgePoint[] = [];
  const firstOf = (from: number, middle: number): number =>
    middle + SPACING * Math.ceil((from - middle) / SPACING);
  for (let at = 0; at < boxes.length; at += BOX) {
    const [x0, z0, x1, z1] = boxes.slice(at, at + BOX);
    for (let x = firstOf(x0, (minX + maxX) >> 1); x <= x1; x += SPACING) {
      points.push([x, z0, 0, -1], [x, z1, 0, 1]);
    }
    for (let z = firstOf(z0, (minZ + maxZ) >> 1); z <= z1; z += SPACING) {
      points.push([x0, z, -1, 0], [x1, z, 1, 0]);
    }
  }
  return points;
}

/** The leaps that one set of options allows. */
export class LeapFinder {
  readonly #floor: Floor;
  readonly #leaper: Leaper;
  readonly #kinds: Kind[] = [];
  readonly #maxDrop: number;
  /** The furthest that any goes on XZ, in metres. */
  readonly #range: number;
  readonly #key: string;

  constructor(floor: Floor, { agent, maxDrop, jump, sprint }: Query) {
    const { survey, filter, radius, walker } = floor.agent, { profile } = agent;
    const leaper = this.#leaper = new Leaper(survey.world, profile, filter, radius, sprint);
    if (maxDrop > walker.stepHeight) this.#kinds.push("drop");
    if (jump) this.#kinds.push("jump");
    this.#floor = floor;
    this.#maxDrop = maxDrop + CONTACT_GAP;
    this.#range = Math.max(
      ...this.#kinds.map((kind) => leaper.reach(kind, -Math.min(maxDrop, DEEP))),
    );
    const { movement: { walkSpeed, runSpeed }, physics: { gravity, jumpForce } } = profile;
    this.#key = [maxDrop, jump && jumpForce, gravity, walkSpeed, sprint && runSpeed].join();
    floor.reach = Math.max(floor.reach, this.#range + 2 * radius + 2);
  }

  /** The leaps from a polygon, which it keeps until the world changes near it. */
  *from(polygon: Polygon): Task<Portal[]> {
    // A larger tile has no edge of a floor in it.
    if (polygon.tile.size > TILE) return [];
    const kept = polygon.leaps ??= new Map();
    if (!kept.has(this.#key) && kept.size >= MOST_KEPT) kept.clear();
    // Searches that come here while they are being found share that work.
    for (;;) {
      const leaps = kept.get(this.#key) ?? this.#find(polygon);
      if (Array.isArray(leaps)) return leaps;
      const { done, value } = leaps.next();
      kept.set(this.#key, done ? value : leaps);
      if (!done) yield;
    }
  }

  /** The polygons that pass a test and have a leap to this one. */
  *into(polygon: Polygon, admits: (other: Polygon) => boolean): Task<Polygon[]> {
    const floor = this.#floor, sources: Polygon[] = [];
    const lowest = polygon.low - this.#rise, highest = polygon.high + this.#maxDrop;
    for (const other of yield* floor.polygonsIn(grown(polygon, this.#range / floor.cell))) {
      if (other.high < lowest || other.low > highest || !admits(other)) continue;
      if ((yield* this.from(other)).some(({ to }) => to === polygon)) sources.push(other);
    }
    floor.agent.survey.budget -= 2;
    return sources;
  }

  *#find(polygon: Polygon): Task<Portal[]> {
    const leaps: Portal[] = [];
    const floor = this.#floor,
      lowest = polygon.low - this.#maxDrop,
      highest = polygon.high + this.#rise;
    const all = yield* floor.polygonsIn(grown(polygon, this.#range / floor.cell));
    const near = all.filter(({ low, high }) => high >= lowest && low <= highest);
    for (const edge of pointsRound(polygon)) yield* this.#leapFrom(polygon, edge, near, leaps);
    return leaps;
  }

  /** Whether a leg can be leapt. That of a ladder is taken on trust. */
  lands(kind: string, from: Point3, to: Point3): boolean {
    if (!(kind in PRICES)) return true;
    return from.y - to.y <= this.#maxDrop &&
      (this.#leaper.plan(kind, from, to)?.fall ?? NaN) <= this.#maxDrop;
  }

  /** The first kind of leap that leads from one place to another, if any does. */
  kindBetween(from: Point3, to: Point3): string | undefined {
    const { sweeps } = this.#leaper, kind = this.#kinds.find((kind) => this.lands(kind, from, to));
    this.#floor.agent.survey.budget -= 1 + 3 * (this.#leaper.sweeps - sweeps);
    return kind;
  }

  /** The most that it can rise. */
  get #rise(): number {
    return Math.max(this.#floor.lattice.step, this.#kinds.includes("jump") ? this.#leaper.apex : 0);
  }

  /** Adds the leaps from a point of a polygon's outline that go roughly one way out. */
  *#leapFrom(
    polygon: Polygon,
    [x, z, outX, outZ]: EdgePoint,
    near: Polygon[],
    leaps: Portal[],
  ): Task<void> {
    const floor = this.#floor, { agent, cell } = floor, { survey } = agent;
    if ((survey.budget -= 0.5 + near.length / 50) <= 0) yield;
    const beyond = (other: Polygon): boolean => other.boxAt(x + outX / 2, z + outZ / 2) >= 0;
    if (beyond(polygon)) return;
    const from = floor.spotAt(polygon, x, z), { step } = floor.lattice;
    const isLevel = (other: Polygon): boolean =>
      beyond(other) && Math.abs(floor.spotAt(other, x + outX / 2, z + outZ / 2).y - from.y) <= step;
    if (near.some(isLevel)) return;
    const clear = agent.radius / cell + 2, aheadX = x + outX * clear, aheadZ = z + outZ * clear;
    const ahead = {
      x: from.x + outX * 1.5 * clear * cell,
      y: from.y,
      z: from.z + outZ * 1.5 * clear * cell,
    };
    const edge = this.#recall("edge", from, ahead, () => this.#edgeBetween(from, ahead));
    const kinds = this.#kinds.filter((kind) =>
      edge === LEDGE || (edge === LOW_WALL && kind === "jump")
    );
    if (kinds.length === 0) return;

    const targets = near.map((other) => {
      const [toX, toZ] = other.nearestTo(aheadX, aheadZ), way = length(toX - x, toZ - z);
      return { other, toX, toZ, way };
    }).filter(({ toX, toZ, way }) =>
      way * cell <= this.#range && (toX - x) * outX + (toZ - z) * outZ > 0.6 * way
    ).sort((a, b) => a.way - b.way);
    survey.budget -= near.length / 12;
    // One leap to a floor will do for the polygons that it is joined to.
    const served = new Set<Polygon>();
    let tries = 0;
    for (const { other, toX, toZ, way } of targets) {
      let isServed = served.has(other);
      const rise = isServed ? 0 : floor.spotAt(other, toX, toZ).y - from.y;
      const able = kinds.filter((kind) =>
        !isServed && -rise <= this.#maxDrop && way * cell <= this.#leaper.reach(kind, rise)
      );
      if (able.length > 0 && tries++ === TRIES) return;
      for (const kind of able) {
        for (const further of isServed ? [] : LANDINGS[kind]) {
          const scale = further / cell / way;
          const [i, j] = other.nearestTo(toX + (toX - x) * scale, toZ + (toZ - z) * scale);
          const to = floor.spotAt(other, i, j);
          const { sweeps } = this.#leaper;
          isServed = this.#recall(kind, from, to, () =>
            +(!agent.isCluttered(to) && this.lands(kind, from, to))) > 0;
          if ((survey.budget -= 1 + 3 * (this.#leaper.sweeps - sweeps)) <= 0) {
            yield;
          }
          if (!isServed) {
            continue;
          }
          const price = length(to.x - from.x, to.z - from.z) + PRICES[kind];
          leaps.push(
            new Portal(other, x, z, { from, via: [to], to, price, action: { index: 0, kind } }),
          );
          break;
        }
      }
      if (isServed) {
        for (const { to } of other.portals ?? (yield* floor.link(other))) served.add(to);
      }
    }
  }

  /**
   * The outcome of a trial along a line. A change near a polygon drops all its leaps, but seldom lies
   * in the way of many, so most need not be swept again.
   */
  #recall(name: string, from: Spot, to: Point3, trial: () => number): number {
    const trials = from.polygon.tile.trials ??= new Map();
    const key = this.#key + name + [from.x, from.y, from.z, to.x, to.y, to.z],
      known = trials.get(key);
    if (known) return known[1];
    const { radius, walker } = this.#floor.agent, margin = radius + walker.stepHeight + 0.1;
    const area = around(from.x, from.z, margin), outcome = trial();
    include(area, around(to.x, to.z, margin));
    this.#floor.size += TRIAL_SIZE;
    trials.set(key, [area, outcome]);
    return outcome;
  }

  /** What a short move from a point of take-off comes upon. */
  #edgeBetween(from: Spot, ahead: Point3): number {
    const { agent } = this.#floor, { walker } = agent;
    if (agent.isCluttered(from)) return NO_WAY;
    agent.walk(from, ahead);
    if (walker.isAirborne) return LEDGE;
    if (!walker.blocker || !this.#kinds.includes("jump")) return NO_WAY;
    agent.place(from).look();
    walker.y = Math.min(from.y + this.#leaper.apex + 0.01, walker.ceilingY - walker.height);
    walker.isAirborne = true;
    walker.dx = ahead.x - from.x;
    walker.dz = ahead.z - from.z;
    return walker.walk() ? LOW_WALL : NO_WAY;
  }
}
