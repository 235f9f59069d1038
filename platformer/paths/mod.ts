/**
 * Paths that jump, worked out from a controller's own numbers: for enemies that chase across
 * platforms, for bots, and for checking that a level can be finished.
 *
 * ```ts
 * import { TileMap } from "@sidle/physics/platformer";
 * import { JumpGraph } from "@sidle/physics/platformer/paths";
 *
 * const map = TileMap.fromText([
 *   "....####",
 *   "....####",
 *   "########",
 * ]);
 * const graph = new JumpGraph(map, { width: 12, height: 14 }, { jumpHeight: 48 });
 * const path = graph.findPath({ x: 8, y: 32 }, { x: 120, y: 0 });
 * console.log(path.status, path.steps.map((step) => step.kind));
 * ```
 *
 * @module
 */

export type { JumpFollower } from "./follower.ts";
export { JumpGraph } from "./jump_graph.ts";
export type { JumpPath, JumpStep } from "./jump_graph.ts";
export type { JumpStepKind } from "./spot.ts";
export type { JumpFollowerStatus } from "./trip.ts";
