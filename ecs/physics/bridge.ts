import { FixedClock, TICK } from "../../core/fixed_clock.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { VelocityComponent } from "../motion/components.ts";
import type { ColliderPiece } from "../space/pieces.ts";
import { Solids } from "../space/solids.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BodyHost, BodyPose, BodySettings, BodyWorld } from "./body_world.ts";
import type { EngineLimits, Impact, PointVisitor } from "./body_world.ts";
import { checkMovable, ColliderComponent, flipOf, piecesOf } from "./collider.ts";
import { type CollisionPair, Collisions } from "./collisions.ts";
import { LastingForces } from "./forces.ts";
import type { HeavyTier, TouchVisitor } from "./heavy_tier.ts";
import { Joints } from "./joints/joints.ts";
import { Link } from "./link.ts";
import { BodyPlacement } from "./placement.ts";
import { RigidbodyComponent } from "./rigidbody.ts";
import { Seams } from "./seams.ts";
import { SensorSweeps } from "./sensor_sweeps.ts";
import { Velocities } from "./velocities.ts";

/** The bodies of one scene. The engine works in metres, and every crossing of this class converts. */
export class Bridge implements HeavyTier {
  readonly world: BodyWorld;
  readonly limits: EngineLimits;
  readonly joints: Joints;
  readonly velocities: Velocities;
  readonly sweeps: SensorSweeps;
  readonly collisions: Collisions;
  readonly clock = new FixedClock();
  /** By entity id. */
  readonly links: (Link | undefined)[] = [];
  /** The entities whose body or shapes are yet to be built, in the order that they will be. */
  readonly invalid = new Set<Entity>();
  /** Whether the pairs' counts come from a snapshot, and the engine's touches from another time. */
  touchesAreStale = false;
  solidsAreStale = true;
  readonly #registry: Registry;
  readonly #placement: BodyPlacement;
  readonly #forces: LastingForces;
  readonly #seams: Seams;
  readonly #solids: Solids;
  readonly #rigidbodies;
  readonly #heavy;
  readonly #driven;
  /** The links with a piece that is mirrored along with its transform. */
  readonly #flippers = new Set<Link>();
  /** Changes asked for by the game's own planck listeners. planck ignores any made in a step. */
  readonly #deferred: (() => void)[] = [];

