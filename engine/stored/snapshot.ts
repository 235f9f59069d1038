import type { CharacterController } from "../../controller/character_controller.ts";
import { checkTrip } from "../../controller/trips/start.ts";
import type { Trip, TripOptions } from "../../controller/types.ts";
import { type Characters, charactersOf } from "../../controller/registry.ts";
import { checkKeys, checkType, refuse } from "../../core/check.ts";
import {
  hashTree,
  isBytes,
  readStored,
  type Snapshot,
  type SnapshotOptions,
  type StoredBytes,
  type StoredFormat,
  UserValues,
  writeStored,
} from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import type { Body } from "../../grid/body.ts";
import { fixLevel } from "../../grid/journal.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { World } from "../../grid/world.ts";
import type { Planner } from "../../pathfinding/planner.ts";
import type { PathLink } from "../../pathfinding/types.ts";
import { partsOf } from "../parts.ts";
import type { PhysicsEngine } from "../physics_engine.ts";
import {
  characterShape,
  noteCharacters,
  postedOf,
  readCharacters,
  storeCharacters,
} from "./character_format.ts";
import { restoreCharacters, saveCharacters, type SavedCharacters } from "./characters.ts";
import { restoreEdits, type SavedEdits, saveEdits } from "./edits.ts";
import { type Departed, editsShape, levelHash, readEdits, storeEdits } from "./edits_format.ts";
import { linkShape, readLinks, restoreLinks, saveLinks, storeLink } from "./links.ts";
import { hitboxesShape, ObstacleReader, ObstacleWriter } from "./obstacle_format.ts";

const FORMAT: StoredFormat = { kind: "engine", version: 1 };
const CALLBACKS = ["onEnd", "onDoor", "onLink"];

/** The state of a {@linkcode PhysicsEngine} at one moment. */
export type EngineSnapshot = Snapshot;

/** Options of {@linkcode restoreEngine}. They matter only for bytes. */
export interface EngineRestoreOptions extends SnapshotOptions {
  /**
   * Called, once the engine is restored, for each trip that the bytes have made anew. Bytes hold no
   * callbacks, so return the ones that it had.
   */
  onTrip?: (
    trip: Trip,
    controller: CharacterController,
  ) => Pick<TripOptions, "onEnd" | "onDoor" | "onLink"> | void;
}

function snapshotShape() {
  const characters = is.array(characterShape());
  return is.object({
    level: is.string,
    hitboxes: hitboxesShape(),
    obstacles: editsShape(),
    links: is.array(linkShape()),
    charactersMade: is.integer(0),
    characters: is.where(characters, "different characters", (list) => {
      return new Set(list.map(({ serial }) => serial)).size === list.length;
    }),
  });
}

class SavedEngine implements EngineSnapshot {
  readonly #owner: Characters;
  readonly #edits: SavedEdits;
  readonly #characters: SavedCharacters;
  readonly #links: readonly PathLink[];
  readonly #departed: ReadonlyMap<Obstacle, Departed>;

  constructor(owner: Characters, planner: Planner) {
    this.#links = saveLinks(planner);
    this.#owner = owner;
    this.#edits = saveEdits(owner.world);
    this.#characters = saveCharacters(owner);
    this.#departed = findDeparted(owner.world, this.#characters);
  }

  static isOne(value: unknown): value is SavedEngine {
    return Object(value) === value && #owner in (value as object);
  }

