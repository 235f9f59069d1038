// Climbing. A ladder is a climbable trigger, and its faces are its broadest sides.

import { CONTACT_GAP, SAME_LEVEL } from "../core/tolerances.ts";
import type { Body, Part } from "../grid/body.ts";
import { CLIMB_SPEED } from "../grid/walking/profiles.ts";
import { STRIDE } from "../hitboxes/kernel/piece.ts";
import type { Slider } from "./slide.ts";

/** How far from its rim, in metres, a character still holds a ladder. */
const GRIP = 0.25;
/** Input counts as toward a face, or away from it, within 60°: this is the cosine. */
const TOWARD = 0.5;
/** A side is a face if it is this part as long as the longest. */
const NEARLY = 0.99;

/** Takes a character onto ladders, along them and off them. On one it is in the air, with no gravity. */
export class Climber {
  /** The ladder that it is on. */
  ladder: Body | null = null;
  /** The unit direction in which it faces the ladder, as if that were not turned. */
  localX = 0;
  localZ = 0;
  /** The same in the world, after `grab` or `check`. */
  faceX = 0;
  faceZ = 0;
  /** Input of `tryGrab` and `advance`: the direction asked for, of length 0 to 1. */
  wishX = 0;
  wishZ = 0;

  readonly #mover: Slider;
  /** Results of `#hasLanding`: the way to the landing, and its height. */
  #exitX = 0;
  #exitY = 0;
  #exitZ = 0;
  /** Result of `#findFace`: whether its axis is within the footprint. */
  #isInside = false;

  constructor(mover: Slider) {
    this.#mover = mover;
  }

  /** In m/s. */
  get speed(): number {
    return this.#mover.profile.movement.climbSpeed ?? CLIMB_SPEED;
  }

  /** Gets onto a ladder, facing along a unit direction. */
  grab(ladder: Body, faceX: number, faceZ: number): void {
    const mover = this.#mover, { sin, cos } = ladder.pose;
    this.ladder = ladder;
    this.localX = faceX * cos - faceZ * sin;
    this.localZ = faceZ * cos + faceX * sin;
    mover.isAirborne = true;
    mover.isWedged = false;
    mover.vx =
      mover.vy =
      mover.vz =
      mover.leadY =
        0;
    this.check();
  }

  /** Lets go. It stands if a floor is within a step below. */
  release(): void {
    this.ladder = null;
    this.#mover.vy = 0;
    this.#mover.alight();
  }

  /** Follows what has happened to the ladder, and lets go if that has gone. */
  check(): void {
    const { near } = this.#mover, { localX, localZ } = this;
    const ladder = this.ladder!.isLive ? this.ladder! : near.world.bodies.get(this.ladder!.id);
    if (!ladder?.isClimbable || !ladder.matches(near.filter)) return this.release();
    const { sin, cos } = ladder.pose;
    this.ladder = ladder;
    this.faceX = localX * cos + localZ * sin;
    this.faceZ = localZ * cos - localX * sin;
  }

  /** Goes toward a height for the mover's `dt`, as far as there is room. Returns whether it is there. */
  climbTo(height: number): boolean {
    const mover = this.#mover, { y, dt, separation } = mover, most = this.speed * dt;
    const wasCrowded = separation.isCrowded();
    mover.look();
    const wanted = Math.abs(height - y) <= most ? height : y + Math.sign(height - y) * most;
    mover.y = Math.max(mover.floorY, Math.min(wanted, mover.ceilingY - mover.height));
    if (!wasCrowded && separation.isCrowded()) mover.y = y;
    mover.vy = (mover.y - y) / dt;
    mover.triggers.sweep();
    return Math.abs(mover.y - height) <= SAME_LEVEL;
  }

