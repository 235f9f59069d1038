// Saves and restores the heavy tier. The scene's snapshot holds the entities and their components.

import { Damage } from "../../core/stored/damage.ts";
import { refuseDamaged } from "../../core/stored/mod.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { VelocityComponent } from "../motion/components.ts";
import type { Bridge } from "./bridge.ts";
import type { CollisionPair } from "./collisions.ts";
import { indexJoint, JointComponent } from "./joints/component.ts";
import { JointIndex } from "./joints/joint_index.ts";
import { BodyRestorer, type Originals, RESTORING } from "./saved/restorer.ts";
import { IMPACT, MOTION, type SavedBodies, savedBodiesShape } from "./saved/form.ts";
import { type SavedJoints, type SavedMotion, type SavedPairs, STORED_TYPES } from "./saved/form.ts";

export type { SavedBodies };

/** For what was saved in memory. */
const originals = /* @__PURE__ */ new WeakMap<SavedBodies, Originals>();

function bridgeOf(registry: Registry): Bridge | undefined {
  return registry.heavy as Bridge | undefined;
}

function columnsOf<Key extends string>(
  keys: readonly Key[],
  length: number,
): Record<Key, Float64Array> {
  const entries = keys.map((key) => [key, new Float64Array(length)]);
  return Object.fromEntries(entries);
}

function idsOf(entities: Iterable<Entity>): Int32Array {
  return new Int32Array([...entities].map(({ id }) => id));
}

/** The state of a scene's bodies, or null if nothing runs them. It changes nothing. */
export function saveBodies(registry: Registry): SavedBodies | null {
  const bridge = bridgeOf(registry);
  if (!bridge) return null;
  const { world, collisions } = bridge, links = bridge.links.filter((link) => link !== undefined);
  const pairs = collisions.all.slice();
  const bodies = saveMotion(registry, bridge, idsOf(links.map(({ entity }) => entity)));
  const joints = saveJoints(registry, bridge);
  const saved = {
    gravity: { x: world.gravity.x, y: world.gravity.y },
    ticksOwed: bridge.clock.ticksOwed,
    bodies,
    unbuilt: idsOf(bridge.invalid),
    joints,
    pairs: savePairs(pairs, collisions.changed.map(({ place }) => place)),
    crossings: bridge.sweeps.crossings.map(({ pair, sensor, categoryBits }) => (
      { pair: pair.place, sensorIsA: sensor === pair.event.entityA, categoryBits }
    )),
    engine: !bridge.touchesAreStale && world.images?.save(bodies.ids, joints.ids) || null,
  };
  originals.set(saved, {
    engine: bridge.limits.name,
    pieces: links.map(({ pieces }) => pieces),
    pairs,
  });
  return saved;
}

function saveMotion(registry: Registry, bridge: Bridge, ids: Int32Array): SavedMotion {
  const { world, links, velocities: { lastRead } } = bridge, { length } = ids;
  const driven = registry.store(VelocityComponent);
  const saved = {
    ...columnsOf([...MOTION, "reportedX", "reportedY"], length),
    ids,
    types: new Uint8Array(length),
    asleep: new Uint8Array(length),
    flips: new Uint8Array(length),
  };
  for (let i = 0; i < length; i++) {
    const id = ids[i], state = world.stateOf(id);
    saved.x[i] = state.x;
    saved.y[i] = state.y;
    saved.angle[i] = state.angle;
    saved.velocityX[i] = state.velocityX;
    saved.velocityY[i] = state.velocityY;
    saved.angularVelocity[i] = state.angularVelocity;
    saved.forceX[i] = state.forceX;
    saved.forceY[i] = state.forceY;
    saved.torque[i] = state.torque;
    saved.types[i] = STORED_TYPES.indexOf(world.typeOf(id));
    saved.asleep[i] = Number(state.asleep);
    saved.flips[i] = links[id]!.flip;
    if (!driven.has(id)) continue;
    saved.reportedX[i] = lastRead.x[id];
    saved.reportedY[i] = lastRead.y[id];
  }
  return saved;
}

function saveJoints(registry: Registry, { joints: { built, changed } }: Bridge): SavedJoints {
  const ids = idsOf(built.keys()).sort(), { breakForce } = registry.store(JointComponent).columns;
  return {
    ids,
    referenceAngles: new Float64Array(ids).map((id) => built.get(registry.entities[id]!)!),
    changed: idsOf(changed.keys()),
    remade: Uint8Array.from(changed.values(), Number),
    canBreak: registry.query([JointComponent]).ids.some((id) => breakForce[id] < Infinity),
  };
}

/** What a pair's event holds never changes, so it is copied only for a hash or for bytes. */
function savePairs(pairs: readonly CollisionPair[], changed: number[]): SavedPairs {
  const announced = new Uint8Array(pairs.length), touches = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i++) {
    announced[i] = Number(pairs[i].announced);
    touches[i] = pairs[i].touches;
  }
  const saved = { announced, touches, changed: new Int32Array(changed) };
  const defer = (name: keyof SavedPairs, get: () => unknown): unknown =>
    Object.defineProperty(saved, name, { enumerable: true, get });
  for (const name of IMPACT) {
    defer(name, () => Float64Array.from(pairs, ({ event }) => event[name]));
  }
  defer("entityA", () => pairs.map(({ event }) => event.entityA));
  defer("entityB", () => pairs.map(({ event }) => event.entityB));
  defer("isSensor", () => Uint8Array.from(pairs, ({ event }) => Number(event.isSensor)));
  return saved as SavedPairs;
}

/**
 * Checks what `saveBodies` gave, or what was read back as that, and changes nothing. Returns the
 * function that restores it, to be called once the entities and their components are as they were.
 * It may hold an engine's memory until then.
 */
export function prepareBodies(registry: Registry, from: unknown): () => void {
  const bridge = bridgeOf(registry), own = originals.get(from as SavedBodies);
  const saved = from === null || own ? from as SavedBodies | null : checkSaved(from);
  if (bridge && saved) checkEngineCanHold(bridge, saved);
  const image = saved?.engine ? bridge?.world.images?.open(saved.engine) : undefined;
  return () => {
    registry.part(JointIndex).clear();
    registry.query([JointComponent]).forEach(indexJoint);
    if (bridge) new BodyRestorer(registry, bridge).restore(saved, own, image);
  };
}

function checkSaved(from: unknown): SavedBodies {
  try {
    return savedBodiesShape()(from);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    return refuseDamaged(RESTORING, `bodies${error.path} ${error.message}`);
  }
}

/** What another engine saved may be beyond this one. */
function checkEngineCanHold({ limits }: Bridge, { bodies, joints }: SavedBodies): void {
  const isFar = (value: number): boolean => Math.abs(value) > limits.reach;
  const cause = joints.canBreak && !limits.measuresJointForce
    ? "a joint has a breakForce"
    : (bodies.x.some(isFar) || bodies.y.some(isFar)) && `a body is over ${limits.reach} m away`;
  if (cause) {
    throw new RangeError(`Cannot ${RESTORING}: ${cause}, which ${limits.name} cannot hold`);
  }
}
