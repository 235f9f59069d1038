// Copies of what can change in each item and controller. A record has the field names of the live
// object, so one function copies in both directions. New state goes here and in format.ts;
// tests/platformer/snapshots/coverage_test.ts fails until it does.

import type { PlatformerState } from "../character/controller.ts";
import type { MoveSlot } from "../character/moves.ts";
import type { Tuning } from "../character/options.ts";
import type { MovementRules } from "../character/rules.ts";
import type { PlacedShape } from "../geometry/shape.ts";
import type { TileMaterial } from "../map/tile_material.ts";
import { copyData } from "../plain_data.ts";
import type { Point } from "../rect.ts";
import type { Actor } from "../world/actor.ts";
import { type Item, NONE } from "../world/item.ts";
import type { Pilot } from "../world/pilot.ts";
import type { Projectile } from "../world/projectile.ts";
import type { KinematicSolid } from "../world/solid.ts";
import type { Zone } from "../world/zone.ts";

/** What every item has. */
type ItemFields = Pick<Item, "x" | "y" | "width" | "height" | "fromX" | "fromY" | "label">;

/** The state of an item. `own` has the fields that only its sort has. */
export interface ItemRecord<T extends Item = Item, Own = unknown> extends ItemFields {
  readonly item: T;
  readonly own: Own;
}

function record<T extends Item, Own>(item: T, own: Own): ItemRecord<T, Own> {
  const { x, y, width, height, fromX, fromY, label } = item;
  return { item, x, y, width, height, fromX, fromY, label, own };
}

/** Puts back the fields that every item has. */
export function restoreItem({ item, x, y, width, height, fromX, fromY, label }: ItemRecord): void {
  item.x = x;
  item.y = y;
  item.width = width;
  item.height = height;
  item.fromX = fromX;
  item.fromY = fromY;
  item.label = label;
}

export type PickupRecord = ItemRecord<Item, undefined>;
export type SolidRecord = ItemRecord<KinematicSolid, { motion: Point; moved: Point }>;
export type ZoneRecord = ItemRecord<Zone, { offset: Point; swept: Point }>;
export type ProjectileRecord = ItemRecord<Projectile, Point>;

export function recordPickup(pickup: Item): PickupRecord {
  return record(pickup, undefined);
}

export function recordSolid(solid: KinematicSolid): SolidRecord {
  const { motionX, motionY, movedX, movedY } = solid;
  return record(solid, { motion: { x: motionX, y: motionY }, moved: { x: movedX, y: movedY } });
}

export function restoreSolid(solid: KinematicSolid, { motion, moved }: SolidRecord["own"]): void {
  solid.motionX = solid.velocity.x = motion.x;
  solid.motionY = solid.velocity.y = motion.y;
  solid.movedX = moved.x;
  solid.movedY = moved.y;
}

export function recordZone(zone: Zone): ZoneRecord {
  const { offsetX, offsetY, sweptX, sweptY } = zone;
  return record(zone, { offset: { x: offsetX, y: offsetY }, swept: { x: sweptX, y: sweptY } });
}

export function restoreZone(zone: Zone, { offset, swept }: ZoneRecord["own"]): void {
  zone.offsetX = offset.x;
  zone.offsetY = offset.y;
  zone.sweptX = swept.x;
  zone.sweptY = swept.y;
}

export function recordProjectile(projectile: Projectile): ProjectileRecord {
  return record(projectile, { x: projectile.velocity.x, y: projectile.velocity.y });
}

export function restoreProjectile({ velocity }: Projectile, { x, y }: Point): void {
  velocity.x = x;
  velocity.y = y;
}

/** The state of an actor, with that of its body, its controller and its pilot. */
export class ActorRecord {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  fromX = 0;
  fromY = 0;
  label!: TileMaterial;
  motionX = 0;
  motionY = 0;
  readonly body = {
    velocity: { x: 0, y: 0 },
    gravity: 0,
    maxFallSpeed: 0,
    gravityEnabled: true,
    stickToSlopes: true,
    ignoreOneWay: false,
    onGround: false,
    onWallLeft: false,
    onWallRight: false,
    onCeiling: false,
  };
  sides = 0;
  driver: Actor["driver"];
  pilot: Pilot | undefined;
  sensed: readonly PlacedShape[] = NONE;
  crushers: readonly KinematicSolid[] = NONE;
  carrier: Item | undefined;
  pushedX = 0;
  pushedY = 0;
  zones: readonly Zone[] = NONE;
  followers: readonly Zone[] = NONE;
  partners: readonly Actor[] = NONE;
  readonly item: Actor;
  readonly contacts: readonly PlacedShape[];
  readonly rules: RulesRecord | undefined;
  readonly pilotState: unknown;

