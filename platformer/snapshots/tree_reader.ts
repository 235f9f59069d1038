import { refuseDamaged } from "../../core/stored/mod.ts";
import type { MovementRules } from "../character/rules.ts";
import type { PlacedShape } from "../geometry/shape.ts";
import { SOLID } from "../kinds.ts";
import { SIDES } from "../move/move.ts";
import { isSameData } from "../plain_data.ts";
import { Actor } from "../world/actor.ts";
import { ACTOR_EVENTS } from "../world/sensing/actor_events.ts";
import { obstacleKind } from "../world/filter.ts";
import { Item, itemOf, NONE, type Role } from "../world/item.ts";
import { pilots } from "../world/pilot.ts";
import { Projectile } from "../world/projectile.ts";
import { KinematicSolid } from "../world/solid.ts";
import type { WorldState } from "../world/state.ts";
import type { PlatformerLabel } from "../world/types.ts";
import { Zone } from "../world/zone.ts";
import { bitsOf, readController } from "./controller_reader.ts";
import {
  type ActorTree,
  type Convert,
  type ItemTree,
  makeChecks,
  nameOf,
  type PieceTree,
  type WorldTree,
} from "./format.ts";
import { hashLevel, restoreEdits } from "./map_edits.ts";
import { MapReader } from "./map_reader.ts";
import { restoreProjectile, restoreSolid, restoreZone } from "./records.ts";
import { restoreLists, restoreProgress } from "./saved_world.ts";

/** The fields that are set when an item is made. A handle is kept only if they all agree. */
const FIXED = [
  "role",
  "class",
  "kind",
  "blocks",
  "pushable",
  "categoryBits",
  "maskBits",
  "gravity",
  "follow",
  "owner",
] as const;

const NOWHERE = { x: 0, y: 0, width: 1, height: 1 };

/**
 * Restores a checked tree. It first makes every item and follows every reference, which may throw,
 * and only then makes the changes that it has listed.
 */
export class TreeReader {
  readonly #action: string;
  readonly #stage: WorldState;
  readonly #convert: Convert;
  readonly #map: MapReader;
  readonly #checks = makeChecks();
  /** The handles that may be kept, by id: those of the set-up, and those in the world now. */
  readonly #known = new Map<number, Item>();
  readonly #knownRules = new Map<number, MovementRules>();
  readonly #items = new Map<number, Item>();
  readonly #removedActors = new Map<number, Actor>();
  /** What to do once the lists are set, and then once everything is in its place. */
  readonly #changes: (() => void)[] = [];
  readonly #lastChanges: (() => void)[] = [];

  constructor(action: string, stage: WorldState, convert: Convert) {
    const { journal, items, drivers } = stage.begin();
    this.#action = action;
    this.#stage = stage;
    this.#convert = convert;
    this.#map = new MapReader(action, journal, convert);
    for (const item of [...stage.lists.flatMap(({ items }) => items), ...items]) {
      this.#known.set(item.id, item);
    }
    for (const driver of [...stage.actors.items.map(({ driver }) => driver), ...drivers]) {
      if (driver) this.#knownRules.set((driver as MovementRules).id, driver as MovementRules);
    }
  }

