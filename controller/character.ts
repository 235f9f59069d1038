import { atan2, clamp, exp, wrapAngle } from "../core/math.ts";
import { Vector3 } from "../core/three.ts";
import { CONTACT_GAP, SAME_LEVEL, SPEED_REACHED, TICK_SLACK } from "../core/tolerances.ts";
import { leadOut } from "../grid/way_out.ts";
import { Member } from "./crowd.ts";
import { Feet } from "./feet.ts";
import type { Follower } from "./follower.ts";
import type { Mover } from "./mover.ts";
import { Rider } from "./rider.ts";
import type { CharacterInput, KinematicState } from "./types.ts";

/** An update runs in slices of at most this many seconds, so that an arc is followed closely. */
const LONGEST_SLICE = 1 / 30;
/** Slower than this, in m/s, it faces its input: its travel has no direction to speak of. */
const CREEPING = 0.01;

/** The public state, as the character writes it. */
class State implements KinematicState {
  readonly position: Vector3 = new Vector3();
  readonly velocity: Vector3 = new Vector3();
  readonly acceleration: Vector3 = new Vector3();
  rotation = 0;
  isGrounded = true;
  isCrouching = false;
  readonly feet: Vector3 = new Vector3();
  readonly groundNormal: Vector3 = new Vector3(0, 1, 0);
  groundObstacle: KinematicState["groundObstacle"] = null;
  readonly groundVelocity: Vector3 = new Vector3();
}

/** The course of one update, behind a `CharacterController`. Its arguments have been checked. */
export class Character {
  readonly state: State = new State();
  trip: Follower | null = null;
  /** False before it has entered its world, and once it is disposed. */
  isPresent = false;
  rotation = 0;
  /** The rotation that it is turning to. */
  heading = 0;
  /** Inputs of `update`: the direction asked for, of length 0 to 1, and the seconds. */
  wishX = 0;
  wishZ = 0;
  dt = 0;

  #watchers: (() => void)[] = [];
  readonly #rider: Rider;
  readonly #feet = new Feet();
  /** The speed of the ground that it rides, or jumped from. */
  #driftX = 0;
  #driftY = 0;
  #driftZ = 0;
  /** The last `exp(−#exponent)`, since frames tend to be alike. */
  #exponent = 0;
  #decay = 1;

  constructor(readonly mover: Mover, readonly isSolid: boolean) {
    this.#rider = new Rider(mover);
  }

  /** Takes its place among the solid characters, or gives it up. */
  setPresent(isPresent: boolean): void {
    const mover = this.mover;
    this.isPresent = isPresent;
    mover.member?.leave();
    mover.member = !isPresent || !this.isSolid ? null : new Member(mover, (x, z) => {
      this.#rider.catchUp();
      mover.moveX = x;
      mover.moveZ = z;
      mover.slide(false);
      this.publish(false);
    });
  }

  /** Calls `watcher` after each update and teleport. Returns a function that stops that. */
  watch(watcher: () => void): () => void {
    this.#watchers = [...this.#watchers, watcher];
    return () => this.#watchers = this.#watchers.filter((other) => other !== watcher);
  }

  /** Calls the watchers, then the listeners. */
  announce(): void {
    const watchers = this.#watchers;
    for (let i = 0; i < watchers.length; i++) watchers[i]();
    this.mover.events.flush();
  }

