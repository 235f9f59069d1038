import { Bearing, Exponential, TURN, wrapAngle } from "../core/math.ts";
import { CONTACT_GAP, SAME_LEVEL, SPEED_REACHED, TICK_SLACK } from "../core/tolerances.ts";
import type { PhysicsProfile } from "../grid/walking/profiles.ts";
import { leadOut } from "../grid/walking/depenetrate.ts";
import { Member, type Neighbour } from "./separation.ts";
import type { Follower } from "./trips/follower.ts";
import type { Slider } from "./slide.ts";
import { Rider } from "./platforms.ts";
import { State } from "./state.ts";
import type { CharacterInput } from "./types.ts";

/** An update runs in slices of at most this many seconds, so that an arc is followed closely. */
const LONGEST_SLICE = 1 / 30;
/** Slower than this, in m/s, it faces its input: its travel has no direction to speak of. */
const CREEPING = 0.01;

/** Scratch, used between two statements. */
const travel = /* @__PURE__ */ new Bearing();

/** The course of one update, behind a `CharacterController`. Its arguments have been checked. */
export class Character implements Neighbour {
  readonly state: State = new State();
  trip: Follower | null = null;
  /** False before it has entered its world, and once it is disposed. */
  isPresent = false;
  /** The rotation that it is turning to. */
  heading = 0;
  /** Inputs of `update`: the direction asked for, of length 0 to 1, and the seconds. */
  wishX = 0;
  wishZ = 0;
  dt = 0;

  /** The `onEnd` calls of trips that have ended. */
  readonly endings: (() => void)[] = [];

  #watchers: (() => void)[] = [];
  #isAnnouncing = false;
  readonly #rider: Rider;
  /** Whether it has the speed of a ground that it rides, or has left. */
  #isDrifting = false;
  readonly #decay = new Exponential();
  readonly mover: Slider;
  readonly isSolid: boolean;

  constructor(mover: Slider, isSolid: boolean) {
    this.mover = mover;
    this.isSolid = isSolid;
    this.#rider = new Rider(mover);
  }

  /** Takes its place among the solid characters, or gives it up. */
  setPresent(isPresent: boolean): void {
    const mover = this.mover;
    this.isPresent = isPresent;
    mover.member?.leave();
    mover.member = isPresent && this.isSolid ? new Member(this) : null;
  }

  /** Calls `watcher` after each update and teleport. Returns a function that stops that. */
  watch(watcher: () => void): () => void {
    this.#watchers = [...this.#watchers, watcher];
    return () => this.#watchers = this.#watchers.filter((other) => other !== watcher);
  }

