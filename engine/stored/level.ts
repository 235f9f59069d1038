import {
  readStored,
  type StoredBytes,
  type StoredFormat,
  UserValues,
  writeStored,
} from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { type BakedFloor, LAYOUT, loadFloors, saveFloors } from "../../pathfinding/mesh/baked.ts";
import { partsOf } from "../parts.ts";
import { PhysicsEngine } from "../physics_engine.ts";
import { putGroup } from "./edits.ts";
import { linkShape, readLinks, restoreLinks, saveLinks, storeLink } from "./links.ts";
import {
  hitboxesShape,
  makePose,
  ObstacleReader,
  obstacleShape,
  ObstacleWriter,
  orDamaged,
  poseShape,
  storePose,
} from "./obstacle_format.ts";

const FORMAT: StoredFormat = { kind: "level", version: 1 };

/** A prepared floor, or nothing for one in a layout that this release does not use. */
function floorShape(value: unknown): BakedFloor | undefined {
  if (is.object({ layout: is.integer() })(value).layout !== LAYOUT) return undefined;
  return is.object({
    layout: is.integer(),
    options: is.record(is.unknown),
    numbers: is.typed(Int32Array),
    heights: is.typed(Float64Array),
  })(value);
}

function levelShape() {
  return is.object({
    config: is.object({
      cellSize: is.positive,
      worldBounds: is.optional(is.object({ min: is.finite, max: is.finite })),
      groundY: is.nullable(is.finite),
      killY: is.optional(is.finite),
      planningBudget: is.optional(is.positive),
    }),
    hitboxes: hitboxesShape(),
    /** In the order of adding. */
    obstacles: is.array(is.object({ obstacle: obstacleShape(), pose: poseShape() })),
    /** The groups that have been moved as one. */
    groups: is.array(is.object({ name: is.string, pose: poseShape() })),
    links: is.array(linkShape()),
    floors: is.array(floorShape),
  });
}

/**
 * Bakes an engine's config, its obstacles as they stand, its links and the floors that it has
 * prepared. Characters are left out. An obstacle's `data` must be JSON, or this throws.
 *
 * ```ts
 * import { loadLevel, PhysicsEngine, saveLevel } from "@sidle/physics/engine";
 *
 * const bytes = saveLevel(new PhysicsEngine({ groundY: 2 }));
 * console.log(loadLevel(bytes).createCharacterController().getState().feet.y); // 2
 * ```
 */
export function saveLevel(engine: PhysicsEngine): Uint8Array<ArrayBuffer> {
  const action = "save the level";
  const { planner, config } = partsOf(action, engine), world = worldOf(action, engine.grid);
  const { cellSize, bounds, groundY, killY } = world;
  const finite = (value: number | undefined) => Number.isFinite(value) ? value : undefined;
  const writer = new ObstacleWriter(action, new UserValues(action, null));
  return writeStored(FORMAT, {
    config: {
      cellSize,
      worldBounds: bounds,
      groundY: finite(groundY) ?? null,
      killY: finite(killY),
      planningBudget: finite(config.planningBudget),
    },
    obstacles: world.ordered().map(({ obstacle, geometry, pose }) => ({
      obstacle: writer.write(obstacle, obstacle.hitbox, geometry.pose),
      pose: storePose(pose),
    })),
    hitboxes: writer.hitboxes,
    groups: [...world.groups].flatMap(([name, { pose }]) =>
      pose ? { name, pose: storePose(pose) } : []
    ),
    links: saveLinks(planner).map(storeLink),
    floors: saveFloors(planner),
  });
}

/**
 * A new engine from what {@linkcode saveLevel} baked, in this release or an earlier one. It answers
 * every query as the first did. Bytes that are cut off, damaged or of another kind throw.
 */
export function loadLevel(bytes: StoredBytes): PhysicsEngine {
  const action = "load the level", level = readStored(action, bytes, FORMAT, levelShape());
  const engine = orDamaged(action, () => new PhysicsEngine(level.config));
  const world = worldOf(action, engine.grid), { planner } = partsOf(action, engine);
  const reader = new ObstacleReader(action, new UserValues(action, null), level.hitboxes);
  for (const { obstacle, pose } of level.obstacles) {
    const body = reader.read(obstacle);
    world.add(body);
    world.target.copy(makePose(pose));
    world.move(body, true);
  }
  for (const { name, pose } of level.groups) putGroup(world, name, makePose(pose));
  restoreLinks(planner, readLinks(action, level.links));
  orDamaged(action, () => loadFloors(planner, level.floors.filter((floor) => floor !== undefined)));
  return engine;
}
