import { cos, sin } from "../../core/math.ts";
import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL } from "../../core/tolerances.ts";
import type { Area } from "../../hitboxes/kernel/piece.ts";
import type { Probe } from "../../hitboxes/kernel/probe.ts";
import type { MeshWalking } from "../../hitboxes/mesh/walking/mesh_walking.ts";
import type { DrawnSurface } from "../../hitboxes/mesh/walking/surface.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { Part } from "../body.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import type { PhysicsProfile } from "./profiles.ts";
import { Stride } from "./stride.ts";
import type { ObstacleFilter } from "../types.ts";
import type { World } from "../world.ts";

/** `walkTo` takes strides of at most this many metres, so that each meets few parts. */
const LONGEST_STRIDE = 4;
/** A very long walk takes longer strides, and never more than this many. */
const MAX_STRIDES = 64;

const strides = /* @__PURE__ */ new WeakMap<World, Stride>();

/**
 * The rules of walking, which the controller moves by and the planners check by: an upright
 * cylinder that climbs steps and ramps, needs headroom, and falls off ledges. As with a `Probe`,
 * set the inputs, call a method, read the results.
 */
export class Walker {
  /** The character's radius plus the gap that it keeps. Must be above zero. */
  radius = 0;
  height = 0;
  stepHeight = 0;
  /** The greatest rise per metre that it stands on. */
  maxGradient = 0;
  /** The name of a thing that is not solid for the moment. */
  passesThrough: string | null = null;
  /** The number of the character that it is, for caches of what lies round each; or −1. */
  seat = -1;

  /** Where its soles are. */
  x = 0;
  y = 0;
  z = 0;
  /** In the air it keeps its height and climbs no step. `walk` sets this at a drop. */
  isAirborne = false;
  /** The move of `walk`. */
  dx = 0;
  dz = 0;
  /** Set while that move is the rest of one that a mesh stopped, whose triangles can be used again. */
  isSliding = false;

  /** Results of `walk`: the part of the move made, and the wall that ended it, with its normal. */
  fraction = 0;
  blocker: Part | null = null;
  nx = 0;
  nz = 0;
  /** Result of `walk` and `look`: the part underfoot; `null` for the ground or the air. */
  floor: Part | null = null;
  /** Results of `look`: where it would land, whether it would slide there, and the same overhead. */
  floorY = 0;
  isFloorSteep = false;
  ceilingY = 0;
  isCeilingSteep = false;

  readonly near: Neighbourhood;
  readonly #stride: Stride;

  /** `filter` is kept, not copied. */
  constructor(world: World, profile: PhysicsProfile, filter: ObstacleFilter) {
    this.near = new Neighbourhood(world, filter);
    if (!strides.has(world)) strides.set(world, new Stride());
    this.#stride = strides.get(world)!;
    this.setProfile(profile);
  }

  setProfile({ character, collision }: PhysicsProfile): void {
    const angle = collision.maxSlope * Math.PI / 180;
    this.radius = character.radius + CONTACT_GAP;
    this.height = character.height;
    this.stepHeight = collision.stepHeight;
    this.maxGradient = sin(angle) / Math.abs(cos(angle)) + SAME_LEVEL;
  }

  /** The height up to which the steep faces of a mesh pass through it. */
  get shin(): number {
    return Math.min(this.stepHeight, this.height / 2);
  }

  /** Puts its soles at a point. */
  standAt({ x, y, z }: Point3): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** The world's scratch probe as this cylinder and its move, with `near` covering both. */
  aim(): Probe {
    this.#cover();
    return this.#aimProbe();
  }

