import { checkFinite, checkNonNegative, checkPoint2 } from "../../core/check.ts";
import { TICK_RATE } from "../../core/fixed_clock.ts";
import { pow } from "../../core/math.ts";
import { warnOfKeys } from "../../core/options.ts";
import type { Point } from "../rect.ts";

/** Speed below which friction stops a body, in pixels per tick. */
const STOP_SPEED = 0.1;

/** How a body falls. */
export interface PhysicsBodyOptions {
  /**
   * Downward speed gained each tick, in pixels per tick. Low floats; high drops like a stone.
   * Below zero it rises.
   * @default {0.8}
   */
  gravity?: number;
  /**
   * Fastest fall, in pixels per tick. It is for feel alone: no speed tunnels. `Infinity` is no limit.
   * @default {15}
   */
  maxFallSpeed?: number;
}

/** The speed of a box and what it touches. A tick is 1/60 s. */
export class PhysicsBody {
  /** Pixels per tick. */
  velocity: Point = { x: 0, y: 0 };
  /** Downward speed gained each tick, in pixels per tick. */
  gravity: number;
  /** Fastest fall, in pixels per tick. */
  maxFallSpeed: number;
  /** Whether `applyGravity` does anything. */
  gravityEnabled = true;
  /** Whether it stays on a floor that slopes away beneath it, rather than running off into the air. */
  stickToSlopes = true;
  /** While true, one-way tiles and the tops of ladders do not hold it. */
  ignoreOneWay = false;
  /** Whether the last move left it resting on a floor. */
  onGround = false;
  /** Whether the last move left it against a wall on its left. */
  onWallLeft = false;
  /** Whether the last move left it against a wall on its right. */
  onWallRight = false;
  /** Whether the last move left it against a ceiling. */
  onCeiling = false;

  /** Makes a body at rest. */
  constructor(options: PhysicsBodyOptions = {}) {
    const action = "create PhysicsBody";
    warnOfKeys(action, "options", options, ["gravity", "maxFallSpeed"]);
    const { gravity = 0.8, maxFallSpeed = 15 } = options;
    this.gravity = checkFinite(action, "gravity", gravity);
    if (maxFallSpeed !== Infinity) checkNonNegative(action, "maxFallSpeed", maxFallSpeed);
    this.maxFallSpeed = maxFallSpeed;
  }

  /**
   * Adds `dt` seconds of gravity, up to `maxFallSpeed`, unless gravity is off or the ground holds
   * the body against it.
   */
  applyGravity(dt: number): void {
    const { velocity, gravity, maxFallSpeed } = this;
    const speed = velocity.y + gravity * (dt * TICK_RATE);
    if (!(Number.isFinite(speed) && Number.isFinite(dt) && dt >= 0 && maxFallSpeed >= 0)) {
      const action = "apply gravity";
      checkNonNegative(action, "dt", dt);
      checkFinite(action, "gravity", gravity);
      checkPoint2(action, "velocity", velocity);
      checkNonNegative(action, "maxFallSpeed", maxFallSpeed);
    }
    if (this.gravityEnabled && (!this.onGround || gravity < 0)) {
      velocity.y = Math.min(speed, maxFallSpeed);
    }
  }

  /**
   * On the ground, takes away the part `friction` of the horizontal speed for each tick in `dt`
   * seconds, and stops the body below 0.1 px per tick. From 1 up it stops at once.
   */
  applyFriction(friction: number, dt: number): void {
    const action = "apply friction";
    checkNonNegative(action, "friction", friction);
    checkNonNegative(action, "dt", dt);
    checkPoint2(action, "velocity", this.velocity);
    if (!this.onGround) return;
    const ticks = dt * TICK_RATE, kept = Math.max(0, 1 - friction);
    const speed = this.velocity.x * (ticks === 1 ? kept : pow(kept, ticks));
    this.velocity.x = Math.abs(speed) < STOP_SPEED ? 0 : speed;
  }

  /** Clears the four contact flags. A move sets them afresh, so it needs no call to this. */
  resetCollisionFlags(): void {
    this.onGround =
      this.onWallLeft =
      this.onWallRight =
      this.onCeiling =
        false;
  }
}
