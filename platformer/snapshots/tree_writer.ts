import { hashTree } from "../../core/stored/mod.ts";
import { BUTTONS } from "../character/input.ts";
import type { MovementRules } from "../character/rules.ts";
import { describe, isSameShape, type PlacedShape, type Shape } from "../geometry/shape.ts";
import { KINDS } from "../kinds.ts";
import type { CellEdit } from "../map/journal.ts";
import { NO_PROPERTIES } from "../map/tile_material.ts";
import type { LooseOutline } from "../map/tile_store.ts";
import { SIDES } from "../move/move.ts";
import type { Actor } from "../world/actor.ts";
import { type Item, itemOf } from "../world/item.ts";
import { byId } from "../world/item_grid.ts";
import {
  type ActorTree,
  type ControllerTree,
  type Convert,
  type ItemTree,
  makeChecks,
  nameOf,
  type PieceTree,
  type ShapeTree,
  type WorldTree,
} from "./format.ts";
import { hashLevel, hashShape } from "./map_edits.ts";
import type { ActorRecord, ItemRecord, RulesRecord } from "./records.ts";
import type { SavedWorld } from "./saved_world.ts";

/** How a removed outline of the level is known in bytes. */
export function hashOutline(outline: LooseOutline): string {
  return hashTree(outline.map(hashShape));
}

/** Turns a snapshot in memory into a tree. It reads no state of the live world. */
export class TreeWriter {
  readonly #saved: SavedWorld;
  readonly #convert: Convert;
  /** The items that the snapshot has. A mention of any other has no effect, and is left out. */
  readonly #present: ReadonlySet<Item>;
  readonly #removedActors = new Set<Actor>();
  readonly #ruleNames = makeChecks().ruleNames as (keyof RulesRecord)[];

  constructor(saved: SavedWorld, convert: Convert) {
    this.#saved = saved;
    this.#convert = convert;
    this.#present = new Set(saved.lists.flat());
  }

