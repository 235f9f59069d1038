import { checkFinite, checkPoint2, checkRange, checkType, refuse } from "../../core/check.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import type { PlatformerController } from "../character/controller.ts";
import type { Contacts } from "../move/contacts.ts";
import { ContactRecord } from "./moving/contact_record.ts";
import { ALL_BITS, checkBits } from "./filter.ts";
import { Item, itemOf, NONE } from "./item.ts";
import { PhysicsBody } from "../move/physics_body.ts";
import type { Point, Rect } from "../rect.ts";
import { ONE_WAY, SOLID } from "../kinds.ts";
import { before, inReadingOrder, TOP } from "../move/move.ts";
import type { PlacedShape } from "../geometry/shape.ts";
import type { KinematicSolid } from "./solid.ts";
import type { Pilot } from "./pilot.ts";
import type { WorldState } from "./state.ts";
import type { TileHit } from "../tile.ts";
import type { PlatformerActor, PlatformerActorOptions } from "./types.ts";
import type { Zone } from "./zone.ts";

/** What moves an actor in place of plain gravity. */
export interface Driver {
  readonly controller: PlatformerController;
  /** Whether the actor hangs on a ladder. */
  isClimbing: boolean;
  /** The height to which the actor returns after a crouch, or 0 if it is not in one. */
  standingHeight: number;
  /** Sets the velocity and makes the tick's move. */
  tick(): void;
  /** Tells it that a wall beside the actor is drawing away, by `step` pixels in this tick. */
  followWall(step: number): void;
  /** Forgets any move that was under way. */
  interrupt(): void;
}

const AT_REST: Point = { x: 0, y: 0 };

/** An actor, with all that the world keeps about it. */
export class Actor extends Item implements PlatformerActor {
  readonly body: PhysicsBody;
  /** What its own last move touched. */
  readonly touched: ContactRecord;
  /** Bits of the faces on which those contacts count as hits. */
  sides = 0;
  driver: Driver | undefined;
  pilot: Pilot | undefined;
  /** The hazards and pickups that it has been told of and has not left. */
  sensed: readonly PlacedShape[] = NONE;
  /** The solids that crushed it and still overlap it. It passes through them. */
  crushers: readonly KinematicSolid[] = NONE;
  /** What has carried it sideways in this tick. A second thing must not do so again. */
  carrier: Item | undefined;
  /** How far it has been pushed since its own last move. */
  pushedX = NaN;
  pushedY = NaN;
  /** The zones that it has entered and not left, and those that follow it. */
  zones: readonly Zone[] = NONE;
  followers: readonly Zone[] = NONE;
  /** The later actors that it has been said to overlap. */
  partners: readonly Actor[] = NONE;
  /** Counts teleports, so that an event can tell that it is out of date. */
  teleports = 0;
  /** Ticks in which neither it nor anything that touches it has moved, up to `ASLEEP`. */
  stillTicks = 0;
  /** True while it is pushing or carrying others, which then cannot move it in turn. */
  isMoving = false;
  /** `SOLID`, `ONE_WAY` or 0. */
  readonly blocking: number;
  readonly pushable: boolean;
  readonly categoryBits: number;
  readonly maskBits: number;

  constructor(stage: WorldState, box: Rect, options: PlatformerActorOptions) {
    const action = "add an actor";
    const { blocks = false, pushable = false, categoryBits = 1, maskBits = ALL_BITS } = options;
    if (blocks !== false && blocks !== "solid" && blocks !== "oneWay") {
      refuse(action, "blocks", 'false, "solid" or "oneWay"', blocks, "string");
    }
    const kind = checkType(action, "pushable", pushable, "boolean") ? "solid" : blocks || undefined;
    const label = { kind, class: options.class, properties: options.properties };
    super(action, "actor", stage, box, label, MIN_BODY_SIZE);
    this.body = new PhysicsBody({ gravity: options.gravity, maxFallSpeed: options.maxFallSpeed });
    this.touched = new ContactRecord(stage.store.grids[0]);
    this.pushedX = this.pushedY = 0;
    this.blocking = kind ? this.label.kind : 0;
    this.pushable = pushable;
    this.categoryBits = checkBits(action, "categoryBits", categoryBits);
    this.maskBits = checkBits(action, "maskBits", maskBits);
  }

  get blocks(): false | "solid" | "oneWay" {
    return this.blocking === SOLID ? "solid" : this.blocking === ONE_WAY && "oneWay";
  }

  get velocity(): Point {
    return this.body.velocity;
  }

  get controller(): PlatformerController | null {
    return this.driver?.controller ?? null;
  }

  get contacts(): Contacts {
    return this.touched.list;
  }

  get hits(): TileHit[] {
    return inReadingOrder(this.contacts.toHits(this.sides));
  }

  get riding(): KinematicSolid | null {
    const floor = this.standingOn;
    return floor?.role === "solid" ? floor as KinematicSolid : null;
  }

  get standingOn(): Actor | KinematicSolid | null {
    return this.body.onGround ? this.findFloor() : null;
  }

