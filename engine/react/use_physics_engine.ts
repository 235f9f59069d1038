import { checkType } from "../../core/check.ts";
import type { Obstacle } from "../../grid/types.ts";
import { type PhysicsConfig, PhysicsEngine } from "../physics_engine.ts";
import type { CollisionZone } from "./collision_zone.ts";
import { ObstacleList } from "./obstacle_list.ts";
import { useInsertionEffect, useLasting } from "./react.ts";

/**
 * An engine that holds these obstacles and zones, from the first render on.
 *
 * The list may be a new array of new objects on each render: entries are matched by id, and only
 * those whose values differ are added, moved, replaced or removed. What you do to the engine
 * yourself, such as moving a lift each frame, is left alone. Only a change in the values of
 * `options` makes a new engine.
 */
export function usePhysicsEngine(
  obstacles: readonly (Obstacle | CollisionZone)[] = [],
  options: PhysicsConfig = {},
): PhysicsEngine {
  const { gridSize, cellSize = gridSize, worldBounds, groundY, killY, planningBudget } = checkType(
    "create PhysicsEngine",
    "options",
    options,
    "object",
  );
  const list = useLasting(() => {
    const list = new ObstacleList(new PhysicsEngine(options));
    list.set(obstacles);
    return list;
  }, [cellSize, worldBounds?.min, worldBounds?.max, groundY, killY, planningBudget]);

  // This kind of effect runs before all others, so those of children see the new obstacles too.
  useInsertionEffect(() => list.set(obstacles), [list, obstacles]);
  return list.engine;
}