  constructor(actor: Actor) {
    copyActor(this.item = actor, this);
    this.contacts = actor.touched.save();
    this.rules = actor.driver && new RulesRecord(actor.driver as MovementRules);
    this.pilotState = actor.pilot?.save();
  }

  /** Puts back all but the pilot's own state. */
  restore(): void {
    copyActor(this, this.item);
    this.item.touched.load(this.contacts);
    this.rules?.restore(this.driver as MovementRules);
  }
}

function copyActor(from: Actor | ActorRecord, to: Actor | ActorRecord): void {
  to.x = from.x;
  to.y = from.y;
  to.width = from.width;
  to.height = from.height;
  to.fromX = from.fromX;
  to.fromY = from.fromY;
  to.label = from.label;
  to.motionX = from.motionX;
  to.motionY = from.motionY;
  to.sides = from.sides;
  to.driver = from.driver;
  to.pilot = from.pilot;
  to.sensed = from.sensed;
  to.crushers = from.crushers;
  to.carrier = from.carrier;
  to.pushedX = from.pushedX;
  to.pushedY = from.pushedY;
  to.zones = from.zones;
  to.followers = from.followers;
  to.partners = from.partners;
  const source = from.body, { body } = to;
  body.velocity.x = source.velocity.x;
  body.velocity.y = source.velocity.y;
  body.gravity = source.gravity;
  body.maxFallSpeed = source.maxFallSpeed;
  body.gravityEnabled = source.gravityEnabled;
  body.stickToSlopes = source.stickToSlopes;
  body.ignoreOneWay = source.ignoreOneWay;
  body.onGround = source.onGround;
  body.onWallLeft = source.onWallLeft;
  body.onWallRight = source.onWallRight;
  body.onCeiling = source.onCeiling;
}

/** The state of a controller, with that of its buttons and its moves. */
export class RulesRecord {
  readonly buttons = { held: 0, pressed: 0, stickX: 0, stickY: 0, leaning: 0 };
  tuning!: Tuning;
  state: PlatformerState = "idle";
  facing: -1 | 1 = 1;
  isEnabled = true;
  isClimbing = false;
  airJumpsUsed = 0;
  dashesUsed = 0;
  groundAge = 0;
  wallAge = 0;
  jumpAge = 0;
  dashAge = 0;
  dashTicks = 0;
  cooldownTicks = 0;
  lockTicks = 0;
  awayFromWall: -1 | 1 = 1;
  isJumping = false;
  launchSpeed = 0;
  dashX = 0;
  dashY = 0;
  floorX = 0;
  floorY = 0;
  wallX = 0;
  wallY = 0;
  inheritedX = 0;
  inheritedY = 0;
  standingHeight = 0;
  moves: readonly MoveSlot[] = NONE;
  move: MoveSlot | undefined;
  moveTicks = 0;
  toldMove: string | null = null;
  /** A copy of the `state` of each move. */
  readonly moveStates: readonly unknown[];

  constructor(rules: MovementRules) {
    copyRules(rules, this);
    this.moveStates = rules.moves.length > 0 ? rules.moves.map(copyState) : NONE;
  }

  restore(rules: MovementRules): void {
    copyRules(this, rules);
    for (let i = 0; i < this.moves.length; i++) this.moves[i].state = copyData(this.moveStates[i]);
  }
}

function copyState({ state }: MoveSlot): unknown {
  return copyData(state);
}

function copyRules(from: MovementRules | RulesRecord, to: MovementRules | RulesRecord): void {
  const source = from.buttons, { buttons } = to;
  buttons.held = source.held;
  buttons.pressed = source.pressed;
  buttons.stickX = source.stickX;
  buttons.stickY = source.stickY;
  buttons.leaning = source.leaning;
  to.tuning = from.tuning;
  to.state = from.state;
  to.facing = from.facing;
  to.isEnabled = from.isEnabled;
  to.isClimbing = from.isClimbing;
  to.airJumpsUsed = from.airJumpsUsed;
  to.dashesUsed = from.dashesUsed;
  to.groundAge = from.groundAge;
  to.wallAge = from.wallAge;
  to.jumpAge = from.jumpAge;
  to.dashAge = from.dashAge;
  to.dashTicks = from.dashTicks;
  to.cooldownTicks = from.cooldownTicks;
  to.lockTicks = from.lockTicks;
  to.awayFromWall = from.awayFromWall;
  to.isJumping = from.isJumping;
  to.launchSpeed = from.launchSpeed;
  to.dashX = from.dashX;
  to.dashY = from.dashY;
  to.floorX = from.floorX;
  to.floorY = from.floorY;
  to.wallX = from.wallX;
  to.wallY = from.wallY;
  to.inheritedX = from.inheritedX;
  to.inheritedY = from.inheritedY;
  to.standingHeight = from.standingHeight;
  to.moves = from.moves;
  to.move = from.move;
  to.moveTicks = from.moveTicks;
  to.toldMove = from.toldMove;
}