  write(): WorldTree {
    const saved = this.#saved, { stage, edits } = saved, outlines = [...edits.outlines];
    return {
      level: hashLevel(stage.begin().journal),
      maxSlope: stage.move.maxSlope,
      ticks: saved.ticks,
      remainder: saved.ticksOwed,
      nextId: saved.nextId,
      cells: [...edits.cells.values()].filter(makesDifference)
        .sort((a, b) => a.row - b.row || a.column - b.column)
        .map(({ column, row, tile }) => ({
          column,
          row,
          shapes: tile.flat().map((shape) => this.#shape(shape, `the tile at ${column}, ${row}`)),
        })),
      addedOutlines: outlines.filter(([, isPresent]) => isPresent)
        .map(([outline]) => ({ outline, hash: hashOutline(outline) }))
        .sort((a, b) => a.hash < b.hash ? -1 : +(a.hash > b.hash))
        .map(({ outline }) => outline.map((shape) => this.#shape(shape, "an added shape"))),
      removedOutlines: outlines.filter(([, isPresent]) => !isPresent)
        .map(([outline]) => hashOutline(outline)).sort(),
      actors: saved.actors.map((record) => this.#actor(record)),
      solids: saved.solids.map((record) => ({
        ...this.#item(record),
        kind: record.item.kind,
        ...record.own,
      })),
      pickups: saved.pickups.map((record) => this.#item(record)),
      zones: saved.zones.map((record) => ({
        ...this.#item(record),
        maskBits: record.item.maskBits,
        follow: record.item.follow?.id,
        ...record.own,
      })),
      projectiles: saved.projectiles.map((record) => ({
        ...this.#item(record),
        velocity: record.own,
        gravity: record.item.gravity,
        maskBits: record.item.maskBits,
        owner: this.#mention(record.item.owner),
      })),
      removedActors: [...this.#removedActors].sort(byId).map((actor) => ({
        id: actor.id,
        class: actor.class,
        properties: this.#properties(actor.properties, nameOf("actor", actor)),
      })),
      events: saved.events.map(({ name, actor, piece }) => ({
        name,
        actor: actor.id,
        ...this.#piece(piece),
      })),
    };
  }

  #item({ item, label, x, y, width, height, fromX, fromY }: Omit<ItemRecord, "own">): ItemTree {
    return {
      id: item.id,
      class: label.class,
      properties: this.#properties(label.properties, nameOf(item.role, item)),
      x,
      y,
      width,
      height,
      from: { x: fromX, y: fromY },
    };
  }

  #actor(record: ActorRecord): ActorTree {
    const { item: actor, body, carrier, pilot, rules } = record;
    const { velocity, gravity, maxFallSpeed, ...flags } = body;
    return {
      ...this.#item(record),
      blocks: actor.blocks,
      pushable: actor.pushable,
      categoryBits: actor.categoryBits,
      maskBits: actor.maskBits,
      body: {
        velocity,
        gravity,
        maxFallSpeed,
        ...Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, !!flag])),
      } as ActorTree["body"],
      motion: { x: record.motionX, y: record.motionY },
      pushed: { x: record.pushedX, y: record.pushedY },
      contacts: this.#current(record.contacts)
        .map((piece) => ({ ...this.#piece(piece), side: SIDES[piece.side] })),
      hitSides: namesOf(record.sides, SIDES),
      sensed: this.#current(record.sensed).map((piece) => this.#piece(piece)),
      crushers: this.#ids(record.crushers),
      // What counts of a removed carrier is that no other may carry it again.
      carrier: carrier && (this.#present.has(carrier) ? carrier : actor).id,
      zones: this.#ids(record.zones),
      partners: this.#ids(record.partners).sort((a, b) => a - b),
      controller: rules && this.#controller(rules, record),
      pilot: pilot && { state: record.pilotState, target: this.#mention(pilot.target) },
    };
  }

  #controller(rules: RulesRecord, { driver, item }: ActorRecord): ControllerTree {
    const { held, pressed, leaning, stickX, stickY } = rules.buttons;
    return {
      id: (driver as MovementRules).id,
      options: rules.tuning.feel,
      rules: Object.fromEntries(
        this.#ruleNames.map((name) => [name, rules[name]]),
      ) as ControllerTree["rules"],
      input: {
        held: namesOf(held, BUTTONS),
        pressed: namesOf(pressed, BUTTONS),
        leaning: namesOf(leaning, BUTTONS),
        stick: { x: stickX, y: stickY },
      },
      moves: rules.moves.map(({ name }, i) => {
        const owner = `the move ${JSON.stringify(name)} of ${nameOf("actor", item)}`;
        return { name, state: this.#convert(rules.moveStates[i], owner, "state") };
      }),
      move: rules.move?.name ?? null,
    };
  }

  #piece(piece: PlacedShape): PieceTree {
    const item = itemOf(piece);
    if (item) return { item: item.id };
    const corner = describe(piece).cell ? { x: piece.x, y: piece.y } : undefined;
    try {
      return { shape: this.#shape(piece.shape, "a tile"), corner };
    } catch {
      // The level's own tiles may have properties of any sort, and are found again in the level.
      return { shape: this.#shape(piece.shape), corner };
    }
  }

  /** A shape of the map, with its properties if it has an `owner` to name in an error. */
  #shape(shape: Shape, owner?: string): ShapeTree {
    const { left, right, topLeft, topRight, bottomLeft, bottomRight, material } = shape;
    return {
      left,
      right,
      top: [topLeft, topRight],
      bottom: [bottomLeft, bottomRight],
      kind: KINDS[31 - Math.clz32(shape.kind)],
      class: material.class ?? "",
      properties: owner && this.#properties(material.properties, owner),
    };
  }

  #properties(properties: object = NO_PROPERTIES, owner: string): unknown {
    if (properties === NO_PROPERTIES) return;
    return this.#convert(properties, owner, "properties");
  }

  #current(pieces: readonly PlacedShape[]): PlacedShape[] {
    return pieces.filter((piece) => !itemOf(piece) || this.#present.has(itemOf(piece)!));
  }

  #ids(items: readonly Item[]): number[] {
    return items.filter((item) => this.#present.has(item)).map(({ id }) => id);
  }

  /** The id of an actor that counts even once it has been removed. */
  #mention(actor: Actor | null | undefined): number | undefined {
    if (actor && !this.#present.has(actor)) this.#removedActors.add(actor);
    return actor?.id;
  }
}

function namesOf<Name>(bits: number, names: readonly Name[]): Name[] {
  return names.filter((_, i) => bits & 1 << i);
}

/** A cell may have been given new shapes that are just like the level's. */
function makesDifference({ original, tile }: CellEdit): boolean {
  return !areSameShapes(original.flat(), tile.flat());
}

/** Whether a game could not tell two lists of shapes apart. */
export function areSameShapes(a: readonly Shape[], b: readonly Shape[]): boolean {
  return a.length === b.length && a.every((shape, i) => isSameShape(shape, b[i]));
}
