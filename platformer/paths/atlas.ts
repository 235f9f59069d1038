import type { Edges, Shape } from "../geometry/shape.ts";
import { nowhere, widen } from "../geometry/shape_grid.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import { HAZARD, LADDER } from "../kinds.ts";
import type { TileStore } from "../map/tile_store.ts";
import type { Point } from "../rect.ts";
import { edgesOf, enclose, touches } from "./edges.ts";
import { findFlights } from "./flights.ts";
import { Rehearsal } from "./manoeuvre.ts";
import type { Physique } from "./physique.ts";
import { type LearntLinks, type Link, type Pose, SAME_PLACE, type Spot } from "./spot.ts";
import { StandIn } from "./stand_in.ts";
import { Terrain } from "./terrain.ts";

/** Side of a chunk, in spacings between spots. Spots are found by the chunk. */
const CHUNK_SPACINGS = 8;

/**
 * A shape is vast if it is longer than this many spacings, and one search visits at most this many
 * spots on vast shapes. So its work follows the number of shapes in the map, and not their size.
 */
export const VAST_SPACINGS = 4096;

/** How many spots on a floor take as long to learn as one on a ladder. */
const RUNG_TOLL = 32;

/** Height of a spot's flights, in spacings, for each time that it is counted. */
const TOLL_SPACINGS = 16;

interface Chunk {
  /** Where the top-left corners of its spots lie. */
  readonly area: Edges;
  /** The region of the map that they were found from. */
  readonly surroundings: Edges;
  spots: readonly Spot[];
}

/**
 * The spots of one map and the links between them, for one physique. It is all a cache: each part
 * is learnt when it is first asked for, from the map alone, and forgotten when the map changes there.
 */
export class Atlas {
  readonly physique: Physique;
  readonly standIn: StandIn;
  readonly rehearsal: Rehearsal;
  readonly terrain: Terrain;
  /** The y of the lowest shape's bottom. Below it a fall never ends. */
  bottom = 0;
  /** How many searches there have been. */
  searches = 0;
  readonly #index: ShapeIndex;
  readonly #chunks = new Map<string, Chunk>();
  /** Encloses every shape, perhaps loosely. */
  #extent = nowhere();
  /** Whether the map has ever had a vast shape. Most have not, and need no look for one. */
  #mayBeVast = false;
  /** The version of the map that all this is true of. */
  #version = NaN;

  constructor(store: TileStore, physique: Physique) {
    this.physique = physique;
    this.standIn = new StandIn(store, physique);
    this.rehearsal = new Rehearsal(this.standIn);
    this.terrain = new Terrain(store.index, this.standIn);
    this.#index = store.index;
  }

