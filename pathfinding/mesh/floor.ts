// The walkable floor for one build of character: a quadtree of tiles, each learnt when it is first
// needed. What a tile holds follows from the world alone, never from the order of learning.

import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Body, Part } from "../../grid/body.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Agent } from "../agent.ts";
import { around, grown, meet } from "../areas.ts";
import { SUNK } from "../footing.ts";
import { costOf, type Plot, type Task } from "../survey.ts";
import { Backlog, type Change } from "./backlog.ts";
import { BOX, FIRST_END, LAST_END, Polygon, Portal, type Spot, TILE, Tile } from "./polygon.ts";
import { findSheets } from "./sheets.ts";
import { Lattice, SIDE } from "./spans.ts";
import { Tracer } from "./tracing.ts";

/** Cells along a side of the root, which covers 1,000 km each way at the finest cell. */
const ROOT = 2 ** 26;
/** The origin lies a third of the way across it, so that few large tiles meet near there. */
const ROOT_CORNER = -TILE * Math.floor(ROOT / TILE / 3);
/** A floor that has more tiles and polygons than this is dropped before the next query. */
export const CAPACITY = 120_000;
/** What a remembered trial of a leap counts toward that. */
export const TRIAL_SIZE = 0.25;
/** Changes that wait for the next query. A floor that is not in use takes them in at this many. */
const MOST_CHANGES = 200;

/** The tiles and polygons that are known. */
export class Floor {
  readonly agent: Agent;
  readonly lattice: Lattice;
  /** The lattice's, in metres. */
  readonly cell: number = 0.5;
  readonly root = new Tile(ROOT_CORNER, ROOT_CORNER, ROOT);
  /** Counts the changes that have touched what it knew. */
  version = 0;
  /** About how many tiles and polygons it holds. */
  size = 0;
  /** How many metres from a change the drops, jumps and notes that it holds may be altered. */
  reach = 5;
  /** The mark of the search that ran last. */
  mark = 0;
  readonly backlog = new Backlog();
  #tracer: Tracer | undefined;
  /** The tile that is being traced. Whoever needs another must finish this one first. */
  #pending: { tile: Tile; task: Task<Polygon[]>; isStale: boolean } | null = null;
  /** Tiles that changed while they were traced. They serve only the searches that are under way. */
  #outdated: Tile[] = [];
  /** Split tiles that may now be whole, though portals still lead to their children. */
  readonly #doubted = new Set<Tile>();

  constructor(agent: Agent) {
    this.agent = agent;
    this.lattice = new Lattice(agent);
    this.cell = this.lattice.cell;
  }

