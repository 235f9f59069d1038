import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Point3, PointXZ } from "../hitboxes/types.ts";
import { type Agent, distance } from "./agent.ts";
import { type Cell, Cells } from "./cells.ts";
import type { End } from "./goal.ts";
import { type Heights, passagePoints } from "./passages.ts";
import { type Node, Search } from "./search.ts";

/** Eight ways overstate a length by up to 8%, so an estimate of less would flood open space. */
const GREED = 1.1;

/** A point of a cell, and the heights from which it is worth moving to. */
interface Spot extends PointXZ, Heights {
  /** The best node on each floor that has been reached. */
  stands: Stand[];
  /** The heights at which the agent fits here. Found when a move to it first fails. */
  floors: number[] | null;
}

/** A spot and a floor height. */
interface Stand extends Node {
  cell: Cell<Spot>;
  spot: Spot | null;
  /** Whether it has been visited, or replaced by a cheaper one. */
  isDone: boolean;
}

/** Finds a way over any floors and through cost areas, by moves between cells that can be walked. */
export class HybridSearch extends Search<Stand> {
  readonly #cells: Cells<Spot>;
  readonly #targetSpot: Spot;
  readonly #isBackward: boolean;

  /** With `isBackward`, the character is to walk from the target to a source. */
  constructor(agent: Agent, sources: End[], target: Point3, isBackward: boolean) {
    super(agent, target, GREED);
    const cells = this.#cells = new Cells<Spot>(agent, [sources[0], target]);
    this.#isBackward = isBackward;
    this.#targetSpot = spotAt(target);
    if (agent.isInBounds(target)) this.#spotsOf(cells.at(target)[0]).push(this.#targetSpot);
    for (const { x, y, z, g } of sources) {
      const [cell] = cells.at({ x, z });
      this.add({ x, y, z, g, parent: null, cell, spot: null, isDone: false });
    }
  }

  protected visit(node: Stand): boolean {
    if (node.isDone) return false;
    if (node.spot === this.#targetSpot && this.agent.isSameFloor(node.y, this.target.y)) {
      return true;
    }
    node.isDone = true;
    for (const cell of this.#cells.beside(node.cell)) {
      for (const spot of this.#spotsOf(cell)) {
        if (node.y > spot.low && node.y < spot.high) this.#move(node, cell, spot);
      }
    }
    return false;
  }

  #spotsOf(cell: Cell<Spot>): Spot[] {
    return cell.spots ??= [cell, ...cell.isPlain ? [] : passagePoints(this.agent, cell)]
      .filter((point) => this.agent.isInBounds(point))
      .map(spotAt);
  }

  #move(from: Stand, cell: Cell<Spot>, spot: Spot): void {
    const { agent } = this, { x, z } = spot;
    let rival = this.#standAt(spot, from.y);
    if (rival?.isDone || spot.floors?.every((y) => !agent.isSameFloor(y, from.y))) return;
    const to: Stand = { x, y: from.y, z, g: 0, parent: from, cell, spot, isDone: false };
    if (rival && rival.g <= from.g + distance(from, to)) return;

    if (from.cell.isPlain && cell.isPlain) to.g = distance(from, to) * agent.meanCost(from, to);
    else {
      to.y = agent.walk(from, spot);
      if (Number.isNaN(to.y)) return void (spot.floors ??= agent.floors(spot));
      // What can be walked down cannot always be walked up.
      const isLevel = Math.abs(to.y - from.y) < SAME_LEVEL;
      if (this.#isBackward && !isLevel && !agent.connects(to, from)) return;
      to.g = agent.price(from, to);
      rival = this.#standAt(spot, to.y);
    }
    to.g += from.g;
    if (!rival) spot.stands.push(to);
    else if (rival.isDone || rival.g <= to.g) return;
    else {
      rival.isDone = true;
      spot.stands[spot.stands.indexOf(rival)] = to;
    }
    this.add(to);
  }

  #standAt(spot: Spot, y: number): Stand | undefined {
    return spot.stands.find((stand) => this.agent.isSameFloor(stand.y, y));
  }
}

function spotAt({ x, z, low = -Infinity, high = Infinity }: PointXZ & Partial<Heights>): Spot {
  return { x, z, low, high, stands: [], floors: null };
}
