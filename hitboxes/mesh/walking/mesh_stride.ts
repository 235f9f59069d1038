// One straight move of a walker among triangles, followed from event to event. The events are the
// moments at which its disc enters and leaves a floor, so the outcome does not depend on how a walk
// is cut into frames. Between two events it goes along a chord, which is swept against the rest:
//
//                         ceiling
//                      ‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾
//                                   ___●___ ×   a chord stops at a wall or a ceiling
//                    ●____●___---‾‾‾
//        ●___________● ← a step: an upright chord
//      start       enter  enter     leave

import { HAIR, MESH_LEVEL, SAME_LEVEL, SEAM, SWEEP_END } from "../../../core/tolerances.ts";
import { AHEAD, type FloorCrossing, FloorTrack, IN_THE_WAY, UNDERFOOT } from "./floor_track.ts";
import { Glide } from "./glide.ts";
import type { NearTriangle, NearTriangles, WalkingCylinder } from "./near_triangles.ts";

/** A long move is made in legs of at most this many metres, so that each meets few triangles. */
const LONGEST_LEG = 0.5;
/** A ceiling whose unit normal has less y than this is level, or all but. */
const LEVEL_CEILING = -0.999;
/** A chord of this many metres is short enough, however the floor curves. */
const SHORTEST_CHORD = 0.01;
/** Most chords that it tries between two events. Each is nearer to the floor than the last. */
const MAX_CHORDS = 12;
/** The sine of the angle within which a move runs along a crease. */
const ALONG_CREASE = 0.05;
/** The least angle, in radians, by which it is turned away from a crease that curves. */
const LEAST_LEAN = 1e-3;

/** The scratch and the rules of a move among triangles. */
export class MeshStride {
  readonly #near: NearTriangles;
  readonly #track: FloorTrack;
  readonly #glide: Glide;
  #walker!: WalkingCylinder;
  /** The triangles that may stop it. */
  readonly #obstacles: NearTriangle[] = [];
  #obstacleCount = 0;

