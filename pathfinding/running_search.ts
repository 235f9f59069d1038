import { checkNonNegative } from "../core/check.ts";
import { Vector3 } from "../core/three.ts";
import type { Agent, Soles } from "./agent.ts";
import { lengthOf, type Route } from "./plan.ts";
import type { Node, SearchView } from "./search.ts";
import type { Task } from "./survey.ts";
import type { PathNode, PathResult, PathSearch } from "./types.ts";

/** The public face of a plan: runs it in steps, and turns soles into positions. */
export class RunningSearch implements PathSearch {
  /** The units of work that the last step did. */
  spent = 0;
  readonly #agent: Agent;
  readonly #view: () => SearchView | null;
  readonly #task: Task<Route | null>;
  readonly #catchUp: () => void;
  #result: PathResult | null = null;

  /** `catchUp` takes in the world's changes before each step, and `view` shows the last search. */
  constructor(
    agent: Agent,
    task: Task<Route | null>,
    catchUp: () => void,
    view: () => SearchView | null,
  ) {
    this.#agent = agent;
    this.#view = view;
    this.#task = task;
    this.#catchUp = catchUp;
  }

  get status(): PathSearch["status"] {
    return this.#result?.status ?? "searching";
  }

  get result(): PathResult | null {
    return this.#result;
  }

  step(budget: number = 150): PathSearch["status"] {
    if (budget !== Infinity) checkNonNegative("step a search", "budget", budget);
    this.spent = 0;
    if (this.#result || budget === 0) return this.status;
    this.#catchUp();
    const { survey } = this.#agent;
    survey.budget = budget;
    const { done, value: route } = this.#task.next();
    this.spent = Number.isFinite(survey.budget) ? budget - survey.budget : budget;
    if (done) {
      this.#result = {
        status: !route ? "unreachable" : route.miss > 0 ? "nearest" : "found",
        points: route?.points.slice(1).map((soles) => this.#positionAt(soles)) ?? [],
        length: lengthOf(route?.points ?? []),
      };
      const actions = route?.actions?.map((action) => ({ ...action, index: action.index - 1 }));
      if (actions?.length) this.#result.actions = actions;
    }
    return this.status;
  }

  getNodes(): PathNode[] {
    const search = this.#view(), copies = new Map<Node | null, PathNode>();
    for (const node of search?.nodes ?? []) {
      const { g } = node, h = search!.estimate(node), parent = copies.get(node.parent) ?? null;
      copies.set(node, { position: this.#positionAt(node), g, h, f: g + h, parent });
    }
    return [...copies.values()];
  }

  #positionAt({ x, y, z }: Soles): Vector3 {
    return new Vector3(x, y + this.#agent.radius, z);
  }
}
