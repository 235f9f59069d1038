import { checkFinite, checkPositive, checkType, refuse } from "../core/check.ts";
import { type Area, Pose } from "../hitboxes/kernel/piece.ts";
import type { Body, Part } from "./body.ts";
import { BroadPhase } from "./broad_phase.ts";
import type { Edits } from "./journal.ts";
import type { MoveLog } from "./move_log.ts";
import type { Trails } from "./trails.ts";
import type { GridConfig, WorldBounds } from "./types.ts";

/** The bodies that one name stands for. */
export interface Thing {
  readonly bodies: Body[];
  /** The centre of its bounds when its members last changed, and its moves and turns since. */
  pose?: Pose;
  /** The member that stands for it in interactions; `null` if none can be used. Found likewise. */
  handle?: Body | null;
}

/** The state behind a `SpatialHashGrid`, which the detector, controller and planners share. */
export class World {
  readonly cellSize: number;
  readonly bounds: WorldBounds | undefined;
  /** Where cell 0 starts, on both axes. */
  readonly origin: number;
  /** Height of the floor; −Infinity for none. */
  readonly groundY: number;
  /** A character whose position sinks below this height has fallen out of the world. */
  killY = -Infinity;
  readonly bodies = new Map<string, Body>();
  readonly groups = new Map<string, Thing>();
  /** The bodies that carry each alias. */
  readonly #aliases = new Map<string, Set<Body>>();
  readonly index = new BroadPhase<Part>();
  /** `null` until `Characters` makes them, since nothing else reads them. */
  trails: Trails | null = null;
  moves: MoveLog | null = null;
  /** How many of the bodies are triggers, and how many of those are ladders. */
  triggerCount = 0;
  /** How many are meshes or terrain. */
  meshCount = 0;
  ladderCount = 0;
  /** Counts changes, for caches. It only ever rises, also when a snapshot is restored. */
  version = 0;
  /** Counts changes too, but is state: a restore sets it back. Characters and trips go by this. */
  clock = 0;
  /** The clock when a character last looked. */
  feltAt = 0;
  /** Null until the level is fixed. */
  edits: Edits | null = null;
  /** The greatest `interactionDistance` that it has held. */
  longestReach = 0;
  /** Where `move` takes a thing. */
  readonly target = new Pose();
  readonly #turn = new Pose();

  constructor({ cellSize = 0.5, worldBounds, groundY = 0 }: GridConfig) {
    const action = "create the grid";
    this.cellSize = checkPositive(action, "cellSize", cellSize);
    this.groundY = groundY === null ? -Infinity : checkFinite(action, "groundY", groundY);
    if (worldBounds) {
      const min = checkFinite(action, "worldBounds.min", worldBounds.min);
      const max = checkFinite(action, "worldBounds.max", worldBounds.max);
      if (max <= min) refuse(action, "worldBounds.max", `above ${min}`, max);
      this.bounds = Object.freeze({ min, max });
    }
    this.origin = this.bounds?.min ?? -50;
  }

  /** Every body, in the order of adding. `bodies` has one that a restore brought back at its end. */
  ordered(): Body[] {
    return [...this.bodies.values()].sort((a, b) => a.order - b.order);
  }

  /** Adds a body, in place of one with the same id. One that has been here before keeps its order. */
  add(body: Body): void {
    const old = this.bodies.get(body.id), { group } = body.obstacle;
    const isAlike = old !== undefined && haveOneShape(old, body);
    const pose = isAlike && old.thing === group ? this.groups.get(group)?.pose : undefined;
    this.edits?.bodies.touch(body.id);
    if (old) this.#unlink(old);
    body.changedAt = ++this.version;
    this.moves?.reset(this.version);
    body.movedAt = body.teleportedAt = ++this.clock;
    if (isAlike) {
      // It goes on where the old one left off. A circle's hitbox does not show its turn.
      body.pose.copy(old.pose);
      body.previous.copy(this.#isFelt(old) ? old.pose : old.previous);
      const isAsSolid = old.isTrigger === body.isTrigger && old.layers === body.layers;
      if (isAsSolid) body.teleportedAt = old.teleportedAt;
      this.trails?.set(body);
    }
    body.order ||= old?.order ?? this.clock;
    this.bodies.set(body.id, body);
    if (body.isTrigger) this.triggerCount++;
    if (body.parts[0].mesh) this.meshCount++;
    if (body.isClimbable) this.ladderCount++;
    if (body.alias !== undefined) {
      this.#aliases.set(body.alias, (this.#aliases.get(body.alias) ?? new Set<Body>()).add(body));
    }
    for (const part of body.parts) this.index.set(part, part);
    this.longestReach = Math.max(this.longestReach, body.obstacle.interactionDistance ?? 0);
    if (group === undefined) return;
    const bodies = this.groups.get(group)?.bodies ?? [];
    // Oldest first, whichever has been updated since.
    let at = bodies.length;
    while (at > 0 && bodies[at - 1].order > body.order) at--;
    bodies.splice(at, 0, body);
    this.#setGroup(group, bodies, pose);
  }

  remove(body: Body): void {
    this.edits?.bodies.touch(body.id);
    this.#unlink(body);
    this.bodies.delete(body.id);
    this.edits?.bodies.forget(body.id);
    this.version++;
    this.moves?.reset(this.version);
    this.clock++;
  }

  #unlink(body: Body): void {
    for (const part of body.parts) this.index.delete(part);
    if (body.isTrigger) this.triggerCount--;
    if (body.parts[0].mesh) this.meshCount--;
    if (body.isClimbable) this.ladderCount--;
    const namesakes = this.#aliases.get(body.alias!);
    if (namesakes?.delete(body) && namesakes.size === 0) this.#aliases.delete(body.alias!);
    this.trails?.delete(body);
    if (body.obstacle.group === undefined) return;
    const bodies = this.groups.get(body.thing)!.bodies;
    bodies.splice(bodies.lastIndexOf(body), 1);
    this.#setGroup(body.thing, bodies);
  }

