// Drives the stand-in from one place to another: a run-up, a take-off, a flight and a stop.

import { clamp } from "../../core/math.ts";
import { flushAt } from "../rect.ts";
import { type Place, type Pose, SAME_PLACE } from "./spot.ts";
import { DOWN, HOLD, PRESS, type StandIn, UP } from "./stand_in.ts";
import { stickFor, tiltToward } from "./steering.ts";

/**
 * A way to leave a floor or ladder. It steers for `viaX` until it turns, and then for its target.
 * It is written in places and not in ticks, so that it can also be begun on the run.
 */
export interface Manoeuvre {
  /** What it does at `takeOffX`: jump, drop through the floor, or nothing. */
  readonly takeOff: "jump" | "dropThrough" | "none";
  readonly takeOffX: number;
  /** Top speed until it turns, in pixels per tick. */
  readonly speed: number;
  /** Ticks for which jump is held. */
  readonly holdTicks: number;
  /** An infinite value is a direction. */
  readonly viaX: number;
  /** It turns when it has risen, or fallen, to `turnY`, and in any case when it lands. */
  readonly turn: "risen" | "fallen";
  readonly turnY: number;
  /** It jumps again whenever it is falling below this y, and has an air jump left. */
  readonly airJumpY: number;
}

/** Ticks allowed for a flight, and for stopping. Walking and climbing get more, by their length. */
const FLIGHT_TICKS = 1200;

/** Ticks after which even the slowest walker is given up on. */
const MAX_TICKS = 1_000_000;

/** Ticks without moving after which it is stuck. Taking hold of a ladder may use one. */
const STUCK_TICKS = 3;

/** Runs manoeuvres on a stand-in. */
export class Rehearsal {
  readonly standIn: StandIn;
  /** The tick of the first landing after the take-off, or 0. */
  landing = 0;
  /** The longest fall of the last run, in pixels. */
  longestFall = 0;
  /** Air jumps that a run may use before it first lands. */
  airJumps: number;
  #manoeuvre: Manoeuvre | undefined;
  #target: Place | undefined;
  /** The y below which the run has failed. */
  #lowest = 0;
  #deadline = 0;
  #stuckTicks = 0;
  #fall = 0;
  #airJumpsLeft = 0;
  /** The tick until which jump is held. */
  #holdUntil = 0;

  constructor(standIn: StandIn) {
    this.standIn = standIn;
    this.airJumps = standIn.physique.airJumps;
  }

  /**
   * Whether it comes to rest at `target` unhurt, never falling below `lowest`; or, if the stand-in
   * watches a box, touches that. Without a manoeuvre it walks, and with `climbs` takes the ladder.
   */
  reach(from: Pose, target: Place, lowest: number, manoeuvre?: Manoeuvre, climbs = false): boolean {
    this.#begin(from, target, lowest, manoeuvre);
    const arrives = (!manoeuvre || this.#takeOff(manoeuvre) && this.#lead(manoeuvre)) &&
      this.#seek(target, climbs || target.isClimbing);
    const { watched, hasTouched, isHurt } = this.standIn;
    return watched ? hasTouched && !isHurt : arrives;
  }

  /** Flies until it turns or lands, through any hazard. Returns whether it is on a floor, unhurt. */
  scout(from: Pose, lowest: number, manoeuvre: Manoeuvre): boolean {
    this.#begin(from, undefined, lowest, manoeuvre);
    return this.#takeOff(manoeuvre) && this.#lead(manoeuvre) && !this.standIn.isHurt;
  }

  /** Goes on with nothing held. Returns whether it comes to rest unhurt, and not below `lowest`. */
  coast(lowest: number): boolean {
    const { standIn } = this, { actor } = standIn, deadline = standIn.ticks + FLIGHT_TICKS;
    while (!standIn.isClimbing && !(actor.body.onGround && actor.velocity.x === 0)) {
      standIn.tick(0, 0);
      if (standIn.isHurt || actor.y > lowest) return false;
      if (standIn.ticks > deadline) break;
    }
    return true;
  }

  #begin(from: Pose, target: Place | undefined, lowest: number, manoeuvre?: Manoeuvre): void {
    const { runSpeed, climbSpeed } = this.standIn.physique.feel;
    const across = target && runSpeed > 0 ? Math.abs(target.x - from.x) / runSpeed : 0;
    const down = target && climbSpeed > 0 ? Math.abs(target.y - from.y) / climbSpeed : 0;
    this.standIn.start(from);
    this.#manoeuvre = manoeuvre;
    this.#target = target;
    this.#lowest = lowest;
    this.#deadline = Math.min(FLIGHT_TICKS + 2 * (across + down), MAX_TICKS);
    this.#airJumpsLeft = manoeuvre ? this.airJumps : 0;
    this.landing =
      this.longestFall =
      this.#fall =
      this.#stuckTicks =
      this.#holdUntil =
        0;
  }

