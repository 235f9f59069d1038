import { length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { Agent } from "../agent.ts";
import { type Cell, Cells } from "./cells.ts";
import type { End } from "../goal.ts";
import { type Heights, passagePoints } from "./passages.ts";
import { type Node, Search } from "../search.ts";

/** Eight ways overstate a length by up to 8%, so an estimate of less would flood open space. */
const GREED = 1.1;

/** A point of a cell, and the heights from which it is worth moving to. */
interface Spot extends PointXZ, Heights {
  /** The last node that has reached it. */
  stand: Stand | null;
  /** The heights at which the agent fits here. Found when a move to it first fails. */
  floors: number[] | null;
}

/** A spot and a floor height. */
interface Stand extends Node {
  cell: Cell<Spot>;
  spot: Spot | null;
  /** The node that reached the spot before this one, on any floor. */
  earlier: Stand | null;
  /** Whether it has been visited, or replaced by a cheaper one. */
  isDone: boolean;
}

/** Finds a way over any floors and through cost areas, by moves between cells that can be walked. */
export class HybridSearch extends Search<Stand> {
  readonly #cells: Cells<Spot>;
  readonly #targetSpot: Spot;
  readonly #isBackward: boolean;

  /** With `isBackward`, the character is to walk from the target to a source. */
  constructor(agent: Agent, sources: End[], target: Point3, cellSize: number, isBackward: boolean) {
    super(agent, target, GREED);
    const cells = this.#cells = new Cells<Spot>(agent, [sources[0], target], cellSize);
    this.#isBackward = isBackward;
    this.#targetSpot = spotAt(target);
    if (agent.isInBounds(target)) this.#spotsOf(cells.at(target), target.y).push(this.#targetSpot);
    for (const source of sources) {
      const { x, y, z, g } = source, cell = cells.at(source);
      this.add({ x, y, z, g, parent: null, cell, spot: null, earlier: null, isDone: false });
    }
  }

  protected visit(node: Stand): boolean {
    if (node.isDone) return false;
    if (node.spot === this.#targetSpot && this.agent.isSameFloor(node.y, this.target.y)) {
      return true;
    }
    node.isDone = true;
    for (const cell of this.#cells.beside(node.cell)) {
      for (const spot of this.#spotsOf(cell, node.y)) {
        if (node.y > spot.low && node.y < spot.high) this.#move(node, cell, spot);
      }
    }
    return false;
  }

  /** Whether it has reached a cell at or beside a place, on any floor. */
  hasBeenNear(place: PointXZ): boolean {
    return this.#spotsNear(place).some(({ stand }) => stand);
  }

  /** Whether a node of a place's cell, or of one beside it, can be walked to from there. */
  isJoinedFrom(place: Point3): boolean {
    return this.#spotsNear(place).some((spot) => {
      const stand = this.#standAt(spot, place);
      return stand && this.agent.connects(place, stand);
    });
  }

  #spotsNear(place: PointXZ): Spot[] {
    return this.#cells.beside(this.#cells.at(place)).flatMap(({ spots }) => spots ?? []);
  }

  /** A cell's spots. Those in its passages are found once a node at `y` is low enough to need them. */
  #spotsOf(cell: Cell<Spot>, y: number): Spot[] {
    const { agent } = this, { pieces } = cell;
    if (!cell.spots) {
      const centre = this.#cells.centreOf(cell);
      cell.spots = agent.isInBounds(centre) ? [spotAt(centre)] : [];
    }
    if (cell.isPlain || cell.hasPassages) return cell.spots;
    for (const { top } of pieces) cell.hasPassages ||= y < top - agent.walker.stepHeight;
    if (!cell.hasPassages) return cell.spots;
    for (
      const point of passagePoints(agent, this.#cells.centreOf(cell), this.#cells.size, pieces)
    ) {
      if (agent.isInBounds(point)) cell.spots.push(spotAt(point, point.low, point.high));
    }
    return cell.spots;
  }

  #move(from: Stand, cell: Cell<Spot>, spot: Spot): void {
    const { agent } = this, { x, z, floors, stand: earlier } = spot;
    let rival = this.#standAt(spot, from);
    if (rival?.isDone) return;
    const run = length(x - from.x, z - from.z), rise = run + agent.walker.height / 2;
    if (rival && rival.g <= from.g + run) return;
    if (floors && !floors.some((y) => Math.abs(y - from.y) < rise)) return;

    const to: Stand = {
      x,
      y: from.y,
      z,
      g: from.g,
      parent: from,
      cell,
      spot,
      earlier,
      isDone: false,
    };
    if (from.cell.isPlain && cell.isPlain) to.g += run * agent.meanCost(from, to);
    else {
      to.y = agent.walk(from, to);
      if (Number.isNaN(to.y)) return void (spot.floors ??= agent.floors(spot));
      // What can be walked down cannot always be walked up.
      const isLevel = Math.abs(to.y - from.y) < SAME_LEVEL;
      if (this.#isBackward && !isLevel && !agent.connects(to, from)) return;
      to.g += agent.price(from, to);
      rival = this.#standAt(spot, to);
    }
    if (rival) {
      if (rival.isDone || rival.g <= to.g) return;
      rival.isDone = true;
    }
    this.add(spot.stand = to);
  }

  /** The best node so far at a spot, on the floor of `other`. */
  #standAt(spot: Spot, other: Point3): Stand | null {
    let stand = spot.stand;
    while (stand && !this.agent.isSameFloor(stand.y, other.y)) stand = stand.earlier;
    return stand;
  }
}

function spotAt({ x, z }: PointXZ, low: number = -Infinity, high: number = Infinity): Spot {
  return { x, z, low, high, stand: null, floors: null };
}
