// What has changed since a world's level was fixed, so that a snapshot need not look at the rest.

import { Pose } from "../hitboxes/kernel/piece.ts";
import type { Body } from "./body.ts";
import type { World } from "./world.ts";

/** A body with all that can change in it, at one moment. */
export interface BodyState {
  readonly body: Body;
  readonly pose: Pose;
  readonly previous: Pose;
  readonly movedAt: number;
  readonly teleportedAt: number;
}

/** A copy of a body's state. */
function stateOf(body: Body): BodyState {
  const { movedAt, teleportedAt } = body;
  const pose = new Pose().copy(body.pose), previous = new Pose().copy(body.previous);
  return { body, pose, previous, movedAt, teleportedAt };
}

/** States by name. `undefined` is a name with nothing behind it. */
export type States<State> = ReadonlyMap<string, State | undefined>;

/** The changes to one kind of thing: bodies by id, or the poses of groups by name. */
export class Journal<State> {
  /** What the level had, under each name that has been touched. */
  readonly originals: Map<string, State | undefined> = new Map();
  /** Changes that have stood for a while. Snapshots share this, so it is replaced and never changed. */
  settled: States<State> = new Map();
  /** The names that may differ from `settled`, or where that has none from the level. */
  readonly touched: Set<string> = new Set();
  /** A copy of what is under a name now. */
  readonly read: (name: string) => State | undefined;

  constructor(read: (name: string) => State | undefined) {
    this.read = read;
  }

  /** Call this before a change. */
  touch(name: string): void {
    if (this.touched.has(name)) return;
    this.touched.add(name);
    if (!this.originals.has(name)) this.originals.set(name, this.read(name));
  }

  /** Call this after a removal. What has only come and gone then takes no memory. */
  forget(name: string): void {
    if (this.originals.get(name) || this.settled.has(name)) return;
    this.originals.delete(name);
    this.touched.delete(name);
  }
}

/** The changes to a world since its first update, snapshot or restore. */
export interface Edits {
  /** The world's clock at that moment. */
  readonly start: number;
  readonly bodies: Journal<BodyState>;
  readonly groups: Journal<Pose>;
}

/** Makes the obstacles as they stand the level, unless that has been done, and notes all changes. */
export function fixLevel(world: World): Edits {
  return world.edits ??= startEdits(world);
}

/**
 * Starts the journals of a world. A frame moves its platforms and triggers before the first update,
 * which a game that loads a save has not done, so those moves count as changes already.
 */
function startEdits(world: World): Edits {
  const bodies = new Journal((id) => {
    const body = world.bodies.get(id);
    return body && stateOf(body);
  });
  const groups = new Journal((name) => {
    const pose = world.groups.get(name)?.pose;
    return pose && new Pose().copy(pose);
  });
  for (const body of world.bodies.values()) {
    if (!body.isDynamic && !body.isTrigger) continue;
    const { id, thing, order, geometry: { pose } } = body;
    if (body.movedAt !== order) {
      bodies.originals.set(id, {
        body,
        pose,
        previous: new Pose(),
        movedAt: order,
        teleportedAt: order,
      });
      bodies.touch(id);
    }
    if (world.groups.get(thing)?.pose) {
      groups.originals.set(thing, undefined);
      groups.touch(thing);
    }
  }
  return { start: world.clock, bodies, groups };
}