  /** Forgets what edits of the map may have made untrue. Call it before any question. */
  catchUp(): void {
    const index = this.#index;
    if (this.#version === index.version) return;
    const edits = Number.isNaN(this.#version) ? undefined : index.editsSince(this.#version);
    this.#version = index.version;
    if (!edits) {
      this.#chunks.clear();
      this.#extent = this.#measure();
      this.bottom = this.#extent.bottom;
      return;
    }
    for (const edit of edits) enclose(this.#extent, this.#measure(edit));
    const before = this.bottom;
    if (edits.some(({ bottom }) => bottom >= before)) this.#findBottom();
    // A fall that was given up at the old bottom would now be given up elsewhere.
    const depths = edgesOf(-Infinity, Math.min(before, this.bottom), Infinity, Infinity);
    this.#forget(this.bottom === before ? edits : [...edits, depths]);
  }

  /** Where a character stands on the floor beneath the middle of its feet, if it can. */
  floorBeneath(feet: Point): Spot | undefined {
    return this.terrain.floorBeneath(feet, this.bottom);
  }

  /** The spots with their top-left corners in an area, in an order fixed by the map alone. */
  spotsIn({ left, top, right, bottom }: Edges): Spot[] {
    const { spacing, width, height } = this.physique, size = CHUNK_SPACINGS * spacing;
    const extent = this.#extent, spots: Spot[] = [];
    const firstColumn = Math.floor(Math.max(left, extent.left - width) / size);
    const lastColumn = Math.floor(Math.min(right, extent.right) / size);
    const lastRow = Math.floor(Math.min(bottom, extent.bottom) / size);
    for (let row = Math.floor(Math.max(top, extent.top - height) / size); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (const spot of this.#chunkAt(column, row, size).spots) {
          const { x, y } = spot;
          if (x >= left && x <= right && y >= top && y <= bottom) spots.push(spot);
        }
      }
    }
    return spots;
  }

  /**
   * What a spot counts for toward a search's limit: 0 unless it is on a vast shape, and 1 on plain
   * ground. Rungs and long flights take longer to learn, and count for more, learnt or not.
   */
  tollAt(spot: Spot): number {
    if (!this.#mayBeVast) return 0;
    const { width, height, spacing } = this.physique, { x, y, isClimbing } = spot;
    const touched = this.terrain.shapesIn(edgesOf(x, y, x + width, y + height + SAME_PLACE));
    if (!touched.some(({ shape }) => this.#isVast(shape))) return 0;
    const { top, bottom } = this.flightsOf(spot).area;
    const times = Math.max(1, Math.ceil((bottom - top) / (TOLL_SPACINGS * spacing)));
    return isClimbing ? RUNG_TOLL * times : times;
  }

  #isVast({ kind, left, top, right, bottom }: Shape): boolean {
    const length = kind === LADDER ? Math.max(right - left, bottom - top) : right - left;
    return kind !== HAZARD && length > VAST_SPACINGS * this.physique.spacing;
  }

  /** The ways from a spot to its neighbours. */
  stridesOf(spot: Spot): LearntLinks {
    return spot.strides ??= this.#learn((area) => this.findStrides(spot, area));
  }

  /** The jumps and drops from a spot. */
  flightsOf(spot: Spot): LearntLinks {
    return spot.flights ??= this.#learn((area) => findFlights(this, spot, area));
  }

  /** The jumps and drops from any pose, found afresh. */
  findFlights(from: Pose): readonly Link[] {
    return this.#learn((area) => findFlights(this, from, area)).links;
  }

  /** The ways from any pose to the nearest spot in each direction. It widens `area` as it looks. */
  findStrides(from: Pose, area: Edges = nowhere()): Link[] {
    const { spacing, maxSlope, feel } = this.physique, { x, y } = from;
    const across = 2 * spacing, down = Math.max(2 * spacing, spacing * maxSlope + feel.stepHeight);
    widen(area, x - across, y - down, x + across, y + down);
    const distance = (spot: Spot): number => Math.abs(spot.x - x) + Math.abs(spot.y - y);
    const near = this.spotsIn(edgesOf(x - across, y - down, x + across, y + down))
      .filter((spot) => spot !== from)
      .sort((a, b) => distance(a) - distance(b));
    const links: Link[] = [], taken = new Set<number>();
    for (const spot of near) {
      const direction = Math.abs(spot.x - x) > SAME_PLACE && !this.#isClimb(from, spot)
        ? Math.sign(spot.x - x)
        : 2 * Math.sign(Math.round((spot.y - y) / SAME_PLACE));
      const link = taken.has(direction) ? undefined : this.strideTo(from, spot);
      if (!link) continue;
      taken.add(direction);
      links.push(link);
    }
    return links;
  }

  /** The way to a neighbour by walking or climbing, if it is one and there is one. */
  strideTo(from: Pose, to: Spot): Link | undefined {
    const { spacing, maxSlope, height, feel } = this.physique, { rehearsal } = this;
    const across = Math.abs(to.x - from.x), down = Math.abs(to.y - from.y);
    const climbs = this.#isClimb(from, to);
    const isNeighbour = climbs ||
      (from.isClimbing
        ? to.isClimbing && down <= spacing / 2
        : !to.isClimbing && across <= spacing + SAME_PLACE &&
          down <= across * maxSlope + feel.stepHeight + SAME_PLACE);
    if (!isNeighbour) return undefined;
    const lowest = Math.max(from.y, to.y) + this.#dipBetween(from.isClimbing || to.isClimbing);
    if (!rehearsal.reach(from, to, lowest, undefined, climbs)) return undefined;
    if (from.isClimbing || to.isClimbing) {
      const ticks = (across + down) / feel.climbSpeed;
      return { to, kind: "climb", manoeuvre: undefined, ticks, lowest };
    }
    const isDrop = rehearsal.longestFall > height / 2;
    const ticks = isDrop ? this.standIn.ticks : across / (feel.runSpeed || 1);
    return { to, kind: isDrop ? "drop" : "walk", manoeuvre: undefined, ticks, lowest };
  }

  /** How far below two neighbours the way between them may go, on a ladder or on a floor. */
  #dipBetween(isLadder: boolean): number {
    const { feel, spacing, maxSlope } = this.physique;
    return isLadder ? feel.climbSpeed : spacing * Math.min(maxSlope, 2) / 2 + feel.stepHeight;
  }

  /** Whether one place is above the other, with a ladder at either. */
  #isClimb(from: Pose, to: Spot): boolean {
    const slack = from.isClimbing ? this.physique.width / 2 : SAME_PLACE;
    return (from.isClimbing || to.isClimbing) && Math.abs(to.x - from.x) <= slack;
  }

  /** Runs `find`, and notes the region that it consulted or that the stand-in went through. */
  #learn(find: (area: Edges) => Link[]): LearntLinks {
    const { standIn } = this, outer = standIn.visited, area = standIn.visited = nowhere();
    const links = find(area);
    standIn.visited = outer;
    return { links, area };
  }

  #chunkAt(column: number, row: number, size: number): Chunk {
    const key = `${column} ${row}`;
    let chunk = this.#chunks.get(key);
    if (chunk) return chunk;
    const area = edgesOf(column * size, row * size, (column + 1) * size, (row + 1) * size);
    const { terrain, standIn } = this, { visited } = standIn;
    standIn.visited = nowhere();
    chunk = { area, surroundings: terrain.surroundingsOf(area), spots: terrain.findSpots(area) };
    standIn.visited = visited;
    this.#chunks.set(key, chunk);
    return chunk;
  }