  /** Finds the area of its move, and has `near` cover that. */
  #cover(): Area {
    const { x, z, dx, dz, radius } = this, { area } = this.#stride;
    // Each is the move or else zero, with no branch to mispredict.
    const aheadX = (dx + Math.abs(dx)) / 2, aheadZ = (dz + Math.abs(dz)) / 2;
    area.minX = x + (dx - aheadX) - radius;
    area.minZ = z + (dz - aheadZ) - radius;
    area.maxX = x + aheadX + radius;
    area.maxZ = z + aheadZ + radius;
    this.near.cover(area);
    return area;
  }

  #aimProbe(): Probe {
    const { probe } = this.#stride;
    probe.x = this.x;
    probe.z = this.z;
    probe.radius = this.radius;
    probe.bottom = this.y + SAME_LEVEL;
    probe.top = this.y + this.height - SAME_LEVEL;
    probe.dx = this.dx;
    probe.dy = probe.shin = 0;
    probe.dz = this.dz;
    return probe;
  }

  /** Makes the aimed probe meet a mesh as a walker does, and only where it goes further in. */
  fitToMesh(probe: Probe): void {
    probe.bottom += MESH_LEVEL;
    probe.top -= MESH_LEVEL;
    probe.shin = this.shin + SAME_LEVEL;
    probe.maxGradient = this.maxGradient;
  }

  /** The rules for meshes, if the box round one meets what it last aimed at. */
  meshes(): MeshWalking | null {
    if (this.near.world.meshCount === 0) return null;
    this.near.select(this.#stride.area);
    return this.#selectedMeshes();
  }

  #selectedMeshes(): MeshWalking | null {
    const { selected, selectedCount } = this.near;
    for (let i = 0; i < selectedCount; i++) {
      const { mesh } = selected[i];
      if (mesh !== null) return this.#stride.meshes ??= mesh.createWalking();
    }
    return null;
  }

  /** Moves by `dx` and `dz`, or as far as the first wall. Returns whether it got all the way. */
  walk(): boolean {
    const { near } = this, area = this.#cover();
    near.select(area);
    if (near.selectedCount === 0 && (this.y === near.world.groundY || this.isAirborne)) {
      this.blocker = this.floor = null;
      this.fraction = 1;
      this.x += this.dx;
      this.z += this.dz;
      return true;
    }
    const meshes = this.#selectedMeshes();
    if (meshes?.stride.take(this)) return this.blocker === null;
    if (meshes) near.select(area);
    this.#aimProbe();
    this.#stride.take(this);
    return this.blocker === null;
  }

  /** Walks straight to a point. False, somewhere on the way, if it meets a wall or a drop. */
  walkTo(to: PointXZ): boolean {
    const span = Math.max(Math.abs(to.x - this.x), Math.abs(to.z - this.z));
    this.isAirborne = false;
    for (
      let left = Math.min(MAX_STRIDES, Math.floor(span / LONGEST_STRIDE) + 1);
      left > 0;
      left--
    ) {
      this.dx = (to.x - this.x) / left;
      this.dz = (to.z - this.z) / left;
      if (!this.walk() || this.isAirborne) return false;
    }
    return true;
  }

  /**
   * For one that rests on a steep face or is under one: finds the level move, as `nx`, `nz` and the
   * returned length, that lets its soles go on to `y`. `floor` must be as `look` left it.
   */
  findSlope(y: number): number {
    const { floor, radius } = this;
    if (y < this.y && !floor!.mesh) {
      const probe = this.aim();
      probe.bottom = y;
      probe.measure(probe.section(floor!));
      this.nx = probe.nx;
      this.nz = probe.nz;
      return probe.radius - probe.distance;
    }
    this.radius += 2 * Math.abs(y - this.y) + CONTACT_GAP;
    this.aim();
    this.radius = radius;
    const slope = this.meshes()!.findSlope(this, y - this.y);
    this.nx = slope.nx;
    this.nz = slope.nz;
    return slope.way;
  }

  /** The surface to draw it on, if it stands on or beside triangles. Valid until the next call. */
  findSurface(): DrawnSurface | null {
    if (this.near.world.meshCount === 0) return null;
    this.dx = this.dz = 0;
    let meshes = this.floor?.mesh && this.#stride.meshes;
    if (!meshes) {
      this.#cover();
      meshes = this.meshes();
    }
    return meshes?.surface.find(this) ? meshes.surface : null;
  }

  /** The first solid that it overlaps where it is, or `null`. With `bare`, the gap is not needed. */
  intruder(bare: boolean = false): Part | null {
    this.dx = this.dz = 0;
    const probe = this.aim();
    if (bare) probe.radius -= CONTACT_GAP;
    let first = (this.meshes()?.intruder(this, bare) ?? null) as Part | null;
    const { parts, solidCount } = this.near;
    for (let i = 0; i < solidCount; i++) {
      const part = parts[i];
      if (part.mesh || (first && first.owner.order < part.owner.order)) continue;
      if (probe.overlaps(part) && part.owner.thing !== this.passesThrough) first = part;
    }
    return first;
  }

  /** Finds what is straight below and above it. */
  look(): void {
    this.dx = this.dz = 0;
    const probe = this.aim(), { parts, solidCount, world } = this.near;
    let floorY = world.groundY, ceilingY = Infinity, nearest = Infinity;
    this.floor = null;
    this.isFloorSteep = this.isCeilingSteep = false;
    for (let i = 0; i < solidCount; i++) {
      const part = parts[i];
      if (!probe.restsOn(part) || part.owner.thing === this.passesThrough) continue;
      const distance = probe.distance;
      if (part.bottom >= probe.top && part.bottom < ceilingY) ceilingY = part.bottom;
      // A ramp that has come within the gap widens below, so it is slid off like a steep one.
      const isAgainst = part.slope > 0 && probe.height > probe.bottom && part.bottom < this.y;
      const height = isAgainst ? this.y : probe.height;
      if (height > probe.bottom || height < floorY - SAME_LEVEL) continue;
      const isSteep = isAgainst ||
        (part.slope > this.maxGradient && height < part.top - this.stepHeight);
      // On one level, a floor beats a slope, and then what is most under it, or was added first.
      const isBetter = isSteep === this.isFloorSteep ? distance < nearest : !isSteep;
      if (height > floorY + SAME_LEVEL || isBetter) {
        this.floor = part;
        this.isFloorSteep = isSteep;
        nearest = distance;
      }
      if (height > floorY) floorY = height;
    }
    this.floorY = floorY;
    this.ceilingY = ceilingY;
    this.meshes()?.look(this);
  }
}
