// Solid characters, which block each other. They have a broad phase of their own, so that queries
// and planners never see them.

import { cos, sin } from "../core/math.ts";
import { CONTACT_GAP, SAME_LEVEL } from "../core/tolerances.ts";
import { BroadPhase } from "../grid/broad_phase.ts";
import type { World } from "../grid/world.ts";
import { Area, Piece } from "../hitboxes/kernel/piece.ts";
import type { Slider } from "./slide.ts";

/** Most overlaps that one update resolves. */
const MAX_PARTINGS = 3;
/** How far past its rim, in metres, a character that the world has moved wakes the others. */
const WAKING_RANGE = 0.5;

/** What one character may do to another, outside the other's update. */
export interface Neighbour {
  readonly mover: Slider;
  /** Feels what the world has done since its last update. */
  catchUp(): void;
  /** Slides aside. */
  shift(x: number, z: number): void;
}

/** The solid characters of one world. */
class SolidCharacters {
  readonly index = new BroadPhase<Member>();
  readonly area = new Area();
  readonly found: Piece<Member>[] = [];
  size = 0;
  isParting = false;
}

const crowds = /* @__PURE__ */ new WeakMap<World, SolidCharacters>();

/** The solid characters of a world, if it has had any. */
export function crowdOf(world: World): SolidCharacters | undefined {
  return crowds.get(world);
}

/** A solid character, as the others see it. */
export class Member {
  readonly disc: Piece<Member> = new Piece([0, 0]);
  readonly crowd: SolidCharacters;
  /** Results of `meet`: the part of the move that is free, and the normal at its end. */
  fraction = 0;
  nx = 0;
  nz = 0;
  /** Its claim to the right of way, where the lowest wins; Infinity unless it is on a trip. */
  rank = Infinity;
  /** The character that it is letting through. */
  guest: Member | null = null;
  /** The unit direction in which it wants to go; zero while it waits. */
  wayX = 0;
  wayZ = 0;
  readonly mover: Slider;
  readonly #character: Neighbour;

  constructor(character: Neighbour) {
    this.#character = character;
    this.mover = character.mover;
    const world = this.mover.near.world;
    if (!crowds.has(world)) crowds.set(world, new SolidCharacters());
    this.crowd = crowds.get(world)!;
    this.crowd.size++;
    this.disc.owner = this;
    this.show();
  }

  /** Tells the others where the character is. */
  show(): void {
    const { disc, mover } = this, radius = disc.radius = mover.radius - CONTACT_GAP;
    disc.minX = (disc.outline[0] = mover.x) - radius;
    disc.minZ = (disc.outline[1] = mover.z) - radius;
    disc.maxX = mover.x + radius;
    disc.maxZ = mover.z + radius;
    disc.bottom = mover.y;
    disc.top = mover.y + mover.height;
    this.crowd.index.set(disc);
  }

  leave(): void {
    this.crowd.index.delete(this.disc);
    this.crowd.size--;
    this.dropClaim();
  }

  dropClaim(): void {
    this.rank = Infinity;
    this.guest = null;
  }

  /**
   * Has the others catch up, round where it last showed itself and where it is now. Else it would
   * run into its fellow riders where they stood a frame ago.
   */
  wakeOthers(): void {
    const { index, area, found, size } = this.crowd, { disc, mover } = this;
    if (size < 2) return;
    area.minX = Math.min(disc.minX, mover.x - disc.radius) - WAKING_RANGE;
    area.minZ = Math.min(disc.minZ, mover.z - disc.radius) - WAKING_RANGE;
    area.maxX = Math.max(disc.maxX, mover.x + disc.radius) + WAKING_RANGE;
    area.maxZ = Math.max(disc.maxZ, mover.z + disc.radius) + WAKING_RANGE;
    for (let i = index.gather(area, found); i-- > 0;) {
      if (found[i] !== disc) found[i].owner.#character.catchUp();
    }
  }

  /** The first character that the mover's `dx` and `dz` run into. */
  meet(): Member | null {
    const { index, area, found, size, isParting } = this.crowd;
    if (size < 2 || isParting) return null;
    const probe = this.mover.aim();
    probe.cover(area);
    let first: Member | null = null;
    this.fraction = 1;
    for (let i = index.gather(area, found); i-- > 0;) {
      const disc = found[i];
      if (disc === this.disc || !probe.sweep(disc) || !probe.stoppedBy(disc)) continue;
      if (probe.enter >= this.fraction) continue;
      first = disc.owner;
      this.fraction = probe.enter;
      this.nx = probe.nx;
      this.nz = probe.nz;
    }
    return first;
  }

  /** Parts it from those that it overlaps. Each gives way by the other's share of their mass. */
  makeRoom(): void {
    const { mover, crowd } = this;
    for (let i = 0; i < MAX_PARTINGS && crowd.size > 1; i++) {
      const other = this.#deepest();
      if (!other) return;
      const { nx, nz } = this, mass = mover.profile.character.mass;
      const share = this.fraction * mass / (mass + other.mover.profile.character.mass);
      // In a heap every way out leads into somebody, so only walls count.
      crowd.isParting = true;
      other.#character.shift(-nx * share, -nz * share);
      // The other may have met a wall, so measure again.
      const probe = mover.aim();
      if (probe.overlaps(other.disc)) {
        mover.moveX = nx * (probe.radius - probe.distance);
        mover.moveZ = nz * (probe.radius - probe.distance);
        mover.slide(false);
        this.show();
      }
      crowd.isParting = false;
    }
  }

  /** The character that it overlaps most. Leaves the depth in `fraction`, and the way out. */
  #deepest(): Member | null {
    const { index, found } = this.crowd;
    let deepest: Member | null = null;
    this.mover.dx = this.mover.dz = 0;
    this.fraction = SAME_LEVEL;
    const probe = this.mover.aim();
    probe.cover(this.crowd.area);
    for (let i = index.gather(this.crowd.area, found); i-- > 0;) {
      const disc = found[i];
      if (disc === this.disc || !probe.overlaps(disc)) continue;
      if (probe.radius - probe.distance <= this.fraction) continue;
      deepest = disc.owner;
      this.fraction = probe.radius - probe.distance;
      // On the very same spot there is no way out to measure, so each has one of its own.
      const isOnTop = probe.x === disc.outline[0] && probe.z === disc.outline[1];
      this.nx = isOnTop ? cos(this.disc.slot + disc.slot) : probe.nx;
      this.nz = isOnTop ? sin(this.disc.slot + disc.slot) : probe.nz;
    }
    return deepest;
  }
}
