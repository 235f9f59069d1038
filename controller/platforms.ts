import { CONTACT_GAP, SAME_LEVEL, TOUCH } from "../core/tolerances.ts";
import type { Body, Part } from "../grid/body.ts";
import { SHORT_MOVE, type Trail } from "../grid/trails.ts";
import { leadOut } from "../grid/walking/depenetrate.ts";
import { compareParts } from "../grid/walking/neighbourhood.ts";
import { Area, Pose } from "../hitboxes/kernel/piece.ts";
import type { Probe } from "../hitboxes/kernel/probe.ts";
import type { Slider } from "./slide.ts";

/** Most shoves in one update. A character between a mover and a slanted wall takes several. */
const MAX_SHOVES = 4;
/** A face lifts or lowers the character, and does not shove it aside, if its normal has this much y. */
const FACES_UP = 0.7;
const AT_REST = /* @__PURE__ */ new Pose();

/** What the changes of the world do to a character: they carry it, shove it and crush it. */
export class Rider {
  /** How far it has been carried and turned, if `wasCarried`. Clear that to start again. */
  readonly carried = new Pose();
  wasCarried = false;
  /** Whether the world has acted on it. Clear that to start again. */
  wasAffected = false;
  /** Whether it has the speed of a ground that it rides, or has left. */
  isDrifting = false;
  isCrushed = false;

  /** The world's clock when it last looked, and the pose then of what it stood on. */
  #seen = NaN;
  readonly #anchor = new Pose();
  readonly #mover: Slider;
  /** Where it was before these changes, and where one of them would take that point. */
  readonly #start = new Pose();
  readonly #taken = new Pose();
  readonly #area = new Area();
  readonly #changes: Part[] = [];
  readonly #trails: Trail[] = [];

  constructor(mover: Slider) {
    this.#mover = mover;
  }

  /** Lets the changes since it was last saved act on it. Returns whether any was near enough to. */
  catchUp(): boolean {
    const { character, near } = this.#mover;
    this.#seen = character.seen;
    if (this.#seen === near.world.clock || !this.#isAffected()) return false;
    character.loadAnchor(this.#anchor);
    this.#feel();
    return true;
  }

  #feel(): void {
    const mover = this.#mover, { character, near, separation } = mover, stood = character.ground;
    // `updateObstacle` puts another body in the place of one.
    const ground = stood && !stood.isLive ? near.world.bodies.get(stood.id) : stood;
    // Other characters may not have been moved by these changes yet, so they are not in the way.
    separation.isSuspended = true;
    this.wasAffected = true;
    this.#start.x = mover.x;
    this.#start.y = mover.y;
    this.#start.z = mover.z;
    this.#meetMovingTriggers();
    const mayCarry = mover.climber.ladder || (ground?.isDynamic && !mover.isAirborne);
    const carrier = ground && mayCarry && this.#hasTravelled(ground) ? ground : null;
    if (carrier && this.#rideInside(carrier)) {
      separation.isSuspended = false;
      return;
    }
    if (carrier) this.#ride(carrier);
    let crusher: Body | null = null;
    for (let i = 0; i < MAX_SHOVES; i++) {
      const part = this.#firstShover(carrier);
      crusher = part && this.#shove(part) ? part.owner : null;
      if (!part) break;
    }
    if (!mover.isAirborne) {
      mover.dx = mover.dz = 0;
      mover.walk();
    }
    mover.triggers.sweep();

    const intruder = mover.intruder(true)?.owner;
    if (intruder) {
      const distance = leadOut(mover, false), isMoving = this.#drives(intruder);
      // A short way out is a squeeze along a wall, or from under an edge.
      crusher = isMoving && distance > mover.radius ? intruder : null;
      if (distance === Infinity && !isMoving && !this.isCrushed) leadOut(mover, true);
      if (!mover.climber.ladder) mover.alight();
      mover.triggers.skip();
    }
    if (crusher && !this.isCrushed) {
      character.announcer?.events.queue("crush", { obstacle: crusher.obstacle });
    }
    this.isCrushed = intruder !== undefined && mover.intruder(true) !== null;
    separation.isSuspended = false;
  }

  /** Whether its ground has gone, or anything has changed that could have reached it. */
  #isAffected(): boolean {
    const ground = this.#mover.character.ground;
    if (ground && (!ground.isLive || ground.movedAt > this.#seen)) return true;
    return !this.#isUndisturbed() && this.#findChanges() > 0;
  }

  /** True if its neighbours were recalled, for then none has changed since it was last saved. */
  #isUndisturbed(): boolean {
    const { near, x, z, radius } = this.#mover, reach = radius + SHORT_MOVE;
    return near.isRecalled && near.world.trails!.index.size === 0 && x - reach >= near.minX &&
      x + reach <= near.maxX && z - reach >= near.minZ && z + reach <= near.maxZ;
  }

  /** Fills `#changes` with the changed parts near it or whose trail is, and returns their number. */
  #findChanges(): number {
    const mover = this.#mover, { radius, near } = mover, area = this.#area, changes = this.#changes;
    mover.dx = mover.dz = 0;
    mover.radius += SHORT_MOVE;
    mover.aim().cover(area);
    mover.radius = radius;
    let count = 0;
    for (let i = 0; i < near.count; i++) {
      const part = near.parts[i];
      if (part.owner.movedAt > this.#seen && part.meets(area)) changes[count++] = part;
    }
    const { index } = near.world.trails!;
    for (let i = index.size && index.gather(area, this.#trails); i-- > 0;) {
      const { body } = this.#trails[i];
      if (!this.#hasTravelled(body) || !body.matches(near.filter)) continue;
      for (let j = 0; j < body.parts.length; j++) changes[count++] = body.parts[j];
    }
    return count;
  }

  /** Whether a body has moved through the space between its poses since the last look. */
  #hasTravelled(body: Body): boolean {
    return body.movedAt > this.#seen && body.teleportedAt <= this.#seen;
  }

  #drives(body: Body): boolean {
    return this.#hasTravelled(body) && body.isDynamic;
  }

  /** Sets `#taken` to where `#start` goes if it is fixed to a body that moves between two poses. */
  #take(from: Pose, to: Pose): Pose {
    const start = this.#start, taken = this.#taken;
    const sin = to.sin * from.cos - to.cos * from.sin, cos = to.cos * from.cos + to.sin * from.sin;
    const x = start.x - from.x, z = start.z - from.z;
    taken.x = to.x + x * cos + z * sin;
    taken.y = to.y + (start.y - from.y);
    taken.z = to.z + z * cos - x * sin;
    return taken;
  }

