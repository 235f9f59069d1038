// Saving and restoring the changes to a level, at a cost that follows those changes.

import { type BodyState, fixLevel, type Journal, type States } from "../../grid/journal.ts";
import type { World } from "../../grid/world.ts";
import { Pose } from "../../hitboxes/kernel/piece.ts";

/** Changes are settled once this many, and most of them, have stood since the last snapshot. */
const FEW = 32;

/** How one kind of thing differs from the level. `recent` lies over `settled`. */
export interface Changes<State> {
  readonly settled: States<State>;
  readonly recent: States<State>;
}

/** How a world's obstacles differ from its level. */
export interface SavedEdits {
  readonly bodies: Changes<BodyState>;
  readonly groups: Changes<Pose>;
  readonly clock: number;
  readonly feltAt: number;
}

type Equality<State> = (a: State | undefined, b: State | undefined) => boolean;

export function isSamePose(a: Pose | undefined, b: Pose | undefined): boolean {
  if (!a || !b) return a === b;
  return Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z) &&
    Object.is(a.rotation, b.rotation);
}

export function isSameBody(a: BodyState | undefined, b: BodyState | undefined): boolean {
  if (!a || !b) return a === b;
  return a.body === b.body && a.movedAt === b.movedAt && a.teleportedAt === b.teleportedAt &&
    isSamePose(a.pose, b.pose) && isSamePose(a.previous, b.previous);
}

/** What each journal's last snapshot found. */
const lastRecent = /* @__PURE__ */ new WeakMap<object, States<unknown>>();

function saveChanges<State>(journal: Journal<State>, isSame: Equality<State>): Changes<State> {
  const last = lastRecent.get(journal) as States<State> | undefined;
  const recent = new Map<string, State | undefined>();
  let idle = 0;
  for (const name of journal.touched) {
    const state = journal.read(name), before = last?.get(name), isIdle = isSame(state, before);
    recent.set(name, isIdle ? before : state);
    if (isIdle) idle++;
  }
  if (idle > FEW && idle > recent.size / 2) {
    const settled = new Map([...journal.settled, ...recent]);
    journal.settled = settled;
    journal.touched.clear();
    for (const [name, state] of recent) {
      if (state || journal.originals.get(name)) continue;
      settled.delete(name);
      journal.forget(name);
    }
    recent.clear();
  }
  lastRecent.set(journal, recent);
  return { settled: journal.settled, recent };
}

function restoreChanges<State>(
  journal: Journal<State>,
  { settled, recent }: Changes<State>,
  put: (name: string, state: State | undefined) => void,
): void {
  const names = new Set(journal.touched);
  for (
    const states of settled === journal.settled ? [recent] : [recent, settled, journal.settled]
  ) {
    for (const name of states.keys()) names.add(name);
  }
  for (const name of names) {
    journal.touch(name);
    const states = recent.has(name) ? recent : settled.has(name) ? settled : journal.originals;
    put(name, states.get(name));
  }
  journal.settled = settled;
  journal.touched.clear();
  for (const name of names) {
    if (recent.has(name)) journal.touched.add(name);
    else journal.forget(name);
  }
}

/** The names under which something differs from the level, in alphabetical order. */
export function differences<State>(
  journal: Journal<State>,
  { settled, recent }: Changes<State>,
  isSame: Equality<State>,
): [name: string, state: State | undefined][] {
  return [...new Map([...settled, ...recent])]
    .filter(([name, state]) => !isSame(state, journal.originals.get(name)))
    .sort(([a], [b]) => a < b ? -1 : 1);
}

export function saveEdits(world: World): SavedEdits {
  const { bodies, groups } = fixLevel(world), { clock, feltAt } = world;
  return {
    bodies: saveChanges(bodies, isSameBody),
    groups: saveChanges(groups, isSamePose),
    clock,
    feltAt,
  };
}

export function restoreEdits(world: World, saved: SavedEdits): void {
  const { bodies, groups } = fixLevel(world);
  restoreChanges(bodies, saved.bodies, (id, state) => putBody(world, id, state));
  // A group loses its pose when a member comes or goes, so these come second.
  restoreChanges(groups, saved.groups, (name, pose) => putGroup(world, name, pose));
  world.clock = saved.clock;
  world.feltAt = saved.feltAt;
}

/** A body that is as it should be is left alone, so that the planners relearn nothing. */
export function putBody(world: World, id: string, state: BodyState | undefined): void {
  const present = world.bodies.get(id);
  if (present && present !== state?.body) world.remove(present);
  if (!state) return;
  const { body } = state;
  if (body !== present) world.add(body);
  world.target.copy(state.pose);
  world.move(body, true);
  body.pose.copy(state.pose);
  body.previous.copy(state.previous);
  body.movedAt = state.movedAt;
  body.teleportedAt = state.teleportedAt;
  if (body.movedAt > body.teleportedAt) world.trails?.set(body);
}

export function putGroup(world: World, name: string, pose: Pose | undefined): void {
  const group = world.groups.get(name);
  if (group) group.pose = pose && (group.pose ?? new Pose()).copy(pose);
}
