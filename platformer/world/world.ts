import { checkPoint2, checkType, refuse } from "../../core/check.ts";
import { TICK } from "../../core/fixed_clock.ts";
import { Actor } from "./actor.ts";
import type { SlopeOptions } from "../move/collision_manager.ts";
import { Item } from "./item.ts";
import { checkMaxSlope, MAX_SLOPE } from "../move/move.ts";
import { Overlaps } from "./overlaps.ts";
import { Ray } from "../geometry/ray.ts";
import { checkRect, type Point, type Rect } from "../rect.ts";
import { kindBits, ONE_WAY, SOLID } from "../kinds.ts";
import { PlacedShape } from "../geometry/shape.ts";
import { ShapeCaster } from "../geometry/shape_caster.ts";
import { storeOf } from "../map/tile_store.ts";
import { KinematicSolid } from "./solid.ts";
import { WorldState } from "./state.ts";
import type { TileKind, TileOptions, TileRayHit } from "../tile.ts";
import type { TileMap } from "../map/tile_map.ts";
import type {
  MovingSolid,
  PlatformerActor,
  PlatformerActorOptions,
  PlatformerItem,
  PlatformerLabel,
  PlatformerWorldEvents,
} from "./types.ts";

/**
 * A level with actors, moving solids and pickups in it. It takes frames of any length and runs
 * ticks of 1/60 s, so the same input gives the same game on every screen.
 *
 * ```ts
 * import { PlatformerWorld, TileMap } from "@sidle/physics/platformer";
 *
 * const world = new PlatformerWorld(TileMap.fromText(["....", "....", "####"]));
 * const crate = world.addActor({ x: 20, y: 0, width: 8, height: 8 });
 * const lift = world.addSolid({ x: 16, y: 24, width: 16, height: 8 });
 * world.on("tick", () => lift.moveBy(0, -0.5));
 * for (let frame = 0; frame < 30; frame++) world.update(1 / 60);
 * console.log(crate.riding === lift, crate.drawPosition);
 * ```
 */
export class PlatformerWorld {
  readonly #stage: WorldState;
  readonly #overlaps = new Overlaps();
  readonly #ray = new Ray();
  readonly #caster = new ShapeCaster();
  readonly #piece = new PlacedShape();
  #ticks = 0;

  /** Makes a world on a `TileMap`, whose later edits apply at once, or on solid rectangles. */
  constructor(tiles: TileMap | readonly Rect[], options: SlopeOptions = {}) {
    const action = "create PlatformerWorld";
    const { maxSlope = MAX_SLOPE } = checkType(action, "options", options, "object");
    this.#stage = new WorldState(storeOf(action, tiles).index);
    this.#stage.move.maxSlope = checkMaxSlope(action, maxSlope);
  }

  /** The actors, in the order they were added. Adding and removing leave the array as it was. */
  get actors(): readonly PlatformerActor[] {
    return this.#stage.actors.snapshot;
  }

  /** The moving solids, in the same way. */
  get solids(): readonly MovingSolid[] {
    return this.#stage.solids.snapshot;
  }

  /** The pickups, in the same way. */
  get pickups(): readonly PlatformerItem[] {
    return this.#stage.sensor.pickups.snapshot;
  }

