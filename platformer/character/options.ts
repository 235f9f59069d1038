// The options of `PlatformerController`, and the jump that follows from them.

import { checkInteger, checkOneOf, checkRange, checkType } from "../../core/check.ts";
import { TICK_RATE } from "../../core/fixed_clock.ts";

/** How a character handles. Speeds are pixels per tick (1/60 s); times are rounded to ticks. */
export interface PlatformerControllerOptions {
  /**
   * Top running speed, in pixels per tick.
   * @default {2}
   */
  runSpeed?: number;
  /**
   * Speed gained each tick while a direction is held. Low is heavy; `runSpeed` or more is instant.
   * @default {0.3}
   */
  acceleration?: number;
  /**
   * Speed lost each tick when stopping, turning or going too fast. Low is ice.
   * @default {0.4}
   */
  deceleration?: number;
  /**
   * Part of those two that works in the air, from 0 (a jump cannot be steered) to 1.
   * @default {0.65}
   */
  airControl?: number;
  /**
   * Height of a full jump, in pixels. With `timeToApex` it sets gravity, so it must be above 0.
   * @default {48}
   */
  jumpHeight?: number;
  /**
   * Seconds from take-off to the top of a full jump. Short is snappy; long floats.
   * @default {0.35}
   */
  timeToApex?: number;
  /**
   * Part of the upward speed that is kept when the button is let go. 1 makes every jump a full one.
   * @default {0.5}
   */
  jumpCut?: number;
  /**
   * Part of gravity that acts round the top of a held jump, from 0.1 (it hangs) to 1 (off). The
   * height and the time to apex stay as set.
   * @default {0.5}
   */
  apexGravity?: number;
  /**
   * Gravity on the way down, as a multiple of that on the way up. Above 2 or so, landings are rushed.
   * @default {1.25}
   */
  fallGravity?: number;
  /**
   * Fastest fall, in pixels per tick. It is for feel alone: no speed tunnels.
   * @default {8}
   */
  maxFallSpeed?: number;
  /**
   * Seconds after leaving a ledge or a wall in which a jump still works. Too long shows as flight.
   * @default {0.1}
   */
  coyoteTime?: number;
  /**
   * Seconds for which an early press of jump or dash is remembered. Too long makes unwanted jumps.
   * @default {0.1}
   */
  jumpBuffer?: number;
  /**
   * Most pixels by which a jump or a dash is shifted to miss a corner. Too many shows as a jerk.
   * @default {4}
   */
  cornerCorrection?: number;
  /**
   * Jumps allowed in the air between two landings. 1 is a double jump.
   * @default {0}
   */
  airJumps?: number;
  /**
   * Fastest fall while pushing against a wall, in pixels per tick. 0 clings; `Infinity` is off.
   * @default {2}
   */
  wallSlideSpeed?: number;
  /**
   * Whether it can jump off walls.
   * @default {false}
   */
  wallJump?: boolean;
  /**
   * Speed away from the wall after a wall jump, in pixels per tick.
   * @default {2.5}
   */
  wallJumpSpeed?: number;
  /**
   * Seconds without steering after a wall jump. Short lets a player climb a single wall.
   * @default {0.15}
   */
  wallJumpLock?: number;
  /**
   * Dashes allowed between two landings. 0 is off.
   * @default {0}
   */
  dashes?: number;
  /**
   * Speed of a dash, in pixels per tick.
   * @default {6}
   */
  dashSpeed?: number;
  /**
   * Seconds that a dash lasts. It has no gravity and no steering.
   * @default {0.15}
   */
  dashTime?: number;
  /**
   * Seconds from the end of one dash to the next. At 0 dashing outruns running everywhere.
   * @default {0.2}
   */
  dashCooldown?: number;
  /**
   * Speed on ladders, in pixels per tick. At 0 it does not take hold of them.
   * @default {1.25}
   */
  climbSpeed?: number;
  /**
   * Whether down and jump together drop through a one-way floor.
   * @default {true}
   */
  dropThrough?: boolean;
  /**
   * Whether it stays on a floor that slopes away, rather than hopping down it.
   * @default {true}
   */
  stickToSlopes?: boolean;
  /**
   * Tilt of the stick, from 0 to 0.9, up to which it counts as centred. Too low drifts.
   * @default {0.2}
   */
  deadZone?: number;
  /**
   * Tallest step that it walks up and down without a jump, in pixels. 0 is off.
   * @default {0}
   */
  stepHeight?: number;
  /**
   * Whether it hangs from a ledge that it falls past while pushing on the wall. Up or jump then
   * climbs onto it, and down or away lets go.
   * @default {false}
   */
  ledgeGrab?: boolean;
  /**
   * Its height while down is held on the ground, in pixels. It stands up only where it fits. 0 is off.
   * @default {0}
   */
  crouchHeight?: number;
  /**
   * Top speed on the ground while it crouches, in pixels per tick.
   * @default {1}
   */
  crouchSpeed?: number;
  /**
   * Whether it swims while its middle is in a zone of the class `"water"`.
   * @default {false}
   */
  swim?: boolean;
  /**
   * Top speed in water along each axis, in pixels per tick.
   * @default {1.25}
   */
  swimSpeed?: number;
  /**
   * Speed at which it drifts up in water, in pixels per tick. Below zero it sinks.
   * @default {0.5}
   */
  buoyancy?: number;
  /**
   * Height of a jump from the surface of water, in pixels. Too low cannot reach the bank.
   * @default {32}
   */
  swimJumpHeight?: number;
}