  /** The fraction of the leg up to which the way has been swept. The walker's `y` is that there. */
  #swept = 0;
  /** How far up or down the soles may go in this leg, and the furthest that they have tried to. */
  #range = 0;
  #furthest = 0;
  /** The far end of a chord. */
  #toTime = 0;
  #toY = 0;
  /** Where a chord was stopped: the part of it that is free, the triangle, and its normal. */
  readonly #hit = {
    fraction: NaN,
    triangle: null as NearTriangle | null,
    nx: NaN,
    ny: NaN,
    nz: NaN,
  };
  /** When it last stepped up, and from what height. */
  #stepTime = 0;
  #stepFrom = 0;

  constructor(near: NearTriangles) {
    this.#near = near;
    this.#glide = new Glide(near);
    this.#track = new FloorTrack(near);
  }

  /** Does `Walker.walk`. False, with nothing done, if no triangle of a mesh is near the move. */
  take(walker: WalkingCylinder): boolean {
    const near = this.#near,
      track = this.#track,
      { x, z, dx, dz, maxGradient } = walker;
    const length = Math.sqrt(dx * dx + dz * dz), legs = Math.ceil(length / LONGEST_LEG) || 1;
    this.#walker = walker;
    let done = 0;
    for (let leg = 1; leg <= legs;) {
      const part = leg / legs - done;
      near.dx = track.dx = dx * part;
      near.dz = track.dz = dz * part;
      // Most legs keep to one slope, and need only the triangles near that.
      this.#range = length * part * maxGradient + SEAM;
      this.#cover();
      if (legs === 1 && done === 0 && near.meshCount === 0) return false;
      near.addUprights();
      if (this.#glide.take(walker)) this.#swept = this.#glide.fraction;
      else this.#takeLeg();
      done = this.#swept === 1 ? leg++ / legs : done + part * this.#swept;
      walker.x = x + dx * done;
      walker.z = z + dz * done;
      if (walker.blocker) break;
    }
    walker.fraction = done;
    return true;
  }

  /** Covers the leg, for soles that stay within `#range` of their height. */
  #cover(): void {
    const walker = this.#walker, near = this.#near;
    near.reach = walker.radius;
    near.below = this.#range + Math.max(walker.stepHeight, walker.radius * walker.maxGradient);
    near.above = this.#range + walker.height + walker.stepHeight;
    if (walker.isSliding) near.cover(walker);
    else near.gather(walker);
  }

  #takeLeg(): void {
    const walker = this.#walker, { y, isAirborne } = walker;
    this.#tryLeg();
    if (this.#furthest <= this.#range) return;
    walker.y = y;
    walker.isAirborne = isAirborne;
    // A leg ends once the walker is a step from where it began, so this is enough for any.
    this.#range += 2 * walker.stepHeight + walker.radius * walker.maxGradient;
    this.#cover();
    this.#near.addUprights();
    this.#tryLeg();
  }

  #tryLeg(): void {
    const walker = this.#walker, track = this.#track;
    track.x = walker.x;
    track.z = walker.z;
    track.base = walker.near.world.groundY;
    if (walker.isAirborne) track.base = walker.y;
    walker.blocker = null;
    this.#swept = this.#furthest = 0;
    this.#stepTime = -Infinity;
    track.startY = walker.y;
    this.#sort();
    this.#follow();
    track.time = this.#swept;
    // It does not climb what it has only just touched.
    if (walker.blocker && track.time - this.#stepTime <= track.moment) walker.y = this.#stepFrom;
    track.aim();
    track.y = walker.y;
    walker.floor = track.findFloor();
  }

  /** Sorts the triangles that the leg may touch into floors and obstacles. */
  #sort(): void {
    const near = this.#near, track = this.#track, { list } = near;
    track.start();
    const soles = Math.max(track.lowest, track.startY - this.#range);
    this.#obstacleCount = 0;
    for (let i = 0; i < near.count; i++) {
      const triangle = list[i];
      const lowest = triangle.sparesShins ? soles + near.shin : track.lowest;
      if (triangle.maxY < lowest - MESH_LEVEL) continue;
      if (triangle.isFloor) track.add(triangle);
      else this.#obstacles[this.#obstacleCount++] = triangle;
    }
  }

  /** Goes from event to event, until the leg's end, a wall, or a step's height from its start. */
  #follow(): void {
    const walker = this.#walker, track = this.#track, { crossings, startY } = track;
    this.#passEvents();

    for (let now = 0; now < 1;) {
      let next = 1;
      for (let i = 0; i < track.count; i++) {
        const { role, enter, leave } = crossings[i];
        if (role === AHEAD && enter < next) next = enter;
        if (role === UNDERFOOT && leave > now && leave < next) next = leave;
      }
      if (!this.#goTo(now, next)) return;
      now = next;
      if (now === 1) break;
      this.#passEvents();
      if (walker.blocker) return;
      const isFar = Math.abs(walker.y - startY) > walker.stepHeight + SEAM;
      if (isFar && now > this.#stepTime + 2 * track.moment) break;
    }
    this.#catchUp();
  }

  /** Follows the floor between two events. A level stretch is swept later, together with the next. */
  #goTo(from: number, to: number): boolean {
    const track = this.#track;
    track.time = to;
    track.aim();
    track.findHeight(false);
    if (track.y === this.#walker.y) return true;
    const { y } = track;
    track.time = from;
    if (!this.#catchUp()) return false;
    this.#toTime = to;
    this.#toY = y;
    return this.#advance();
  }

  /** Sweeps the level stretch that ends at the track's `time`. */
  #catchUp(): boolean {
    this.#toTime = this.#track.time;
    this.#toY = this.#walker.y;
    return this.#toTime === this.#swept || this.#advance();
  }

  /** Enters and leaves the floors whose time has come. Steps are last, once all ceilings are known. */
  #passEvents(): void {
    const walker = this.#walker, track = this.#track, { crossings, time } = track;
    const highestStep = walker.y + SEAM + (walker.isAirborne ? 0 : walker.stepHeight);
    let hasSteps = false;
    track.aim();
    for (let i = 0; i < track.count; i++) {
      const crossing = crossings[i];
      if (crossing.role !== AHEAD || crossing.enter > time) continue;
      track.y = crossing.triangle.maxY;
      if (track.y > walker.y + SAME_LEVEL) track.restOn(crossing);
      if (track.y <= walker.y + SAME_LEVEL) crossing.role = UNDERFOOT;
      else if (track.y > highestStep) this.#bar(crossing);
      else hasSteps = true;
    }
    for (let i = 0; hasSteps && i < track.count && !walker.blocker; i++) {
      const crossing = crossings[i];
      if (crossing.role !== AHEAD || crossing.enter > time) continue;
      if (this.#stepOnto(crossing)) crossing.role = UNDERFOOT;
      else this.#bar(crossing);
    }
    if (!walker.blocker) this.#settle();
  }

  /** Makes a wall or a ceiling of a floor. */
  #bar(crossing: FloorCrossing): void {
    crossing.role = IN_THE_WAY;
    this.#obstacles[this.#obstacleCount++] = crossing.triangle;
  }

  /** Climbs onto a floor, if that is within a step of its footing and there is room overhead. */
  #stepOnto(crossing: FloorCrossing): boolean {
    const walker = this.#walker, track = this.#track;
    track.aim();
    track.restOn(crossing);
    const { y } = track;
    if (y <= walker.y) return true;
    if (y > walker.y + SEAM) {
      track.findFooting();
      if (y > track.y + walker.stepHeight + MESH_LEVEL) return false;
    }
    if (!this.#catchUp()) return false;
    this.#toY = y;
    if (this.#isStopped()) return false;
    if (this.#stepTime < track.time - track.moment) {
      this.#stepTime = track.time;
      this.#stepFrom = walker.y;
    }
    walker.y = y;
    return true;
  }

  /** Steps down after leaving a floor. It is in the air if that is too far, or into a steep face. */
  #settle(): void {
    const walker = this.#walker, track = this.#track;
    if (walker.isAirborne) track.base = walker.y;
    track.aim();
    track.findHeight(true);
    const { y } = track;
    if (y === walker.y || !this.#catchUp()) return;
    this.#toY = y;
    const isDrop = y < walker.y - SAME_LEVEL &&
      (y < walker.y - walker.stepHeight - MESH_LEVEL || this.#isStopped());
    if (!isDrop) walker.y = y;
    else {
      walker.isAirborne = true;
      track.base = walker.y;
    }
  }

  /**
   * Goes to the far end of a chord, or stops at what is in the way. A floor need not be straight, so
   * where a chord is stopped off the floor, it tries the chord to the floor at that point.
   */
  #advance(): boolean {
    const walker = this.#walker, track = this.#track, hit = this.#hit;
    const goalTime = this.#toTime, goalY = this.#toY;
    for (let chords = 1;;) {
      if (this.#obstacleCount > 0) this.#hugFloor();
      if (!this.#isStopped()) {
        walker.y = this.#toY;
        track.time = this.#swept = this.#toTime;
        if (this.#toTime === goalTime) return true;
        this.#toTime = goalTime;
        this.#toY = goalY;
        continue;
      }
      const rise = this.#toY - walker.y, span = this.#toTime - this.#swept;
      if (++chords > MAX_CHORDS) hit.fraction = 0;
      track.time = this.#swept + span * hit.fraction;
      track.aim();
      track.findHeight(false);
      if (hit.fraction === 0) track.y = walker.y;
      if (Math.abs(track.y - (walker.y + rise * hit.fraction)) > SWEEP_END) {
        this.#toTime = track.time;
        this.#toY = track.y;
        continue;
      }
      walker.y = track.y;
      this.#swept = track.time;
      this.#block(rise / span);
      return false;
    }
  }

  /** Halves the chord until its middle is on the floor. Else it might pass under what a bump lifts it into. */
  #hugFloor(): void {
    const track = this.#track, { y } = this.#walker;
    const length = Math.abs(track.dx) + Math.abs(track.dz);
    while (this.#toY !== y && (this.#toTime - this.#swept) * length > SHORTEST_CHORD) {
      track.time = (this.#swept + this.#toTime) / 2;
      track.aim();
      track.findHeight(false);
      if (Math.abs(track.y - (y + this.#toY) / 2) < SEAM) return;
      this.#toTime = track.time;
      this.#toY = track.y;
    }
  }

  /** Whether an obstacle stops the chord from where it has swept to the far end. Fills in `#hit`. */
  #isStopped(): boolean {
    const strayed = Math.abs(this.#toY - this.#track.startY);
    if (strayed > this.#furthest) this.#furthest = strayed;
    if (this.#obstacleCount === 0) return false;
    const near = this.#near, track = this.#track, hit = this.#hit, { probe } = near;
    const { y, height } = this.#walker, span = this.#toTime - this.#swept, dy = this.#toY - y;
    probe.x = track.x + track.dx * this.#swept;
    probe.z = track.z + track.dz * this.#swept;
    probe.dx = track.dx * span;
    probe.dy = dy;
    probe.dz = track.dz * span;
    near.soles = y;
    near.head = y + height;
    hit.fraction = Infinity;
    for (let i = 0; i < this.#obstacleCount; i++) {
      const triangle = this.#obstacles[i];
      near.fit(triangle);
      if (triangle.maxY < probe.bottom + (dy < 0 ? dy : 0)) continue;
      if (triangle.minY > probe.top + (dy > 0 ? dy : 0)) continue;
      if (!probe.sweep(triangle) || probe.enter >= hit.fraction) continue;
      hit.fraction = probe.enter;
      hit.triangle = triangle;
      hit.nx = probe.nx;
      hit.ny = probe.ny;
      hit.nz = probe.nz;
    }
    if (hit.fraction > 1) return false;
    if (dy > 0 && hit.ny < LEVEL_CEILING) {
      // It stops short of the slack, which it needs to get along that ceiling.
      const closing = -(probe.dx * hit.nx + dy * hit.ny + probe.dz * hit.nz);
      hit.fraction = Math.max(0, hit.fraction - MESH_LEVEL / closing);
    }
    return true;
  }

  /**
   * Reports the hit as a wall. Against a face that leans, the wall is the crease between that face
   * and the floor. `climb` is the chord's rise over the whole leg.
   */
  #block(climb: number): void {
    const walker = this.#walker, track = this.#track, { probe } = this.#near;
    const { triangle, ny } = this.#hit, { dx, dz } = track, length = Math.sqrt(dx * dx + dz * dz);
    let { nx, nz } = this.#hit;
    const ofChord = (dx * nx + dz * nz + climb * ny) / length;
    // Add the floor's gradient, which is measured on either side.
    for (let i = 0; i < 4 && ny !== 0; i++) {
      const side = i & 1 ? HAIR : -HAIR;
      track.aim();
      if (i < 2) probe.x += side;
      else probe.z += side;
      track.findHeight(false);
      const part = ny * (track.y - walker.y) / (2 * side);
      if (i < 2) nx += part;
      else nz += part;
    }
    // A move along a crease that curves would be stopped again at once, so it is turned away.
    const ofFloor = (dx * nx + dz * nz) / length, size = Math.sqrt(nx * nx + nz * nz);
    if (ny !== 0 && ofFloor >= -ALONG_CREASE * size && ofFloor - ofChord > SWEEP_END * size / 100) {
      const lean = Math.min(2 * ofChord, -LEAST_LEAN * size) - ofFloor;
      nx += lean * dx / length;
      nz += lean * dz / length;
    }
    const scale = 1 / Math.sqrt(nx * nx + nz * nz);
    walker.blocker = triangle!.piece;
    walker.nx = scale < Infinity ? nx * scale : -dx / length;
    walker.nz = scale < Infinity ? nz * scale : -dz / length;
  }
}
