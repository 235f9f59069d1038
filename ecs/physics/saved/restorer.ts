import type { ComponentType } from "../../kernel/component.ts";
import type { Entity } from "../../kernel/entity.ts";
import type { Registry } from "../../kernel/registry.ts";
import type { ColliderPiece } from "../../space/pieces.ts";
import { BODY_SETTINGS, type BodyState, type JointSpec } from "../body_world.ts";
import type { OpenImage, RestoredBody } from "../body_world.ts";
import type { Bridge } from "../bridge.ts";
import { checkMovable, ColliderComponent, piecesOf } from "../collider.ts";
import type { CollisionPair, Collisions } from "../collisions.ts";
import { JointComponent } from "../joints/component.ts";
import { RigidbodyComponent } from "../rigidbody.ts";
import { type SavedBodies, type SavedMotion, type SavedPairs, STORED_TYPES } from "./form.ts";

type Pieces = readonly ColliderPiece[];

/** Objects that a restore in memory takes as they are instead of making them. */
export interface Originals {
  /** The engine for which the pieces were cut. */
  engine: string;
  /** By the place of the body. */
  pieces: readonly Pieces[];
  /** Their counts have changed since, and are saved apart. */
  pairs: readonly CollisionPair[];
}

/** The action in error messages. */
export const RESTORING = "restore a scene";

function stateAt(saved: SavedMotion, i: number): BodyState {
  return {
    x: saved.x[i],
    y: saved.y[i],
    angle: saved.angle[i],
    velocityX: saved.velocityX[i],
    velocityY: saved.velocityY[i],
    angularVelocity: saved.angularVelocity[i],
    forceX: saved.forceX[i],
    forceY: saved.forceY[i],
    torque: saved.torque[i],
    asleep: saved.asleep[i] !== 0,
  };
}

/** Replaces the pairs, and returns them by place. */
function loadPairs(
  collisions: Collisions,
  saved: SavedPairs,
  own: Originals | undefined,
): readonly CollisionPair[] {
  collisions.replaceAll(own?.pairs ?? []);
  const { touches, announced } = saved,
    pairs = own?.pairs ?? saved.entityA.map((entityA, i) =>
      collisions.open({
        entityA,
        entityB: saved.entityB[i],
        isSensor: saved.isSensor[i] !== 0,
        x: saved.x[i],
        y: saved.y[i],
        normalX: saved.normalX[i],
        normalY: saved.normalY[i],
        impactSpeed: saved.impactSpeed[i],
      })
    );
  for (let i = 0; i < pairs.length; i++) {
    pairs[i].touches = touches[i];
    pairs[i].announced = announced[i] !== 0;
  }
  for (const place of saved.changed) collisions.count(pairs[place], 0);
  return pairs;
}

/** A restored body, with what the bridge keeps of it. */
interface WantedBody extends RestoredBody {
  entity: Entity;
  flip: number;
}

/** One restore. Until it is done, the bridge's links and joints are those of another time. */
export class BodyRestorer {
  readonly #registry: Registry;
  readonly #bridge: Bridge;

  constructor(registry: Registry, bridge: Bridge) {
    this.#registry = registry;
    this.#bridge = bridge;
  }

  restore(saved: SavedBodies | null, own?: Originals, image?: OpenImage): void {
    const bridge = this.#bridge, { joints, sweeps, collisions } = bridge;
    const oldJoints = [...joints.built.keys()];
    bridge.touchesAreStale = bridge.solidsAreStale = true;
    for (const set of [bridge.invalid, joints.built, joints.changed]) set.clear();
    sweeps.crossings.length = 0;
    if (!saved) return this.#startAfresh(oldJoints);

    for (const id of saved.unbuilt) {
      const entity = this.#having(RigidbodyComponent, id);
      if (entity) bridge.invalidate(entity);
    }
    const pieces = own?.engine === bridge.limits.name ? own.pieces : undefined;
    const bodies = this.#wantedBodies(saved.bodies, pieces);
    const specs = this.#wantedJoints(saved, bodies);
    const pairs = loadPairs(collisions, saved.pairs, own);
    if (image?.adopt(bodies, specs, pairs)) this.#relink(bodies);
    else this.#rebuild(oldJoints, bodies, specs);
    for (const { pair: place, sensorIsA, categoryBits } of saved.crossings) {
      const pair = pairs[place], { entityA, entityB } = pair.event;
      const [sensor, other] = sensorIsA ? [entityA, entityB] : [entityB, entityA];
      sweeps.crossings.push({ pair, sensor, other, categoryBits });
    }
    bridge.world.gravity = saved.gravity;
    bridge.clock.ticksOwed = saved.ticksOwed;
  }

