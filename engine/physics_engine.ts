import { CharacterController } from "../controller/character_controller.ts";
import { charactersOf } from "../controller/registry.ts";
import type { CharacterOptions, Trip } from "../controller/types.ts";
import { checkFinite, checkPoint3, checkPositive, checkType } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import type { Vector3 } from "../core/three.ts";
import { checkFilter } from "../grid/body.ts";
import { CollisionDetector } from "../grid/collision_detector.ts";
import { Reach } from "../grid/reach.ts";
import { SpatialHashGrid, worldOf } from "../grid/spatial_hash_grid.ts";
import type {
  CollisionResult,
  GridConfig,
  Obstacle,
  ObstacleFilter,
  QueryOptions,
} from "../grid/types.ts";
import type { World } from "../grid/world.ts";
import type { Point3 } from "../hitboxes/types.ts";
import {
  type NearestWalkableOptions,
  PathfindingAdapter,
  type PathLink,
  type PathOptions,
  type PathResult,
  type PathSearch,
  type RandomWalkableOptions,
} from "../pathfinding/mod.ts";
import { plannerOf } from "../pathfinding/planner.ts";
import { CameraArm, type CameraArmOptions } from "./camera_arm.ts";
import { unseededRandom } from "./chance.ts";
import { CharacterRays, type RayOptions, type RayResult } from "./character_rays.ts";
import { Interactions } from "./interaction.ts";
import { type MoveOptions, sendCharacter } from "./move_to.ts";
import { type EngineParts, engineParts } from "./parts.ts";
import { PlanningQueue } from "./planning_queue.ts";
import { prepareInSlices, type PrepareOptions } from "./prepare_async.ts";

/** Options of a {@linkcode PhysicsEngine}. */
export interface PhysicsConfig extends GridConfig {
  /** Another name for `cellSize`. */
  gridSize?: number;
  /** A character whose `position` sinks below this height, in metres, fires `fall` once. */
  killY?: number;
  /**
   * The most planning that all trips together do in one frame, in the units of `search.step`. With a
   * finite one, `moveTo` returns before it has a path. Too low keeps characters waiting; too high
   * stalls frames. 600 takes about 2 ms.
   * @default {Infinity}
   */
  planningBudget?: number;
}

const NO_OPTIONS = {};
const CONFIG_KEYS = ["cellSize", "gridSize", "worldBounds", "groundY", "killY", "planningBudget"];

function namesCharacters<Options extends object>(
  last?: number | Options,
): last is Options & { characters: unknown } {
  return typeof last === "object" && last !== null && "characters" in last;
}

/** A world to walk in: obstacles, queries, characters and their paths behind one object. */
export class PhysicsEngine {
  /** The grid that holds its obstacles, for single obstacles, neighbours and cells. */
  readonly grid: SpatialHashGrid;
  readonly #world: World;
  readonly #detector: CollisionDetector;
  readonly #planner: PathfindingAdapter;
  readonly #interactions: Interactions;
  readonly #arm: CameraArm;
  readonly #rays: CharacterRays;
  readonly #parts: EngineParts;