  /** Adds an actor at `box`, or as near as it fits. It falls unless a controller drives it. */
  addActor(box: Rect, options: PlatformerActorOptions = {}): PlatformerActor {
    const actor = new Actor(this.#stage, box, options);
    actor.teleport(box);
    this.#stage.actors.add(actor);
    this.#overlaps.add(actor);
    return actor;
  }

  /**
   * Adds a box for the game to move. It may be of any kind: a one-way lift, a moving hazard. A solid
   * one pushes aside the actors that it appears on, or crushes them.
   */
  addSolid(box: Rect, options: TileOptions = {}): MovingSolid {
    const solid = new KinematicSolid(this.#stage, box, options);
    this.#stage.solids.add(solid);
    solid.makeRoom();
    return solid;
  }

  /** Adds a fixed box that stops nothing and sends a `pickup` event when an actor reaches it. */
  addPickup(box: Rect, options: PlatformerLabel = {}): PlatformerItem {
    const pickup = new Item("add a pickup", this.#stage, box, options);
    this.#stage.sensor.addPickup(pickup);
    return pickup;
  }

  /**
   * Takes out an actor, a solid or a pickup, and returns false if it was out already. It is safe
   * inside a listener, and no later event names the item.
   */
  remove(item: PlatformerItem): boolean {
    const stage = this.#stage;
    if (!(item instanceof Item && item.stage === stage)) {
      refuse("remove", "item", "an actor, a solid or a pickup of this world", item, "object");
    }
    if (item.isRemoved) return false;
    item.isRemoved = true;
    item.arrive();
    if (item instanceof Actor) {
      stage.actors.remove(item);
      this.#overlaps.remove(item);
    } else if (item instanceof KinematicSolid) stage.solids.remove(item);
    else stage.sensor.removePickup(item);
    return true;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof PlatformerWorldEvents>(
    name: Name,
    listener: (event: PlatformerWorldEvents[Name]) => void,
  ): () => void {
    return this.#stage.events.on(name, listener);
  }

  /**
   * Lets `dt` seconds pass and returns the number of ticks run: at most 8, and time beyond that is
   * dropped. 0 is a pause. If listeners throw, the frame is finished and the first error is thrown.
   */
  update(dt: number): number {
    const { outbox, clock } = this.#stage;
    if (outbox.isBusy) throw new Error("Cannot update: the call came from one of its listeners");
    const ticks = clock.advance(dt);
    outbox.isBusy = true;
    try {
      for (let i = 0; i < ticks; i++) this.#tick();
    } finally {
      outbox.release();
    }
    return ticks;
  }

  /** Whether `box` overlaps a tile or a moving solid of one of these kinds; by default, a solid one. */
  collides(box: Rect, kinds?: readonly TileKind[]): boolean {
    const bits = kinds ? kindBits("probe", kinds) : SOLID;
    return this.#stage.find(checkRect("probe", "box", box), bits) !== undefined;
  }

  /** As `CollisionManager.raycast`, among the tiles and the moving solids. */
  raycast(
    start: Point,
    direction: Point,
    maxDistance: number,
    kinds?: readonly TileKind[],
    out?: TileRayHit,
  ): TileRayHit | null {
    const bits = kinds ? kindBits("cast a ray", kinds) : SOLID | ONE_WAY;
    const ray = this.#ray, piece = this.#piece, solids = this.#stage.solids.items;
    if (!ray.aim(start, direction, maxDistance)) return null;
    this.#caster.begin(ray, this.#stage.level, bits);
    for (let i = 0; i < solids.length; i++) {
      piece.shape = solids[i].shape;
      if (piece.shape.kind & bits) this.#caster.test(piece);
    }
    const tile = this.#caster.finish(out);
    return tile ? ray.toHit(tile, out) : null;
  }

  #tick(): void {
    const stage = this.#stage, actors = stage.actors.items, solids = stage.solids.items;
    for (let i = 0; i < solids.length; i++) solids[i].arrive();
    for (let i = 0; i < actors.length; i++) actors[i].arrive();
    stage.outbox.send(stage.events, "tick", ++this.#ticks);

    // No listener runs from here to the delivery, so the lists stand still.
    for (let i = 0; i < solids.length; i++) solids[i].measureVelocity();
    for (let i = 0; i < actors.length; i++) actors[i].pilot?.steer();
    for (let i = 0; i < actors.length; i++) {
      checkPoint2("move an actor", "velocity", actors[i].velocity);
    }
    for (let i = 0; i < actors.length; i++) {
      const actor = actors[i];
      if (actor.driver) actor.driver.tick();
      else {
        actor.body.applyGravity(TICK);
        stage.move.x = actor.velocity.x;
        stage.move.y = actor.velocity.y;
        stage.resolve(actor);
      }
      stage.finish(actor);
    }
    this.#overlaps.update(stage);
    stage.outbox.deliver();
  }
}
