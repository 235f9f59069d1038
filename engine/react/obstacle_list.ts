import { checkType, refuse } from "../../core/check.ts";
import { Body } from "../../grid/body.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { World } from "../../grid/world.ts";
import { geometryOf, type HitboxShape } from "../../hitboxes/shape.ts";
import type { PhysicsEngine } from "../physics_engine.ts";
import { type CollisionZone, obstacleOfZone } from "./collision_zone.ts";

export type Entry = Obstacle | CollisionZone;

const ACTION = "use obstacles";

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) ||
    (value != null && Object.getPrototypeOf(value) === Object.prototype);
}

/**
 * Whether two values hold the same numbers, strings and so on, down to `depth` levels of plain
 * objects and arrays. Any two other objects or functions are alike: they may be new on each render.
 */
function areAlike(a: unknown, b: unknown, depth: number = 4): boolean {
  if (Object.is(a, b)) return true;
  if (depth === 0 || !isPlain(a) || !isPlain(b)) return Object(a) === a && Object(b) === b;
  const isKept = (key: string): boolean => areAlike(a[key], b[key], depth - 1);
  return Object.keys(a).every(isKept) && Object.keys(b).every((key) => key in a || isKept(key));
}

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The fields of a mesh or a height field do not hold its triangles. Other shapes have none. */
function haveOneSetOfTriangles(a: HitboxShape, b: HitboxShape): boolean {
  if (a.type !== "mesh" && a.type !== "heightfield") return true;
  const [one, other] = [a, b].map((each) => geometryOf(ACTION, "hitbox", each).local[0].mesh!.tree);
  return one === other ||
    (areEqual(one.vertices, other.vertices) && areEqual(one.indices, other.indices));
}

function haveOneShape(a: HitboxShape, b: HitboxShape): boolean {
  if (a === b) return true;
  return areAlike({ ...a, rotation: 0 }, { ...b, rotation: 0 }) && haveOneSetOfTriangles(a, b);
}

function haveOnePose(a: HitboxShape, b: HitboxShape): boolean {
  return a.center.equals(b.center) && a.rotation === b.rotation;
}

/**
 * Keeps an engine in step with a list. An entry is compared with the last list, never with the
 * engine, so what the game has done to an obstacle since then lasts until the list says otherwise.
 */
export class ObstacleList {
  readonly engine: PhysicsEngine;
  readonly #world: World;
  #entries: readonly Entry[] | undefined;
  #listed = new Map<string, Obstacle>();

  constructor(engine: PhysicsEngine) {
    this.engine = engine;
    this.#world = worldOf(ACTION, engine.grid);
  }

  /** Applies what differs from the last list. A bad entry throws before anything changes. */
  set(entries: readonly Entry[]): void {
    if (entries === this.#entries) return;
    if (!Array.isArray(entries)) refuse(ACTION, "obstacles", "an array", entries, "array");
    const world = this.#world, listed = new Map<string, Obstacle>();
    entries.forEach((entry: Entry, i) => {
      const isZone = "position" in checkType(ACTION, `obstacles[${i}]`, entry, "object") &&
        !("hitbox" in entry);
      listed.set(entry.id, isZone ? obstacleOfZone(entry) : entry as Obstacle);
    });
    const steps = Array.from(listed.values(), (obstacle) => this.#plan(obstacle));

    for (const id of this.#listed.keys()) {
      const body = !listed.has(id) && world.bodies.get(id);
      if (body) world.remove(body);
    }
    for (const step of steps) step?.();
    this.#entries = entries;
    this.#listed = listed;
  }

  /** Checks an obstacle, and returns the least work that brings the engine up to date with it. */
  #plan(next: Obstacle): (() => void) | undefined {
    const world = this.#world, { id, hitbox } = next;
    const last = this.#listed.get(id), live = world.bodies.get(id);
    if (last === next) return;
    const isShapeKept = last !== undefined && hitbox?.center && haveOneShape(last.hitbox, hitbox);
    const isPoseKept = isShapeKept && haveOnePose(last.hitbox, hitbox);
    const areFieldsKept = isShapeKept && areAlike({ ...last }, { ...next });
    if (areFieldsKept && isPoseKept) return live && (() => live.data = next.data);

    // An obstacle that the list has not moved stays where the game has put it.
    const body = new Body(
      ACTION,
      isPoseKept && live ? { ...next, hitbox: live.obstacle.hitbox } : next,
    );
    if (!areFieldsKept || !live || world.groups.has(id)) return () => world.add(body);
    return () => {
      live.data = next.data;
      this.engine.moveObstacle(id, hitbox.center, hitbox.rotation);
    };
  }
}