  constructor(registry: Registry, createWorld: (host: BodyHost) => BodyWorld) {
    const { links } = this, world = this.world = createWorld(this.#host(registry));
    this.#registry = registry;
    this.limits = world.limits;
    this.collisions = registry.part(Collisions);
    this.joints = new Joints(registry, world, links, (change) => this.#whenUnlocked(change));
    this.velocities = new Velocities(registry, world);
    this.#placement = new BodyPlacement(registry, world, links, (link) => this.#moveBody(link));
    this.sweeps = new SensorSweeps(registry, world, links, this.joints, this.#placement);
    this.#forces = new LastingForces(registry, world, links);
    this.#seams = new Seams(registry, world, links);
    this.#solids = registry.part(Solids);
    this.#rigidbodies = registry.store(RigidbodyComponent);
    this.#heavy = registry.query([RigidbodyComponent]);
    this.#driven = registry.query([RigidbodyComponent, VelocityComponent]);
    for (const entity of this.#heavy) this.invalidate(entity);
  }

  #host({ unitsPerMeter }: Registry): BodyHost {
    const { links } = this;
    return {
      unitsPerMeter,
      ownerOf: (id) => links[id]!.entity,
      begin: (a, b, isSensor, describe) => this.#begin(links[a], links[b], isSensor, describe),
      end: (pair) => void (this.touchesAreStale || this.collisions.count(pair, -1)),
      hasJoints: (id) => this.joints.hasAny(links[id]?.entity),
      areJoined: (a, b) => this.joints.areJoined(links[a]!.entity, links[b]!.entity),
      mayHaveSeams: (id) => this.#seams.mayHave(id),
      catchesOnSeam: (a, shapeA, b, shapeB) => this.#seams.catches(a, shapeA, b, shapeB),
      lose: (id) => void links[id]?.entity.removeComponent(RigidbodyComponent),
    };
  }

  dispose(): void {
    if (this.touchesAreStale) this.#restartTouches();
    this.sweeps.release();
    for (const entity of this.#heavy) this.release(entity);
    this.#whenUnlocked(() => this.world.dispose());
    this.collisions.publish();
  }

  update(dt: number): void {
    this.commit();
    for (let steps = this.clock.advance(dt); steps > 0 && this.#registry.heavy === this; steps--) {
      this.#step();
      this.collisions.publish();
      this.joints.breakOverloaded();
    }
  }

  #step(): void {
    const { links, velocities } = this;
    this.commit();
    if (this.touchesAreStale) this.#restartTouches();
    let { ids } = this.#driven;
    for (let i = 0; i < ids.length; i++) {
      if (velocities.isDriving(ids[i]) && links[ids[i]]) velocities.write(ids[i], TICK);
    }
    this.#forces.apply(this.#heavy.ids);
    this.joints.keepMotorsAwake();
    this.sweeps.begin(this.#heavy.ids);
    this.world.step();
    this.solidsAreStale = true;
    while (this.#deferred.length > 0) this.#deferred.shift()!();
    this.sweeps.end();
    ids = this.#driven.ids;
    for (let i = 0; i < ids.length; i++) if (links[ids[i]]) velocities.read(ids[i]);
  }

  /** Counts every pair's touches anew. One that the step then finds again makes no event. */
  #restartTouches(): void {
    this.sweeps.release();
    for (const pair of this.collisions.all) this.collisions.count(pair, -pair.touches);
    this.touchesAreStale = false;
    this.world.restartTouches();
  }

  #begin(
    a: Link | undefined,
    b: Link | undefined,
    isSensor: boolean,
    describe: () => Impact,
  ): CollisionPair | undefined {
    if (!a || !b) return undefined;
    const { collisions } = this, units = this.#registry.unitsPerMeter;
    let pair = collisions.find(a.entity, b.entity, isSensor);
    if (!pair) {
      const { x, y, normalX, normalY, speed } = describe();
      pair = collisions.open({
        entityA: a.entity,
        entityB: b.entity,
        isSensor,
        x: x * units,
        y: y * units,
        normalX,
        normalY,
        impactSpeed: speed * units,
      });
    }
    if (!isSensor) this.sweeps.bounce(a, b);
    collisions.count(pair, 1);
    return pair;
  }

  invalidate(entity: Entity): void {
    if (this.#heavy.has(entity) && !this.#registry.isDying(entity)) this.invalid.add(entity);
  }

  commit(): void {
    if (this.world.isLocked()) return;
    if (this.#flippers.size > 0) this.#followFlips();
    this.#buildInvalid();
    if (this.joints.changed.size > 0) this.joints.commit();
  }

  checkBody(action: string, entity: Entity, changes: Partial<BodySettings>): void {
    if (!entity.hasComponent(ColliderComponent)) return;
    const built = this.invalid.has(entity) ? undefined : this.links[entity.id]?.pieces;
    checkMovable(action, entity, built ?? piecesOf(action, entity), changes);
  }

  configure(entity: Entity, name: keyof BodySettings): void {
    if (!this.links[entity.id]) return;
    this.withBody(entity, (world, id) => {
      world.configure(id, name, entity.getComponent(RigidbodyComponent));
      this.solidsAreStale = true;
    });
  }

  release(entity: Entity): void {
    this.invalid.delete(entity);
    if (!this.links[entity.id]) return;
    this.joints.releaseAllOf(entity);
    this.unlink(entity.id);
    this.#whenUnlocked(() => this.world.destroyBody(entity.id));
  }

  adoptVelocity(entity: Entity, given: Partial<Point2>): void {
    if (this.links[entity.id]) this.velocities.adopt(entity.id, given);
  }

  withBody(entity: Entity, change: (world: BodyWorld, id: number) => void): void {
    this.#whenUnlocked(() => {
      const { id } = entity;
      if (this.invalid.has(entity)) this.#build(entity);
      if (this.links[id]?.entity !== entity) return;
      this.velocities.write(id, 0);
      change(this.world, id);
      this.velocities.read(id);
    });
    this.#registry.rethrow();
  }

  place(entity: Entity): void {
    const link = this.links[entity.id];
    if (link) this.#moveBody(link);
    else this.invalidate(entity);
    const children = this.#registry.childrenOf?.(entity);
    if (children) this.#placement.reframe(children, true);
  }

  reparented(entity: Entity): void {
    this.#placement.reframe([entity], false);
  }

  sweepCarried(): void {
    this.sweeps.followCarried();
  }

  carryChildren(): void {
    this.#placement.carryChildren();
    if (this.#flippers.size > 0) this.#followFlips();
  }

  sync(): void {
    this.#placement.sync();
    this.solidsAreStale = true;
  }

  refreshSolids(): void {
    if (!this.world.isLocked()) this.#buildInvalid();
    if (!this.solidsAreStale) return;
    const { ids } = this.#heavy;
    for (let i = 0; i < ids.length; i++) this.links[ids[i]]?.refresh(this.#solids);
    this.solidsAreStale = false;
  }

  forEachTouching(entity: Entity, visit: TouchVisitor): void {
    if (!this.links[entity.id]) return;
    this.world.forEachTouching(entity.id, (id, categoryBits) => {
      const other = this.links[id];
      if (other) visit(entity, other.entity, categoryBits);
    });
    this.sweeps.forEachCrossed(entity, visit);
  }

  forEachContact(visit: PointVisitor): void {
    const units = this.#registry.unitsPerMeter;
    this.world.forEachPoint((x, y, normalX, normalY) => {
      visit(x * units, y * units, normalX, normalY);
    });
  }

  /** Ties an entity to a body that the caller provides. */
  link(entity: Entity): Link {
    while (this.links.length <= entity.id) this.links.push(undefined);
    return this.links[entity.id] = new Link(entity, this.world);
  }

  /** Unties an id from a body that the caller destroys. */
  unlink(id: number): void {
    this.reshape(this.links[id]!, [], 0);
    this.links[id] = undefined;
    this.#rigidbodies.columns.body[id] = null;
  }

  /** Gives a link shapes that the caller gives its body. */
  reshape(link: Link, pieces: readonly ColliderPiece[], flip: number): void {
    link.reshape(pieces, flip);
    this.sweeps.reshaped(link);
    if (pieces.some(({ part }) => part.inheritsFlip)) this.#flippers.add(link);
    else this.#flippers.delete(link);
    this.solidsAreStale = true;
  }

  /** Links an entity to a new body that has no shapes. */
  createBody(entity: Entity, pose: BodyPose): Link {
    const link = this.link(entity), settings = entity.getComponent(RigidbodyComponent);
    this.#rigidbodies.columns.body[entity.id] = this.world.createBody(entity.id, settings, pose);
    return link;
  }

  #whenUnlocked(change: () => void): void {
    if (this.world.isLocked()) this.#deferred.push(change);
    else change();
  }

  #moveBody(link: Link): void {
    const { entity } = link, pose = this.#placement.poseInMetres(entity);
    this.#whenUnlocked(() => {
      if (this.links[entity.id] !== link) return;
      this.world.place(entity.id, pose);
      this.sweeps.jump(link);
      this.solidsAreStale = true;
    });
  }

  /** In order of id, since that of the set is not part of a snapshot. */
  #followFlips(): void {
    let turned: Entity[] | undefined;
    for (const { entity, flip } of this.#flippers) {
      if (flipOf(entity) !== flip) (turned ??= []).push(entity);
    }
    turned?.sort((a, b) => a.id - b.id).forEach((entity) => this.invalidate(entity));
  }

  #buildInvalid(): void {
    if (this.invalid.size === 0) return;
    for (const entity of this.invalid) this.#build(entity);
  }

  #build(entity: Entity): void {
    const action = "build a collider", old = this.links[entity.id];
    this.invalid.delete(entity);
    try {
      const flip = flipOf(entity), shaped = entity.hasComponent(ColliderComponent);
      const pieces = shaped ? piecesOf(action, entity, {}, flip) : [];
      checkMovable(action, entity, pieces);
      const link = old ?? this.createBody(entity, this.#placement.poseInMetres(entity));
      this.reshape(link, pieces, flip);
      this.world.setShapes(entity.id, pieces);
      if (old) return;
      this.velocities.start(entity.id);
      this.joints.invalidateAllOf(entity);
    } catch (error) {
      this.#registry.report(error);
    }
  }
}
