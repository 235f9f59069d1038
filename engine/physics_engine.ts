import { CharacterController, startTrip } from "../controller/character_controller.ts";
import { characterOf, charactersOf } from "../controller/registry.ts";
import type { CharacterOptions, Trip, TripOptions } from "../controller/types.ts";
import { checkPoint3, checkType, refuse } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import { Vector3 } from "../core/three.ts";
import { checkFilter } from "../grid/body.ts";
import { CollisionDetector } from "../grid/collision_detector.ts";
import { Reach } from "../grid/reach.ts";
import { SpatialHashGrid, worldOf } from "../grid/spatial_hash_grid.ts";
import type {
  CastResult,
  CollisionResult,
  GridConfig,
  Obstacle,
  ObstacleFilter,
  QueryOptions,
} from "../grid/types.ts";
import { refuseName, type World } from "../grid/world.ts";
import type { Point3 } from "../hitboxes/types.ts";
import {
  PathfindingAdapter,
  type PathOptions,
  type PathResult,
  type PathSearch,
} from "../pathfinding/mod.ts";
import { type Planner, plannerOf } from "../pathfinding/planner.ts";
import { CameraArm, type CameraArmOptions } from "./camera_arm.ts";
import { Interactions } from "./interaction.ts";
import { RouteGuide } from "./route_guide.ts";

/** Options of a {@linkcode PhysicsEngine}. */
export interface PhysicsConfig extends GridConfig {
  /** Another name for `cellSize`. */
  gridSize?: number;
}

/** Options of {@linkcode PhysicsEngine.moveTo}. */
export interface MoveOptions extends TripOptions {
  /** Who goes. It may be left out while just one character is live. */
  controller?: CharacterController;
  /**
   * Go as near as possible to a goal that cannot be reached, and count that as arriving.
   * @default {false}
   */
  partial?: boolean;
}

const NO_OPTIONS = {};
const CONFIG_KEYS = ["cellSize", "gridSize", "worldBounds", "groundY"];

/** What snapshots and baked levels need of an engine, beyond its world. */
interface EngineParts {
  readonly planner: Planner;
  /** The options that the world does not hold. */
  readonly config: { readonly planningBudget?: number };
}

const parts = /* @__PURE__ */ new WeakMap<PhysicsEngine, EngineParts>();

/** The parts behind an engine. Refuses anything that is not one. */
export function partsOf(action: string, engine: PhysicsEngine): EngineParts {
  return parts.get(engine) ?? refuse(action, "engine", "a PhysicsEngine", engine, "engine");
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

  /** Creates an empty world. */
  constructor(config: PhysicsConfig = {}) {
    const action = "create PhysicsEngine";
    const { gridSize, cellSize = gridSize, worldBounds, groundY } = warnOfKeys(
      action,
      "config",
      config,
      CONFIG_KEYS,
    );
    this.grid = new SpatialHashGrid({ cellSize, worldBounds, groundY });
    this.#world = worldOf(action, this.grid);
    this.#detector = new CollisionDetector(this.grid);
    this.#planner = new PathfindingAdapter(this.grid, this.#detector);
    this.#interactions = new Interactions(this.#world, new Reach(this.#detector));
    this.#arm = new CameraArm(this.#detector, this.#world.groundY);
    parts.set(this, { planner: plannerOf(this.#planner), config: {} });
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
    options?: { teleport?: boolean },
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
  raycast(from: Point3, to: Point3, radius?: number | QueryOptions<CastResult>): CastResult {
    return this.#detector.raycast(from, to, radius);
  }

  /** Whether the same cast hits nothing. */
  hasLineOfSight(from: Point3, to: Point3, radius?: number | QueryOptions): boolean {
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

  /**
   * Sends a character to a point, or to an obstacle or group, where it stops within the
   * `interactionDistance` and faces it. The trip advances as the character is updated, and plans
   * again when its way closes.
   */
  moveTo(goal: Point3 | string, options: MoveOptions = NO_OPTIONS): Trip {
    const action = "move the character", world = this.#world, roster = charactersOf(world).live;
    if (typeof goal !== "string") goal = new Vector3().copy(checkPoint3(action, "goal", goal));
    else if (world.find(goal).length === 0) refuseName(action, goal);
    const { controller, partial = false } = checkType(action, "options", options, "object");
    if (!controller && roster.size !== 1) {
      const remedy = roster.size > 0 ? "pass one as `controller`" : "create one first";
      throw new RangeError(`Cannot ${action}: ${roster.size} characters are live; ${remedy}`);
    }
    const character = characterOf(action, controller ?? this.getCharacterController()!);
    if (character.world !== world) {
      throw new RangeError(`Cannot ${action}: the controller belongs to another engine`);
    }
    const guide = new RouteGuide(character, goal, partial, this.#planner, this.#interactions.reach);
    return startTrip(action, character, guide.plan(), options, guide);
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