  restore(tree: WorldTree): void {
    const stage = this.#stage, { journal } = stage.begin();
    if (tree.level !== hashLevel(journal) || tree.maxSlope !== stage.move.maxSlope) {
      throw new RangeError(
        `Cannot ${this.#action}: it is from another level. Set this world up with the tiles and ` +
          "the maxSlope that the saved one had at its first update",
      );
    }
    const edits = this.#map.readEdits(tree), lists = this.#readItems(tree);
    for (const list of lists) {
      if (list.every(({ id }, i) => id < tree.nextId && (i === 0 || list[i - 1].id < id))) continue;
      refuseDamaged(this.#action, "items are not in the order of their ids");
    }
    for (const actor of tree.actors) this.#readActorState(actor);
    const events = tree.events.map(({ name, ...stored }) => {
      const actor = this.#find<Actor>(stored.actor, "actor");
      if (name !== "hazard") this.#find(stored.item ?? -1, ACTOR_EVENTS[name]);
      return { name, actor, piece: this.#piece(stored, actor) };
    });

    restoreEdits(journal, edits);
    restoreLists(stage, lists, () => this.#changes.forEach((change) => change()));
    for (const zone of stage.zones.items) {
      if (zone.follow) zone.follow.followers = [...zone.follow.followers, zone];
    }
    for (const change of this.#lastChanges) change();
    for (const { piece } of events) if (!itemOf(piece)) this.#map.link(piece);
    restoreProgress(stage, { ...tree, ticksOwed: tree.remainder, events });
  }

  /** The items, as in `WorldState.lists`. */
  #readItems(tree: WorldTree): Item[][] {
    const stage = this.#stage, action = this.#action;
    const actors = tree.actors.map((stored) =>
      this.#item(stored, "actor", (label) => {
        const { blocks, pushable, categoryBits, maskBits } = stored;
        return new Actor(stage, NOWHERE, { ...label, blocks, pushable, categoryBits, maskBits });
      })
    );
    for (const stored of tree.removedActors) {
      const properties = this.#map.readProperties(stored.properties, nameOf("actor", stored));
      const made = new Actor(stage, NOWHERE, { class: stored.class, properties });
      const known = this.#known.get(made.id = stored.id);
      made.isRemoved = true;
      if (this.#items.has(stored.id)) refuseDamaged(action, `two items have the id ${stored.id}`);
      const isKnown = known instanceof Actor && known.class === stored.class;
      this.#removedActors.set(stored.id, isKnown ? known : made);
    }
    const solids = tree.solids.map((stored) =>
      this.#item(
        stored,
        "solid",
        (label) => new KinematicSolid(stage, NOWHERE, { ...label, kind: stored.kind }),
        (solid) => restoreSolid(solid, stored),
      )
    );
    const pickups = tree.pickups.map((stored) =>
      this.#item(stored, "pickup", (label) => new Item(action, "pickup", stage, NOWHERE, label))
    );
    const zones = tree.zones.map((stored) => {
      const { maskBits } = stored;
      const follow = stored.follow === undefined ? null : this.#find<Actor>(stored.follow, "actor");
      return this.#item(
        stored,
        "zone",
        (label) => new Zone(stage, NOWHERE, { ...label, maskBits, follow }),
        (zone) => restoreZone(zone, stored),
      );
    });
    const projectiles = tree.projectiles.map((stored) => {
      const { gravity, maskBits } = stored, owner = this.#findMentioned(stored.owner);
      return this.#item(
        stored,
        "projectile",
        (label) => new Projectile(stage, NOWHERE, NOWHERE, { ...label, gravity, maskBits, owner }),
        (projectile) => restoreProjectile(projectile, stored.velocity),
      );
    });
    return [actors, solids, pickups, zones, projectiles];
  }

  /** The handle for a stored item: the one that the world has for it, or a new one. */
  #item<T extends Item>(
    stored: ItemTree,
    role: Role,
    make: (label: PlatformerLabel) => T,
    restoreOwn?: (item: T) => void,
  ): T {
    const { id, x, y, width, height, from } = stored, owner = nameOf(role, stored);
    if (this.#items.has(id) || this.#removedActors.has(id)) {
      refuseDamaged(this.#action, `two items have the id ${id}`);
    }
    if (!Number.isFinite(x + width + y + height)) {
      refuseDamaged(this.#action, `${owner} is endless`);
    }
    const properties = this.#map.readProperties(stored.properties, owner);
    const made = make({ class: stored.class, properties }), known = this.#known.get(id);
    const isKept = known &&
      FIXED.every((key) => Reflect.get(known, key) === Reflect.get(made, key));
    const item = isKept ? known as T : made;
    made.id = id;
    this.#items.set(id, item);
    this.#changes.push(() => {
      Object.assign(item, { x, y, width, height, fromX: from.x, fromY: from.y });
      if (!isSameData(item.properties, made.properties)) item.label = made.label;
      restoreOwn?.(item);
    });
    return item;
  }

  #readActorState(stored: ActorTree): void {
    const actor = this.#find<Actor>(stored.id, "actor"), owner = nameOf("actor", stored);
    const contacts = stored.contacts.map((contact) => ({
      ...this.#piece(contact, actor),
      side: SIDES.indexOf(contact.side),
    }));
    const state = {
      sides: bitsOf(stored.hitSides, SIDES),
      sensed: stored.sensed.map((piece) => this.#piece(piece, actor)),
      crushers: stored.crushers.map((id) => this.#find(id, "solid")),
      carrier: stored.carrier === undefined ? undefined : this.#find(stored.carrier),
      motionX: stored.motion.x,
      motionY: stored.motion.y,
      pushedX: stored.pushed.x,
      pushedY: stored.pushed.y,
      zones: stored.zones.map((id) => this.#find(id, "zone")),
      followers: NONE,
      partners: stored.partners.map((id) => this.#find(id, "actor")),
    };
    const { controller, body: { velocity, ...body } } = stored;
    const giveController = controller &&
      readController(this.#action, owner, controller, this.#convert, this.#checks);
    const rules = controller && this.#knownRules.get(controller.id);
    this.#changes.push(() => {
      for (const piece of [...contacts, ...state.sensed]) if (!itemOf(piece)) this.#map.link(piece);
      Object.assign(actor, state);
      Object.assign(actor.body, body);
      Object.assign(actor.velocity, velocity);
      actor.touched.load(contacts);
      actor.driver = undefined;
      giveController?.(actor, rules?.actor === actor ? rules : undefined);
    });
    this.#readPilot(stored, actor, owner);
  }

  #readPilot({ pilot, controller }: ActorTree, actor: Actor, owner: string): void {
    const action = this.#action, { reader } = pilots;
    if (!pilot) return void this.#changes.push(() => actor.pilot = undefined);
    if (!controller) refuseDamaged(action, `${owner} follows a path without a controller`);
    if (!reader) {
      throw new Error(`Cannot ${action}: it has a jump path under way; create a JumpGraph first`);
    }
    try {
      reader.check(pilot.state);
    } catch {
      refuseDamaged(action, `the jump path of ${owner} is not one`);
    }
    const target = this.#findMentioned(pilot.target);
    this.#lastChanges.push(() => actor.pilot = reader.resume(actor, pilot.state, target));
  }

  #piece(stored: PieceTree, actor: Actor): PlacedShape {
    if (stored.item === undefined) return this.#map.readPiece(stored);
    const item = this.#find(stored.item), piece = item.toPiece();
    if (item instanceof Actor) piece.shape = item.shapeOf(obstacleKind(actor, item) || SOLID);
    return piece;
  }

  #findMentioned(id: number | undefined): Actor | undefined {
    return id === undefined ? id : this.#removedActors.get(id) ?? this.#find<Actor>(id, "actor");
  }

  #find<T extends Item>(id: number, role?: Role): T {
    const item = this.#items.get(id);
    if (item && (!role || item.role === role)) return item as T;
    return refuseDamaged(this.#action, `there is no ${role ?? "item"} with the id ${id}`);
  }
}
