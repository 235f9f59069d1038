import { cos, sin, TURN } from "../../core/math.ts";
import { HAIR } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import { distance, type Soles } from "../agent.ts";
import type { End } from "../goal.ts";
import { lineage, type Node, Search } from "../search.ts";
import { angleOn, EXIT, type Pivot, type TangentGraph, wind } from "./tangent_graph.ts";

/** The largest turn at one waypoint of an arc, in radians. It makes the arc 0.8% longer. */
const MAX_TURN = 0.3;

/** The far end of a tangent, or without a pivot a source or the target. */
interface Arrival extends Node {
  pivot: Pivot | null;
  /** Where it arrives on its pivot or, at the target, where it left its parent's. */
  angle: number;
  /** The near end of a tangent that has yet to be checked. */
  unchecked: PointXZ | null;
}

/** Finds the shortest path on one level, which is made of tangents and arcs of rims. */
export class ExactSearch extends Search<Arrival> {
  readonly #graph: TangentGraph;
  /** The lowest price so far at each exit of a pivot. */
  readonly #prices = new Map<number[], number[]>();
  /** Walls that have stood between a pivot and the target. They hide most of the others too. */
  readonly #screens: Part[] = [];

  constructor(graph: TangentGraph, ends: End[], start: Point3) {
    super(graph.level.agent, start, 1);
    this.#graph = graph;
    for (const end of ends) this.#arrive(end, end.g, null, null, 0, null);
  }

  #arrive(
    { x, z }: PointXZ,
    g: number,
    parent: Arrival | null,
    pivot: Pivot | null,
    angle: number,
    unchecked: PointXZ | null,
  ): void {
    this.add({ x, y: this.target.y, z, g, parent, pivot, angle, unchecked });
  }

  protected visit(node: Arrival): boolean {
    if (node.unchecked && !this.#graph.level.isClear(node.unchecked, node)) return false;
    if (node.pivot) this.#goRound(node, node.pivot);
    else if (node.parent) return true;
    else this.#setOut(node);
    return false;
  }

  #setOut(source: Arrival): void {
    const graph = this.#graph, { target } = this;
    this.#arrive(target, source.g + distance(source, target), source, null, 0, source);
    for (const tangent of graph.lookFrom(source)) {
      const pivot = graph.pivotAt(tangent), angle = angleOn(pivot.side, tangent);
      this.#arrive(
        graph.endOf(tangent),
        source.g + tangent.length,
        source,
        pivot,
        angle,
        source,
      );
    }
  }

  /** Takes each exit in turn, until the rim is blocked or has been reached more cheaply. */
  #goRound(node: Arrival, pivot: Pivot): void {
    const graph = this.#graph, exits = graph.exitsOf(pivot), targets = pivot.targets!;
    const count = targets.length, radius = graph.radiusOf(pivot.part), y = node.y;
    let prices = this.#prices.get(exits), first = 0, limit = TURN;
    if (!prices) this.#prices.set(exits, prices = targets.map(() => Infinity));
    while (first < count && exits[first * EXIT] < node.angle) first++;

    for (let i = first; i < first + count; i++) {
      const exit = i < count ? i : i - count, at = exit * EXIT, next = targets[exit];
      const departure = exits[at], turn = departure - node.angle + (i < count ? 0 : TURN);
      const price = node.g + radius * turn;
      if (!next || price >= prices[exit]) {
        limit = turn;
        break;
      }
      prices[exit] = price;
      const x = exits[at + 2], z = exits[at + 3], g = price + exits[at + 1];
      const angle = across(departure, pivot, next);
      this.add({ x, y, z, g, parent: node, pivot: next, angle, unchecked: null });
    }

    this.#finish(node, pivot, limit);
  }

  /** Leaves a pivot for the target, if that takes a turn of at most `limit` and the way is clear. */
  #finish(node: Arrival, { part, corner, side }: Pivot, limit: number): void {
    const { target } = this, { level } = this.#graph, radius = this.#graph.radiusOf(part);
    const x = part.outline[corner], z = part.outline[corner + 1], offset = side * radius;
    const toX = target.x - x, toZ = target.z - z, squared = toX * toX + toZ * toZ;
    const length = Math.sqrt(squared - radius * radius);
    const dx = (length * toX - offset * toZ) / squared,
      dz = (length * toZ + offset * toX) / squared;
    const start = { x: x + offset * dz, z: z - offset * dx };
    if (level.meetsAny(target, start, this.#screens)) return;
    const departure = angleOn(side, { dx, dz }), turn = wind(departure - node.angle);
    if (!(turn <= limit)) return;
    if (level.isClear(target, start, this.#screens)) {
      this.#arrive(target, node.g + radius * turn + length, node, null, departure, null);
    }
  }

  /** The waypoints from the target to the source. Each arc becomes corners that lie outside it. */
  waypoints(last: Arrival): Soles[] {
    const points: Soles[] = [];
    let departure = 0;
    for (const node of lineage(last)) {
      if (!node.pivot) points.push({ x: node.x, y: node.y, z: node.z });
      else {
        const turn = wind(departure - node.angle), corners = Math.ceil(turn / MAX_TURN);
        for (let i = corners; i-- > 0;) {
          this.#addCorner(points, node.pivot, node.angle + turn * i / corners, turn / corners);
        }
      }
      departure = across(node.angle, node.pivot, node.parent?.pivot);
    }
    return points;
  }

  /** Adds the corner of the arc that turns by `turn` from `angle`, or several if that is not clear. */
  #addCorner(points: Soles[], pivot: Pivot, angle: number, turn: number): void {
    const { part: { outline }, corner, side } = pivot, { level } = this.#graph;
    const radius = this.#graph.radiusOf(pivot.part), reach = radius / cos(turn / 2);
    const nx = cos(angle + turn / 2), nz = side * sin(angle + turn / 2);
    const x = outline[corner] + reach * nx, z = outline[corner + 1] + reach * nz;
    const at = (angle: number): PointXZ => ({
      x: outline[corner] + radius * cos(angle),
      z: outline[corner + 1] + radius * side * sin(angle),
    });
    const tip = { x, y: this.target.y, z };
    const isClear = reach - radius < HAIR / 2 ||
      (level.isClear(at(angle), tip) && level.isClear(at(angle + turn), tip));
    if (isClear) return void points.push(tip);
    this.#addCorner(points, pivot, angle + turn / 2, turn / 2);
    this.#addCorner(points, pivot, angle, turn / 2);
  }
}

/** The angle at one end of a tangent between two pivots, from that at the other. */
function across(angle: number, a: Pivot | null, b?: Pivot | null): number {
  return a && b && a.side !== b.side ? wind(Math.PI - angle) : angle;
}