/** Every option, with its value. */
export type Feel = Readonly<Required<PlatformerControllerOptions>>;

/** The defaults. They suit a hero of about one 16 px tile. */
export const DEFAULT_FEEL: Feel = {
  runSpeed: 2,
  acceleration: 0.3,
  deceleration: 0.4,
  airControl: 0.65,
  jumpHeight: 48,
  timeToApex: 0.35,
  jumpCut: 0.5,
  apexGravity: 0.5,
  fallGravity: 1.25,
  maxFallSpeed: 8,
  coyoteTime: 0.1,
  jumpBuffer: 0.1,
  cornerCorrection: 4,
  airJumps: 0,
  wallSlideSpeed: 2,
  wallJump: false,
  wallJumpSpeed: 2.5,
  wallJumpLock: 0.15,
  dashes: 0,
  dashSpeed: 6,
  dashTime: 0.15,
  dashCooldown: 0.2,
  climbSpeed: 1.25,
  dropThrough: true,
  stickToSlopes: true,
  deadZone: 0.2,
  stepHeight: 0,
  ledgeGrab: false,
  crouchHeight: 0,
  crouchSpeed: 1,
  swim: false,
  swimSpeed: 1.25,
  buoyancy: 0.5,
  swimJumpHeight: 32,
};

/** The range of each number that has more of a rule than "not negative". */
const RANGES: { [Name in keyof Feel]?: [min: number, max: number] } = {
  airControl: [0, 1],
  jumpHeight: [0.01, 1e6],
  timeToApex: [0.01, 10],
  jumpCut: [0, 1],
  apexGravity: [0.1, 1],
  fallGravity: [0.1, 10],
  deadZone: [0, 0.9],
  buoyancy: [-Infinity, Infinity],
};

const COUNTS: readonly string[] = ["airJumps", "dashes"];
const MAY_BE_INFINITE: readonly string[] = ["airJumps", "dashes", "wallSlideSpeed", "maxFallSpeed"];

/** Checks `changes` and returns `feel` with them made. An undefined value changes nothing. */
export function changeFeel(action: string, feel: Feel, changes: PlatformerControllerOptions): Feel {
  const changed = { ...feel }, names = Object.keys(feel) as (keyof Feel)[];
  for (const [key, value] of Object.entries(checkType(action, "options", changes, "object"))) {
    const name = checkOneOf(action, "option", key as keyof Feel, names);
    if (value === undefined) continue;
    if (typeof feel[name] === "boolean") checkType(action, name, value, "boolean");
    else if (value !== Infinity || !MAY_BE_INFINITE.includes(name)) {
      const [min, max] = RANGES[name] ?? [0, Infinity];
      (COUNTS.includes(name) ? checkInteger : checkRange)(action, name, value, min, max);
    }
    Object.assign(changed, { [name]: value });
  }
  return Object.freeze(changed);
}

/** The whole number of ticks nearest to a time. */
export function toTicks(seconds: number): number {
  return Math.round(seconds * TICK_RATE);
}

/** Part of the rise, by time, that has the lighter gravity. */
const APEX_PART = 0.2;

/** The options as a tick needs them. */
export class Tuning {
  readonly feel: Feel;
  /** Upward speed in the first tick of a jump. */
  readonly jumpSpeed: number = 0;
  /** Speed lost in each later tick. */
  readonly gravity: number = 0;
  /** Vertical speed below which a jump is at its apex. */
  readonly apexSpeed: number = 0;
  readonly coyoteTicks: number;
  readonly bufferTicks: number;

  /**
   * Solves the jump in whole ticks, since the textbook parabola misses its height when stepped. The
   * rise is summed backward from the apex under a gravity of 1, and then scaled to the height.
   */
  constructor(feel: Feel) {
    this.feel = feel;
    const ticks = toTicks(feel.timeToApex), apexTicks = Math.ceil(ticks * APEX_PART);
    let speed = feel.apexGravity / 2, height = speed;
    for (let tick = 1; tick < ticks; tick++) {
      speed += tick < apexTicks ? feel.apexGravity : 1;
      height += speed;
    }
    this.gravity = feel.jumpHeight / height;
    this.jumpSpeed = speed * this.gravity;
    this.apexSpeed = apexTicks * feel.apexGravity * this.gravity;
    this.coyoteTicks = toTicks(feel.coyoteTime);
    this.bufferTicks = toTicks(feel.jumpBuffer);
  }
}