  #setGroup(name: string, bodies: Body[], pose?: Pose): void {
    this.edits?.groups.touch(name);
    if (bodies.length > 0) this.groups.set(name, { bodies, pose });
    else this.groups.delete(name);
    if (!pose) this.edits?.groups.forget(name);
  }

  /** The bodies of a group, or the one with that id, or none. An alias stands for either. */
  find(name: string): Body[] {
    const thing = this.#named(name);
    return !thing ? [] : "bodies" in thing ? thing.bodies.slice() : [thing];
  }

  /** The group of that name with its `pose` set, or else the body. */
  movable(action: string, name: string): Thing | Body {
    const thing = this.#named(name) ?? refuseName(action, name);
    if (!("bodies" in thing)) return thing;
    this.edits?.groups.touch(thing.bodies[0].thing);
    thing.pose ??= centerOf(thing.bodies);
    return thing;
  }

  #named(name: string): Thing | Body | undefined {
    const thing = (this.groups.size > 0 && this.groups.get(name)) || this.bodies.get(name);
    if (thing || !this.#aliases.has(name)) return thing;
    let oldest: Body | undefined;
    for (const body of this.#aliases.get(name)!) {
      if (!oldest || body.order < oldest.order) oldest = body;
    }
    return oldest!.obstacle.group === undefined ? oldest : this.groups.get(oldest!.thing);
  }

  /** Moves a body or a group rigidly, so that its pose becomes `target`. */
  move(thing: Thing | Body, teleport: boolean): void {
    if ("bodies" in thing) this.#moveGroup(thing, teleport);
    else this.#place(thing, this.target, teleport);
  }

  #moveGroup(group: Thing, teleport: boolean): void {
    const from = group.pose!, target = this.target, next = this.#turn;
    const turn = next.rotation = target.rotation - from.rotation;
    next.turn();
    const { sin, cos } = next;
    for (const body of group.bodies) {
      const x = body.pose.x - from.x, z = body.pose.z - from.z;
      next.x = target.x + x * cos + z * sin;
      next.y = target.y + (body.pose.y - from.y);
      next.z = target.z + z * cos - x * sin;
      next.rotation = body.pose.rotation + turn;
      this.#place(body, next, teleport);
    }
    from.copy(target).turn();
  }

  #place(body: Body, to: Pose, teleport: boolean): void {
    const { x, y, z, rotation } = to,
      { pose, previous, parts } = body,
      turns = pose.rotation !== rotation;
    if (pose.x === x && pose.y === y && pose.z === z && !turns) return;
    this.edits?.bodies.touch(body.id);
    if (this.#isFelt(body)) previous.copy(pose);
    body.changedAt = ++this.version;
    this.moves?.add(this.version, body, to);
    body.movedAt = ++this.clock;
    pose.x = x;
    pose.y = y;
    pose.z = z;
    if (turns) {
      pose.rotation = rotation;
      pose.turn();
    }
    for (let i = 0; i < parts.length; i++) {
      const part = turns ? parts[i].place(body.geometry.local[i], pose) : parts[i].slide(pose);
      this.index.set(part, part);
    }
    if (teleport) body.teleportedAt = this.clock;
    else this.trails?.set(body);
  }

  /** True once characters have looked since a body's last move, or if that was a teleport. */
  #isFelt(body: Body): boolean {
    return body.movedAt <= this.feltAt || body.movedAt === body.teleportedAt;
  }

  /** The parts whose bounds meet an area, as a new array in insertion order. */
  partsIn(area: Area): Part[] {
    const parts: Part[] = [];
    this.index.gather(area, parts);
    return parts.sort((a, b) => a.owner.order - b.owner.order);
  }
}

/** Throws for a name that is neither an id nor a group. */
export function refuseName(action: string, name: string): never {
  checkType(action, "id", name, "string");
  throw new RangeError(`Cannot ${action}: no obstacle or group is called "${name}"`);
}

/** Whether a new body is the same hitbox as an old one, where that now stands. */
function haveOneShape({ geometry, pose }: Body, body: Body): boolean {
  const { x, y, z, rotation } = body.pose;
  return geometry.local === body.geometry.local && pose.x === x && pose.y === y && pose.z === z &&
    (pose.rotation === rotation || body.obstacle.hitbox.type === "circle");
}

function centerOf(bodies: Body[]): Pose {
  const { min, max } = bodies[0].obstacle.hitbox.getBounds();
  for (const { obstacle } of bodies) {
    const bounds = obstacle.hitbox.getBounds();
    min.min(bounds.min);
    max.max(bounds.max);
  }
  const center = Object.assign(new Pose(), min.add(max).multiplyScalar(0.5));
  if (!Number.isFinite(center.y)) center.y = bodies[0].pose.y;
  return center;
}