  /** Gets onto a ladder that it moves toward, or that it `hasLeftEdge` above. */
  tryGrab(hasLeftEdge: boolean): void {
    const mover = this.#mover, { near, y, stepHeight } = mover, { wishX, wishZ } = this;
    const least = TOWARD * Math.sqrt(wishX * wishX + wishZ * wishZ);
    this.#aimAround();
    for (let i = near.solidCount; i < near.count && least > 0; i++) {
      const part = near.parts[i];
      if (!part.owner.isClimbable || !this.#touches(part, hasLeftEdge)) continue;
      this.#findFace(part);
      const isBelow = part.bottom < y - stepHeight;
      if (hasLeftEdge && isBelow && this.#facesBack(least)) {
        return this.grab(part.owner, this.faceX, this.faceZ);
      }
      // From the landing at its top, the way leads down.
      const isAtTop = mover.isGrounded && isBelow && part.top < y + mover.height;
      if (isAtTop || part.top <= y + (mover.isGrounded ? stepHeight : 0)) continue;
      const isToward = !this.#isInside && wishX * this.faceX + wishZ * this.faceZ > least;
      if (!isToward && !this.#facesWall(least)) continue;
      // One that has jumped off is still moving away.
      if (!mover.isGrounded && mover.vx * this.faceX + mover.vz * this.faceZ < 0) continue;
      if (this.#touches(part, false)) return this.grab(part.owner, this.faceX, this.faceZ);
    }
  }

  /** Moves for the mover's `dt` under input: toward the ladder is up, and away from it is down. */
  advance(): void {
    const mover = this.#mover, { wishX, wishZ, faceX, faceZ } = this, part = this.#heldPart();
    if (!part) return this.release();
    const size = Math.sqrt(wishX * wishX + wishZ * wishZ), toward = wishX * faceX + wishZ * faceZ;
    const way = size * this.speed * mover.dt;
    mover.vx = mover.vy = mover.vz = 0;
    if (toward > TOWARD * size) this.#goUp(part, size);
    else if (toward < -TOWARD * size) {
      this.climbTo(mover.y - way);
      if (mover.y <= mover.floorY + SAME_LEVEL) this.release();
    } else if (size > 0) {
      const side = Math.sign(wishX * faceZ - wishZ * faceX);
      this.#shift(faceZ * side * way, -faceX * side * way);
    }
  }

  #goUp(part: Part, effort: number): void {
    const mover = this.#mover, { y, dt, stepHeight } = mover, { top } = part;
    const pace = effort * mover.profile.movement.walkSpeed * dt, way = effort * this.speed * dt;
    if (y >= top - mover.height && this.#hasLanding(part, y)) {
      if (y - this.#exitY <= stepHeight) this.climbTo(this.#exitY);
      this.#shift(this.#exitX * pace, this.#exitZ * pace);
      mover.look();
      if (mover.floorY >= this.#exitY - SAME_LEVEL) this.release();
      return;
    }
    // A ladder may end a step short of its landing.
    const end = y + way > top && this.#hasLanding(part, top + stepHeight) ? this.#exitY : top;
    this.climbTo(Math.min(y + way, Math.max(end, top, y)));
    // It closes up until its rim is at the ladder's middle.
    const toX = (part.minX + part.maxX) / 2 - mover.x, toZ = (part.minZ + part.maxZ) / 2 - mover.z;
    const gap = Math.min(way, toX * this.faceX + toZ * this.faceZ - mover.radius);
    if (gap > SAME_LEVEL && mover.y < top) this.#shift(this.faceX * gap, this.faceZ * gap);
  }

  #shift(x: number, z: number): void {
    const mover = this.#mover, fromX = mover.x, fromZ = mover.z;
    mover.moveX = x;
    mover.moveZ = z;
    mover.slide(false);
    mover.vx = (mover.x - fromX) / mover.dt;
    mover.vz = (mover.z - fromZ) / mover.dt;
  }

  /** Whether it could step off from a height: ahead, or from the very top to a side or backward. */
  #hasLanding(part: Part, height: number): boolean {
    const mover = this.#mover, { x, y, z } = mover;
    let isFound = false, wayX = this.faceX, wayZ = this.faceZ;
    mover.look();
    mover.y = Math.min(height, mover.ceilingY - mover.height);
    const isHighest = height >= Math.min(part.top, mover.ceilingY - mover.height) - SAME_LEVEL;
    for (let turns = isHighest ? 4 : 1; turns > 0 && !isFound; turns--) {
      this.#exitX = wayX;
      this.#exitZ = wayZ;
      isFound = this.#findsFloor(part);
      mover.x = x;
      mover.z = z;
      wayX = this.#exitZ;
      wayZ = -this.#exitX;
    }
    mover.y = y;
    return isFound;
  }

  /** Moves toward the exit while it holds the ladder, until it is over a floor near the top. */
  #findsFloor(part: Part): boolean {
    const mover = this.#mover;
    const lowest = Math.max(part.top - mover.height, part.bottom + mover.stepHeight);
    for (let isFree = true;;) {
      mover.look();
      this.#exitY = mover.floorY;
      if (mover.floorY >= lowest && !mover.isFloorSteep) return true;
      if (!isFree || !this.#touches(part, true)) return false;
      mover.dx = this.#exitX * GRIP;
      mover.dz = this.#exitZ * GRIP;
      isFree = mover.walk();
    }
  }

  /** The highest part within its grip, of its ladder or of one that continues that. */
  #heldPart(): Part | null {
    const { near } = this.#mover;
    let held: Part | null = null;
    this.#aimAround();
    for (let i = near.solidCount; i < near.count; i++) {
      const part = near.parts[i];
      if (!part.owner.isClimbable || (held && part.top <= held.top)) continue;
      if (this.#touches(part, true)) held = part;
    }
    if (held && held.owner !== this.ladder) this.grab(held.owner, this.faceX, this.faceZ);
    return held;
  }

  /** Has the mover's neighbourhood cover all that it could hold. */
  #aimAround(): void {
    const mover = this.#mover, { radius } = mover;
    mover.dx = mover.dz = 0;
    mover.radius += GRIP;
    mover.aim();
    mover.radius = radius;
  }

  /** Whether it overlaps a part, or `isLoosely` has that within its grip or a step below. */
  #touches(part: Part, isLoosely: boolean): boolean {
    const mover = this.#mover;
    mover.dx = mover.dz = 0;
    const probe = mover.aim();
    if (isLoosely) {
      probe.radius += GRIP;
      probe.bottom -= mover.stepHeight + 3 * SAME_LEVEL;
    }
    return probe.overlaps(part);
  }

