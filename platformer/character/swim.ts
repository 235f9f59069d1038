import { clamp } from "../../core/math.ts";
import { flushAt } from "../rect.ts";
import type { Actor } from "../world/actor.ts";
import type { Zone } from "../world/zone.ts";
import type { MoveSlot, PlatformerMove } from "./moves.ts";

/** Part of the gap between its speed and the wanted speed that water closes in each tick. */
const DRAG = 0.15;

/** Difference in pixels per tick within which the wanted speed has been reached. */
const SPEED_REACHED = 0.01;

/** Part of its height that a floating actor has above the surface. */
const HEAD = 0.25;

/** The `swim` option. It lasts while the middle of the actor is in a zone of the class "water". */
export const SWIM: PlatformerMove<unknown> = {
  starts({ actor, velocity, rules }: MoveSlot): boolean {
    if (rules.isClimbing || rules.dashTicks > 0) return false;
    // One that rises with its head out is jumping out.
    const surface = findSurface(actor);
    return surface < Infinity && (velocity.y >= 0 || surface < actor.y);
  },

  tick({ actor, velocity, held, pressed, rules }: MoveSlot): boolean {
    const { feel, gravity } = rules.tuning, surface = findSurface(actor);
    if (surface === Infinity) return false;
    if (held.up && feel.climbSpeed > 0 && rules.surroundings.findLadder()) {
      velocity.y = 0;
      return false;
    }
    if (held.x !== 0) rules.facing = held.x < 0 ? -1 : 1;
    rules.airJumpsUsed = rules.dashesUsed = 0;
    const stroke = held.jump ? -1 : held.y;
    velocity.x = approach(velocity.x, held.x * feel.swimSpeed);
    if (surface >= actor.y && (pressed.jump || held.jump && velocity.y <= 0)) {
      // The speed from which steps of gravity add up to that height.
      velocity.y = gravity / 2 - Math.sqrt(gravity * (gravity / 4 + 2 * feel.swimJumpHeight));
      return false;
    }
    velocity.y = approach(velocity.y, stroke === 0 ? -feel.buoyancy : stroke * feel.swimSpeed);
    if (velocity.y < 0) velocity.y = clamp(surface - HEAD * actor.height - actor.y, velocity.y, 0);
    return true;
  },
};

function approach(speed: number, wanted: number): number {
  return Math.abs(wanted - speed) < SPEED_REACHED ? wanted + 0 : speed + (wanted - speed) * DRAG;
}

/**
 * The top of the water that the middle of an actor is in, or `Infinity`. Zones that touch count as
 * one, as far as a body's length above its head.
 */
function findSurface(actor: Actor): number {
  const { found, zoneGrid } = actor.stage, { area, items } = found, start = found.count;
  const middle = actor.y + actor.height / 2, flush = flushAt(actor);
  area.left = area.right = actor.x + actor.width / 2;
  area.top = actor.y - actor.height;
  area.bottom = middle;
  zoneGrid.search(found);
  let surface = middle;
  for (let i = start; i < found.count; i++) {
    const zone = items[i] as Zone;
    if (zone.class !== "water" || !zone.admits(actor)) continue;
    if (zone.y >= surface || zone.y + zone.height < surface - flush) continue;
    surface = zone.y;
    i = start - 1;
  }
  found.count = start;
  return surface < middle ? surface : Infinity;
}
