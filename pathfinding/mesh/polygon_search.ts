// An any-angle search over polygons, after Polyanya (Cui, Harabor and Grastien, 2017). It takes the
// polygons for convex, and so only chooses which of them a path goes through. Lengths count cells.

import { MinHeap } from "../../core/heap.ts";
import { clamp, length } from "../../core/math.ts";
import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import type { LeapFinder } from "./leaps.ts";
import { FIRST_END, LAST_END, type Passage, type Polygon, Portal, type Spot } from "./polygon.ts";

/** Cells by which a way must be shorter than another to count. It prunes the ties of a lattice. */
const SHORTER = 1e-4;
/** The most ways to one portal that are kept, so that the work is linear in the polygons. */
const MOST_WAYS = 24;
/** A search gives up after this many nodes, so that its memory is bounded. */
const MOST_NODES = 500_000;
/** Units of work in the visit of a node. */
const WORK = 0.3;

// A node is a stretch of a portal, all of which is seen from the last corner of a way there. Its
// record holds that corner, the price of the way to it, and the price of a cell from there on…
const X = 0, Z = 1, G = 2, RATE = 3;
// …the ends of the stretch, in cells along the portal, and the price of the way to each…
const FROM = 4, TO = 5, PRICE_FROM = 6, PRICE_TO = 7;
// …and the nodes before it on its way and on its portal, or −1.
const PARENT = 8, RIVAL = 9, RECORD = 10;

/** The ways out of polygons that are not portals of the floor. */
export interface Extras {
  /** Links and ladders. */
  readonly passages: Passage[];
  /** The drops and jumps, if the path may take such. */
  readonly leaps: LeapFinder | null;
  /** Whether it must not go on from a polygon. */
  readonly shuns?: (polygon: Polygon) => boolean;
}

/** A node as others read it. */
export interface Way {
  readonly portal: Portal;
  /** The last corner before the portal. */
  readonly x: number;
  readonly z: number;
  /** The number of the node before it, or −1. */
  readonly parent: number;
  /** Where on the portal it heads for the target, the price of the way there, and the estimate. */
  readonly via: number;
  readonly g: number;
  readonly h: number;
}

/** A* from a spot to the best of some ends, each of which is a passage that leads to itself. */
export class PolygonSearch {
  /** The portal of each node. */
  readonly portals: Portal[] = [];
  /** Their records, and after them that of the node which is being tried. */
  readonly #data: number[] = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  readonly #floor: Floor;
  readonly #extras: Extras;
  readonly #ends: Set<Passage | null>;
  readonly #exits = new Map<Polygon, Portal[]>();
  readonly #open = new MinHeap();
  /** The x and z of the target, and then of the start of each link that is cheaper than walking. */
  readonly #targets: number[];
  /** The least price of a way to the target from the start of any of those links. */
  readonly #afterLink: number = Infinity;
  /** How much further from the target an end may be than its price says. */
  readonly #slack: number = -Infinity;
  /** The price of a cell at the target. */
  readonly #lastCost: number;
  /** What it has marked the portals of its nodes with. */
  #mark = -1;
  /** Whether it also turns at the edges of shadows, which makes sure that it gets everywhere. */
  #isThorough = false;
  /** Results of `#priceAt` and `#aim`. */
  #price = 0.5;
  #via = 0.5;
  #rest = 0.5;

