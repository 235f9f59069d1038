// Pushing obstacles that have mass. They slide level and straight, and stop at anything solid.

import { CONTACT_GAP, SAME_LEVEL } from "../core/tolerances.ts";
import type { Body, Part } from "../grid/body.ts";
import { Pair } from "../hitboxes/kernel/pair.ts";
import { Area, type Piece, STRIDE } from "../hitboxes/kernel/piece.ts";
import type { Characters } from "./registry.ts";
import type { Slider } from "./slide.ts";

/** Pushes what a mover has walked into. Set the inputs, call `push`, read the result. */
export class Pusher {
  /** The furthest that it may push, and the seconds that it has for that. */
  dx = 0;
  dz = 0;
  seconds = 0;
  /** Result: the part of that push which was made. */
  fraction = 0;

  readonly #mover: Slider;
  readonly #characters: Characters;
  readonly #pair = new Pair();
  readonly #area = new Area();
  readonly #found: Part[] = [];

  constructor(mover: Slider, characters: Characters) {
    this.#mover = mover;
    this.#characters = characters;
  }

  push(body: Body): void {
    const mover = this.#mover, pair = this.#pair, { world } = mover.near;
    const { dx, dz } = this, squared = dx * dx + dz * dz;
    const share = Math.min(1, mover.profile.collision.pushForce / body.mass);
    const most = share * this.seconds * (mover.targetX * dx + mover.targetZ * dz) / squared;
    this.fraction = 0;
    if (body.thing === mover.floor?.owner.thing || !(most > 0)) return;

    this.fraction = Math.min(1, most);
    pair.dx = dx;
    pair.dz = dz;
    pair.gap = CONTACT_GAP;
    const group = world.groups.get(body.thing)?.bodies;
    for (let i = 0; i < (group ? group.length : 1); i++) {
      const { parts, isTrigger } = group ? group[i] : body;
      for (let j = 0; j < parts.length && !isTrigger; j++) this.#limit(parts[j]);
    }
    const thing = world.movable("push", body.thing), target = world.target.copy(thing.pose!);
    target.x += dx * this.fraction;
    target.z += dz * this.fraction;
    world.move(thing, false);
  }

  /** Shortens `fraction` to where `part` meets another solid or a character. */
  #limit(part: Part): void {
    const { near, character } = this.#mover, area = this.#area, found = this.#found;
    area.minX = part.minX + Math.min(0, this.dx) - CONTACT_GAP;
    area.maxX = part.maxX + Math.max(0, this.dx) + CONTACT_GAP;
    area.minZ = part.minZ + Math.min(0, this.dz) - CONTACT_GAP;
    area.maxZ = part.maxZ + Math.max(0, this.dz) + CONTACT_GAP;
    for (let i = near.world.index.gather(area, found); i-- > 0;) {
      const other = found[i].owner;
      if (other.isTrigger || other.thing === part.owner.thing) continue;
      if (!other.isIgnoredBy(near.filter)) this.#stopAt(part, found[i]);
    }
    const characters = this.#characters;
    for (let i = characters.index.gather(area, characters.found); i-- > 0;) {
      const other = characters.found[i];
      if (other !== character) this.#stopAt(part, characters.discOf(other));
    }
  }

  #stopAt(part: Piece, other: Piece): void {
    const pair = this.#pair;
    if (other.top <= part.bottom + CONTACT_GAP || other.bottom >= part.top - CONTACT_GAP) return;
    if (other.mesh || part.mesh) return this.#stopAtMesh(part, other);
    if (passesBy(part, other, pair) || passesBy(other, part, pair)) return;
    // If they touch already, it may move away: then more of the overlap lies behind than ahead.
    if (pair.sweep(part, other) && pair.enter + pair.leave > 0) {
      this.fraction = Math.min(this.fraction, Math.max(0, pair.enter));
    }
  }

  /** A mesh has no mass, but may be in a group with a solid that has. Two meshes never meet. */
  #stopAtMesh(part: Piece, other: Piece): void {
    const { dx, dz } = this;
    const fraction = !part.mesh
      ? other.mesh!.push(other, part, dx, dz, CONTACT_GAP)
      : other.mesh
      ? 1
      : part.mesh.push(part, other, -dx, -dz, CONTACT_GAP);
    this.fraction = Math.min(this.fraction, fraction);
  }
}

/** Whether all of `a` lies to the right of `b`, as seen along the push. A flush wall does. */
function passesBy(a: Piece, b: Piece, { dx, dz }: Pair): boolean {
  let least = Infinity, most = -Infinity;
  for (let i = 0; i < a.outline.length; i += STRIDE) {
    least = Math.min(least, a.outline[i + 1] * dx - a.outline[i] * dz);
  }
  for (let i = 0; i < b.outline.length; i += STRIDE) {
    most = Math.max(most, b.outline[i + 1] * dx - b.outline[i] * dz);
  }
  return least - most >= (a.radius + b.radius - SAME_LEVEL) * Math.sqrt(dx * dx + dz * dz);
}