  /** Sets the face to the inward normal of the broad side that it is most in front of. */
  #findFace(part: Part): void {
    const { x, z } = this.#mover, { outline } = part;
    let longest = 0, furthest = -Infinity;
    for (let i = 0; i < outline.length; i += STRIDE) longest = Math.max(longest, outline[i + 4]);
    for (let i = 0; i < outline.length; i += STRIDE) {
      const toX = x - outline[i], toZ = z - outline[i + 1];
      // A pole has a face all round.
      const apart = Math.sqrt(toX * toX + toZ * toZ) || 1;
      const nx = longest > 0 ? outline[i + 2] : toX / apart;
      const nz = longest > 0 ? outline[i + 3] : toZ / apart;
      if (outline[i + 4] < NEARLY * longest || toX * nx + toZ * nz <= furthest) continue;
      furthest = toX * nx + toZ * nz;
      this.faceX = -nx;
      this.faceZ = -nz;
    }
    const probe = this.#mover.aim();
    probe.measure(part);
    this.#isInside = probe.distance < 0;
  }

  /** Whether it has stepped out across a face, or into the ladder. If so, it turns to face the edge. */
  #facesBack(least: number): boolean {
    const { wishX, wishZ } = this, across = wishX * this.faceX + wishZ * this.faceZ;
    if (Math.abs(across) > least) {
      this.faceX *= -Math.sign(across);
      this.faceZ *= -Math.sign(across);
      return true;
    }
    if (!this.#isInside) return false;
    this.faceX = -wishX * TOWARD / least;
    this.faceZ = -wishZ * TOWARD / least;
    return true;
  }

  /** Whether it presses on a wall, which is then the face: the trigger may be deeper than wide. */
  #facesWall(least: number): boolean {
    const mover = this.#mover, { x, y, z, isAirborne, floor } = mover;
    mover.dx = this.wishX * CONTACT_GAP;
    mover.dz = this.wishZ * CONTACT_GAP;
    const isBlocked = !mover.walk() && this.wishX * mover.nx + this.wishZ * mover.nz < -least;
    mover.x = x;
    mover.y = y;
    mover.z = z;
    mover.isAirborne = isAirborne;
    mover.floor = floor;
    this.faceX = -mover.nx;
    this.faceZ = -mover.nz;
    return isBlocked;
  }
}
