import { checkPoint2, refuse } from "../../core/check.ts";
import { warnOfKeys } from "../../core/options.ts";
import { Ray } from "../geometry/ray.ts";
import { PlacedShape } from "../geometry/shape.ts";
import { ShapeCaster } from "../geometry/shape_caster.ts";
import { kindBits, ONE_WAY, SOLID } from "../kinds.ts";
import type { TileMap } from "../map/tile_map.ts";
import { TILE_OPTION_KEYS } from "../map/tile_material.ts";
import { storeOf } from "../map/tile_store.ts";
import type { SlopeOptions } from "../move/collision_manager.ts";
import { checkMaxSlope, MAX_SLOPE } from "../move/move.ts";
import { boxesOverlap, checkRect, type Point, type Rect } from "../rect.ts";
import type { TileKind, TileOptions, TileRayHit } from "../tile.ts";
import { Actor } from "./actor.ts";
import { BoxCaster } from "./sensing/box_caster.ts";
import { ItemFilter } from "./filter.ts";
import { Item } from "./item.ts";
import { Projectile } from "./projectile.ts";
import { KinematicSolid } from "./solid.ts";
import { STATE_OF, WorldState } from "./state.ts";
import { Ticker } from "./ticker.ts";
import type {
  MovingSolid,
  PlatformerActor,
  PlatformerActorOptions,
  PlatformerCastFilter,
  PlatformerCastHit,
  PlatformerFilter,
  PlatformerItem,
  PlatformerLabel,
  PlatformerProjectile,
  PlatformerProjectileOptions,
  PlatformerWorldEvents,
  PlatformerZone,
  PlatformerZoneOptions,
} from "./types.ts";
import { Zone } from "./zone.ts";

const LABEL_KEYS: readonly (keyof PlatformerLabel)[] = ["class", "properties"];
const ACTOR_KEYS: readonly (keyof PlatformerActorOptions)[] = [
  "class",
  "properties",
  "gravity",
  "maxFallSpeed",
  "blocks",
  "pushable",
  "categoryBits",
  "maskBits",
];
const QUERY_KEYS: readonly (keyof PlatformerFilter)[] = ["class", "maskBits", "ignore"];
const CAST_KEYS: readonly (keyof PlatformerCastFilter)[] = [
  "class",
  "maskBits",
  "ignore",
  "actors",
];