  /** Runs to the take-off, and presses jump on the last tick that begins before it. */
  #takeOff(manoeuvre: Manoeuvre): boolean {
    const { takeOff, takeOffX, speed, holdTicks, viaX } = manoeuvre;
    if (takeOff === "none") return true;
    const { standIn } = this, { actor } = standIn, { feel, tuning } = standIn.physique;
    const side = Math.sign(takeOffX - actor.x);
    while (
      (takeOffX - actor.x) * side > Math.max(SAME_PLACE, actor.velocity.x * side - SAME_PLACE)
    ) {
      if (!this.#tick(this.#tilt(side * Infinity, speed), 0)) return false;
      if (this.#fall > feel.jumpHeight + tuning.coyoteTicks * feel.maxFallSpeed) return false;
    }
    const aimX = this.#target && this.#hasTurned(manoeuvre) ? this.#target.x : viaX, { y } = actor;
    const isJump = takeOff === "jump";
    this.#holdUntil = isJump ? standIn.ticks + holdTicks : 0;
    this.landing = 0;
    if (!this.#tick(this.#tilt(aimX, speed), isJump ? PRESS : PRESS | DOWN)) return false;
    // A press that was not answered would stay in the controller's buffer.
    return isJump ? actor.y < y : actor.y > y;
  }

  #hasTurned({ turn, turnY }: Manoeuvre): boolean {
    const { y, velocity } = this.standIn.actor;
    return turn === "risen" ? y <= turnY : y >= turnY && velocity.y > 0;
  }

  /** Steers for `viaX` until the turn. */
  #lead(manoeuvre: Manoeuvre): boolean {
    const { actor } = this.standIn, { takeOff, viaX, speed } = manoeuvre;
    // A walk to the edge may begin with a slope or a step down, which is not yet the drop.
    const hasLanded = (): boolean =>
      this.landing > 0 && (takeOff !== "none" || actor.y > manoeuvre.turnY || !this.#target ||
        (actor.x - manoeuvre.takeOffX) * (viaX - manoeuvre.takeOffX) > 0);
    while (!this.#hasTurned(manoeuvre) && !hasLanded()) {
      this.landing = 0;
      if (!this.#tick(this.#tilt(viaX, speed), this.#jumpButton())) return false;
    }
    return true;
  }

  /** Steers for the target until it is at rest there. */
  #seek(target: Place, climbs: boolean): boolean {
    const { standIn } = this, { actor } = standIn, { feel, width } = standIn.physique;
    const tolerance = flushAt(actor) / 4, halfStep = feel.climbSpeed / 2 + SAME_PLACE;
    let lastClimb = 0;
    for (;;) {
      const gapX = target.x - actor.x, gapY = target.y - actor.y, { isClimbing } = standIn;
      const isAbreast = Math.abs(gapX) <= tolerance;
      const isLevel = Math.abs(gapY) <= (target.isClimbing ? halfStep : SAME_PLACE);
      const isHeld = target.isClimbing ? isClimbing : actor.body.onGround && !isClimbing;
      // On a ladder it stops dead, whatever its speed was.
      const isStill = isClimbing || Math.abs(actor.velocity.x) <= tolerance;
      if (isAbreast && isStill && isLevel && isHeld && !standIn.controller.move) return true;
      if (isAbreast && isStill && isHeld && !isClimbing && !climbs && !isLevel) return false;

      let climb = 0;
      if (isClimbing) {
        climb = isLevel && target.isClimbing ? 0 : gapY < 0 ? -1 : 1;
        if (climb * lastClimb < 0) return false;
        lastClimb = climb || lastClimb;
      } else if (climbs && Math.abs(gapX) <= width / 2 && !(isLevel && isHeld)) {
        climb = gapY > 0 ? 1 : -1;
      }
      const tilt = this.#tilt(isAbreast ? actor.x : target.x, feel.runSpeed);
      const jump = this.#jumpButton();
      // With down, a press of jump would mean something else.
      const buttons = jump & PRESS ? jump : jump | (climb < 0 ? UP : climb > 0 ? DOWN : 0);
      if (!this.#tick(tilt, buttons)) return false;
    }
  }

  /** The tilt of the stick that stops it at `x`. */
  #tilt(x: number, limit: number): number {
    const { actor, isClimbing, physique: { feel } } = this.standIn;
    if (isClimbing) return clamp((x - actor.x) / feel.climbSpeed, -1, 1);
    const control = actor.body.onGround ? 1 : feel.airControl;
    return tiltToward(x - actor.x, actor.velocity.x, limit, control, feel);
  }

