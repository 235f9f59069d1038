import {
  checkFinite,
  checkInteger,
  checkNonNegative,
  checkPoint3,
  checkType,
  refuse,
} from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import { SAME_LEVEL, TOUCH } from "../core/tolerances.ts";
import { Area, Piece, Pose, rectangle } from "../hitboxes/kernel/piece.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import { footprintsOverlap } from "../hitboxes/kernel/separation.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { Body } from "./body.ts";
import type { GridCell, GridConfig, Obstacle } from "./types.ts";
import { refuseName, World } from "./world.ts";

const OBSTACLE_KEYS = [
  "id",
  "hitbox",
  "type",
  "name",
  "interactionDistance",
  "layers",
  "cost",
  "mass",
  "door",
  "climbable",
  "data",
  "group",
  "alias",
];
const CONFIG_KEYS = ["cellSize", "worldBounds", "groundY"];
const MOVE_KEYS = ["teleport", "pivot"];

const worlds = /* @__PURE__ */ new WeakMap<SpatialHashGrid, World>();

/** The state behind a grid. Refuses anything that is not one. */
export function worldOf(action: string, grid: SpatialHashGrid): World {
  return worlds.get(grid) ?? refuse(action, "grid", "a SpatialHashGrid", grid, "grid");
}

/** Holds the obstacles of a world, at any coordinate up to ±100 km. */
export class SpatialHashGrid {
  readonly #world: World;
  readonly #probe = new Probe();

  /** Creates an empty world, from options or from a cell size in metres. */
  constructor(config: number | GridConfig = {}) {
    const isConfig = config && typeof config === "object";
    this.#world = new World(
      isConfig
        ? warnOfKeys("create the grid", "config", config, CONFIG_KEYS)
        : { cellSize: config },
    );
    worlds.set(this, this.#world);
  }

  /** Adds a copy of an obstacle, in place of one with the same id. */
  addObstacle(obstacle: Obstacle): void {
    const action = "add obstacle";
    this.#world.add(new Body(action, warnOfKeys(action, "obstacle", obstacle, OBSTACLE_KEYS)));
  }

  /** Removes an obstacle or a group. Returns `false` if there is none of that name. */
  removeObstacle(id: string): boolean {
    const bodies = this.#world.find(checkType("remove obstacle", "id", id, "string")).reverse();
    for (const body of bodies) this.#world.remove(body);
    return bodies.length > 0;
  }