/**
 * A level with actors, moving solids, pickups, zones and projectiles in it. It takes frames of any length and runs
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
  readonly #ticker: Ticker;
  readonly #boxCaster: BoxCaster;
  readonly #filter = new ItemFilter();
  readonly #ray = new Ray();
  readonly #caster = new ShapeCaster();
  readonly #piece = new PlacedShape();

  /** Makes a world on a `TileMap`, whose later edits apply at once, or on solid rectangles. */
  constructor(tiles: TileMap | readonly Rect[], options: SlopeOptions = {}) {
    const action = "create PlatformerWorld";
    const { maxSlope = MAX_SLOPE } = warnOfKeys(action, "options", options, ["maxSlope"]);
    this.#stage = new WorldState(storeOf(action, tiles));
    this.#stage.move.maxSlope = checkMaxSlope(action, maxSlope);
    this.#boxCaster = new BoxCaster(this.#stage);
    this.#ticker = new Ticker(this.#stage, this.#boxCaster);
    STATE_OF.set(this, this.#stage);
  }

  /** How many ticks have begun. */
  get ticks(): number {
    return this.#stage.ticks;
  }

  /** The actors, in the order they were added. Adding and removing leave the array as it was. */
  get actors(): readonly PlatformerActor[] {
    return this.#stage.actors.copy;
  }

  /** The moving solids, in the same way. */
  get solids(): readonly MovingSolid[] {
    return this.#stage.solids.copy;
  }

  /** The pickups, in the same way. */
  get pickups(): readonly PlatformerItem[] {
    return this.#stage.pickups.copy;
  }

  /** The zones, in the same way. */
  get zones(): readonly PlatformerZone[] {
    return this.#stage.zones.copy;
  }

  /** The projectiles in flight, in the same way. */
  get projectiles(): readonly PlatformerProjectile[] {
    return this.#stage.projectiles.copy;
  }

  /**
   * Adds an actor at `box`, or as near as it fits among the tiles and solids. It falls unless a
   * controller drives it.
   */
  addActor(box: Rect, options: PlatformerActorOptions = {}): PlatformerActor {
    warnOfKeys("add an actor", "options", options, ACTOR_KEYS);
    const actor = new Actor(this.#stage, box, options);
    actor.teleport(box);
    return this.#stage.add(actor);
  }

  /**
   * Adds a box for the game to move. It may be of any kind: a one-way lift, a moving hazard. A solid
   * one pushes aside the actors that it appears on, or crushes them.
   */
  addSolid(box: Rect, options: TileOptions = {}): MovingSolid {
    warnOfKeys("add a solid", "options", options, TILE_OPTION_KEYS);
    const solid = this.#stage.add(new KinematicSolid(this.#stage, box, options));
    solid.makeRoom();
    return solid;
  }

  /** Adds a fixed box that stops nothing and sends a `pickup` event when an actor reaches it. */
  addPickup(box: Rect, options: PlatformerLabel = {}): PlatformerItem {
    warnOfKeys("add a pickup", "options", options, LABEL_KEYS);
    return this.#stage.add(new Item("add a pickup", "pickup", this.#stage, box, options));
  }

  /** Adds an area that stops nothing and sends `enter` and `leave` events: water, a room, a sword. */
  addZone(box: Rect, options: PlatformerZoneOptions = {}): PlatformerZone {
    const zone = new Zone(this.#stage, box, options), { follow } = zone;
    if (follow?.isRemoved) throw new RangeError("Cannot add a zone: follow has been removed");
    if (follow) follow.followers = [...follow.followers, zone];
    return this.#stage.add(zone);
  }

  /**
   * Adds a box that flies at `velocity` (pixels per tick) along a straight line in each tick. At the
   * first tile, solid or actor it sends a `hit` event and is removed. One that hits nothing flies
   * on until you remove it.
   */
  addProjectile(
    box: Rect,
    velocity: Point,
    options: PlatformerProjectileOptions = {},
  ): PlatformerProjectile {
    return this.#stage.add(new Projectile(this.#stage, box, velocity, options));
  }

  /**
   * Takes out anything that was added, and returns false if it was out already. It is safe
   * inside a listener, and no later event names the item.
   */
  remove(item: PlatformerItem): boolean {
    const stage = this.#stage;
    if (!(item instanceof Item && item.stage === stage)) {
      refuse("remove", "item", "an item of this world", item, "object");
    }
    if (item.isRemoved) return false;
    stage.remove(item);
    return true;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof PlatformerWorldEvents>(
    name: Name,
    listener: (event: PlatformerWorldEvents[Name]) => void,
  ): () => void {
    const { events, sensor } = this.#stage, stop = events.on(name, listener);
    sensor.review();
    return () => {
      stop();
      sensor.review();
    };
  }

  /**
   * Lets `dt` seconds pass and returns the number of ticks run: at most 8, and time beyond that is
   * dropped. 0 is a pause. If listeners throw, the frame is finished and the first error is thrown.
   */
  update(dt: number): number {
    this.#checkIdle("update");
    const ticks = this.#stage.clock.advance(dt);
    this.#ticker.run(ticks);
    return ticks;
  }

  /** Runs exactly one tick, and leaves the time that `update` has in hand as it is. */
  step(): void {
    this.#checkIdle("step");
    this.#ticker.run(1);
  }

  /** The actors, solids, pickups and zones that `box` overlaps, in the order they were added. */
  query(box: Rect, filter: PlatformerFilter = {}): PlatformerItem[] {
    const stage = this.#stage, { found } = stage, { area } = found, start = found.count;
    const { x, y, width, height } = checkRect("query", "box", box);
    const wanted = this.#filter.read("query", filter, QUERY_KEYS);
    area.right = (area.left = x) + width;
    area.bottom = (area.top = y) + height;
    stage.searchActors();
    stage.solidGrid.search(found);
    stage.pickupGrid.search(found);
    stage.zoneGrid.search(found);
    found.sort(start);
    const items = found.items.slice(start, found.count);
    found.count = start;
    return items.filter((item) =>
      boxesOverlap(box, item) && wanted.admits(item) && wanted.hasCategoryOf(item)
    );
  }

  /**
   * Sweeps `box` along a straight line of `delta` pixels, and gives the first tile or solid that it
   * would enter, or `null`. One-way ones are hit only from above. A start inside hits at time 0.
   */
  cast(box: Rect, delta: Point, filter: PlatformerCastFilter = {}): PlatformerCastHit | null {
    checkRect("cast a box", "box", box);
    checkPoint2("cast a box", "delta", delta);
    return this.#boxCaster.cast(box, delta, this.#filter.read("cast a box", filter, CAST_KEYS));
  }

  /** Whether `box` overlaps a tile or a moving solid of one of these kinds; by default, a solid one. */
  collides(box: Rect, kinds?: readonly TileKind[]): boolean {
    const bits = kinds ? kindBits("probe", kinds) : SOLID;
    return this.#stage.obstacles.find(checkRect("probe", "box", box), bits) !== undefined;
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
    const ray = this.#ray, piece = this.#piece;
    if (!ray.aim(start, direction, maxDistance)) return null;
    this.#caster.begin(ray, this.#stage.level, bits);
    const { found, solidGrid } = this.#stage, { area } = found, first = found.count;
    // The ray has been cut short at the level, so few solids are in its bounds.
    const endX = ray.x + ray.directionX * ray.distance,
      endY = ray.y + ray.directionY * ray.distance;
    area.left = Math.min(ray.x, endX) - 2 * ray.flush;
    area.top = Math.min(ray.y, endY) - 2 * ray.flush;
    area.right = Math.max(ray.x, endX) + 2 * ray.flush;
    area.bottom = Math.max(ray.y, endY) + 2 * ray.flush;
    solidGrid.search(found);
    found.sort(first);
    for (let i = first; i < found.count; i++) {
      const solid = found.items[i], { kind } = solid.label;
      if (!(kind & bits)) continue;
      piece.shape = solid.shapeOf(kind);
      this.#caster.test(piece);
    }
    found.count = first;
    const tile = this.#caster.finish(out);
    return tile ? ray.toHit(tile, out) : null;
  }

  #checkIdle(action: string): void {
    if (!this.#stage.queue.isBusy) return;
    throw new Error(`Cannot ${action}: the call came from one of its listeners`);
  }
}
