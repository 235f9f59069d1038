import { MinHeap } from "../../core/heap.ts";
import { clamp, length } from "../../core/math.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import { BOX, Polygon, type Spot, Tile } from "./polygon.ts";

/** A rectangle of a polygon, by where it starts in the `boxes`. */
type Box = [polygon: Polygon, at: number];

/**
 * Goes through the rectangles of a floor from the nearest to a point outward, and learns only the
 * tiles that it must. A step up or down counts for nothing, as in `Agent.gap`.
 */
export class Nearness {
  readonly #floor: Floor;
  readonly #point: Point3;
  readonly #range: number;
  readonly #open = new MinHeap();
  readonly #entries: (Tile | Polygon | Box | Spot)[] = [];

  /** It looks no further than `range` metres, and only among `polygons` if they are given. */
  constructor(floor: Floor, point: Point3, range: number, polygons?: Iterable<Polygon> | null) {
    this.#floor = floor;
    this.#point = point;
    this.#range = range;
    for (const entry of polygons ?? [floor.root]) this.#addWhole(entry);
  }

  /** The nearest spot of the next rectangle whose polygon passes a test, or `null`. */
  *next(admits?: (polygon: Polygon) => boolean): Task<Spot | null> {
    const floor = this.#floor, { agent, cell } = floor, point = this.#point;
    while (this.#open.size > 0) {
      if ((agent.survey.budget -= 0.25) <= 0) yield;
      const entry = this.#entries[this.#open.pop()];
      if (entry instanceof Tile) {
        if (!entry.isLearnt) yield* floor.learn(entry);
        for (const part of entry.children ?? entry.polygons) this.#addWhole(part);
        continue;
      }
      const polygon = entry instanceof Polygon ? entry : "x" in entry ? entry.polygon : entry[0];
      if (admits?.(polygon) === false) continue;
      if ("x" in entry) return entry;
      const { boxes, low, high, minX, minZ, maxX, maxZ } = polygon;
      if (entry instanceof Polygon) {
        for (let at = 0; at < boxes.length; at += BOX) {
          const gap = this.#gapTo(
            boxes[at],
            boxes[at + 1],
            boxes[at + 2],
            boxes[at + 3],
            low,
            high,
          );
          this.#add([polygon, at], gap);
        }
      } else {
        const spot = floor.spotAt(
          polygon,
          ...polygon.nearestIn(entry[1], point.x / cell, point.z / cell),
        );
        // Ties must not fall to the heap, whose order depends on what has been left out.
        const tie = (minX * 7 + minZ * 131 + maxX * 1031 + maxZ * 8209 + entry[1]) & 0xffff;
        this.#add(spot, agent.gap(spot, point) + (1 + tie) * 1e-11);
      }
    }
    return null;
  }

  #addWhole(entry: Tile | Polygon): void {
    const gap = entry instanceof Tile
      ? this.#gapTo(
        entry.x,
        entry.z,
        entry.x + entry.size,
        entry.z + entry.size,
        -Infinity,
        Infinity,
      )
      : this.#gapTo(entry.minX, entry.minZ, entry.maxX, entry.maxZ, entry.low, entry.high);
    this.#add(entry, gap);
  }

  #add(entry: Tile | Polygon | Box | Spot, gap: number): void {
    if (gap <= this.#range + 1e-6) this.#open.push(this.#entries.push(entry) - 1, gap);
  }

  #gapTo(
    minX: number,
    minZ: number,
    maxX: number,
    maxZ: number,
    low: number,
    high: number,
  ): number {
    const { x, y, z } = this.#point, { cell, agent } = this.#floor;
    const rise = Math.max(0, Math.abs(y - clamp(y, low, high)) - agent.walker.stepHeight);
    const dx = x - clamp(x, minX * cell, maxX * cell), dz = z - clamp(z, minZ * cell, maxZ * cell);
    return length(length(dx, dz), rise);
  }
}

/** The spot of a polygon that is nearest to a point on XZ. */
export function nearestSpot(floor: Floor, polygon: Polygon, point: PointXZ): Spot {
  return floor.spotAt(polygon, ...polygon.nearestTo(point.x / floor.cell, point.z / floor.cell));
}
