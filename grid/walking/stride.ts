// One straight move of a walker, followed exactly from event to event. The events are the moments
// at which its disc enters and leaves a footprint; between them only ramps change its height.
//
//   from the side                              ______________ ceiling
//                                 ________
//                      __________|  step  |‾‾‾‾‾‾‾‾‾‾|  too high: a wall
//        ●────────────●  kerb    ●        ●          ×
//      start        enter      enter    leave      enter
//
// Each part that the disc crosses starts AHEAD. When the disc enters it, it becomes a FLOOR, a
// CEILING or a SLOPE, or else it is a wall and the move ends. When the disc leaves, it is BEHIND.

import { HAIR, MIN_TREAD, SAME_LEVEL, SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { Area, STRIDE } from "../../hitboxes/kernel/piece.ts";
import { Probe } from "../../hitboxes/kernel/probe.ts";
import type { MeshWalking } from "../../hitboxes/mesh/walking/mesh_walking.ts";
import type { Part } from "../body.ts";
import type { Walker } from "./walker.ts";

// What a part is to the walker at the moment. A slope is a ramp that it cannot get onto here.
const AHEAD = 0, FLOOR = 1, CEILING = 2, SLOPE = 3, BEHIND = 4;

/** The stretch of a move, in fractions of it, over which the disc overlaps a footprint. */
class Crossing {
  part!: Part;
  enter = 0;
  leave = 0;
  /** Whether this is the whole of a steep ramp, which has a second crossing for its crest. */
  isSteep = false;
  role = AHEAD;
}

/** The scratch and the rules of a move. All the walkers of a world share one. */
export class Stride {
  readonly probe = new Probe();
  readonly area = new Area();
  /** The same for moves near triangles, from the first mesh that a walker meets. */
  meshes: MeshWalking | null = null;
  readonly #crossings: Crossing[] = [];
  #count = 0;
  #walker!: Walker;
  /** A level floor that the whole move stays on. It stands in for the ground, and has no crossing. */
  #slab: Part | null = null;
  /** The height that it cannot go below: the ground, or its own in the air. */
  #base = 0;
  /** The highest floor that it stands on by a whole tread. Steps are measured from here. */
  #footing = 0;
  #ceiling = 0;
  /** The fraction of the move within which two events are one. */
  #moment = 0;

  /** Does `Walker.walk`, with the probe aimed and the solids that meet `area` selected. */
  take(walker: Walker): void {
    const probe = this.probe, groundY = walker.near.world.groundY;
    this.#walker = walker;
    this.#findCrossings(!walker.isAirborne && walker.y >= groundY && walker.radius >= MIN_TREAD);
    walker.blocker = walker.floor = null;
    walker.fraction = 1;
    const slab = this.#slab;
    if (this.#count > 0 || !(slab || walker.isAirborne || walker.y === groundY)) {
      this.#base = slab || walker.isAirborne ? walker.y : groundY;
      this.#follow();
    }
    if (slab && !walker.isAirborne) walker.floor ??= slab;
    walker.x += probe.dx * walker.fraction;
    walker.z += probe.dz * walker.fraction;
  }

  #findCrossings(mayHaveSlab: boolean): void {
    const { probe } = this, walker = this.#walker, { selected, selectedCount } = walker.near;
    this.#count = 0;
    this.#slab = null;
    for (let i = 0; i < selectedCount; i++) {
      const part = selected[i];
      if (part.mesh || part.owner.thing === walker.passesThrough) continue;
      if (mayHaveSlab && !this.#slab && part.top === walker.y && this.#staysOn(part)) {
        this.#slab = part;
        continue;
      }
      // A steep ramp is a slope, and a floor within a step of its crest.
      const isSteep = part.slope > walker.maxGradient;
      probe.bottom = -Infinity;
      this.#addCrossing(part, isSteep);
      probe.bottom = part.top - walker.stepHeight - 2 * TOUCH;
      if (isSteep) this.#addCrossing(part, false);
    }
    // Another floor at the slab's level may be more under the walker.
    for (let i = 0; this.#slab && i < this.#count; i++) {
      const { slope, top } = this.#crossings[i].part;
      if (slope > 0 || Math.abs(top - walker.y) <= 2 * SAME_LEVEL) {
        return this.#findCrossings(false);
      }
    }
  }

  /** Whether a part is level, and has the axis over it at both ends of the move. */
  #staysOn({ outline, slope, radius }: Part): boolean {
    const { x, z, dx, dz } = this.probe;
    for (let i = 0; i < outline.length; i += STRIDE) {
      const out = (x - outline[i]) * outline[i + 2] + (z - outline[i + 1]) * outline[i + 3];
      if (out > 0 || out + dx * outline[i + 2] + dz * outline[i + 3] > 0) return false;
    }
    return slope === 0 && radius === 0;
  }

  #addCrossing(part: Part, isSteep: boolean): void {
    const probe = this.probe;
    if (!probe.cross(probe.section(part)) || probe.enter >= 1 || probe.leave <= 0) return;
    const crossing = this.#crossings[this.#count++] ??= new Crossing();
    crossing.part = part;
    crossing.enter = Math.max(0, probe.enter);
    crossing.leave = probe.leave;
    crossing.isSteep = isSteep;
    crossing.role = AHEAD;
  }

  #follow(): void {
    const walker = this.#walker, probe = this.probe, crossings = this.#crossings;
    const { dx, dz } = probe, moment = this.#moment = SWEEP_END / Math.sqrt(dx * dx + dz * dz);
    for (let i = 0; i < this.#count; i++) {
      if (crossings[i].enter === 0) this.#admitAsItStands(crossings[i]);
    }
    this.#settle(true);

    // Each pass moves a crossing on to a later role, or ends the move.
    for (let now = 0, arrivalY = walker.y, arrivalFloor = walker.floor;;) {
      const next = this.#nextEvent();
      walker.fraction -= now;
      const isBarred = this.#meetSlopes(next);
      const elapsed = walker.fraction;
      walker.fraction = now = isBarred ? now + elapsed : next ? timeOf(next) : 1;
      probe.x = walker.x + dx * now;
      probe.z = walker.z + dz * now;
      if (elapsed > moment) {
        this.#settle(false);
        arrivalY = walker.y;
        arrivalFloor = walker.floor;
      }
      if (!next && !isBarred) return;
      if (!isBarred && this.#pass(next!)) continue;
      // It does not climb what it has only just touched.
      if (walker.y > arrivalY) {
        walker.y = arrivalY;
        walker.floor = arrivalFloor;
      }
      return;
    }
  }

  /** The crossing that changes role next, if one does. Sets the walker's `fraction` to when. */
  #nextEvent(): Crossing | null {
    let next: Crossing | null = null, soonest = 1;
    for (let i = 0; i < this.#count; i++) {
      const crossing = this.#crossings[i], time = timeOf(crossing);
      if (crossing.role === BEHIND || time >= soonest) continue;
      next = crossing;
      soonest = time;
    }
    this.#walker.fraction = soonest;
    return next;
  }

  /** Enters or leaves a footprint. False if that is a wall. */
  #pass(crossing: Crossing): boolean {
    const walker = this.#walker, probe = this.probe;
    if (crossing.role !== AHEAD) crossing.role = BEHIND;
    else if (!this.#admitAsItStands(crossing)) {
      const isStep = !walker.isAirborne &&
        probe.height <= this.#footing + walker.stepHeight + SAME_LEVEL &&
        probe.height + walker.height <= this.#ceiling + SAME_LEVEL;
      crossing.role = isStep ? FLOOR : crossing.part.slope > 0 ? SLOPE : BEHIND;
      if (crossing.role === BEHIND) {
        probe.enter = 0;
        probe.leave = 1;
        if (!probe.stoppedBy(crossing.part)) return true;
        this.#block(crossing.part);
        return false;
      }
    }
    this.#settle(crossing.role === BEHIND);
    return true;
  }

  /** Gives a part its role, if the walker need not climb for that. Leaves its height in the probe. */
  #admitAsItStands(crossing: Crossing): boolean {
    const walker = this.#walker, part = crossing.part;
    this.probe.rest(part);
    if (part.bottom >= walker.y + walker.height - SAME_LEVEL) crossing.role = CEILING;
    else if (crossing.isSteep) crossing.role = SLOPE;
    else if (this.probe.height <= walker.y + SAME_LEVEL) crossing.role = FLOOR;
    return crossing.role !== AHEAD;
  }

  /**
   * Puts the walker on the highest of its floors. It stays where it was, in the air, if that would
   * put it into a slope or, `atLedge`, more than a step down.
   */
  #settle(atLedge: boolean): void {
    const walker = this.#walker, probe = this.probe, from = walker.y;
    let y = this.#base, footing = y, ceiling = Infinity, nearest = Infinity;
    let floor: Part | null = null, hasSlope = false;
    for (let i = 0; i < this.#count; i++) {
      const { part, role } = this.#crossings[i];
      if (role === CEILING && part.bottom < ceiling) ceiling = part.bottom;
      hasSlope ||= role === SLOPE;
      if (role !== FLOOR) continue;
      probe.rest(part);
      probe.measure(part);
      const { height, distance } = probe;
      if (height > footing && distance <= probe.radius - MIN_TREAD) footing = height;
      // Of floors on one level, it stands on the one that is most under it.
      if (height > y + SAME_LEVEL || (height >= y - SAME_LEVEL && distance < nearest)) {
        floor = part;
        nearest = distance;
      }
      if (height > y) y = height;
    }
    walker.y = y;
    walker.floor = floor;
    this.#footing = footing;
    this.#ceiling = ceiling;
    if (y >= from - SAME_LEVEL) return;
    const isDrop = atLedge && from > footing + walker.stepHeight + SAME_LEVEL;
    if (!isDrop && !(hasSlope && this.#isInSlope())) return;
    walker.y = this.#base = from;
    walker.floor = null;
    walker.isAirborne = true;
  }

  #isInSlope(): boolean {
    const probe = this.probe;
    probe.bottom = this.#walker.y + SAME_LEVEL;
    probe.top = Infinity;
    for (let i = 0; i < this.#count; i++) {
      const { part, role } = this.#crossings[i];
      if (role === SLOPE && probe.overlaps(part)) return true;
    }
    return false;
  }

  /**
   * Ramps turn into walls part of the way up: a slope at the soles, and a floor where the head
   * would meet the ceiling. Returns whether one does within the walker's `fraction`, and shortens
   * that.
   */
  #meetSlopes(next: Crossing | null): boolean {
    const walker = this.#walker, probe = this.probe;
    for (let i = 0; i < this.#count; i++) {
      const { part, role, isSteep } = this.#crossings[i];
      if (isSteep && part.top <= walker.y + walker.stepHeight + SAME_LEVEL) continue;
      if (role === FLOOR && part.slope > 0) {
        probe.bottom = this.#ceiling - walker.height - TOUCH;
        this.#meetSection(part, false);
      } else if (role === SLOPE) {
        // From the side, a slope is met together with its crest, which may be a step.
        const isCrestNext = next !== null && next.part === part && next.role === AHEAD;
        probe.bottom = walker.y;
        this.#meetSection(part, isCrestNext);
        if (walker.floor?.slope && !isCrestNext) this.#meetDownhill(part, walker.floor);
      }
    }
    return walker.blocker !== null;
  }

  /** Stops where going down `ramp` runs into a slope. The wall is the crease between the two. */
  #meetDownhill(slope: Part, ramp: Part): void {
    const walker = this.#walker, probe = this.probe, { x, z, dx, dz } = probe, { y } = walker;
    probe.x += dx * walker.fraction;
    probe.z += dz * walker.fraction;
    probe.rest(ramp);
    probe.x = x;
    probe.z = z;
    if (probe.height >= y - TOUCH) return;
    probe.dy = (probe.height - y) / walker.fraction;
    probe.top = Infinity;
    if (!probe.sweep(slope) || probe.enter > walker.fraction || probe.leave <= 0) return;

    const enter = Math.max(0, probe.enter);
    probe.x += dx * enter;
    probe.z += dz * enter;
    probe.bottom += probe.dy * enter;
    this.#findCrease(slope, ramp);
    probe.x = x;
    probe.z = z;
    if (dx * probe.nx + dz * probe.nz > -TOUCH) return;
    walker.fraction = enter;
    this.#block(slope);
  }

  /** Leaves in the probe the level normal of the line along which it touches both. */
  #findCrease(slope: Part, ramp: Part): void {
    const probe = this.probe;
    probe.measure(probe.section(slope));
    // How far the slope draws back for each metre that the soles rise.
    const facing = probe.nx * slope.outline[3] - probe.nz * slope.outline[2];
    const retreat = probe.bottom > slope.bottom ? Math.max(0, facing) / slope.slope : 0;
    const { x, z } = probe;
    let { nx, nz } = probe;
    // Add that much of the ramp's gradient, which is measured on either side.
    for (let side = -1; side <= 1; side += 2) {
      probe.x = x + side * HAIR;
      probe.z = z;
      probe.rest(ramp);
      nx += retreat * side * (probe.height - probe.bottom) / (2 * HAIR);
      probe.x = x;
      probe.z = z + side * HAIR;
      probe.rest(ramp);
      nz += retreat * side * (probe.height - probe.bottom) / (2 * HAIR);
    }
    const size = Math.sqrt(nx * nx + nz * nz) || 1;
    probe.nx = nx / size;
    probe.nz = nz / size;
  }

  /** Stops at the part of a ramp above the probe's bottom. With `yields`, a tie does not stop. */
  #meetSection(part: Part, yields: boolean): void {
    const walker = this.#walker, probe = this.probe;
    if (probe.bottom >= part.top - SAME_LEVEL || !probe.cross(probe.section(part))) return;
    if (!probe.stoppedBy(part) || probe.enter > walker.fraction) return;
    if (yields && probe.enter > walker.fraction - this.#moment) return;
    walker.fraction = probe.enter;
    this.#block(part);
  }

  #block(part: Part): void {
    const walker = this.#walker;
    walker.blocker = part;
    walker.nx = this.probe.nx;
    walker.nz = this.probe.nz;
  }
}

function timeOf(crossing: Crossing): number {
  return crossing.role === AHEAD ? crossing.enter : crossing.leave;
}