  /**
   * Rides a mesh with no test of its triangles, if all that is near has moved as one with it. That is
   * so on a ship, or in a level that moves as a whole. Returns whether it was.
   */
  #rideInside(carrier: Body): boolean {
    const mover = this.#mover,
      { near } = mover,
      { x, y, z } = this.#take(this.#anchor, carrier.pose);
    if (mover.isAirborne || this.isCrushed || this.#hasOtherChanges(carrier)) return false;
    mover.dx = x - mover.x;
    mover.dz = z - mover.z;
    mover.aim().cover(this.#area);
    if (y < near.world.groundY || !mover.meshes()) return false;
    for (let i = 0; i < near.solidCount; i++) {
      const { owner } = near.parts[i];
      if (owner === carrier || !near.parts[i].meets(this.#area)) continue;
      if (owner.thing !== carrier.thing || !this.#hasTravelled(owner)) return false;
      const along = this.#take(owner.previous, owner.pose);
      if (Math.abs(along.x - x) + Math.abs(along.y - y) + Math.abs(along.z - z) > TOUCH) {
        return false;
      }
    }
    mover.x = x;
    mover.y = y;
    mover.z = z;
    this.#noteRide(carrier);
    mover.triggers.sweep();
    return true;
  }

  /** Whether anything but its carrier has changed near it. */
  #hasOtherChanges(carrier: Body): boolean {
    for (let i = this.#findChanges(); i-- > 0;) {
      if (this.#changes[i].owner.thing !== carrier.thing) return true;
    }
    return false;
  }

  #ride(carrier: Body): void {
    const mover = this.#mover;
    const taken = this.#take(this.#anchor, carrier.pose);
    const { isAirborne } = mover;
    mover.passesThrough = carrier.thing;
    mover.isAirborne = true;
    if (taken.y > mover.y) this.#lift();
    mover.moveX = taken.x - mover.x;
    mover.moveZ = taken.z - mover.z;
    mover.slide(false);
    if (taken.y < mover.y) this.#lift();
    for (let i = 0; i < MAX_SHOVES && mover.y < taken.y; i++) this.#dodgeCeiling();
    mover.isAirborne = isAirborne;
    mover.passesThrough = null;
    this.#noteRide(carrier);
  }

  #noteRide(carrier: Body): void {
    const mover = this.#mover, carried = this.carried, start = this.#start;
    if (!this.wasCarried) carried.copy(AT_REST);
    this.wasCarried = true;
    carried.x += mover.x - start.x;
    carried.y += mover.y - start.y;
    carried.z += mover.z - start.z;
    carried.rotation += carrier.pose.rotation - this.#anchor.rotation;
  }

  /** Takes it up or down to the height of `#taken`, as far as there is room. */
  #lift(): void {
    const mover = this.#mover;
    mover.look();
    mover.y = Math.max(mover.floorY, Math.min(this.#taken.y, mover.ceilingY - mover.height));
  }

  /** Lifted against the edge of a ceiling, it is nudged aside unless its centre is beneath that. */
  #dodgeCeiling(): void {
    const mover = this.#mover, { height } = mover;
    mover.height += CONTACT_GAP;
    const ceiling = mover.intruder(), probe = mover.aim();
    const isAtEdge = ceiling?.mesh
      ? mover.meshes()!.measureEdge(mover, probe)
      : ceiling && probe.overlaps(ceiling);
    mover.height = height;
    if (isAtEdge && probe.distance > 0) {
      mover.moveX = probe.nx * (probe.radius - probe.distance);
      mover.moveZ = probe.nz * (probe.radius - probe.distance);
      mover.slide(false);
    }
    this.#lift();
  }

  /** The probe as a moving body sees it: from where the body would have taken it, to where it is. */
  #aimRelative({ owner, mesh }: Part): Probe {
    const mover = this.#mover, from = this.#take(owner.previous, owner.pose);
    mover.dx = mover.dz = 0;
    const probe = mover.aim();
    probe.x = from.x;
    probe.z = from.z;
    probe.dx = mover.x - from.x;
    probe.dy = mover.y - from.y;
    probe.dz = mover.z - from.z;
    probe.bottom -= probe.dy;
    probe.top -= probe.dy;
    if (!mesh) return probe;
    mover.fitToMesh(probe);
    if (mover.isAirborne) return probe;
    // What is low enough to step onto does not shove it.
    probe.bottom += mover.shin;
    probe.shin = SAME_LEVEL;
    return probe;
  }

  #meetMovingTriggers(): void {
    for (let i = 0, count = this.#findChanges(); i < count; i++) {
      const part = this.#changes[i], body = part.owner;
      if (!body.isTrigger || !this.#hasTravelled(body)) continue;
      const probe = this.#aimRelative(part);
      if (probe.hits(part) && probe.enter > 0 && probe.leave < 1) this.#mover.triggers.visit(body);
    }
  }

  /** The moving part that ran into it first, other than one low enough to step onto. */
  #firstShover(carrier: Body | null): Part | null {
    const mover = this.#mover;
    let first: Part | null = null, soonest = 1;
    for (let i = 0, count = this.#findChanges(); i < count; i++) {
      const part = this.#changes[i], body = part.owner;
      if (!this.#drives(body) || body.thing === carrier?.thing) continue;
      if (!mover.isAirborne && part.top <= mover.y + mover.stepHeight) continue;
      const probe = this.#aimRelative(part);
      if (!probe.hits(part) || probe.enter > soonest) continue;
      if (probe.enter === soonest && !(first && compareParts(part, first) < 0)) continue;
      // One that overlapped it before is not arriving: `leadOut` sees to that.
      const rate = probe.dx * probe.nx + probe.dy * probe.ny + probe.dz * probe.nz;
      if (!(rate < 0 && rate * probe.enter < mover.radius / 2)) continue;
      first = part;
      soonest = probe.enter;
    }
    return first;
  }

  /** Moves it out ahead of a part. Returns whether it was left far behind instead. */
  #shove(part: Part): boolean {
    const mover = this.#mover, probe = this.#aimRelative(part), { x, y, z } = mover;
    probe.sweep(part);
    const { nx, ny, nz } = probe;
    const depth = (probe.enter - 1) * (probe.dx * nx + probe.dy * ny + probe.dz * nz);
    mover.passesThrough = part.owner.thing;
    if (Math.abs(ny) > FACES_UP) {
      this.#taken.y = y + (depth + 2 * SAME_LEVEL) / ny;
      if (part.mesh && ny > 0 && !mover.isAirborne) this.#taken.y += mover.shin;
      this.#lift();
    } else {
      mover.moveX = nx * depth / (1 - ny * ny);
      mover.moveZ = nz * depth / (1 - ny * ny);
      mover.slide(false);
    }
    mover.passesThrough = null;
    if (mover.isAirborne) {
      mover.leadX += mover.x - x;
      mover.leadY += mover.y - y;
      mover.leadZ += mover.z - z;
    }
    return depth - ((mover.x - x) * nx + (mover.y - y) * ny + (mover.z - z) * nz) > mover.radius;
  }
}
