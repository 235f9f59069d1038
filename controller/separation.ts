import { cos, sin } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import { Area } from "../hitboxes/kernel/piece.ts";
import type { Character } from "./character_data.ts";
import type { Characters } from "./registry.ts";
import type { Slider } from "./slide.ts";

/** Most overlaps that one update resolves. */
const MAX_PARTINGS = 3;
/** How far past its rim, in metres, a character that the world has moved wakes the others. */
const WAKING_RANGE = 0.5;

/** Keeps a solid character out of the other solid characters. */
export class Separation {
  /** Result of `meet`: the part of the move that is free. */
  fraction = 0;
  /** The normal of the character that was met or is overlapped. */
  nx = 0;
  nz = 0;
  /** While this is set, it meets nobody. */
  isSuspended = false;

  readonly #mover: Slider;
  readonly #characters: Characters;
  readonly #area = new Area();
  /** Result of `#deepest`, in metres. */
  #depth = 0;

  constructor(mover: Slider, characters: Characters) {
    this.#mover = mover;
    this.#characters = characters;
  }

  /** Whether it is solid, and there may be someone to run into. */
  #hasCompany(): boolean {
    return this.#mover.character.slot >= 0 && this.#characters.live.size > 1;
  }

  /**
   * Has the others catch up with the world, round where it was and where it is now. Otherwise it
   * would run into its fellow riders where they stood a frame ago.
   */
  wakeOthers(): void {
    if (!this.#hasCompany()) return;
    const { index, found, otherStep } = this.#characters, area = this.#area;
    const { character, x, z } = this.#mover, disc = this.#characters.discOf(character);
    area.minX = Math.min(disc.minX, x - disc.radius) - WAKING_RANGE;
    area.minZ = Math.min(disc.minZ, z - disc.radius) - WAKING_RANGE;
    area.maxX = Math.max(disc.maxX, x + disc.radius) + WAKING_RANGE;
    area.maxZ = Math.max(disc.maxZ, z + disc.radius) + WAKING_RANGE;
    for (let i = index.gather(area, found); i-- > 0;) {
      if (found[i] !== character) found[i].load(otherStep).catchUp();
    }
  }

  /** The first character that the mover's `dx` and `dz` run into. */
  meet(): Character | null {
    if (!this.#hasCompany() || this.isSuspended) return null;
    const characters = this.#characters, { index, found } = characters, probe = this.#mover.aim();
    probe.cover(this.#area);
    let first: Character | null = null;
    this.fraction = 1;
    for (let i = index.gather(this.#area, found); i-- > 0;) {
      if (found[i] === this.#mover.character) continue;
      const disc = characters.discOf(found[i]);
      if (!probe.sweep(disc) || !probe.stoppedBy(disc) || probe.enter > this.fraction) continue;
      if (probe.enter === this.fraction && !(first && found[i].order < first.order)) continue;
      first = found[i];
      this.fraction = probe.enter;
      this.nx = probe.nx;
      this.nz = probe.nz;
    }
    return first;
  }

  /** Whether it overlaps another solid character. */
  isCrowded(): boolean {
    return this.#hasCompany() && this.#deepest() !== null;
  }

  /** Parts it from those that it overlaps. Each gives way by the other's share of their mass. */
  makeRoom(): void {
    const mover = this.#mover, characters = this.#characters;
    for (let i = 0; i < MAX_PARTINGS && this.#hasCompany(); i++) {
      const other = this.#deepest();
      if (!other) return;
      const { nx, nz } = this, mass = mover.profile.character.mass;
      const share = this.#depth * mass / (mass + other.profile.character.mass);
      other.load(characters.otherStep).shift(-nx * share, -nz * share);
      // The other may have met a wall, so measure again.
      const probe = mover.aim();
      if (!probe.overlaps(characters.discOf(other))) continue;
      mover.moveX = nx * (probe.radius - probe.distance);
      mover.moveZ = nz * (probe.radius - probe.distance);
      // In a heap every way out leads into somebody, so only walls count.
      this.isSuspended = true;
      mover.slide(false);
      this.isSuspended = false;
    }
  }

  /** The character that it overlaps most. Leaves the depth, and the way out as the normal. */
  #deepest(): Character | null {
    const mover = this.#mover, characters = this.#characters, { index, found } = characters;
    let deepest: Character | null = null;
    mover.dx = mover.dz = 0;
    this.#depth = SAME_LEVEL;
    const probe = mover.aim();
    probe.cover(this.#area);
    for (let i = index.gather(this.#area, found); i-- > 0;) {
      const other = found[i];
      if (other === mover.character || !probe.overlaps(characters.discOf(other))) continue;
      const depth = probe.radius - probe.distance;
      if (depth < this.#depth) continue;
      if (depth === this.#depth && !(deepest && other.order < deepest.order)) continue;
      deepest = other;
      this.#depth = depth;
      // On the very same spot there is no way out to measure, so each pair has one of its own.
      const isOnTop = probe.x === other.x && probe.z === other.z;
      this.nx = isOnTop ? cos(mover.character.order + other.order) : probe.nx;
      this.nz = isOnTop ? sin(mover.character.order + other.order) : probe.nz;
    }
    return deepest;
  }
}