  constructor(floor: Floor, start: Spot, ends: Passage[], extras: Extras) {
    const { cell } = floor, { x, z } = ends[0].to;
    this.#floor = floor;
    this.#extras = extras;
    this.#ends = new Set(ends);
    this.#lastCost = ends[0].to.polygon.cost;
    this.#targets = [x / cell, z / cell];
    for (const passage of [...extras.passages, ...ends]) {
      const { from, to, price } = passage, exits = this.#exits.get(from.polygon) ?? [];
      const rest = length(to.x - x, to.z - z);
      exits.push(new Portal(to.polygon, from.x / cell, from.z / cell, passage));
      this.#exits.set(from.polygon, exits);
      if (this.#ends.has(passage)) this.#slack = Math.max(this.#slack, rest - price);
      else if (price < length(to.x - from.x, to.z - from.z)) {
        this.#targets.push(from.x / cell, from.z / cell);
        this.#afterLink = Math.min(this.#afterLink, (price + rest) / cell);
      }
    }
    const entry = new Portal(start.polygon, start.x / cell, start.z / cell);
    this.#data.splice(0, RECORD, entry.x, entry.z, 0, start.polygon.cost, 0, 0, 0, 0, -1, -1);
    this.#claimPortals();
    this.#offer(entry);
  }

  get isExhausted(): boolean {
    return (this.#open.size === 0 && this.#isThorough) || this.portals.length > MOST_NODES;
  }

  /** Visits at most `count` more nodes. Returns the node at the best end once that is sure, or −1. */
  *run(count: number): Task<number> {
    const floor = this.#floor, { survey } = floor.agent, { leaps, shuns } = this.#extras;
    const open = this.#open;
    for (; count > 0 && !this.isExhausted; count--) {
      if (open.size === 0) {
        this.#isThorough = true;
        this.portals.forEach((_, node) =>
          this.#data[node * RECORD + RIVAL] < 0 && open.push(node, 0)
        );
      }
      const node = open.pop(), { to: polygon, passage } = this.portals[node];
      if (passage && this.#ends.has(passage)) return node;
      if (shuns?.(polygon)) continue;
      this.#visit(node, polygon.portals ?? (yield* floor.link(polygon)));
      const exits = this.#exits.get(polygon);
      if (exits) this.#visit(node, exits);
      if (leaps) this.#visit(node, yield* leaps.from(polygon));
      if ((survey.budget -= WORK) <= 0) yield;
    }
    return -1;
  }

  wayOf(node: number): Way {
    const data = this.#data, at = node * RECORD, portal = this.portals[node];
    this.#aim(at, portal, 0);
    const x = data[at + X], z = data[at + Z], parent = data[at + PARENT];
    return { portal, x, z, parent, via: this.#via, g: this.#price, h: this.#rest };
  }

  /** Makes each portal point to its latest node again, as another search has used them. */
  #claimPortals(): void {
    const mark = this.#mark = ++this.#floor.mark;
    this.portals.forEach((portal, node) => {
      portal.mark = mark;
      portal.node = node;
    });
  }

  /** Looks from a node's corner, through its stretch, at the ways out of the polygon beyond. */
  #visit(node: number, exits: Portal[]): void {
    if (this.#mark !== this.#floor.mark) this.#claimPortals();
    const data = this.#data, at = node * RECORD, portal = this.portals[node];
    const { passage, to: { cost }, dx, dz } = portal, from = data[at + FROM], to = data[at + TO];
    // It turns only at corners, and only if no better way leads there.
    let turnsAtFrom = from === 0 && (portal.corners & FIRST_END) > 0;
    let turnsAtTo = to === dx + dz && (portal.corners & LAST_END) > 0;
    for (let rival = portal.node; rival >= 0; rival = data[rival * RECORD + RIVAL] | 0) {
      if (rival === node) continue;
      const margin = rival < node ? SHORTER : -SHORTER;
      this.#via = from;
      this.#priceAt(rival * RECORD, portal);
      const isBeatenAtFrom = this.#price < data[at + PRICE_FROM] + margin;
      this.#via = to;
      this.#priceAt(rival * RECORD, portal);
      const isBeatenAtTo = this.#price < data[at + PRICE_TO] + margin;
      if (isBeatenAtFrom && isBeatenAtTo && !this.#isThorough) return;
      turnsAtFrom &&= !isBeatenAtFrom;
      turnsAtTo &&= !isBeatenAtTo;
    }

    let x = data[at + X], z = data[at + Z], g = data[at + G];
    const ax = portal.x + (dx > 0 ? from : 0) - x, az = portal.z + (dx > 0 ? 0 : from) - z;
    const bx = portal.x + (dx > 0 ? to : 0) - x, bz = portal.z + (dx > 0 ? 0 : to) - z;
    const turn = ax * bz - az * bx, isSameCost = cost === data[at + RATE];
    // From a point on the polygon's outline, all of it is in sight.
    const seesAll = !isSameCost || Math.abs(turn) < 1e-9;
    if (seesAll) {
      if (isSameCost) {
        this.#via = clamp(dx > 0 ? x - portal.x : z - portal.z, from, to);
        this.#priceAt(at, portal);
      } else {
        // It is not known how far dearer ground goes on, unless the goal lies in such.
        const rate = data[at + RATE];
        this.#aim(at, portal, 0, cost === this.#lastCost ? cost : Math.min(cost, rate));
      }
      const { cell } = this.#floor;
      g = this.#price + (passage ? passage.price / cell : 0);
      x = passage ? passage.to.x / cell : portal.x + (dx > 0 ? this.#via : 0);
      z = passage ? passage.to.z / cell : portal.z + (dx > 0 ? 0 : this.#via);
    }
    const parent = data[at + PARENT] | 0;
    const behind = !passage && isSameCost && parent >= 0 ? this.portals[parent].to : null;
    for (let i = 0; i < exits.length; i++) {
      const exit = exits[i];
      if (exit.to === behind && !exit.passage) continue;
      const size = exit.dx + exit.dz, isUnseen = this.#isThorough && exit.mark !== this.#mark;
      let first = 0, last = size, isSeen = true;
      // Three parts of an exit: beyond one end of the stretch, beyond the other, and in sight.
      for (let part = seesAll ? 2 : 0; part < 3 && isSeen; part++) {
        const next = this.portals.length * RECORD;
        data[next + FROM] = first;
        data[next + TO] = last;
        data[next + X] = x;
        data[next + Z] = z;
        data[next + G] = g;
        if (part < 2) {
          const rayX = part ? bx : ax,
            rayZ = part ? bz : az,
            inward = turn > 0 !== part > 0 ? 1 : -1;
          const near = inward * (rayX * (exit.z - z) - rayZ * (exit.x - x));
          const slope = inward * (exit.dx > 0 ? -rayZ : rayX);
          const hidesFirst = near + slope * first < -1e-9, hidesLast = near + slope * last < -1e-9;
          if (!hidesFirst && !hidesLast) continue;
          const cut = clamp(-near / slope, first, last);
          if (!hidesLast) first = data[next + TO] = cut;
          else if (!hidesFirst) last = data[next + FROM] = cut;
          isSeen = first < last && hidesFirst !== hidesLast;
          if (!(part ? turnsAtTo : turnsAtFrom) && !isUnseen) continue;
          data[next + X] += rayX;
          data[next + Z] += rayZ;
          data[next + G] = data[at + (part ? PRICE_TO : PRICE_FROM)];
        }
        data[next + RATE] = cost;
        data[next + PARENT] = node;
        this.#offer(exit);
      }
    }
  }

  /** Keeps the node that is being tried, unless a way to its portal is known that is as good. */
  #offer(portal: Portal): void {
    const data = this.#data, node = this.portals.length, at = node * RECORD;
    const from = data[at + FROM], to = data[at + TO], isAlongX = portal.dx > 0;
    const along = isAlongX ? portal.x - data[at + X] : portal.z - data[at + Z];
    const across = isAlongX ? portal.z - data[at + Z] : portal.x - data[at + X];
    const g = data[at + G], rate = data[at + RATE];
    const priceFrom = g + rate * Math.sqrt((along + from) * (along + from) + across * across);
    const priceTo = g + rate * Math.sqrt((along + to) * (along + to) + across * across);
    const latest = portal.mark === this.#mark ? portal.node : -1;
    for (let rival = latest, ways = 1; rival >= 0; rival = data[rival * RECORD + RIVAL] | 0) {
      if (ways++ === MOST_WAYS) return;
      this.#via = from;
      this.#priceAt(rival * RECORD, portal);
      if (this.#price > priceFrom + SHORTER) continue;
      this.#via = to;
      this.#priceAt(rival * RECORD, portal);
      if (this.#price <= priceTo + SHORTER) return;
    }
    data[at + PRICE_FROM] = priceFrom;
    data[at + PRICE_TO] = priceTo;
    data[at + RIVAL] = latest;
    data.push(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    portal.mark = this.#mark;
    portal.node = node;
    this.portals.push(portal);

    const { passage } = portal;
    let f = Infinity;
    if (passage && this.#ends.has(passage)) {
      f = priceFrom + (passage.price + this.#slack) / this.#floor.cell;
    } else {
      for (let target = 0; target < this.#targets.length; target += 2) {
        this.#aim(at, portal, target);
        f = Math.min(f, this.#price + this.#rest + (target > 0 ? this.#afterLink : 0));
      }
    }
    this.#open.push(node, f);
  }

  /** Finds the `#price` of a node's way to `#via`, along the portal where that is out of sight. */
  #priceAt(at: number, portal: Portal): void {
    const data = this.#data, via = this.#via, rate = data[at + RATE];
    if (via <= data[at + FROM]) {
      this.#price = data[at + PRICE_FROM] + rate * (data[at + FROM] - via);
    } else if (via >= data[at + TO]) {
      this.#price = data[at + PRICE_TO] + rate * (via - data[at + TO]);
    } else {
      const dx = portal.x + (portal.dx > 0 ? via : 0) - data[at + X];
      const dz = portal.z + (portal.dx > 0 ? 0 : via) - data[at + Z];
      this.#price = data[at + G] + rate * Math.sqrt(dx * dx + dz * dz);
    }
  }

  /**
   * Finds the `#via` of the cheapest line to a target, if a cell costs `beyond` past the portal; the
   * `#price` of the way there; and the length of the `#rest`.
   */
  #aim(at: number, portal: Portal, target: number, beyond: number = 1): void {
    const data = this.#data, isAlongX = portal.dx > 0;
    const hereX = data[at + X] - portal.x, hereZ = data[at + Z] - portal.z;
    const thereX = this.#targets[target] - portal.x, thereZ = this.#targets[target + 1] - portal.z;
    const first = isAlongX ? hereX : hereZ, before = Math.abs(isAlongX ? hereZ : hereX);
    const last = isAlongX ? thereX : thereZ, after = Math.abs(isAlongX ? thereZ : thereX);
    let crossing = before > 0 ? first + (last - first) * before / (before + after) : first;
    const rate = data[at + RATE];
    if (rate !== beyond) {
      // Snell's law, by bisection.
      let low = Math.min(first, last), high = Math.max(first, last);
      while (high - low > 0.25) {
        crossing = (low + high) / 2;
        const pull = rate * (crossing - first) / length(crossing - first, before) +
          beyond * (crossing - last) / length(crossing - last, after);
        if (pull > 0) high = crossing;
        else low = crossing;
      }
    }
    const from = data[at + FROM], to = data[at + TO];
    const via = this.#via = crossing < from ? from : crossing > to ? to : crossing;
    this.#priceAt(at, portal);
    this.#rest = Math.sqrt(after * after + (last - via) * (last - via));
  }
}