  /** False if it is of another world. */
  static restore(saved: SavedEngine, characters: Characters, planner: Planner): boolean {
    if (saved.#owner !== characters) return false;
    restoreLinks(planner, saved.#links);
    restoreEdits(characters.world, saved.#edits);
    restoreCharacters(characters, saved.#characters);
    return true;
  }

  toBytes(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    const action = "turn the snapshot into bytes";
    const { refs } = checkKeys(action, "options", options, ["refs"]);
    const tree = this.#tree(new ObstacleWriter(action, new UserValues(action, refs), refs), true);
    noteCharacters(this.#owner, this.#characters);
    return writeStored(FORMAT, tree);
  }

  hash(): string {
    return hashTree(this.#tree(new ObstacleWriter("hash the snapshot", null), false));
  }

  #tree(writer: ObstacleWriter, hasEvents: boolean): object {
    const { world } = this.#owner,
      departed = new Map<Obstacle, Departed>(),
      places: Obstacle[] = [];
    const nameOf = (obstacle: Obstacle): string | number => {
      if (!this.#departed.has(obstacle)) return obstacle.id;
      departed.set(obstacle, this.#departed.get(obstacle)!);
      return places.includes(obstacle) ? places.indexOf(obstacle) : places.push(obstacle) - 1;
    };
    return {
      level: levelHash(world),
      characters: storeCharacters(this.#characters, fixLevel(world).start, nameOf, hasEvents),
      charactersMade: this.#characters.entered,
      obstacles: storeEdits(world, this.#edits, departed, writer),
      hitboxes: writer.hitboxes,
      links: this.#links.map(storeLink),
    };
  }
}

function findDeparted(world: World, { list }: SavedCharacters): Map<Obstacle, Departed> {
  const departed = new Map<Obstacle, Departed>();
  const note = (body: Body | null | undefined): void => {
    if (!body || body.isLive) return;
    departed.set(body.obstacle, { hitbox: body.obstacle.hitbox, order: body.order });
  };
  for (const saved of list) {
    if (saved.events.length > 0) {
      for (const [, { obstacle }] of postedOf(saved)) {
        if (!obstacle || departed.has(obstacle)) continue;
        if (world.bodies.get(obstacle.id)?.obstacle === obstacle) continue;
        departed.set(obstacle, { hitbox: obstacle.hitbox, order: 0 });
      }
    }
    note(saved.floor?.owner);
    note(saved.ladder);
    for (let i = 0; i < saved.visits.length; i++) note(saved.visits[i]);
  }
  return departed;
}

/** The characters of an engine that is between updates, with its level fixed. */
function charactersAtRest(action: string, engine: PhysicsEngine): Characters {
  const characters = charactersOf(worldOf(action, engine.grid));
  if (characters.announcing > 0) {
    throw new Error(`Cannot ${action} inside an update: do it once \`update\` has returned`);
  }
  return characters;
}

/**
 * Takes the state of an engine: its characters, their trips, its links, and every change to its
 * obstacles since its first update. The cost follows those, and not the size of the level.
 *
 * ```ts
 * import { PhysicsEngine, restoreEngine, snapshotEngine } from "@sidle/physics/engine";
 *
 * const engine = new PhysicsEngine(), player = engine.createCharacterController();
 * const start = snapshotEngine(engine);
 * player.update({ forward: true }, 0.25);
 * restoreEngine(engine, start);
 * console.log(player.getState().position.z); // 0
 * ```
 */
export function snapshotEngine(engine: PhysicsEngine): EngineSnapshot {
  const action = "take a snapshot", { planner } = partsOf(action, engine);
  const characters = charactersAtRest(action, engine);
  if (!characters.founders) characters.fixLevel();
  return new SavedEngine(characters, planner);
}

/**
 * Puts an engine back as a snapshot, or its bytes, had it. From there the same inputs give the same
 * bits and events. Handles and listeners go on working, and nothing fires. Bytes that are damaged or
 * of another level throw before anything changes.
 */
export function restoreEngine(
  engine: PhysicsEngine,
  from: EngineSnapshot | StoredBytes,
  options: EngineRestoreOptions = {},
): void {
  const action = "restore the engine", parts = partsOf(action, engine), { planner } = parts;
  const characters = charactersAtRest(action, engine);
  const { refs, onTrip } = checkKeys(action, "options", options, ["refs", "onTrip"]);
  if (onTrip !== undefined) checkType(action, "onTrip", onTrip, "function");
  if (SavedEngine.isOne(from)) {
    if (SavedEngine.restore(from, characters, planner)) return;
    from = from.toBytes({ refs });
  }
  if (!isBytes(from)) {
    refuse(action, "from", "a snapshot of an engine, or its bytes", from, "bytes");
  }
  const stored = readStored(action, from, FORMAT, snapshotShape());
  const links = readLinks(action, stored.links);
  const { world } = characters, wasFixed = characters.founders !== null;
  if (!wasFixed) characters.fixLevel();

  let edits: SavedEdits, placeCharacters: ReturnType<typeof readCharacters>;
  try {
    if (stored.level !== levelHash(world)) {
      throw new RangeError(
        `Cannot ${action}: the bytes are from another level; ` +
          "add the same obstacles, in the same order, before the first update or restore",
      );
    }
    const values = new UserValues(action, refs);
    const reader = new ObstacleReader(action, values, stored.hitboxes);
    const [read, bodyOf] = readEdits(action, world, stored.obstacles, reader, values);
    edits = read;
    placeCharacters = readCharacters(
      action,
      characters,
      parts,
      stored.characters,
      stored.charactersMade,
      bodyOf,
    );
  } catch (error) {
    // A refusal changes nothing, so the set-up may go on.
    if (!wasFixed) characters.founders = world.edits = null;
    throw error;
  }
  restoreLinks(planner, links);
  restoreEdits(world, edits);
  const trips = placeCharacters();
  world.feltAt = edits.feltAt;
  for (const [character, trip] of trips) {
    const callbacks = onTrip?.(trip, character.controller) ?? {};
    checkTrip(action, character, checkKeys(action, "the result of onTrip", callbacks, CALLBACKS));
    Object.assign(trip.callbacks, callbacks);
  }
}
