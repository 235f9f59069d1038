import { CONTACT_GAP, SAME_LEVEL, SPEED_REACHED, SWEEP_END } from "../core/tolerances.ts";
import { type PhysicsProfile, PROFILES } from "../grid/walking/profiles.ts";
import { Walker } from "../grid/walking/walker.ts";
import type { Character } from "./character_data.ts";
import { Climber } from "./ladders.ts";
import { Pusher } from "./pushing.ts";
import type { Characters } from "./registry.ts";
import { Separation } from "./separation.ts";
import { SurfaceSpeed } from "./surface_speed.ts";
import { Triggers } from "./triggers.ts";

/** Most walls that one move slides along. */
const MAX_SLIDES = 6;
/** Stopped this often without getting anywhere, it has tried both sides of a corner. */
const CORNERED = 3;
/** A slope holds it if a move of this many metres away takes it less than the gap further down. */
const TRIAL_SLIP = 0.02;
/** Held back in a gully, it falls at most this many m/s faster than it gets down. */
const EXCESS_FALL = 1;
/** How far round itself it gathers obstacles, in metres: enough for several updates. */
const MARGIN = 0.75;

/** A walker with a velocity: it slides along walls, falls and lands. Characters take turns in it. */
export class Slider extends Walker {
  vx = 0;
  vy = 0;
  vz = 0;
  /** How fast its ground carries it. In the air it keeps the level part of that. */
  driftX = 0;
  driftY = 0;
  driftZ = 0;
  /**
   * How far obstacles have moved it in this frame while it is in the air. They move first, so that
   * is a part of its flight which has been made already.
   */
  leadX = 0;
  leadY = 0;
  leadZ = 0;
  /** The velocity that it is making for. */
  targetX = 0;
  targetZ = 0;
  /** The move of `slide`, and the seconds that `slide` or `fall` covers. */
  moveX = 0;
  moveZ = 0;
  dt = 0;
  /** The seconds of the update that remain, with `dt`. */
  timeLeft = 0;
  /** Held between slopes that are too steep to stand on. It counts as grounded, so it can jump out. */
  isWedged = false;

  /** Whose state it holds. */
  character!: Character;
  profile: PhysicsProfile = PROFILES.default;
  readonly triggers: Triggers = new Triggers(this);
  readonly surface: SurfaceSpeed = new SurfaceSpeed();
  readonly climber: Climber = new Climber(this);
  readonly separation: Separation;
  readonly #pusher: Pusher;
  /** Where a slip starts, and the way off its slope. */
  readonly #contact = { x: NaN, y: NaN, z: NaN, nx: NaN, nz: NaN, way: NaN };

  constructor(characters: Characters) {
    super(characters.world, PROFILES.default, {});
    this.near.margin = MARGIN;
    this.separation = new Separation(this, characters);
    this.#pusher = new Pusher(this, characters);
  }

  get isGrounded(): boolean {
    return !this.isAirborne || this.isWedged;
  }