  #jumpButton(): number {
    const { actor, ticks, isClimbing } = this.standIn;
    if (actor.body.onGround || isClimbing) return this.#holdUntil = 0;
    const isDue = this.#airJumpsLeft > 0 && this.landing === 0 && actor.velocity.y >= 0 &&
      actor.y >= this.#manoeuvre!.airJumpY;
    // Past the apex the button does nothing, and in a game it may start a move of its own.
    const isPastApex = actor.velocity.y >= this.standIn.physique.tuning.apexSpeed;
    if (!isDue) return ticks < this.#holdUntil && !isPastApex ? HOLD : 0;
    this.#airJumpsLeft--;
    this.#holdUntil = Infinity;
    return PRESS;
  }

  /** Runs a tick, and returns whether there is reason to go on. */
  #tick(tilt: number, buttons: number): boolean {
    const { standIn } = this, { actor } = standIn, { feel } = standIn.physique, { x, y } = actor;
    const wasHeld = actor.body.onGround || standIn.isClimbing;
    const isHanging = standIn.controller.move === "ledgeGrab";
    standIn.tick(stickFor(tilt, feel), isHanging ? UP : buttons);
    const isHeld = actor.body.onGround || standIn.isClimbing;
    this.#fall = wasHeld ? 0 : this.#fall + Math.max(0, actor.y - y);
    if (this.#fall > this.longestFall) this.longestFall = this.#fall;
    if (isHeld && !wasHeld) this.landing ||= standIn.ticks;
    const hasMoved = Math.abs(actor.x - x) + Math.abs(actor.y - y) > SAME_PLACE;
    this.#stuckTicks = hasMoved ? 0 : this.#stuckTicks + 1;
    const canRise = actor.velocity.y < 0 || isHanging ||
      isHeld && this.landing === 0 && this.#manoeuvre;
    const spare = this.#manoeuvre?.airJumpY === Infinity ? 0 : this.#airJumpsLeft;
    const isLost = !canRise && actor.y > this.#lowest + (isHeld ? 0 : spare * feel.jumpHeight);
    const isHurt = standIn.isHurt && (this.#target !== undefined || standIn.watched !== undefined);
    return !isLost && !isHurt && !standIn.hasTouched && this.#stuckTicks < STUCK_TICKS &&
      standIn.ticks < this.#deadline;
  }
}