  /** Changes fields of an obstacle, or of each one in a group. A new hitbox carries nobody along. */
  updateObstacle(id: string, changes: Partial<Omit<Obstacle, "id">>): void {
    const action = "update obstacle", bodies = this.#world.find(id);
    if (bodies.length === 0) refuseName(action, id);
    if (warnOfKeys(action, "changes", changes, OBSTACLE_KEYS).hitbox && bodies.length > 1) {
      throw new RangeError(`Cannot ${action}: the group "${id}" has several hitboxes; give an id`);
    }
    bodies
      .map(({ obstacle }) => new Body(action, { ...obstacle, ...changes, id: obstacle.id }))
      .forEach((body) => this.#world.add(body));
  }

  /**
   * Moves an obstacle, and turns it if `rotation` is given. Allocates nothing. A dynamic obstacle
   * carries its riders and shoves characters in its way, unless `teleport` is set.
   *
   * A group moves as one: `center` places the centre of its bounds, and `rotation` counts from how
   * it stood when it last gained, lost or reshaped a member.
   *
   * With `pivot`, `rotation` swings it about that point of the world, as a door about its hinge. Then
   * `center` is where it stands before the swing: where it is now, or where it was when it was shut.
   */
  moveObstacle(
    id: string,
    center: Point3,
    rotation?: number,
    options?: { teleport?: boolean; pivot?: Point3 },
  ): void {
    const action = "move obstacle", world = this.#world, target = world.target;
    const thing = world.movable(action, id);
    checkPoint3(action, "center", center);
    const pivot = options ? warnOfKeys(action, "options", options, MOVE_KEYS).pivot : undefined;
    if (pivot !== undefined) checkPoint3(action, "pivot", pivot);
    if (rotation === undefined) target.rotation = thing.pose!.rotation;
    else target.rotation = checkFinite(action, "rotation", rotation);
    target.x = center.x;
    target.y = center.y;
    target.z = center.z;
    if (pivot) {
      swing(target, pivot, thing.pose!, "bodies" in thing ? 0 : thing.geometry.pose.rotation);
    }
    world.move(thing, options?.teleport === true);
  }

  /** The obstacle with that id. It is read-only, and its `hitbox` follows its moves. */
  getObstacle(id: string): Obstacle | undefined {
    return this.#world.bodies.get(id)?.obstacle;
  }

  /** Every obstacle, in the order of adding. */
  getAllObstacles(): Obstacle[] {
    return this.#world.ordered().map((body) => body.obstacle);
  }

  /** The obstacles, triggers too, whose footprint is within `radius` of `position` on XZ. */
  getNearbyObstacles(position: Point3, radius: number): Obstacle[] {
    const action = "find nearby obstacles", probe = this.#probe, area = new Area();
    probe.radius = checkNonNegative(action, "radius", radius);
    probe.x = checkPoint3(action, "position", position).x;
    probe.z = position.z;
    probe.bottom = -Infinity;
    probe.top = Infinity;
    // A triangle that is just within `radius` must overlap the probe, and not only touch it.
    probe.radius += SAME_LEVEL;
    probe.cover(area);
    const near = this.#world.partsIn(area).filter((part) => {
      if (part.mesh) return part.mesh.touches(part, probe);
      probe.measure(part);
      return probe.distance <= radius;
    });
    return [...new Set(near.map((part) => part.owner.obstacle))];
  }

  /** Whether a cell is in bounds and no solid, at any height, covers part of it. */
  isCellWalkable(cellX: number, cellZ: number): boolean {
    return this.getCell(cellX, cellZ).cachedWalkable;
  }

  /** Describes a cell. Cells count from `worldBounds.min`, or from −50, and none is stored. */
  getCell(cellX: number, cellZ: number): GridCell {
    const { cellSize, origin, bounds } = this.#world, pose = new Pose();
    pose.x = origin + (checkInteger("get cell", "cellX", cellX) + 0.5) * cellSize;
    pose.z = origin + (checkInteger("get cell", "cellZ", cellZ) + 0.5) * cellSize;
    const square = new Piece([]).place(rectangle(cellSize / 2, cellSize / 2), pose);
    const outside = bounds &&
      (Math.min(cellX, cellZ) < 0 || Math.max(square.maxX, square.maxZ) > bounds.max + TOUCH);
    const obstacles = new Map<string, Obstacle>();
    let cost = outside ? Infinity : 1;
    for (const part of this.#world.partsIn(square)) {
      if (!footprintsOverlap(square, part, this.#probe)) continue;
      const { id, obstacle, isTrigger } = part.owner;
      obstacles.set(id, obstacle);
      cost = Math.max(cost, isTrigger ? obstacle.cost ?? 1 : Infinity);
    }
    return { x: cellX, z: cellZ, obstacles, cachedWalkable: cost < Infinity, cachedCost: cost };
  }
}

/** Swings `target` about a pivot, for a thing that is at `now` and was added at the rotation `first`. */
function swing(target: Pose, pivot: Point3, now: Pose, first: number): void {
  const x = target.x - pivot.x, z = target.z - pivot.z, { rotation } = target;
  const nowX = now.x - pivot.x, nowZ = now.z - pivot.z;
  // If it is on the same circle round the pivot already, it goes on from there.
  const isOnCircle =
    Math.abs(Math.sqrt(x * x + z * z) - Math.sqrt(nowX * nowX + nowZ * nowZ)) < TOUCH;
  const armX = isOnCircle ? nowX : x, armZ = isOnCircle ? nowZ : z;
  target.rotation -= isOnCircle ? now.rotation : first;
  target.turn();
  target.x = pivot.x + armX * target.cos + armZ * target.sin;
  target.z = pivot.z + armZ * target.cos - armX * target.sin;
  target.rotation = rotation;
}