  /** Notes changes of the world. Searches that are under way go on with what they know. */
  note(changes: Plot[]): void {
    const { givenFilter, opensDoors } = this.agent;
    this.agent.ignoreDoors();
    for (const change of changes) {
      if (change.body.matches(givenFilter) && !(opensDoors && change.body.isDoor)) {
        this.backlog.add(change);
      }
    }
    if (this.backlog.size > MOST_CHANGES) this.backlog.take(true).forEach(this.#forget);
  }

  /** Forgets what a change may have altered. */
  readonly #forget = (change: Change): void => {
    const { body } = change;
    this.version++;
    this.#visit(this.cellsOf(grown(change, this.reach)), ({ trials }) => {
      for (const [key, [area]] of trials ?? []) {
        if (meet(area, change) && trials!.delete(key)) this.size -= TRIAL_SIZE;
      }
    });
    this.#visit(this.cellsOf(grown(change, this.lattice.outer + this.cell)), (tile) => {
      if (tile === this.#pending?.tile) this.#pending.isStale = true;
      if (!tile.children) this.#drop(tile);
      else if (tile.isLearnt && isAltered(tile.culprits, body)) {
        tile.isLearnt = false;
        this.#doubted.add(tile);
      }
    });
  };

  /**
   * Makes what it holds true of the world as it is: all of it or, without `isStrict`, all but the
   * bodies that keep moving. A query starts with this.
   */
  *refresh(isStrict: boolean = true): Task<void> {
    this.backlog.take(isStrict).forEach(this.#forget);
    if (this.size > CAPACITY) {
      this.#drop(this.root);
      this.#pending = null;
      this.size = 0;
    }
    for (const tile of this.#outdated.splice(0)) this.#drop(tile);
    for (const tile of [...this.#doubted]) {
      this.#doubted.delete(tile);
      if (tile.children && !tile.isLearnt) this.examine(tile);
      if (this.agent.survey.budget <= 0) yield;
    }
  }

  /** Calls `visit` for each tile that is held and meets an area of cells, parents first. */
  #visit(area: Area, visit: (tile: Tile) => void, tile: Tile = this.root): void {
    if (!meets(tile, area)) return;
    visit(tile);
    for (const child of tile.children ?? []) this.#visit(area, visit, child);
  }

  /** Makes a tile unknown, with all that is in it and every way that leads there. */
  #drop(tile: Tile): void {
    if (!tile.isLearnt && !tile.children) return;
    const { x, z, size } = tile, square = around(x + size / 2, z + size / 2, size / 2);
    this.#visit(grown(square, this.reach / this.cell), (other) => {
      const isInside = other.size <= size && meets(other, grown(square, -1));
      const isBeside = meets(other, square);
      other.notes = null;
      for (const polygon of other.polygons) {
        polygon.leaps = null;
        if (isInside) polygon.isStale = true;
        else if (isBeside) polygon.portals = null;
      }
      if (!isInside) return;
      if (other.isLearnt) this.size -= 1 + other.polygons.length;
      other.isLearnt = false;
      other.polygons = [];
    });
    unsplit(tile);
    this.version++;
  }

  /** An area in metres, as one in cells. */
  cellsOf({ minX, minZ, maxX, maxZ }: Area): Area {
    const { cell } = this, area = new Area();
    area.minX = minX / cell;
    area.minZ = minZ / cell;
    area.maxX = maxX / cell;
    area.maxZ = maxZ / cell;
    return area;
  }

  /** The solids and cost areas that matter to a tile. */
  #partsNear({ x, z, size }: Tile): [parts: Part[], area: Area] {
    const { cell, agent: { survey, filter } } = this, half = size / 2, parts: Part[] = [];
    const area = around((x + half) * cell, (z + half) * cell, half * cell + this.lattice.outer);
    survey.budget -= 1 + survey.world.index.gather(area, parts) / 30;
    const matters = ({ owner }: Part): boolean =>
      owner.matches(filter) && (!owner.isTrigger || costOf(owner) > 1);
    return [parts.filter(matters), area];
  }

  /** Learns a tile, unless it needs a lattice. Returns the parts that are near it. */
  examine(tile: Tile): Part[] {
    const { agent, cell } = this, { bounds } = agent.survey.world, { x, z, size } = tile;
    const min = bounds ? Math.ceil((bounds.min + agent.endClearance) / cell) : -Infinity;
    const max = bounds ? Math.floor((bounds.max - agent.endClearance) / cell) : Infinity;
    const minX = Math.max(x, min), maxX = Math.min(x + size, max);
    const minZ = Math.max(z, min), maxZ = Math.min(z + size, max);
    const [parts, area] = this.#partsNear(tile), culprits: Body[] = [];
    const sheets = minX > maxX || minZ > maxZ ? [] : findSheets(agent, area, parts, culprits);
    if (sheets) {
      if (!tile.isDetached) this.#drop(tile);
      this.keep(
        tile,
        sheets.map(([low, high]) => {
          return Object.assign(new Polygon().add(minX, minZ, maxX, maxZ), { low, high });
        }),
      );
    } else if (size > TILE) {
      if (!tile.children) this.size++;
      tile.split();
      tile.culprits = culprits;
      tile.isLearnt = true;
    }
    return parts;
  }

  /** Gives a tile that is not split its polygons. */
  keep(tile: Tile, polygons: Polygon[]): void {
    for (const polygon of polygons) {
      polygon.tile = tile;
      polygon.isStale = tile.isDetached;
    }
    tile.polygons = polygons;
    tile.isLearnt = true;
    if (!tile.isDetached) this.size += 1 + polygons.length;
  }

  *learn(tile: Tile): Task<void> {
    while (!tile.isLearnt) {
      const { budget } = this.agent.survey;
      if (this.#pending?.isStale && budget === Infinity) this.#pending = null;
      const pending = this.#pending;
      if (budget <= 0) yield;
      else if (pending && tile.size === TILE) {
        const { done, value: polygons } = pending.task.next();
        if (!done) continue;
        this.#pending = null;
        this.keep(pending.tile, polygons);
        if (!pending.isStale) continue;
        for (const polygon of polygons) polygon.isStale = true;
        this.#outdated.push(pending.tile);
        this.version++;
      } else {
        const parts = this.examine(tile);
        if (tile.isLearnt) return;
        const task = (this.#tracer ??= new Tracer(this.agent, this.lattice)).trace(tile, parts);
        this.#pending = { tile, task, isStale: false };
      }
    }
  }

  /** The polygons of the tiles that meet an area of cells and pass a test. */
  *polygonsIn(area: Area, admits?: (tile: Tile) => boolean): Task<Polygon[]> {
    const polygons: Polygon[] = [], tiles = [this.root];
    for (let tile; (tile = tiles.pop());) {
      if (!meets(tile, area) || admits?.(tile) === false) continue;
      if (!tile.isLearnt) yield* this.learn(tile);
      if (tile.children) tiles.push(...tile.children);
      for (const polygon of tile.polygons) {
        const { minX, minZ, maxX, maxZ } = polygon;
        if (minX > area.maxX || maxX < area.minX || minZ > area.maxZ || maxZ < area.minZ) continue;
        polygons.push(polygon);
      }
    }
    return polygons;
  }

  /**
   * Finds a polygon's portals. Two polygons are joined wherever they share points of the lattice.
   * With `isIdle` it learns no tile, and keeps nothing if that leaves some unknown.
   */
  *link(polygon: Polygon, isIdle: boolean = false): Task<Portal[]> {
    const { version } = this;
    let isWhole = true, portals: Portal[] = [];
    const neighbours = yield* this.polygonsIn(
      polygon,
      (tile) => !isIdle || (isWhole &&= tile.isLearnt),
    );
    for (const other of neighbours) {
      if (other !== polygon) this.#join(polygon, other, portals);
      if (--this.agent.survey.budget <= 0) yield;
    }
    // An end of a portal is no corner if the floor goes on all round it, at one price.
    const alike = [polygon, ...portals.map(({ to }) => to)].filter(({ cost }) =>
      cost === polygon.cost
    );
    const isCorner = (x: number, z: number): boolean =>
      [0, 1, 2, 3].some((i) =>
        alike.every((other) => other.boxAt(x + i % 2 - 0.5, z + (i >> 1) - 0.5) < 0)
      );
    for (const portal of portals) {
      const { x, z, dx, dz } = portal;
      portal.corners = (isCorner(x, z) ? FIRST_END : 0) | (isCorner(x + dx, z + dz) ? LAST_END : 0);
    }
    // A way through a single point is of use only if that is a corner.
    portals = portals.filter(({ dx, dz, corners }) => dx + dz + corners > 0);
    if (isWhole && this.version === version) polygon.portals = portals;
    return portals;
  }

  #join(from: Polygon, to: Polygon, portals: Portal[]): void {
    const { boxes: ours } = from, { boxes: theirs } = to, { step } = this.lattice;
    if (from.low > to.high + step || to.low > from.high + step) return;
    const shared: Portal[] = [];
    for (let a = 0; a < ours.length; a += BOX) {
      for (let b = 0; b < theirs.length && theirs[b + 1] <= ours[a + 3]; b += BOX) {
        const x = Math.max(ours[a], theirs[b]), z = Math.max(ours[a + 1], theirs[b + 1]);
        const dx = Math.min(ours[a + 2], theirs[b + 2]) - x;
        const dz = Math.min(ours[a + 3], theirs[b + 3]) - z;
        if (dx < 0 || dz < 0 || dx * dz > 0) continue;
        const last = shared.find((portal) => portal.x === x && portal.z + portal.dz === z);
        if (last && last.dx + dx === 0) last.dz += dz;
        else shared.push(Object.assign(new Portal(to, x, z), { dx, dz }));
      }
    }
    // The slanting edge of a cost area is a flight of tiny portals, of which a few will do.
    const wide = shared.filter(({ dx, dz }) => dx + dz > 0)
      .filter(({ dx, dz }, i) => from.cost === to.cost || dx + dz > 3 || i % 4 === 0);
    const half = this.agent.walker.height / 2;
    const isLevel = Math.max(from.high, to.high) - Math.min(from.low, to.low) < half;
    for (const portal of wide.length > 0 ? wide : shared) {
      const { x, z } = portal;
      if (isLevel || Math.abs(this.spotAt(from, x, z).y - this.spotAt(to, x, z).y) < half) {
        portals.push(portal);
      }
    }
  }

  /** The spot at a point of a polygon, given in cells. */
  spotAt(polygon: Polygon, x: number, z: number): Spot {
    const { agent, cell } = this, spot = { x: x * cell, y: polygon.high, z: z * cell, polygon };
    if (polygon.low === polygon.high) return spot;
    // Paths turn at the same few points of the lattice again and again.
    const isOnLattice = Number.isInteger(x) && Number.isInteger(z) && polygon.tile.size === TILE;
    const key = isOnLattice ? (x - polygon.minX) * SIDE + z - polygon.minZ : -1;
    const known = polygon.heights?.get(key);
    spot.y += SAME_LEVEL;
    spot.y = known ?? Math.max(polygon.low, agent.drop(spot, agent.walkedClearance, polygon.low).y);
    if (isOnLattice && known === undefined) (polygon.heights ??= new Map()).set(key, spot.y);
    return spot;
  }

  /** The tile that is not split and holds a point, given in metres. */
  *tileAt({ x, z }: Point3): Task<Tile> {
    const i = x / this.cell, j = z / this.cell;
    for (let tile = this.root;;) {
      if (!tile.isLearnt) yield* this.learn(tile);
      if (!tile.children) return tile;
      const half = tile.size / 2;
      tile = tile.children[(i >= tile.x + half ? 1 : 0) + (j >= tile.z + half ? 2 : 0)];
    }
  }

  /** The spot that a point at floor or at body height means, if it is over a polygon. */
  *locate(point: Point3): Task<Spot | null> {
    const { x, y, z } = point;
    const { agent, cell } = this, i = x / cell, j = z / cell, { height } = agent.walker;
    // On slopes and stairs the rim rests higher than the floor under the middle.
    const rimLift = Math.max(SUNK, Math.min(agent.radius, height - agent.radius - SUNK));
    let best: Spot | null = null;
    for (const polygon of (yield* this.tileAt(point)).polygons) {
      const depth = polygon.low < polygon.high ? rimLift : SUNK;
      if (y < polygon.low - depth || y > polygon.high + height || polygon.boxAt(i, j) < 0) continue;
      const floorY = this.spotAt(polygon, i, j).y;
      if (y < floorY - depth || y > floorY + height - SUNK || (best && best.y > floorY)) continue;
      best = { x, y: floorY, z, polygon };
    }
    return best;
  }
}

function meets({ x, z, size }: Tile, area: Area): boolean {
  return x <= area.maxX && x + size >= area.minX && z <= area.maxZ && z + size >= area.minZ;
}

function unsplit(tile: Tile): void {
  for (const child of tile.children ?? []) {
    child.isDetached = true;
    unsplit(child);
  }
  tile.children = null;
}

function isAltered(culprits: Body[], changed: Body): boolean {
  return culprits.length === 0 || culprits.includes(changed);
}