  /**
   * Calls the watchers, then the listeners. A trip that ends during this is reported the next time,
   * or an `onEnd` that starts a hopeless trip would never return.
   */
  announce(): void {
    const watchers = this.#watchers, { endings, mover: { events } } = this;
    for (let i = 0; i < watchers.length; i++) watchers[i]();
    if (endings.length > 0 && !(this.#isAnnouncing && this.isPresent)) {
      for (const ending of endings.splice(0)) events.later(ending);
    }
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    try {
      events.flush();
    } finally {
      this.#isAnnouncing = false;
    }
  }

  /** Feels what the world has done since the last update, ahead of a change between updates. */
  catchUp(): void {
    if (this.#rider.catchUp()) this.publish(false);
  }

  shift(x: number, z: number): void {
    const mover = this.mover;
    this.#rider.catchUp();
    mover.moveX = x;
    mover.moveZ = z;
    mover.slide(false);
    this.publish(false);
  }

  /** Makes good a position or a build that was set: out of solids, and onto the floor. */
  place(): void {
    const mover = this.mover;
    mover.y = Math.max(mover.y, mover.near.world.groundY);
    if (mover.intruder(true)) leadOut(mover, true);
    else if (mover.intruder()?.slope) leadOut(mover, false, 2 * CONTACT_GAP);
    mover.alight();
    mover.triggers.skip();
    this.publish(true);
  }

  /** Takes another build. Where that does not fit it steps aside, crouches, or else goes further. */
  rebuild(profile: PhysicsProfile): void {
    const mover = this.mover, { radius, height } = profile.character;
    const fitsWithin = (limit?: number): boolean =>
      !mover.intruder(true) || leadOut(mover, false, limit, true) < Infinity;
    this.catchUp();
    mover.setProfile(mover.profile = profile);
    if (this.state.isCrouching || !fitsWithin(radius)) mover.crouch(true);
    if (!fitsWithin(radius)) {
      if (!this.state.isCrouching) mover.height = height;
      fitsWithin();
    }
    this.place();
    this.trip?.doubt();
  }

  /** Comes to rest where it is. */
  stop(): void {
    this.mover.vx = this.mover.vy = this.mover.vz = 0;
    this.#rider.wasCarried = this.#isDrifting = false;
    this.state.groundVelocity.set(0, 0, 0);
    this.state.acceleration.set(0, 0, 0);
    this.trip?.end("cancelled");
  }

  update(input: CharacterInput): void {
    const { mover, dt } = this, { vx, vy, vz } = mover, { movement } = mover.profile;
    if (input.crouch) mover.crouch(true);
    this.#rider.catchUp();
    if (this.#rider.wasAffected) mover.member?.wakeOthers();
    this.#rider.wasAffected = false;
    if (this.#rider.wasCarried || this.#isDrifting) this.#takeRide();
    if (!input.crouch) mover.crouch(false);
    mover.member?.makeRoom();
    if (input.jump || this.wishX !== 0 || this.wishZ !== 0) this.trip?.end("cancelled");
    if (input.jump && mover.isGrounded) this.#jump();

    const speed = input.sprint || this.trip?.sprint ? movement.runSpeed : movement.walkSpeed;
    for (let slices = Math.ceil(dt / LONGEST_SLICE - TICK_SLACK) || 1, i = 0; i < slices; i++) {
      // Rates differ in the air, so a slice ends at the moment of landing.
      for (let left = dt / slices, isFirst = true; left > 0; left -= mover.dt, isFirst = false) {
        mover.dt = left;
        if (isFirst && mover.isAirborne) this.#stopAtLanding();
        mover.targetX = (this.trip ? 1 : this.wishX) * speed;
        mover.targetZ = this.wishZ * speed;
        this.#advance();
      }
    }
    mover.triggers.sweep();
    this.#turn();
    mover.dt = dt;
    const { acceleration } = this.state;
    acceleration.x = (mover.vx - vx) / dt;
    acceleration.y = (mover.vy - vy) / dt;
    acceleration.z = (mover.vz - vz) / dt;
    this.publish(false);
    this.trip?.review();
  }

  /** Turns with the ground and takes its speed. In the air it goes on with the level part of that. */
  #takeRide(): void {
    const mover = this.mover,
      { carried, wasCarried } = this.#rider,
      drift = this.state.groundVelocity;
    this.#rider.wasCarried = false;
    this.#isDrifting = wasCarried || !mover.isGrounded;
    if (wasCarried) {
      drift.x = carried.x / this.dt;
      drift.y = carried.y / this.dt;
      drift.z = carried.z / this.dt;
      this.state.rotation = wrapAngle(this.state.rotation + carried.rotation);
      this.heading = wrapAngle(this.heading + carried.rotation);
    } else if (this.#isDrifting) {
      // The whole frame at once, as the ground has moved.
      const { x, z } = mover;
      mover.moveX = drift.x * this.dt;
      mover.moveZ = drift.z * this.dt;
      drift.y = 0;
      if (mover.slide(false)) return;
      drift.x = (mover.x - x) / this.dt;
      drift.z = (mover.z - z) / this.dt;
    } else drift.set(0, 0, 0);
  }

  #jump(): void {
    const mover = this.mover;
    if (mover.events.has("jump")) {
      mover.events.queue("jump", { obstacle: mover.floor?.owner.obstacle ?? null });
    }
    mover.vy = mover.profile.physics.jumpForce + Math.max(0, this.state.groundVelocity.y);
    mover.isAirborne = true;
    mover.isWedged = false;
    this.state.groundVelocity.y = 0;
  }

  #stopAtLanding(): void {
    const mover = this.mover, { vy } = mover, gravity = mover.profile.physics.gravity;
    mover.look();
    const time = (vy + Math.sqrt(vy * vy - 2 * gravity * (mover.y - mover.floorY))) / -gravity;
    if (time > SAME_LEVEL && time < mover.dt) mover.dt = time;
  }

  /** Moves for the mover's `dt`. Velocity nears its target exponentially, integrated exactly. */
  #advance(): void {
    const { mover, trip } = this, { dt, targetX, targetZ, isAirborne } = mover;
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
    if (trip) trip.advance();
    else if (mover.moveX !== 0 || mover.moveZ !== 0) mover.slide(true);
    if (isAirborne) mover.fall();
  }

  #turn(): void {
    const { mover, state } = this, isMoving = Math.abs(mover.vx) + Math.abs(mover.vz) > CREEPING;
    travel.x = isMoving ? mover.vz : this.wishZ;
    travel.y = isMoving ? mover.vx : this.wishX;
    if (travel.x !== 0 || travel.y !== 0) {
      travel.measure();
      this.heading = travel.angle;
    }
    // Wrapped in place: a call of `wrapAngle` that is not inlined would allocate.
    let angle = this.heading - state.rotation;
    if (Math.abs(angle) > Math.PI) angle -= Math.sign(angle) * TURN;
    const most = mover.profile.movement.rotationSpeed * this.dt;
    if (Math.abs(angle) <= most) state.rotation = this.heading;
    else state.rotation += Math.sign(angle) * most;
    if (Math.abs(state.rotation) > Math.PI) state.rotation -= Math.sign(state.rotation) * TURN;
  }

  /** Writes the public state, and shows the character to the others. */
  publish(isPlaced: boolean): void {
    State.show(this.state, this.mover, isPlaced);
    this.mover.member?.show();
    this.#rider.remember();
  }
}