  /** Feels what the world has done since the last update, ahead of a change between updates. */
  catchUp(): void {
    this.#rider.catchUp();
    this.#rider.remember();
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

  /** Comes to rest where it is. */
  stop(): void {
    const { mover } = this, { carried } = this.#rider;
    mover.vx =
      mover.vy =
      mover.vz =
      this.#driftX =
      this.#driftY =
      this.#driftZ =
        0;
    carried.x =
      carried.y =
      carried.z =
      carried.rotation =
        0;
    this.state.acceleration.set(0, 0, 0);
    this.trip?.end("cancelled");
  }

  update(input: CharacterInput): void {
    const { mover, dt } = this, { vx, vy, vz } = mover, { movement } = mover.profile;
    if (input.crouch) mover.crouch(true);
    this.#rider.catchUp();
    this.#takeRide();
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
    mover.dt = this.#feet.dt = dt;
    const { acceleration } = this.state;
    acceleration.x = (mover.vx - vx) / dt;
    acceleration.y = (mover.vy - vy) / dt;
    acceleration.z = (mover.vz - vz) / dt;
    this.publish(false);
    this.trip?.review();
  }

  /** Turns with the ground, and notes its speed. */
  #takeRide(): void {
    const { carried } = this.#rider, dt = this.dt;
    if (this.mover.isGrounded) {
      this.#driftX = carried.x / dt;
      this.#driftZ = carried.z / dt;
    }
    this.#driftY = carried.y / dt;
    this.#feet.lifted = carried.y;
    if (carried.rotation !== 0) {
      this.rotation = wrapAngle(this.rotation + carried.rotation);
      this.heading = wrapAngle(this.heading + carried.rotation);
    }
    carried.x =
      carried.y =
      carried.z =
      carried.rotation =
        0;
  }

  #jump(): void {
    const mover = this.mover;
    if (mover.events.has("jump")) {
      mover.events.queue("jump", { obstacle: mover.floor?.owner.obstacle ?? null });
    }
    mover.vy = mover.profile.physics.jumpForce + Math.max(0, this.#driftY);
    mover.isAirborne = true;
    mover.isWedged = false;
    this.#driftY = 0;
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
    if (rate * dt !== this.#exponent) this.#decay = exp(-(this.#exponent = rate * dt));
    const decay = this.#decay, coasting = decay < 1 ? (1 - decay) / rate : dt;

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
    if (!isAirborne) return;
    if (this.#driftX !== 0 || this.#driftZ !== 0) {
      mover.moveX = this.#driftX * dt;
      mover.moveZ = this.#driftZ * dt;
      if (!mover.slide(false)) this.#driftX = this.#driftZ = 0;
    }
    mover.fall();
  }

  #turn(): void {
    const mover = this.mover, isMoving = Math.abs(mover.vx) + Math.abs(mover.vz) > CREEPING;
    const x = isMoving ? mover.vx : this.wishX, z = isMoving ? mover.vz : this.wishZ;
    if (x !== 0 || z !== 0) this.heading = atan2(x, z);
    const angle = wrapAngle(this.heading - this.rotation);
    const most = mover.profile.movement.rotationSpeed * this.dt;
    this.rotation = Math.abs(angle) <= most
      ? this.heading
      : wrapAngle(this.rotation + clamp(angle, -most, most));
  }

  /** Writes the public state, and shows the character to the others. */
  publish(isPlaced: boolean): void {
    const { mover, state } = this,
      { position, velocity, feet, groundNormal, groundVelocity } = state;
    const { character } = mover.profile, floor = mover.isGrounded ? mover.floor : null;
    this.#feet.follow(mover, isPlaced);
    this.#feet.dt = this.#feet.lifted = 0;
    position.x = feet.x = mover.x;
    position.z = feet.z = mover.z;
    position.y = mover.y + character.radius;
    feet.y = this.#feet.y;
    velocity.x = mover.vx;
    velocity.y = mover.vy;
    velocity.z = mover.vz;
    groundVelocity.x = this.#driftX;
    groundVelocity.y = this.#driftY;
    groundVelocity.z = this.#driftZ;
    const slope = floor ? floor.slope : 0, up = slope > 0 ? 1 / Math.sqrt(1 + slope * slope) : 1;
    groundNormal.x = slope > 0 ? floor!.outline[3] * slope * up + 0 : 0;
    groundNormal.y = up;
    groundNormal.z = slope > 0 ? 0 - floor!.outline[2] * slope * up : 0;
    state.groundObstacle = floor && floor.owner.obstacle;
    state.rotation = this.rotation;
    state.isGrounded = mover.isGrounded;
    state.isCrouching = mover.height < character.height;
    mover.member?.show();
    this.#rider.remember();
  }
}
