import { Bearing, Exponential, TURN, wrapAngle } from "../core/math.ts";
import { CONTACT_GAP, SPEED_REACHED, TICK_SLACK } from "../core/tolerances.ts";
import type { PhysicsProfile } from "../grid/walking/profiles.ts";
import { leadOut } from "../grid/walking/depenetrate.ts";
import { Feet } from "./feet.ts";
import { Rider } from "./platforms.ts";
import type { Characters } from "./registry.ts";
import { resize } from "./resize.ts";
import { Slider } from "./slide.ts";
import { goHome } from "./trips/settling.ts";
import type { CharacterInput } from "./types.ts";

/** An update runs in slices of at most this many seconds, so that an arc is followed closely. */
const LONGEST_SLICE = 1 / 30;
/** Slower than this, in m/s, it faces its input: its travel has no direction to speak of. */
const CREEPING = 0.01;

/**
 * What happens to a character in one update, or in one call between updates. A character is loaded
 * into it first, and `publish` saves the outcome. Arguments have been checked.
 */
export class Step {
  readonly mover: Slider;
  readonly rider: Rider;
  readonly feet: Feet = new Feet();
  /** Whether `fall` has fired, and it has been below the world's `killY` since. */
  hasFallen = false;
  /** Inputs of `update`: the direction asked for, of length 0 to 1, and the seconds. */
  wishX = 0;
  wishZ = 0;
  dt = 0;

  readonly #decay = new Exponential();
  readonly #travel = new Bearing();

  constructor(characters: Characters) {
    this.mover = new Slider(characters);
    this.rider = new Rider(this.mover);
  }