  #forget(edits: readonly Edges[]): void {
    const { width, height, spacing, feel } = this.physique;
    // A tick may go this far past where it ends: round a corner, onto a step, into a wall.
    const slack = 2 * spacing + feel.cornerCorrection + feel.stepHeight;
    const stale = edits.map(({ left, top, right, bottom }) =>
      edgesOf(left - width - slack, top - height - slack, right + slack, bottom + slack)
    );
    for (const chunk of this.#chunks.values()) {
      if (!edits.some((edit) => touches(edit, chunk.surroundings))) continue;
      for (const { x, y } of this.#renew(chunk)) stale.push(edgesOf(x, y, x, y));
    }
    const isStale = (learnt?: LearntLinks): boolean =>
      learnt !== undefined && stale.some((area) => touches(area, learnt.area));
    for (const { spots } of this.#chunks.values()) {
      for (const spot of spots) {
        if (isStale(spot.strides)) spot.strides = undefined;
        if (isStale(spot.flights)) spot.flights = undefined;
      }
    }
  }

  /** Finds a chunk's spots again. It keeps those that are still there, and returns the others, old and new. */
  #renew(chunk: Chunk): Spot[] {
    const gone = new Set(chunk.spots), added: Spot[] = [], known = chunk.spots;
    chunk.spots = this.terrain.findSpots(chunk.area).map((spot) => {
      const { x, y, isClimbing } = spot;
      const same = known.find((old) => old.x === x && old.y === y && old.isClimbing === isClimbing);
      if (same) gone.delete(same);
      else added.push(spot);
      return same ?? spot;
    });
    return [...gone, ...added];
  }

  /** Looks at the lowest part of the map only, unless that has become empty. */
  #findBottom(): void {
    const lowest = this.#measure(edgesOf(-Infinity, this.bottom - SAME_PLACE, Infinity, Infinity));
    this.bottom = (lowest.bottom > -Infinity ? lowest : this.#measure()).bottom;
  }

  /** The box round the shapes that touch an area, or round all. It notes hazards and vast shapes. */
  #measure(area?: Edges): Edges {
    const all = nowhere(),
      add = (shape: Shape, x: number, y: number): void => {
        widen(all, x + shape.left, y + shape.top, x + shape.right, y + shape.bottom);
        if (shape.kind === HAZARD) this.standIn.mindHazards();
        this.#mayBeVast ||= this.#isVast(shape);
      };
    if (area) this.terrain.shapesIn(area).forEach(({ shape, x, y }) => add(shape, x, y));
    else for (const grid of this.#index.grids) grid.forEach(add);
    return all;
  }
}