  /** Creates an empty world. */
  constructor(config: PhysicsConfig = {}) {
    const action = "create PhysicsEngine";
    const { gridSize, cellSize = gridSize, worldBounds, groundY } = warnOfKeys(
      action,
      "config",
      config,
      CONFIG_KEYS,
    );
    const { killY = -Infinity, planningBudget = Infinity } = config;
    if (killY !== -Infinity) checkFinite(action, "killY", killY);
    if (planningBudget !== Infinity) checkPositive(action, "planningBudget", planningBudget);
    this.grid = new SpatialHashGrid({ cellSize, worldBounds, groundY });
    this.#world = worldOf(action, this.grid);
    this.#detector = new CollisionDetector(this.grid);
    this.#planner = new PathfindingAdapter(this.grid, this.#detector);
    this.#interactions = new Interactions(this.#world, new Reach(this.#detector));
    this.#arm = new CameraArm(this.#detector, this.#world.groundY);
    this.#rays = new CharacterRays(this.#detector, charactersOf(this.#world));
    this.#world.killY = killY;
    this.#parts = {
      config: planningBudget < Infinity ? { planningBudget } : {},
      planner: plannerOf(this.#planner),
      queue: new PlanningQueue(planningBudget),
      detector: this.#detector,
      reach: this.#interactions.reach,
    };
    engineParts.set(this, this.#parts);
  }

  /** Adds a copy of an obstacle, in place of one with the same id. */
  addObstacle(obstacle: Obstacle): void {
    this.grid.addObstacle(obstacle);
  }

  /** Removes an obstacle or a group. Returns `false` if there is none of that name. */
  removeObstacle(id: string): boolean {
    return this.grid.removeObstacle(id);
  }

  /** Changes fields of an obstacle, or of each one in a group. */
  updateObstacle(id: string, changes: Partial<Omit<Obstacle, "id">>): void {
    this.grid.updateObstacle(id, changes);
  }

  /** Moves an obstacle or a group, as {@linkcode SpatialHashGrid.moveObstacle} does. */
  moveObstacle(
    id: string,
    center: Point3,
    rotation?: number,
    options?: { teleport?: boolean; pivot?: Point3 },
  ): void {
    this.grid.moveObstacle(id, center, rotation, options);
  }

  /** Every obstacle, in the order of adding. */
  getObstacles(): Obstacle[] {
    return this.grid.getAllObstacles();
  }

  /** The deepest contact of a probe at `position`. The radius is 0.5 m by default. */
  checkCollision(
    position: Point3,
    radius?: number | QueryOptions<CollisionResult>,
  ): CollisionResult {
    return this.#detector.checkCollision(position, radius);
  }

  /** The first contact of a probe swept from `from` to `to`. The radius is 0 by default. */
  raycast(from: Point3, to: Point3, radius?: number | RayOptions): RayResult {
    if (namesCharacters(radius)) return this.#rays.cast(from, to, radius);
    const result: RayResult = this.#detector.raycast(from, to, radius);
    // It may be an earlier result, given as `out`.
    result.character &&= null;
    return result;
  }

  /** Whether the same cast hits nothing. */
  hasLineOfSight(from: Point3, to: Point3, radius?: number | RayOptions<never>): boolean {
    if (namesCharacters(radius)) return !this.#rays.cast(from, to, radius).collided;
    return this.#detector.hasLineOfSight(from, to, radius);
  }

  /** The waypoints to walk, without the start; none if there is no route. */
  findPath(from: Point3, to: Point3, radius?: number): Vector3[] {
    return this.#planner.findPath(from, to, radius);
  }

  /** A path with its outcome and its length, as {@linkcode PathfindingAdapter.planPath} gives. */
  planPath(from: Point3, to: Point3 | string, options?: PathOptions): PathResult {
    return this.#planner.planPath(from, to, options);
  }

  /** Does the cold work of planning for a radius, or a profile and filter, ahead of time. */
  prepare(radius?: number | PathOptions): void {
    this.#planner.prepare(radius);
  }

  /** Does the same in slices, with the event loop running between them. */
  prepareAsync(
    options?: number | PathOptions,
    progress: PrepareOptions = NO_OPTIONS,
  ): Promise<void> {
    return prepareInSlices(this.#parts.planner, options, progress);
  }

  /** Adds a way of your own between two places, in place of one with the same id. */
  addLink(link: PathLink): void {
    this.#parts.planner.addLink(link);
    this.#world.clock++;
  }

  /** Removes a link. Returns `false` if there is none with that id. */
  removeLink(id: string): boolean {
    const wasThere = this.#parts.planner.removeLink(id);
    if (wasThere) this.#world.clock++;
    return wasThere;
  }

  /** The nearest `position` to a point at which a character can stand, or `null`. */
  getNearestWalkable(point: Point3, options?: NearestWalkableOptions): Vector3 | null {
    return this.#parts.planner.nearestWalkable(point, options);
  }

  /** A `position` that can be reached from `from`, spread evenly by area, or `null`. */
  getRandomWalkable(options: RandomWalkableOptions): Vector3 | null {
    return this.#parts.planner.randomWalkable(options, unseededRandom);
  }

  /** Starts a search that runs a bounded step at a time, so that no frame need stall. */
  startSearch(from: Point3, to: Point3 | string, options?: PathOptions): PathSearch {
    return this.#planner.startSearch(from, to, options);
  }

  /** Creates a character at `start`, which is one radius above its soles. */
  createCharacterController(start?: Point3, options?: CharacterOptions): CharacterController {
    return new CharacterController(this.#detector, start, options);
  }

  /** The latest character that has not been disposed, or `null`. */
  getCharacterController(): CharacterController | null {
    let latest = null;
    for (latest of charactersOf(this.#world).live);
    return latest && latest.controller;
  }

  /** The characters that have not been disposed, in the order of making. */
  getCharacters(): CharacterController[] {
    return Array.from(charactersOf(this.#world).live, ({ controller }) => controller);
  }

  /**
   * Sends a character to a point; to an obstacle or group, where it stops within the
   * `interactionDistance` and faces it; or after another character. The trip advances as the
   * character is updated, and plans again when its way closes.
   */
  moveTo(goal: Point3 | string | CharacterController, options: MoveOptions = NO_OPTIONS): Trip {
    return sendCharacter(this.#world, this.#parts, goal, options);
  }

  /**
   * The nearest obstacle whose surface is within its `interactionDistance` of `position` and not
   * behind a wall, or `null`. A group is always given as its first member that has a distance.
   */
  getNearestInteractable(position: Point3, filter: ObstacleFilter = NO_OPTIONS): Obstacle | null {
    const action = "find the nearest interactable";
    checkPoint3(action, "position", position);
    checkFilter(action, checkType(action, "filter", filter, "object"));
    return this.#interactions.nearest(position, filter)?.obstacle ?? null;
  }

  /** The camera arm: the furthest free point from `head` toward `wanted`, above the floor. */
  getCameraPosition(head: Point3, wanted: Point3, options: CameraArmOptions = NO_OPTIONS): Vector3 {
    return this.#arm.extend(head, wanted, options);
  }
}
