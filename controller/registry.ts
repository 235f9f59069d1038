// The characters of each world, and the character behind each controller.

import { refuse } from "../core/check.ts";
import { CONTACT_GAP } from "../core/tolerances.ts";
import { BroadPhase } from "../grid/broad_phase.ts";
import { fixLevel } from "../grid/journal.ts";
import { MoveLog } from "../grid/move_log.ts";
import { Trails } from "../grid/trails.ts";
import type { World } from "../grid/world.ts";
import { Piece } from "../hitboxes/kernel/piece.ts";
import type { CharacterController } from "./character_controller.ts";
import { type Character, ROW } from "./character_data.ts";
import { NeighbourCache } from "./neighbour_cache.ts";
import { Step } from "./step.ts";

/** The array of rows grows by this factor. */
const GROWTH = 1.25;

/** The characters of one world: their rows, and the scratch that they share. */
export class Characters {
  readonly world: World;
  /** Those in the world, oldest first. */
  readonly live: Set<Character> = new Set();
  rows: Float64Array = new Float64Array(0);
  /** The solid ones have a broad phase of their own, so that planners never see them. */
  readonly index: BroadPhase<Character> = new BroadPhase();
  readonly neighbours: NeighbourCache = new NeighbourCache();
  /** How many have entered since the level was fixed, with those that were there then. */
  entered = 0;
  /** Those that were there when the level was fixed, as the game's set-up made them. */
  founders: readonly Character[] | null = null;
  /** Above zero while the user's listeners run. */
  announcing = 0;

  /** The step of the character that is being updated, and that of another which it moves. */
  readonly step: Step;
  readonly otherStep: Step;
  /** Scratch for the results of `index`. */
  readonly found: Character[] = [];
  readonly #disc = new Piece([0, 0]);
  /** The numbers of the unused rows. */
  readonly #spare: number[] = [];
  #isNumbered = true;

  constructor(world: World) {
    this.world = world;
    world.trails = new Trails();
    world.moves = new MoveLog();
    world.moves.reset(world.version);
    this.step = new Step(this);
    this.otherStep = new Step(this);
  }

  /** Ends the set-up, at the first update, snapshot or restore. */
  fixLevel(): void {
    fixLevel(this.world);
    this.founders = [...this.live];
    this.entered = 0;
    for (const character of this.live) character.serial = this.entered++;
  }

  /** Takes a character in, as the newest. */
  add(character: Character): void {
    if (character.isPresent) return;
    const seat = this.#spare.pop() ?? this.live.size;
    if (seat * ROW === this.rows.length) this.#grow();
    this.rows.set(character.rows, seat * ROW);
    character.rows = this.rows;
    character.seat = seat;
    this.neighbours.forget(seat);
    character.rank = this.live.size;
    character.serial = this.entered++;
    this.live.add(character);
    if (character.isSolid) this.file(character);
  }

  /** Takes a character out. It keeps a copy of its row. */
  delete(character: Character): void {
    if (!this.live.delete(character)) return;
    if (character.isSolid) this.index.delete(character);
    this.#spare.push(character.seat);
    character.rows = this.rows.slice(character.at, character.at + ROW);
    character.seat = 0;
    this.#isNumbered = false;
  }

  /** Makes these the live characters, in this order. */
  arrange(characters: readonly Character[]): void {
    const { live } = this, kept = new Set(characters);
    for (const character of live) if (!kept.has(character)) this.delete(character);
    for (const character of characters) this.add(character);
    live.clear();
    for (const character of characters) live.add(character);
    this.#isNumbered = false;
  }

  /** Brings each character's `rank` up to date. */
  renumber(): void {
    if (this.#isNumbered) return;
    let rank = 0;
    for (const character of this.live) character.rank = rank++;
    this.#isNumbered = true;
  }

  /** Tells `index` where a solid character is. */
  file(character: Character): void {
    this.index.set(character, this.discOf(character));
  }

  /** A character's body as a piece. It is valid until the next call. */
  discOf({ x, y, z, radius: reach, height }: Character): Piece {
    const disc = this.#disc, radius = disc.radius = reach - CONTACT_GAP;
    disc.minX = (disc.outline[0] = x) - radius;
    disc.minZ = (disc.outline[1] = z) - radius;
    disc.maxX = x + radius;
    disc.maxZ = z + radius;
    disc.bottom = y;
    disc.top = y + height;
    return disc;
  }

  #grow(): void {
    const rows = new Float64Array(Math.ceil((this.live.size + 1) * GROWTH) * ROW);
    rows.set(this.rows);
    this.rows = rows;
    this.neighbours.resize(rows.length / ROW);
    for (const character of this.live) character.rows = rows;
  }
}

const byController = /* @__PURE__ */ new WeakMap<CharacterController, Character>();
const byWorld = /* @__PURE__ */ new WeakMap<World, Characters>();

/** The character behind a controller. Refuses anything that is not one. */
export function characterOf(action: string, controller: CharacterController): Character {
  return byController.get(controller) ??
    refuse(action, "controller", "a CharacterController", controller, "controller");
}

/** The characters of a world. */
export function charactersOf(world: World): Characters {
  if (!byWorld.has(world)) byWorld.set(world, new Characters(world));
  return byWorld.get(world)!;
}

/**
 * Makes a controller live. Without `character` it brings back a disposed one, as React needs when
 * it mounts a component twice.
 */
export function enlist(
  controller: CharacterController,
  character: Character = byController.get(controller)!,
): void {
  byController.set(controller, character);
  character.characters.add(character);
}

/** Takes a controller out of its world. Its listeners and its trip stay. */
export function retire(controller: CharacterController): void {
  const character = byController.get(controller)!;
  character.characters.delete(character);
}