  /**
   * Makes the move, sliding along what it meets, and returns whether it met nothing. A move of its
   * own pushes obstacles, and loses the speed that goes into a wall.
   */
  slide(isOwn: boolean): boolean {
    const separation = this.separation;
    let left = 1, stalls = 0, yielded = 0, mayPush = isOwn;
    // The normals of the last wall, and of the one before while it has not got clear of that.
    let nx = 0, nz = 0, formerX = 0, formerZ = 0;
    // How fast each of the two draws away, as seen from its ground.
    let retreat = 0, formerRetreat = 0;
    this.dx = this.moveX;
    this.dz = this.moveZ;
    for (let slides = 0; slides < MAX_SLIDES; slides++) {
      const other = separation.meet(), free = other ? separation.fraction : 1;
      this.dx *= free;
      this.dz *= free;
      this.isSliding = slides > 0 && this.blocker !== null && this.blocker.mesh !== null;
      const isClear = this.walk(), made = this.fraction * free;
      this.isSliding = false;
      const way = this.fraction * (Math.abs(this.dx) + Math.abs(this.dz));
      stalls = way < SWEEP_END ? stalls + 1 : 0;
      this.triggers.sweep();
      if (isClear && !other) {
        if (slides === 0) return true;
        formerX = formerZ = formerRetreat = 0;
        break;
      }
      formerX = nx;
      formerZ = nz;
      nx = isClear ? separation.nx : this.nx;
      nz = isClear ? separation.nz : this.nz;
      left *= 1 - made;
      formerRetreat = retreat;
      retreat = 0;
      if (isOwn && this.blocker?.owner.mass === 0) {
        const surface = this.surface;
        surface.measure(this.blocker, this);
        retreat = Math.max(0, (this.driftX - surface.vx) * nx + (this.driftZ - surface.vz) * nz);
      }

      // Always clip the first move, never the last slide: speed along a wall survives its seams.
      let inward = Math.max(0, -(this.moveX * nx + this.moveZ * nz) * left);
      yielded = retreat;
      if (mayPush && this.blocker?.owner.mass && !this.isAirborne) {
        mayPush = false;
        const pusher = this.#pusher;
        pusher.dx = -nx * inward;
        pusher.dz = -nz * inward;
        pusher.seconds = left * this.dt;
        pusher.push(this.blocker.owner);
        yielded = inward * pusher.fraction / pusher.seconds;
        inward -= Math.max(0, inward * pusher.fraction - SAME_LEVEL);
      }
      this.dx = this.moveX * left + nx * inward;
      this.dz = this.moveZ * left + nz * inward;
      if (stalls === CORNERED || Math.abs(this.dx) + Math.abs(this.dz) < SWEEP_END) break;
    }
    if (isOwn) {
      const excess = Math.max(0, -(this.vx * nx + this.vz * nz) - yielded);
      this.vx += nx * excess;
      this.vz += nz * excess;
      // Speed that is kept in a corner would carry it out along the other wall, and back.
      const intoFormer = -(this.vx * formerX + this.vz * formerZ) - formerRetreat;
      if (stalls === CORNERED || intoFormer > SPEED_REACHED) {
        // It keeps pace with the corner, unless that outruns it.
        const cross = nx * formerZ - nz * formerX;
        const vx = (formerRetreat * nz - retreat * formerZ) / cross;
        const vz = (retreat * formerX - formerRetreat * nx) / cross;
        const keepsUp =
          vx * vx + vz * vz <= this.targetX * this.targetX + this.targetZ * this.targetZ;
        this.vx = keepsUp ? vx + 0 : 0;
        this.vz = keepsUp ? vz + 0 : 0;
      }
    }
    return false;
  }

  /** Shortens `dt` to end at the moment of landing, if it lands within that. */
  stopAtLanding(): void {
    const surface = this.surface, gravity = this.profile.physics.gravity;
    this.look();
    surface.measure(this.floor, this);
    const gap = this.y - this.leadY - (this.floorY - surface.vy * this.timeLeft);
    const rise = this.vy - surface.vy;
    const time = (rise + Math.sqrt(rise * rise - 2 * gravity * gap)) / -gravity;
    if (time > SAME_LEVEL && time < this.dt) this.dt = time;
  }

  /** Rises and falls for `dt`, in closed form. */
  fall(): void {
    const { dt, isWedged, surface } = this, gravity = this.profile.physics.gravity;
    const lead = this.leadY * dt / this.timeLeft;
    let y = this.y + (this.vy + gravity * dt / 2) * dt - lead;
    this.leadY -= lead;
    this.vy += gravity * dt;
    this.isWedged = false;
    this.look();
    if (y > this.ceilingY - this.height && this.isCeilingSteep) this.#glanceOff(y);
    if (y > this.ceilingY - this.height) {
      y = this.ceilingY - this.height;
      this.#meetCeiling();
    }
    surface.measure(this.floor, this);
    if (this.isFloorSteep && y < this.floorY - (isWedged ? 0 : SAME_LEVEL)) {
      this.y = y;
      this.#slip();
      surface.measure(this.floor, this);
    }
    this.y = Math.max(y, this.floorY);
    // The floor stands where it will be at the end of the update, so take both back to this moment.
    const floorY = this.floorY - surface.vy * (this.timeLeft - dt);
    const isDown = this.vy <= surface.vy && y - this.leadY <= floorY + SAME_LEVEL &&
      !this.isFloorSteep;
    if (isDown || this.isWedged) {
      const events = this.character.announcer?.events;
      if (!isWedged && events?.has("land")) {
        const obstacle = this.floor?.owner.obstacle ?? null;
        events.queue("land", { obstacle, speed: surface.vy - this.vy });
      }
      this.y = this.floorY;
      this.vy = this.leadY = 0;
      this.isAirborne = !isDown;
    } else if (surface.vy > 0) this.leadY += this.y - y;
    this.triggers.sweep();
  }

