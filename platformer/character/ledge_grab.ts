import type { PlacedShape } from "../geometry/shape.ts";
import { SOLID } from "../kinds.ts";
import { LEFT, RIGHT } from "../move/move.ts";
import type { Actor } from "../world/actor.ts";
import { itemOf } from "../world/item.ts";
import type { MoveSlot, PlatformerMove } from "./moves.ts";

/** How far above its head an actor reaches for a ledge, and the room that its hands need, in pixels. */
const REACH = 2;

/** Least speed of the climb, in pixels per tick, for when ladders are turned off. */
const SLOWEST_CLIMB = 1;

/** Ticks after letting go in which it grabs nothing. */
const REGRAB_TICKS = 12;

/** What a ledge grab remembers. Stored snapshots hold these names. */
export interface LedgeState {
  phase: "hang" | "rise" | "cross";
  /** The side that the ledge is on: −1 is left. */
  side: -1 | 1;
  /** Pixels that are left to walk onto it. */
  distance: number;
  /** The world's tick from which it may grab again. */
  nextTick: number;
}

/** The `ledgeGrab` option: hang with the head level with a ledge, then climb up or let go. */
export const LEDGE_GRAB: PlatformerMove<LedgeState> = {
  state: { phase: "hang", side: 1, distance: 0, nextTick: 0 },

  starts({ actor, velocity, state, rules }: MoveSlot<LedgeState>): boolean {
    const { x, y } = rules.buttons, { body } = actor, side = x < 0 ? -1 : 1;
    if (x === 0 || y > 0 || body.onGround || rules.isClimbing || rules.dashTicks > 0) return false;
    if (!(x < 0 ? body.onWallLeft : body.onWallRight)) return false;
    const ledge = findLedge(actor, side);
    if (!ledge || actor.stage.ticks < state.nextTick) return false;
    // It takes a ledge that it has just fallen past or is about to, however fast it falls.
    const fall = velocity.y - (itemOf(ledge)?.motionY ?? 0);
    const top = fall < 0 ? undefined : findGrip(actor, ledge, side, fall + REACH);
    if (top === undefined) return false;
    actor.moveBy(0, top - actor.y);
    actor.stage.mover.settle(actor);
    state.phase = "hang";
    state.side = side;
    return true;
  },

  tick(slot: MoveSlot<LedgeState>): boolean {
    const { actor, velocity, state, rules, held } = slot, { side } = state;
    const { climbSpeed, runSpeed } = rules.tuning.feel, speed = Math.max(climbSpeed, SLOWEST_CLIMB);
    rules.facing = side;
    rules.airJumpsUsed =
      rules.dashesUsed =
      velocity.x =
      velocity.y =
        0;
    if (state.phase === "cross") {
      const step = Math.min(state.distance, Math.max(runSpeed, speed));
      actor.moveBy(side * step, 0);
      return (state.distance -= step) > 0 && actor.body.onGround;
    }
    const ledge = findLedge(actor, side);
    if (!ledge || held.down || state.phase === "hang" && held.x * side < 0) {
      state.nextTick = actor.stage.ticks + REGRAB_TICKS;
      return false;
    }
    // It moves with the ledge first, which may be that of a lift.
    const { shape } = ledge, top = topOf(ledge, side), drift = itemOf(ledge)?.motionY ?? 0;
    const gap = ledge.x + (side < 0 ? shape.right : shape.left - actor.width) - actor.x;
    const climbs = state.phase === "rise" || held.up || slot.pressed.jump;
    actor.moveBy(gap, state.phase === "rise" ? drift : top - actor.y);
    state.phase = climbs && canStand(actor, top, side) ? "rise" : "hang";
    if (state.phase === "hang") return !actor.body.onGround;
    const rest = actor.y + actor.height - top;
    actor.moveBy(0, -Math.min(rest, speed));
    if (rest > speed) return true;
    actor.moveBy(side * Math.min(REACH, actor.width / 2), 0);
    state.phase = "cross";
    state.distance = Math.max(0, actor.width - REACH);
    return true;
  },
};

/** The highest piece of the wall that an actor touches on one side, moved to where it now is. */
function findLedge({ contacts }: Actor, side: number): PlacedShape | undefined {
  let highest: PlacedShape | undefined;
  for (let i = 0; i < contacts.count; i++) {
    const piece = contacts.items[i], item = itemOf(piece), { shape } = piece;
    const hasFace = side < 0
      ? shape.topRight < shape.bottomRight
      : shape.topLeft < shape.bottomLeft;
    if (piece.side !== (side < 0 ? RIGHT : LEFT) || item?.isRemoved || !hasFace) continue;
    item?.shapeOf(shape.kind);
    if (!highest || topOf(piece, side) < topOf(highest, side)) highest = piece;
  }
  return highest;
}

/** The top of the wall that `piece` is part of, if it has room for hands and is within `range`. */
function findGrip(
  actor: Actor,
  piece: PlacedShape,
  side: number,
  range: number,
): number | undefined {
  for (let top = topOf(piece, side); Math.abs(top - actor.y) <= range;) {
    const hands = actor.stage.mover.trial;
    hands.x = side < 0 ? actor.x - REACH : actor.x + actor.width - REACH / 2;
    hands.y = top - 2 * REACH;
    hands.width = 1.5 * REACH;
    hands.height = piece.shape.isSloped ? REACH / 2 : 2 * REACH;
    const above = actor.stage.obstacles.find(hands, SOLID, actor);
    if (!above) return top;
    if (topOf(above, side) >= top) return;
    top = topOf(piece = above, side);
  }
}

/** The height of a piece's near corner. */
function topOf({ shape, y }: PlacedShape, side: number): number {
  return y + (side < 0 ? shape.topRight : shape.topLeft);
}

/** Whether an actor has room to rise to a ledge at the height `top`, and to step onto it. */
function canStand(actor: Actor, top: number, side: number): boolean {
  const { move, mover } = actor.stage, { y, width, height } = actor, box = mover.trial.copy(actor);
  move.x = 0;
  move.y = top - height - y;
  if (!mover.rehearse(actor, box, false) && box.y + height > top + 1e-6) return false;
  move.x = side * width / 2;
  move.y = 0;
  return mover.rehearse(actor, box, false);
}
