// An any-angle search over polygons, after Polyanya (Cui, Harabor and Grastien, 2017). It takes the
// polygons for convex, and so only chooses which of them a path goes through. Lengths count cells.

import { MinHeap } from "../../core/heap.ts";
import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import { type Passage, type Polygon, Portal, type Spot } from "./polygon.ts";

/** Cells by which a way must be shorter than another to count. It prunes the ties of a lattice. */
const SHORTER = 1e-4;
/** The most ways to one portal that are kept, so that the work is linear in the polygons. */
const MOST_WAYS = 12;
/** A search gives up after this many nodes, so that its memory is bounded. */
const MOST_NODES = 1_000_000;
/** Units of work in the visit of a node. */
const WORK = 0.35;

/** A stretch of a portal, all of which is seen from the last corner of a way there. */
export class Interval {
  portal: Portal;
  /** The corner, the price of the way to it, and the price of a cell from there on. */
  x = 0.5;
  z = 0.5;
  g = 0.5;
  rate = 0.5;
  /** Its ends, in fractions of the portal. */
  from = 0.5;
  to = 0.5;
  /** Where the shortest line from the corner to the target crosses it, likewise. */
  via = 0.5;
  /** The estimate of the whole way. */
  f = 0.5;
  parent: Interval | null;
  /** The one before it on the same portal. */
  rival: Interval | null = null;

  constructor(portal: Portal, parent: Interval | null) {
    this.portal = portal;
    this.parent = parent;
  }

  /** The price of getting to a fraction of the portal, along it where that is out of sight. */
  priceAt(fraction: number): number {
    const { portal } = this, seen = Math.min(Math.max(fraction, this.from), this.to);
    const dx = portal.x + portal.dx * seen - this.x, dz = portal.z + portal.dz * seen - this.z;
    const along = Math.abs(fraction - seen) * (portal.dx + portal.dz);
    return this.g + this.rate * (Math.sqrt(dx * dx + dz * dz) + along);
  }

  /** Sets `via` for a target, and returns the price of the way there if nothing were in it. */
  aimAt(x: number, z: number): number {
    const { portal } = this, { dx, dz } = portal, size = dx + dz;
    const here = Math.abs(dx > 0 ? this.z - portal.z : this.x - portal.x);
    const there = Math.abs(dx > 0 ? z - portal.z : x - portal.x);
    const first = dx > 0 ? this.x - portal.x : this.z - portal.z;
    const last = dx > 0 ? x - portal.x : z - portal.z;
    const crossing = here > 0 ? first + (last - first) * here / (here + there) : first;
    const via = this.via = size > 0 ? Math.min(Math.max(crossing / size, this.from), this.to) : 0;
    const before = via * size - first, after = last - via * size;
    return this.g + this.rate * Math.sqrt(here * here + before * before) +
      Math.sqrt(there * there + after * after);
  }
}

/** The ways out of polygons that are not portals of the floor. */
export interface Extras {
  /** Links and ladders. */
  readonly passages: Passage[];
  /** A polygon's drops and jumps, if the path may take such. */
  readonly leapsFrom: ((polygon: Polygon) => Task<Portal[]>) | null;
  /** Polygons that it must not enter. */
  readonly banned: Set<Polygon>;
}

/** A* from a spot to the best of some ends, each of which is a passage that leads to itself. */
export class PolygonSearch {
  readonly nodes: Interval[] = [];
  readonly #floor: Floor;
  readonly #extras: Extras;
  readonly #ends: Set<Passage | null>;
  readonly #exits = new Map<Polygon, Portal[]>();
  readonly #open = new MinHeap();
  readonly #latest = new Map<Portal, Interval>();
  readonly #x: number = 0.5;
  readonly #z: number = 0.5;
  /** How much further from the target an end may be than its price says. */
  readonly #slack: number = 0.5;
  /** The x and z at which each link starts that is cheaper than walking. */
  readonly #shortcuts: number[] = [];
  /** The least price of a way to the target from the start of any of those. */
  readonly #afterShortcut: number = Infinity;
  /** The next node, which is kept only if it has no better rival. */
  #spare: Interval;

  constructor(floor: Floor, start: Spot, ends: Passage[], extras: Extras) {
    const { cell } = floor, { x, z } = ends[0].to;
    const away = (a: Spot, x: number, z: number): number =>
      Math.sqrt((a.x - x) * (a.x - x) + (a.z - z) * (a.z - z));
    this.#floor = floor;
    this.#extras = extras;
    this.#ends = new Set(ends);
    this.#x = x / cell;
    this.#z = z / cell;
    this.#slack =
      ends.reduce((most, end) => Math.max(most, away(end.to, x, z) - end.price), -Infinity) / cell;
    for (const passage of [...extras.passages, ...ends]) {
      const { from, to, price } = passage, exits = this.#exits.get(from.polygon) ?? [];
      exits.push(new Portal(to.polygon, from.x / cell, from.z / cell, passage));
      this.#exits.set(from.polygon, exits);
      if (price >= away(from, to.x, to.z)) continue;
      this.#shortcuts.push(from.x / cell, from.z / cell);
      this.#afterShortcut = Math.min(this.#afterShortcut, (price + away(to, x, z)) / cell);
    }
    const entry = new Portal(start.polygon, start.x / cell, start.z / cell);
    const first = this.#spare = new Interval(entry, null);
    first.x = entry.x;
    first.z = entry.z;
    first.g = 0;
    first.rate = start.polygon.cost;
    this.#offer(entry, 0, 1);
  }