  /** Moves out from under an overhang, which is a wall that leans, so as to go on rising to `y`. */
  #glanceOff(y: number): void {
    this.y = this.ceilingY - this.height;
    const way = this.findSlope(y);
    this.moveX = this.nx * way;
    this.moveZ = this.nz * way;
    this.slide(false);
    this.look();
  }

  /** Loses the speed that goes into the ceiling which `look` has found. */
  #meetCeiling(): void {
    const { y } = this;
    this.y = this.ceilingY - this.height + CONTACT_GAP;
    this.surface.measure(this.intruder(), this);
    this.y = y;
    this.vy = Math.min(this.surface.vy, this.vy);
    this.leadY = 0;
  }

  /** Moves off the slope that its `y` has sunk into, or finds that it is wedged. */
  #slip(): void {
    const contact = this.#contact, { y } = this, isOnMesh = this.floor!.mesh !== null;
    this.y = contact.y = this.floorY;
    contact.x = this.x;
    contact.z = this.z;
    contact.way = this.findSlope(y);
    contact.nx = this.nx;
    contact.nz = this.nz;
    const floorSpeed = this.surface.vy;
    this.#trySlip();
    if (!this.isFloorSteep || this.floorY < y + SAME_LEVEL) return;

    // In a gully. A trial of one length judges that, so that the frame time and the speed do not.
    // Among triangles the way was found with all of the faces in mind, and needs no trial.
    if (!isOnMesh && this.floorY > contact.y - TRIAL_SLIP) {
      contact.way = TRIAL_SLIP;
      this.#trySlip();
    }
    const least = isOnMesh ? Math.min(CONTACT_GAP, contact.y - y) / 100 : CONTACT_GAP;
    this.isWedged = this.isFloorSteep && this.floorY > contact.y - least;
    if (this.isWedged) this.standAt(contact).look();
    else {
      const descent = (this.floorY - contact.y) / this.dt;
      this.vy = Math.max(this.vy, descent - EXCESS_FALL + floorSpeed);
    }
  }

  /** Slides `way` from the contact, and looks down. */
  #trySlip(): void {
    const contact = this.#contact;
    this.moveX = contact.nx * contact.way;
    this.moveZ = contact.nz * contact.way;
    this.standAt(contact).slide(false);
    this.look();
    if (this.floorY < contact.y - SAME_LEVEL || !this.isFloorSteep) return;
    // It has crossed a gully to the same height on the far side. The bottom is in between.
    this.x = (this.x + contact.x) / 2;
    this.z = (this.z + contact.z) / 2;
    this.look();
  }

  /** Stands on a floor that is within a step below, or else is in the air. */
  alight(): void {
    this.look();
    this.isWedged = false;
    this.isAirborne = this.vy > 0 || this.isFloorSteep ||
      this.y > this.floorY + this.stepHeight + SAME_LEVEL;
    if (this.isAirborne) return;
    this.y = this.floorY;
    this.vy = 0;
  }

  /** Crouches or stands up, if there is room. */
  crouch(wantsTo: boolean): void {
    const standing = this.profile.character.height;
    if (wantsTo) this.#duck();
    else if (this.height < standing) {
      this.look();
      if (this.y + standing <= this.ceilingY + SAME_LEVEL) this.height = standing;
    }
  }

  /**
   * Crouching shortens the shins of one with a high step. It waits while that would leave a steep
   * face inside it, for such a face no longer holds it up.
   */
  #duck(): void {
    const { height } = this, crouched = this.height = this.profile.character.height / 2;
    const isShorter = crouched < height && crouched / 2 < this.stepHeight;
    if (!isShorter || this.near.world.meshCount === 0 || !this.intruder()?.mesh) return;
    this.height = height;
    if (this.intruder(true)) this.height = crouched;
  }
}
