// Pushing obstacles that have mass. They slide level and straight, and stop at anything solid.

import { CONTACT_GAP, SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import { Pair } from "../hitboxes/kernel/pair.ts";
import { Area, type Piece, STRIDE } from "../hitboxes/kernel/piece.ts";
import { crowdOf } from "./separation.ts";
import type { Slider } from "./slide.ts";

/** Scratch. Pushing never calls the user's code. */
const pair = /* @__PURE__ */ new Pair();
const area = /* @__PURE__ */ new Area();
const found: Part[] = [];

/**
 * Pushes the mover's `blocker` by up to its `dx` and `dz`, in the `fraction` of its `dt` that is
 * left. Sets `fraction` to the part of that push which was made.
 */
export function push(mover: Slider): void {
  const body = mover.blocker!.owner, { world } = mover.near;
  const { dx, dz } = mover, squared = dx * dx + dz * dz;
  const seconds = mover.fraction * mover.dt;
  const share = Math.min(1, mover.profile.collision.pushForce / body.mass);
  const most = share * seconds * (mover.targetX * dx + mover.targetZ * dz) / squared;
  mover.fraction = 0;
  if (body.thing === mover.floor?.owner.thing || !(most > 0)) return;

  mover.fraction = Math.min(1, most);
  pair.dx = dx;
  pair.dz = dz;
  pair.gap = CONTACT_GAP;
  const group = world.groups.get(body.thing)?.bodies;
  for (let i = 0; i < (group ? group.length : 1); i++) {
    const { parts, isTrigger } = group ? group[i] : body;
    for (let j = 0; j < parts.length && !isTrigger; j++) limit(mover, parts[j]);
  }
  const thing = world.movable("push", body.thing), target = world.target.copy(thing.pose!);
  target.x += dx * mover.fraction;
  target.z += dz * mover.fraction;
  world.move(thing, false);
}

/** Shortens the mover's `fraction` to where `part` meets another solid or a character. */
function limit(mover: Slider, part: Part): void {
  area.minX = part.minX + Math.min(0, pair.dx) - CONTACT_GAP;
  area.maxX = part.maxX + Math.max(0, pair.dx) + CONTACT_GAP;
  area.minZ = part.minZ + Math.min(0, pair.dz) - CONTACT_GAP;
  area.maxZ = part.maxZ + Math.max(0, pair.dz) + CONTACT_GAP;
  for (let i = mover.near.world.index.gather(area, found); i-- > 0;) {
    const other = found[i].owner;
    if (other.isTrigger || other.thing === part.owner.thing) continue;
    if (other.isIgnoredBy(mover.near.filter)) continue;
    stopAt(mover, part, found[i]);
  }
  const crowd = crowdOf(mover.near.world);
  if (!crowd) return;
  for (let i = crowd.index.gather(area, crowd.found); i-- > 0;) {
    if (crowd.found[i].owner !== mover.member) stopAt(mover, part, crowd.found[i]);
  }
}

function stopAt(mover: Slider, part: Piece, other: Piece): void {
  if (other.top <= part.bottom + CONTACT_GAP || other.bottom >= part.top - CONTACT_GAP) return;
  if (passesBy(part, other) || passesBy(other, part) || !pair.sweep(part, other)) return;
  // If they touch already, it may move away: then more of the overlap lies behind than ahead.
  if (pair.enter + pair.leave > 0) {
    mover.fraction = Math.min(mover.fraction, Math.max(0, pair.enter));
  }
}

/** Whether all of `a` lies to the right of `b`, as seen along the push. A flush wall does. */
function passesBy(a: Piece, b: Piece): boolean {
  const { dx, dz } = pair;
  let least = Infinity, most = -Infinity;
  for (let i = 0; i < a.outline.length; i += STRIDE) {
    least = Math.min(least, a.outline[i + 1] * dx - a.outline[i] * dz);
  }
  for (let i = 0; i < b.outline.length; i += STRIDE) {
    most = Math.max(most, b.outline[i + 1] * dx - b.outline[i] * dz);
  }
  return least - most >= (a.radius + b.radius - SAME_LEVEL) * Math.sqrt(dx * dx + dz * dz);
}