  /** Whether it falls when nothing holds it up. */
  get hasWeight(): boolean {
    return this.body.gravityEnabled && (this.driver !== undefined || this.body.gravity > 0);
  }

  /** Whether another actor may carry it. A floating block stays put when a head meets it. */
  get isPortable(): boolean {
    return this.blocking !== SOLID || this.hasWeight;
  }

  /** What would carry it, among its contacts: any solid, or an actor if no tile holds it too. */
  findFloor(): Actor | KinematicSolid | null {
    if (!this.touched.mayHaveItems) return null;
    const { items, count } = this.contacts;
    let floor: Item | undefined, isOnLevel = false;
    for (let i = 0; i < count; i++) {
      if (items[i].side !== TOP) continue;
      const item = itemOf(items[i]);
      if (item === undefined) isOnLevel = true;
      else if (item.isRemoved) continue;
      else if (item.role === "solid") return item as KinematicSolid;
      else if (!floor || this.#sharesMore(item, floor)) floor = item;
    }
    return floor && !isOnLevel && this.isPortable ? floor as Actor : null;
  }

  /** The solid or actor that it touches on one of their faces, unless a tile is there too. */
  surfaceOn(side: number): Item | undefined {
    if (!this.touched.mayHaveItems) return;
    const { items, count } = this.contacts;
    let surface: Item | undefined;
    for (let i = 0; i < count; i++) {
      if (items[i].side !== side) continue;
      const item = itemOf(items[i]);
      if (item === undefined) return;
      if (!item.isRemoved) surface ??= item;
    }
    return surface;
  }

  moveBy(x: number, y: number): void {
    const action = "move an actor", { stage } = this, { move } = stage;
    move.x = Number.isFinite(x) ? x : checkFinite(action, "x", x);
    move.y = Number.isFinite(y) ? y : checkFinite(action, "y", y);
    const end = this.x + this.width + x + this.y + this.height + y;
    if (!Number.isFinite(end)) checkFinite(action, "the end of the move", end);
    if (this.isRemoved) return;
    stage.mover.nudge(this);
    stage.queue.flush();
  }

  teleport(position: Point, velocity: Point = AT_REST): void {
    checkPoint2("teleport", "position", position);
    checkPoint2("teleport", "velocity", velocity);
    const { driver, stage } = this;
    this.x = position.x;
    this.y = position.y;
    this.velocity.x = velocity.x;
    this.velocity.y = velocity.y;
    this.teleports++;
    this.crushers = NONE;
    this.pushedX =
      this.pushedY =
      this.motionX =
      this.motionY =
        0;
    if (driver) {
      driver.interrupt();
      this.height = driver.standingHeight || this.height;
      driver.standingHeight = 0;
    }
    stage.mover.settle(this);
    stage.sensor.prune(this);
    this.arrive();
    for (const zone of this.followers) zone.arrive();
  }

  resize(width: number, height: number): boolean {
    checkRange("resize", "width", width, MIN_BODY_SIZE);
    checkRange("resize", "height", height, MIN_BODY_SIZE);
    const spareX = this.width - width, spareY = this.height - height, { onGround } = this.body;
    // In the air it may grow downward too. On the ground that would take it through a one-way floor.
    const places = (onGround ? [spareY] : [spareY, 0])
      .flatMap((shiftY) =>
        [spareX / 2, 0, spareX].map((shiftX) => ({
          x: this.x + shiftX,
          y: this.y + shiftY,
          width,
          height,
        }))
      )
      .filter((box) => !this.stage.obstacles.find(box, SOLID, this));
    const box = places.find((box) => onGround && this.#wouldStand(box)) ?? places[0];
    if (!box) return false;
    if (this.driver) this.driver.standingHeight = 0;
    this.#reshape(box);
    this.stage.mover.settle(this);
    return true;
  }

  /** Changes its height above its feet, and nothing else. False if it does not fit. */
  setHeight(height: number): boolean {
    const box = { x: this.x, y: before(this.y + this.height, height), width: this.width, height };
    if (height > this.height && this.stage.obstacles.find(box, SOLID, this)) return false;
    this.#reshape(box);
    this.stage.moved(this);
    return true;
  }

  #reshape(box: Rect): void {
    this.fromX += box.x - this.x;
    this.fromY += box.y - this.y;
    Object.assign(this, box);
  }

  #wouldStand(box: Rect): boolean {
    const { move, mover } = this.stage;
    move.x = move.y = 0;
    mover.rehearse(this, Object.assign(mover.trial, box), this.body.ignoreOneWay);
    return (move.touching & 1 << TOP) > 0;
  }

  /** Whether more of its width is over `a` than over `b`. */
  #sharesMore(a: Item, b: Item): boolean {
    const left = this.x, right = left + this.width;
    return Math.min(right, a.x + a.width) - Math.max(left, a.x) >
      Math.min(right, b.x + b.width) - Math.max(left, b.x);
  }
}