  #isBelowKillY(): boolean {
    const mover = this.mover;
    return mover.y + mover.profile.character.radius < mover.near.world.killY;
  }

  /** Lets the obstacles that have moved since its last update act on it, ahead of its next. */
  catchUp(): void {
    if (this.rider.catchUp()) this.publish(false);
  }

  /** Slides aside to make room for another character. If it `mayOverlap`, only walls stop it. If not, it also
   * stays where it was rather than go over an edge. */
  shift(x: number, z: number, mayOverlap: boolean = true): void {
    const mover = this.mover;
    this.rider.catchUp();
    mover.moveX = x;
    mover.moveZ = z;
    mover.separation.isSuspended = mayOverlap;
    mover.slide(false);
    mover.separation.isSuspended = false;
    if (mayOverlap || mover.isGrounded) this.publish(false);
  }

  /** Makes good a position or a build that was set: out of solids, and onto the floor. */
  place(): void {
    const mover = this.mover;
    mover.y = Math.max(mover.y, mover.near.world.groundY);
    if (mover.intruder(true)) leadOut(mover, true);
    else if (mover.intruder()?.slope) leadOut(mover, false, 2 * CONTACT_GAP);
    if (!mover.climber.ladder) mover.alight();
    mover.triggers.skip();
    this.hasFallen &&= this.#isBelowKillY();
    this.publish(true);
  }

  /** Takes another profile. If there is no room for its size, that waits until there is. */
  rebuild(profile: PhysicsProfile): void {
    const mover = this.mover;
    this.catchUp();
    mover.character.wanted = resize(mover, profile, true) ? null : profile;
    this.place();
    mover.character.trip?.doubt();
  }

  #tryToGrow(): void {
    const mover = this.mover, { character } = mover;
    if (!resize(mover, character.wanted!, false)) return;
    character.wanted = null;
    if (!mover.isAirborne) mover.alight();
    mover.triggers.sweep();
    this.publish(false);
    character.trip?.doubt();
  }

  /** Comes to rest where it is. */
  stop(): void {
    this.#endFrame();
    this.mover.climber.ladder = this.mover.character.settled = null;
    this.mover.vx = this.mover.vy = this.mover.vz = 0;
    this.rider.wasCarried = this.rider.isDrifting = false;
    this.mover.driftX = this.mover.driftY = this.mover.driftZ = 0;
    const { character } = this.mover;
    character.accelerationX = character.accelerationY = character.accelerationZ = 0;
    character.trip?.end("cancelled");
  }

  /** From here on, the moves of obstacles belong to the next frame. */
  #endFrame(): void {
    const mover = this.mover;
    mover.leadX = mover.leadY = mover.leadZ = 0;
    mover.character.updatedAt = mover.near.world.clock;
  }

  update(input: CharacterInput): void {
    const { mover, dt } = this,
      { vx, vy, vz, character } = mover,
      { climber, near: { world } } = mover;
    mover.surface.seconds = dt;
    if (input.crouch) mover.crouch(true);
    this.rider.catchUp();
    if (this.rider.wasAffected) mover.separation.wakeOthers();
    this.rider.wasAffected = false;
    if (climber.ladder) climber.check();
    if (this.rider.wasCarried || this.rider.isDrifting) this.#takeRide();
    if (character.wanted) this.#tryToGrow();
    if (!input.crouch && mover.height < mover.profile.character.height) mover.crouch(false);
    mover.separation.makeRoom();
    if (input.jump || this.wishX !== 0 || this.wishZ !== 0) {
      character.trip?.end("cancelled");
      character.settled = null;
    }
    if (character.settled?.home) goHome(mover, dt);
    if (input.jump) this.jump();

    const mayGrab = world.ladderCount > 0 && !input.jump && !character.trip;
    const { movement } = mover.profile;
    const speed = input.sprint || character.trip?.sprint ? movement.runSpeed : movement.walkSpeed;
    const slices = dt > LONGEST_SLICE ? Math.ceil(dt / LONGEST_SLICE - TICK_SLACK) : 1;
    const slice = slices > 1 ? dt / slices : dt;
    for (let later = slices - 1; later >= 0; later--) {
      // Rates differ in the air, so a slice ends at the moment of landing.
      for (let left = slice, isFirst = true; left > 0; left -= mover.dt, isFirst = false) {
        mover.dt = left;
        mover.timeLeft = later > 0 ? left + later * dt / slices : left;
        if (climber.ladder) {
          this.#climb();
          continue;
        }
        if (mover.isAirborne && mover.driftY !== 0) {
          // The ground has carried it for the whole frame already.
          mover.leadY += mover.driftY * mover.timeLeft;
          this.#takeOff();
        }
        if (isFirst && mover.isAirborne) mover.stopAtLanding();
        mover.targetX = (character.trip ? 1 : this.wishX) * speed;
        mover.targetZ = this.wishZ * speed;
        const { isAirborne } = mover;
        this.#advance();
        if (!mayGrab) continue;
        climber.wishX = this.wishX;
        climber.wishZ = this.wishZ;
        climber.tryGrab(!isAirborne && mover.isAirborne);
      }
    }
    mover.triggers.sweep();
    this.#turn();
    const hadFallen = this.hasFallen;
    this.hasFallen = this.#isBelowKillY();
    if (this.hasFallen && !hadFallen) character.announcer?.events.queue("fall", { obstacle: null });
    mover.dt = dt;
    this.#endFrame();
    character.accelerationX = (mover.vx - vx) / dt;
    character.accelerationY = (mover.vy - vy) / dt;
    character.accelerationZ = (mover.vz - vz) / dt;
    this.publish(false);
    character.trip?.review(this);
  }

  /** Turns with the ground and takes its speed. In the air it goes on with the level part of that. */
  #takeRide(): void {
    const mover = this.mover, { character } = mover, { carried, wasCarried } = this.rider;
    this.rider.wasCarried = false;
    this.rider.isDrifting = wasCarried || !(mover.isGrounded || mover.climber.ladder);
    if (wasCarried) {
      character.settled = null;
      mover.driftX = carried.x / this.dt;
      mover.driftY = carried.y / this.dt;
      mover.driftZ = carried.z / this.dt;
      character.rotation = wrapAngle(character.rotation + carried.rotation);
      character.heading = wrapAngle(character.heading + carried.rotation);
    } else if (this.rider.isDrifting) {
      this.#takeOff();
      this.#drift();
    } else mover.driftX = mover.driftY = mover.driftZ = 0;
  }

  /** Goes on at the speed of the ground that it left, for the whole frame at once, as that has. */
  #drift(): void {
    const mover = this.mover, { leadX, leadZ } = mover, { dt } = this;
    const along = (mover.driftX * leadX + mover.driftZ * leadZ) * dt;
    // A wall that follows it has shoved it a part of the way.
    const made = along > 0 ? Math.min(1, along / (leadX * leadX + leadZ * leadZ)) : 0;
    const x = mover.x - leadX * made, z = mover.z - leadZ * made;
    mover.moveX = mover.driftX * dt - leadX * made;
    mover.moveZ = mover.driftZ * dt - leadZ * made;
    if (mover.slide(false)) return;
    mover.driftX = (mover.x - x) / dt;
    mover.driftZ = (mover.z - z) / dt;
  }

  #climb(): void {
    const { climber, character } = this.mover;
    climber.wishX = this.wishX;
    climber.wishZ = this.wishZ;
    if (character.trip) character.trip.advance(this.mover);
    else climber.advance();
  }

  /** Jumps, if it stands or climbs. From a ladder it leaps backward at `walkSpeed`. */
  jump(): void {
    const mover = this.mover, { climber } = mover, events = mover.character.announcer?.events;
    if (!mover.isGrounded && !climber.ladder) return;
    if (events?.has("jump")) {
      events.queue("jump", { obstacle: (climber.ladder ?? mover.floor?.owner)?.obstacle ?? null });
    }
    if (climber.ladder) {
      mover.vx = 0 - climber.faceX * mover.profile.movement.walkSpeed;
      mover.vz = 0 - climber.faceZ * mover.profile.movement.walkSpeed;
      climber.ladder = null;
    }
    mover.vy = mover.profile.physics.jumpForce;
    mover.isAirborne = true;
    mover.isWedged = false;
  }

  /** In the air, the rise or fall of the ground that it has left is its own. A jump ignores a fall. */
  #takeOff(): void {
    const mover = this.mover;
    mover.vy += mover.vy > 0 ? Math.max(0, mover.driftY) : mover.driftY;
    mover.driftY = 0;
  }

  /** Moves for the mover's `dt`. Velocity nears its target exponentially, integrated exactly. */
  #advance(): void {
    const mover = this.mover,
      trip = mover.character.trip?.aim(mover) ? mover.character.trip : null,
      { dt, targetX, targetZ, isAirborne } = mover;
    const { movement, physics } = mover.profile, isGrounded = mover.isGrounded;
    const rate = targetX !== 0 || targetZ !== 0
      ? movement.acceleration * (isGrounded ? 1 : physics.airControl)
      : isGrounded
      ? movement.deceleration + physics.friction
      : movement.deceleration * physics.airControl;
    this.#decay.x = -rate * dt;
    this.#decay.measure();
    const decay = this.#decay.value, coasting = decay < 1 ? (1 - decay) / rate : dt;

    // On a trip only speed matters: the path gives the direction.
    const offX = (trip ? Math.sqrt(mover.vx * mover.vx + mover.vz * mover.vz) : mover.vx) - targetX;
    const offZ = trip ? 0 : mover.vz - targetZ;
    const remains = (Math.abs(offX) + Math.abs(offZ)) * decay < SPEED_REACHED ? 0 : decay;
    mover.moveX = targetX * dt + offX * coasting;
    mover.moveZ = targetZ * dt + offZ * coasting;
    mover.vx = targetX + offX * remains + 0;
    mover.vz = targetZ + offZ * remains + 0;
    if (trip) trip.advance(mover);
    else if (mover.moveX !== 0 || mover.moveZ !== 0) mover.slide(true);
    if (isAirborne) mover.fall();
  }

  #turn(): void {
    const mover = this.mover, { character } = mover, travel = this.#travel;
    const isMoving = Math.abs(mover.vx) + Math.abs(mover.vz) > CREEPING;
    travel.x = isMoving ? mover.vz : this.wishZ;
    travel.y = isMoving ? mover.vx : this.wishX;
    if (mover.climber.ladder) {
      travel.x = mover.climber.faceZ;
      travel.y = mover.climber.faceX;
    }
    let { rotation, heading } = character;
    if (travel.x !== 0 || travel.y !== 0) {
      travel.measure();
      heading = character.heading = travel.angle;
    }
    // Wrapped in place: a call of `wrapAngle` that is not inlined would allocate.
    let angle = heading - rotation;
    if (Math.abs(angle) > Math.PI) angle -= Math.sign(angle) * TURN;
    const most = mover.profile.movement.rotationSpeed * this.dt;
    if (Math.abs(angle) <= most) rotation = heading;
    else {
      rotation += Math.sign(angle) * most;
      if (Math.abs(rotation) > Math.PI) rotation -= Math.sign(rotation) * TURN;
    }
    character.rotation = rotation;
  }

  /** Saves the character, and shows it to the user and to the others. */
  publish(isPlaced: boolean): void {
    const mover = this.mover;
    this.feet.follow(mover, isPlaced);
    mover.character.save(this);
  }
}
