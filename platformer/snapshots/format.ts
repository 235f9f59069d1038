// Version 1 of a platformer snapshot's tree. Its names are released: add optional fields, and never
// rename or reinterpret one. Distances are pixels, speeds pixels per tick, and times ticks.

import type { StoredFormat } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import { BUTTONS } from "../character/input.ts";
import { MAX_CELL } from "../geometry/shape_grid.ts";
import { KINDS } from "../kinds.ts";
import { SIDES } from "../move/move.ts";
import { ALL_BITS } from "../world/filter.ts";

export const FORMAT: StoredFormat = { kind: "platformer", version: 1 };

/** The checks of each part. They are made in a function, so that a bundler can drop them. */
// deno-lint-ignore explicit-module-boundary-types
export function makeChecks() {
  const id = is.integer(0), count = is.integer(0), bits = is.integer(0, ALL_BITS);
  const point = is.object({ x: is.finite, y: is.finite }), ids = is.array(id);
  const sign = is.oneOf([-1, 1]), side = is.oneOf(SIDES), buttons = is.array(is.oneOf(BUTTONS));
  /** Ticks since something happened, or infinity if it has not or has been used up. */
  const age = is.range(0, Infinity), ticksLeft = is.range(0, Infinity);

  /** A trapezoid with upright sides: its left and right, and its top and bottom at each. */
  const shape = is.where(
    is.object({
      left: is.finite,
      right: is.finite,
      top: is.tuple(is.finite, is.finite),
      bottom: is.tuple(is.finite, is.finite),
      kind: is.oneOf(KINDS),
      class: is.string,
      properties: is.unknown,
    }),
    "a trapezoid",
    ({ left, right, top, bottom }) =>
      Math.min(...top) <= Math.max(...bottom) &&
      (left < right || left === right && top[0] === top[1] && bottom[0] === bottom[1]),
  );
  /** An item, or a shape of the map with the corner of its cell if it has one. */
  const piece = {
    item: is.optional(id),
    shape: is.optional(shape),
    corner: is.optional(point),
  };
  const item = (minSize: number) => ({
    id,
    class: is.string,
    properties: is.unknown,
    x: is.finite,
    y: is.finite,
    width: is.range(minSize),
    height: is.range(minSize),
    /** Where the last tick found it. */
    from: point,
  });

  /** The fields that have the same name in `MovementRules`. */
  const ruleFields = {
    state: is.oneOf(["idle", "run", "jump", "fall", "wallSlide", "climb", "dash"]),
    facing: sign,
    isEnabled: is.boolean,
    isClimbing: is.boolean,
    isJumping: is.boolean,
    airJumpsUsed: count,
    dashesUsed: count,
    groundAge: age,
    wallAge: age,
    jumpAge: age,
    dashAge: age,
    dashTicks: ticksLeft,
    cooldownTicks: ticksLeft,
    lockTicks: ticksLeft,
    awayFromWall: sign,
    launchSpeed: is.finite,
    dashX: is.finite,
    dashY: is.finite,
    floorX: is.finite,
    floorY: is.finite,
    wallX: is.finite,
    wallY: is.finite,
    inheritedX: is.finite,
    inheritedY: is.finite,
    standingHeight: is.range(0),
    moveTicks: count,
    toldMove: is.nullable(is.string),
  };
  const controller = is.object({
    id,
    options: is.record(is.unknown),
    rules: is.object(ruleFields),
    input: is.object({ held: buttons, pressed: buttons, leaning: buttons, stick: point }),
    moves: is.array(is.object({ name: is.string, state: is.unknown })),
    move: is.nullable(is.string),
  });
  const ledgeState = is.object({
    phase: is.oneOf(["hang", "rise", "cross"]),
    side: sign,
    distance: is.finite,
    nextTick: count,
  });

  const actor = is.object({
    ...item(MIN_BODY_SIZE),
    blocks: is.oneOf([false, "solid", "oneWay"]),
    pushable: is.boolean,
    categoryBits: bits,
    maskBits: bits,
    // A game may set these to anything, and the next tick says what is wrong with them.
    body: is.object({
      velocity: is.object({ x: is.double, y: is.double }),
      gravity: is.double,
      maxFallSpeed: is.double,
      gravityEnabled: is.boolean,
      stickToSlopes: is.boolean,
      ignoreOneWay: is.boolean,
      onGround: is.boolean,
      onWallLeft: is.boolean,
      onWallRight: is.boolean,
      onCeiling: is.boolean,
    }),
    motion: point,
    pushed: point,
    contacts: is.array(is.object({ ...piece, side })),
    hitSides: is.array(side),
    sensed: is.array(is.object(piece)),
    crushers: ids,
    carrier: is.optional(id),
    zones: ids,
    partners: ids,
    controller: is.optional(controller),
    pilot: is.optional(is.object({ state: is.unknown, target: is.optional(id) })),
  });

  const cell = is.integer(-MAX_CELL, MAX_CELL);
  const world = is.object({
    level: is.string,
    maxSlope: is.finite,
    ticks: count,
    /** The part of a tick that `update` has in hand. */
    remainder: is.range(-1, 1),
    nextId: count,
    cells: is.array(is.object({ column: cell, row: cell, shapes: is.array(shape) })),
    addedOutlines: is.array(is.array(shape, 1)),
    /** Each is known by its hash. */
    removedOutlines: is.array(is.string),
    actors: is.array(actor),
    solids: is.array(is.object({ ...item(0), kind: is.oneOf(KINDS), motion: point, moved: point })),
    pickups: is.array(is.object(item(0))),
    zones: is.array(is.object({
      ...item(0),
      maskBits: bits,
      follow: is.optional(id),
      offset: point,
      swept: point,
    })),
    projectiles: is.array(is.object({
      ...item(0),
      velocity: is.object({ x: is.double, y: is.double }),
      gravity: is.finite,
      maskBits: bits,
      owner: is.optional(id),
    })),
    /** Removed actors that a projectile or a pilot still names. */
    removedActors: is.array(is.object({ id, class: is.string, properties: is.unknown })),
    /** The events that listeners have yet to hear. */
    events: is.array(is.object({
      name: is.oneOf(["hazard", "pickup", "crush", "enter", "leave"]),
      actor: id,
      ...piece,
    })),
  });
  return { world, ledgeState, ruleNames: Object.keys(ruleFields) };
}

export type WorldTree = is.Checked<ReturnType<typeof makeChecks>["world"]>;
export type ActorTree = WorldTree["actors"][number];
export type ItemTree = WorldTree["pickups"][number];
export type ShapeTree = WorldTree["addedOutlines"][number][number];
export type PieceTree = ActorTree["sensed"][number];
export type ControllerTree = NonNullable<ActorTree["controller"]>;

/** Turns a user's value into a part of a tree, or back. An error names `owner` and `field`. */
export type Convert = (value: unknown, owner: string, field: string) => unknown;

/** How an error names an item. */
export function nameOf(role: string, item: { id: number; class: string }): string {
  return `${role} ${item.id}${item.class && ` (${JSON.stringify(item.class)})`}`;
}