  get isExhausted(): boolean {
    return this.#open.size === 0 || this.nodes.length > MOST_NODES;
  }

  /** Visits at most `count` more nodes. Returns the node at the best end, once that is sure. */
  *run(count: number): Task<Interval | null> {
    const floor = this.#floor, { survey } = floor.agent, { leapsFrom, banned } = this.#extras;
    for (; count > 0 && !this.isExhausted; count--) {
      const node = this.nodes[this.#open.pop()], { to: polygon, passage } = node.portal;
      if (passage && this.#ends.has(passage)) return node;
      if (banned.size > 0 && banned.has(polygon)) continue;
      this.#visit(node, polygon.portals ?? (yield* floor.link(polygon)));
      const exits = this.#exits.get(polygon);
      if (exits) this.#visit(node, exits);
      if (leapsFrom) this.#visit(node, yield* leapsFrom(polygon));
      if ((survey.budget -= WORK) <= 0) yield;
    }
    return null;
  }

  /** Looks from a node's corner, through its interval, at the ways out of the polygon beyond. */
  #visit(node: Interval, exits: Portal[]): void {
    const { portal, from, to } = node, { passage, to: { cost } } = portal;
    const ax = portal.x + portal.dx * from - node.x, az = portal.z + portal.dz * from - node.z;
    const bx = portal.x + portal.dx * to - node.x, bz = portal.z + portal.dz * to - node.z;
    const turn = ax * bz - az * bx, side = Math.sign(turn);
    // From a point on the polygon's outline, all of it is in sight.
    const seesAll = cost !== node.rate || Math.abs(turn) < 1e-9;
    let { x, z, g } = node;
    if (seesAll) {
      const own = (portal.dx > 0 ? x - portal.x : z - portal.z) / (portal.dx + portal.dz || 1);
      const at = cost !== node.rate ? node.via : Math.min(Math.max(own, from), to);
      const { cell } = this.#floor;
      g = node.priceAt(at) + (passage ? passage.price / cell : 0);
      x = passage ? passage.to.x / cell : portal.x + portal.dx * at;
      z = passage ? passage.to.z / cell : portal.z + portal.dz * at;
    }
    const behind = !passage && cost === node.rate ? node.parent?.portal.to : null;
    for (let i = 0; i < exits.length; i++) {
      const exit = exits[i];
      if (exit.to === behind && !exit.passage) continue;
      let first = 0, last = 1;
      // What lies beyond either end of the interval is reached by turning there.
      for (let end = 0; end < 2 && !seesAll && first < last; end++) {
        const rayX = end ? bx : ax, rayZ = end ? bz : az, inward = end ? -side : side;
        const near = inward * (rayX * (exit.z - z) - rayZ * (exit.x - x));
        const slope = inward * (rayX * exit.dz - rayZ * exit.dx);
        const isFirstHidden = near + slope * first < -1e-9,
          isLastHidden = near + slope * last < -1e-9;
        if (!isFirstHidden && !isLastHidden) continue;
        const cut = Math.min(Math.max(-near / slope, first), last);
        const hiddenFrom = isFirstHidden ? first : cut, hiddenTo = isLastHidden ? last : cut;
        if (isFirstHidden) first = hiddenTo;
        else last = hiddenFrom;
        // The edge of a shadow is no corner. It only makes sure that every portal is reached.
        if ((end ? to < 1 : from > 0) && this.#latest.has(exit)) continue;
        const next = this.#spare;
        next.x = x + rayX;
        next.z = z + rayZ;
        next.g = g + cost * Math.sqrt(rayX * rayX + rayZ * rayZ);
        next.rate = cost;
        next.parent = node;
        this.#offer(exit, hiddenFrom, hiddenTo);
      }
      if (first >= last) continue;
      const next = this.#spare;
      next.x = x;
      next.z = z;
      next.g = g;
      next.rate = cost;
      next.parent = node;
      this.#offer(exit, first, last);
    }
  }

  /** Adds the spare node for a stretch of a portal, unless a way is known that is as good. */
  #offer(portal: Portal, from: number, to: number): void {
    const node = this.#spare, latest = this.#latest.get(portal) ?? null;
    node.portal = portal;
    node.from = from;
    node.to = to;
    if (latest) {
      const atFrom = node.priceAt(from) + SHORTER, atTo = node.priceAt(to) + SHORTER;
      let ways = 0;
      for (let rival: Interval | null = latest; rival; rival = rival.rival) {
        if (rival.priceAt(from) <= atFrom && rival.priceAt(to) <= atTo) return;
        if (++ways === MOST_WAYS) return;
      }
    }
    node.rival = latest;
    this.#latest.set(portal, node);
    let f = Infinity;
    for (let i = 0; i < this.#shortcuts.length; i += 2) {
      f = Math.min(f, node.aimAt(this.#shortcuts[i], this.#shortcuts[i + 1]) + this.#afterShortcut);
    }
    f = Math.min(f, node.aimAt(this.#x, this.#z));
    if (portal.passage && this.#ends.has(portal.passage)) {
      f = node.priceAt(0) + portal.passage.price / this.#floor.cell + this.#slack;
    }
    this.#open.push(this.nodes.push(node) - 1, node.f = f);
    this.#spare = new Interval(portal, null);
  }
}
