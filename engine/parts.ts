import { refuse } from "../core/check.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import type { Reach } from "../grid/reach.ts";
import type { Planner } from "../pathfinding/planner.ts";
import type { PhysicsEngine } from "./physics_engine.ts";
import type { PlanningQueue } from "./planning_queue.ts";

/** What trips, snapshots and baked levels need of an engine. */
export interface EngineParts {
  /** The options that the world does not hold. */
  readonly config: { readonly planningBudget?: number };
  readonly planner: Planner;
  readonly queue: PlanningQueue;
  readonly detector: CollisionDetector;
  readonly reach: Reach;
}

export const engineParts = /* @__PURE__ */ new WeakMap<PhysicsEngine, EngineParts>();

/** The parts behind an engine. Refuses anything that is not one. */
export function partsOf(action: string, engine: PhysicsEngine): EngineParts {
  return engineParts.get(engine) ?? refuse(action, "engine", "a PhysicsEngine", engine, "engine");
}
