import { MinHeap } from "../core/heap.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { type Agent, distance, type Soles } from "./agent.ts";
import type { Task } from "./survey.ts";

/** A place that a search has reached, and the price `g` of the way there. */
export interface Node extends Soles {
  g: number;
  parent: this | null;
}

/** What a debug view sees of a search. */
export type SearchView = Pick<Search, "nodes" | "estimate">;

/**
 * A* from any number of sources to one target, which pauses when the budget has run out. Planners
 * search from the places where a path may end back to its start: the best end is then found in one
 * go, and a goal that is shut in costs no more than its own room.
 */
export abstract class Search<Kind extends Node = Node> {
  readonly nodes: Kind[] = [];
  readonly #open = new MinHeap();
  readonly agent: Agent;
  readonly target: Point3;
  readonly greed: number = 0;

  /** A `greed` above 1 gives up that much of the optimum for speed. */
  constructor(agent: Agent, target: Point3, greed: number) {
    this.agent = agent;
    this.target = target;
    this.greed = greed;
  }

  /** Adds the nodes that can be reached from `node`, or returns true if it is the target. */
  protected abstract visit(node: Kind): boolean;

  protected add(node: Kind): void {
    this.#open.push(this.nodes.push(node) - 1, node.g + this.estimate(node));
  }

  estimate(node: Node): number {
    return this.greed * distance(node, this.target);
  }

  /** Whether it has been everywhere that it can get to. */
  get isExhausted(): boolean {
    return this.#open.size === 0;
  }

  /** The node at the target, or `null` if there is no way or it has made `limit` nodes. */
  *run(limit: number = Infinity): Task<Kind | null> {
    const open = this.#open, { survey } = this.agent;
    while (open.size > 0 && this.nodes.length < limit) {
      const node = this.nodes[open.pop()];
      if (this.visit(node)) return node;
      if (--survey.budget <= 0) yield;
    }
    return null;
  }
}

/** A node and its ancestors, in that order. */
export function lineage<Kind extends Node>(node: Kind): Kind[] {
  const nodes = [node];
  while (node.parent) nodes.push(node = node.parent);
  return nodes;
}