  /** For a snapshot of the scene from before it had a physics system. */
  #startAfresh(oldJoints: readonly Entity[]): void {
    const bridge = this.#bridge, registry = this.#registry;
    bridge.collisions.replaceAll([]);
    this.#rebuild(oldJoints, [], new Map());
    for (const entity of registry.query([RigidbodyComponent])) bridge.invalidate(entity);
    for (const joint of registry.query([JointComponent])) bridge.joints.invalidate(joint);
  }

  /** Bytes that pass every check of their own may still name an entity that lacks a component. */
  #having(type: ComponentType, id: number): Entity | undefined {
    const entity = this.#registry.entities[id];
    return entity?.hasComponent(type) ? entity : undefined;
  }

  #wantedBodies(saved: SavedMotion, known: readonly Pieces[] | undefined): WantedBody[] {
    const { lastRead } = this.#bridge.velocities;
    const rigidbodies = this.#registry.store(RigidbodyComponent), wanted: WantedBody[] = [];
    for (let i = 0; i < saved.ids.length; i++) {
      const id = saved.ids[i], entity = this.#having(RigidbodyComponent, id), flip = saved.flips[i];
      if (!entity) continue;
      lastRead.x[id] = saved.reportedX[i];
      lastRead.y[id] = saved.reportedY[i];
      wanted.push({
        id,
        entity,
        flip,
        type: STORED_TYPES[saved.types[i]],
        fixedRotation: rigidbodies.columns.fixedRotation[id] !== 0,
        continuous: rigidbodies.columns.continuous[id] !== 0,
        pieces: known?.[i] ?? this.#cut(entity, flip),
        state: stateAt(saved, i),
      });
    }
    return wanted;
  }

  /** An entity's pieces, or undefined if they are about to be built again. */
  #cut(entity: Entity, flip: number): Pieces | undefined {
    if (this.#bridge.invalid.has(entity)) return undefined;
    if (!entity.hasComponent(ColliderComponent)) return [];
    try {
      const pieces = piecesOf(RESTORING, entity, {}, flip);
      checkMovable(RESTORING, entity, pieces);
      return pieces;
    } catch {
      // A restore cannot stop halfway. The next update builds it again, and throws the reason.
      this.#bridge.invalidate(entity);
      return undefined;
    }
  }

  #wantedJoints({ joints: saved }: SavedBodies, bodies: WantedBody[]): Map<number, JointSpec> {
    const { joints } = this.#bridge, specs = new Map<number, JointSpec>();
    const built = new Set(saved.ids.length > 0 ? bodies.map(({ id }) => id) : []);
    saved.ids.forEach((id, i) => {
      const joint = this.#having(JointComponent, id);
      const spec = joint && joints.specOf(joint, saved.referenceAngles[i]);
      if (!spec || !built.has(spec.idA) || !built.has(spec.idB)) return;
      specs.set(id, spec);
      joints.built.set(joint, spec.referenceAngle);
    });
    saved.changed.forEach((id, i) => {
      const joint = this.#having(JointComponent, id);
      if (joint) joints.changed.set(joint, saved.remade[i] !== 0);
    });
    return specs;
  }

  /** Ties the entities to the bodies of an image that the engine has adopted. */
  #relink(bodies: readonly WantedBody[]): void {
    const bridge = this.#bridge;
    for (const id of this.#linksNotIn(bodies)) bridge.unlink(id);
    for (const { id, entity, pieces = [], flip } of bodies) {
      const link = bridge.links[id] ?? bridge.link(entity);
      if (link.pieces !== pieces) bridge.reshape(link, pieces, flip);
      link.flip = flip;
    }
    bridge.touchesAreStale = false;
  }

  /** Puts the engine into the state, body by body. planck's bodies stay, since a game may hold them. */
  #rebuild(
    oldJoints: readonly Entity[],
    bodies: readonly WantedBody[],
    joints: ReadonlyMap<number, JointSpec>,
  ): void {
    const bridge = this.#bridge, { world } = bridge;
    for (const { id } of oldJoints) world.destroyJoint(id);
    for (const id of this.#linksNotIn(world.images ? [] : bodies)) {
      bridge.unlink(id);
      world.destroyBody(id);
    }
    for (const body of bodies) this.#rebuildBody(body);
    for (const [id, spec] of joints) world.createJoint(id, spec);
    // Last, since all of the above wakes bodies.
    for (const { id, state } of bodies) world.setState(id, state);
  }

  #rebuildBody({ id, entity, type, pieces = [], flip, state }: WantedBody): void {
    const bridge = this.#bridge, { world } = bridge, old = bridge.links[id];
    const link = old ?? bridge.createBody(entity, state);
    const { fixedRotation, gravityScale, continuous, linearDamping, angularDamping } = entity
      .getComponent(RigidbodyComponent);
    const settings = {
      type,
      fixedRotation,
      gravityScale,
      continuous,
      linearDamping,
      angularDamping,
    };
    for (const name of BODY_SETTINGS) world.configure(id, name, settings);
    link.flip = flip;
    // Shapes that are as they were stay, and with them any fixtures that the game has added.
    if (old && (old.pieces === pieces || JSON.stringify(old.pieces) === JSON.stringify(pieces))) {
      return;
    }
    bridge.reshape(link, pieces, flip);
    world.setShapes(id, pieces);
  }

  /** The ids of the links that are not of these bodies' entities. */
  #linksNotIn(bodies: readonly WantedBody[]): number[] {
    const gone = this.#bridge.links.slice();
    for (const { id, entity } of bodies) if (gone[id]?.entity === entity) gone[id] = undefined;
    return gone.filter((link) => link !== undefined).map(({ entity }) => entity.id);
  }
}
