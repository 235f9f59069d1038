import { checkFinite } from "../../core/check.ts";
import { TICK } from "../../core/fixed_clock.ts";
import { ColliderComponent, piecesOf } from "../components/collider.ts";
import { HierarchyComponent } from "../components/hierarchy.ts";
import { VelocityComponent } from "../components/motion.ts";
import { RigidbodyComponent } from "../components/rigidbody.ts";
import { type Point2, TransformComponent } from "../components/transform.ts";
import type { Entity } from "../entity.ts";
import type { HeavyTier, TouchVisitor } from "../heavy_tier.ts";
import { Poses } from "../poses.ts";
import type { Registry } from "../registry.ts";
import { Solids } from "../space/solids.ts";
import { Contacts } from "./contacts.ts";
import { replaceFixtures, wakeAround } from "./fixtures.ts";
import { Link } from "./link.ts";
import type { Body, World } from "./planck.ts";
import { Velocities } from "./velocities.ts";

/** The bodies of one scene. planck works in metres, and every crossing of this class converts. */
export class Bridge implements HeavyTier {
  readonly #registry: Registry;
  readonly #world: World;
  readonly #contacts: Contacts;
  readonly #velocities: Velocities;
  readonly #poses: Poses;
  readonly #solids: Solids;
  readonly #rigidbodies;
  readonly #heavy;
  readonly #driven;
  readonly #inTrees;
  /** By entity id. */
  readonly #links: (Link | undefined)[] = [];
  readonly #invalid = new Set<Entity>();
  /** Changes asked for by the game's own planck listeners. planck ignores any made in a step. */
  readonly #deferred: (() => void)[] = [];
  #solidsAreStale = true;

  constructor(registry: Registry, world: World) {
    this.#registry = registry;
    this.#world = world;
    this.#contacts = new Contacts(registry, world);
    this.#velocities = new Velocities(registry);
    this.#poses = registry.part(Poses);
    this.#solids = registry.part(Solids);
    this.#rigidbodies = registry.store(RigidbodyComponent);
    this.#heavy = registry.query([RigidbodyComponent]);
    this.#driven = registry.query([RigidbodyComponent, VelocityComponent]);
    this.#inTrees = registry.query([RigidbodyComponent, HierarchyComponent]);
    for (const entity of this.#heavy) this.invalidate(entity);
    world.on("remove-body", this.#onBodyRemoved);
  }

  /** A game that destroys a body through planck has taken the entity out of the heavy tier. */
  readonly #onBodyRemoved = (body: Body): void => {
    const entity = this.#contacts.owners.get(body);
    if (!entity || this.#links[entity.id]?.body !== body) return;
    this.#unlink(entity);
    entity.removeComponent(RigidbodyComponent);
  };

  dispose(): void {
    for (const entity of this.#heavy) this.release(entity);
    this.#world.off("remove-body", this.#onBodyRemoved);
    this.#contacts.dispose();
  }

  step(): void {
    const links = this.#links;
    this.commit();
    let { ids } = this.#driven;
    for (let i = 0; i < ids.length; i++) {
      const link = links[ids[i]];
      if (this.#velocities.isDriving(ids[i]) && link) {
        this.#velocities.write(ids[i], link.body, TICK);
      }
    }
    this.#world.step(TICK);
    this.#solidsAreStale = true;
    while (this.#deferred.length > 0) this.#deferred.shift()!();
    ids = this.#driven.ids;
    for (let i = 0; i < ids.length; i++) {
      const link = links[ids[i]];
      if (link) this.#velocities.read(ids[i], link.velocity);
    }
  }

  invalidate(entity: Entity): void {
    if (this.#heavy.has(entity) && !this.#registry.isDying(entity)) this.#invalid.add(entity);
  }

  commit(): void {
    if (this.#invalid.size === 0 || this.#world.isLocked()) return;
    for (const entity of this.#invalid) this.#build(entity);
  }

  configure(entity: Entity, name: keyof RigidbodyComponent): void {
    if (!this.#links[entity.id]) return;
    this.withBody(entity, (body) => {
      const wanted = entity.getComponent(RigidbodyComponent);
      if (name === "type") body.setType(wanted.type);
      else if (name === "fixedRotation") body.setFixedRotation(wanted.fixedRotation);
      else if (name === "gravityScale") body.setGravityScale(wanted.gravityScale);
      else if (name === "continuous") body.setBullet(wanted.continuous);
      else if (name === "linearDamping") body.setLinearDamping(wanted.linearDamping);
      else if (name === "angularDamping") body.setAngularDamping(wanted.angularDamping);
      body.setAwake(true);
      this.#solidsAreStale = true;
    });
  }

  release(entity: Entity): void {
    const body = this.#unlink(entity);
    if (body) this.#whenUnlocked(() => this.#world.destroyBody(body));
  }

  forgetVelocity(entity: Entity): void {
    this.#velocities.forget(entity.id);
  }

  withBody(entity: Entity, change: (body: Body) => void): void {
    this.#whenUnlocked(() => {
      if (this.#invalid.has(entity)) this.#build(entity);
      const link = this.#links[entity.id];
      if (link?.entity !== entity) return;
      this.#velocities.write(entity.id, link.body, 0);
      change(link.body);
      this.#velocities.read(entity.id, link.velocity);
    });
    this.#registry.rethrow();
  }

  place(entity: Entity): void {
    const link = this.#links[entity.id];
    if (!link) return this.invalidate(entity);
    const { position, angle } = this.#poseInMetres(entity), { body } = link;
    this.#whenUnlocked(() => {
      if (this.#links[entity.id] !== link) return;
      body.setTransform(position, angle);
      wakeAround(body);
      this.#solidsAreStale = true;
    });
  }

  carryChildren(): void {
    const { ids } = this.#inTrees, units = this.#registry.unitsPerMeter;
    // A light parent has moved since the sync, and must not take a dynamic child with it.
    this.#copyPoses(ids);
    for (let i = 0; i < ids.length; i++) {
      const link = this.#links[ids[i]];
      if (!link || !this.#isCarried(link)) continue;
      const { x, y, rotation } = this.#poses.locate(ids[i]), at = link.body.getPosition();
      const still = at.x === x / units && at.y === y / units && link.body.getAngle() === rotation;
      if (!still) this.place(link.entity);
    }
  }

  sync(): void {
    this.#copyPoses(this.#heavy.ids);
    this.#solidsAreStale = true;
  }

  #copyPoses(ids: Int32Array): void {
    const { x, y, rotation } = this.#registry.store(TransformComponent).columns;
    const units = this.#registry.unitsPerMeter, hasTrees = this.#inTrees.size > 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], link = this.#links[id];
      if (!link || (hasTrees && this.#isCarried(link))) continue;
      const { position } = link;
      x[id] = position.x * units;
      y[id] = position.y * units;
      rotation[id] = link.body.getAngle();
    }
    if (hasTrees) this.#localizeChildren();
  }

  refreshSolids(): void {
    this.commit();
    if (!this.#solidsAreStale) return;
    const { ids } = this.#heavy, units = this.#registry.unitsPerMeter;
    for (let i = 0; i < ids.length; i++) this.#links[ids[i]]?.refresh(this.#solids, units);
    this.#solidsAreStale = false;
  }

  forEachTouching(entity: Entity, visit: TouchVisitor): void {
    const link = this.#links[entity.id];
    if (link) this.#contacts.forEachTouching(entity, link.body, visit);
  }

  forEachContact(visit: (x: number, y: number, normalX: number, normalY: number) => void): void {
    this.#contacts.forEachPoint(visit);
  }

  #whenUnlocked(change: () => void): void {
    if (this.#world.isLocked()) this.#deferred.push(change);
    else change();
  }

  #isCarried({ entity, body }: Link): boolean {
    return !body.isDynamic() && this.#poses.parentOf(entity.id) !== null;
  }

  /** Parents first, since a child's frame is made of theirs. */
  #localizeChildren(): void {
    const { ids } = this.#inTrees, poses = this.#poses;
    for (let depth = 1, deepest = 1; depth <= deepest; depth++) {
      for (let i = 0; i < ids.length; i++) {
        if (!this.#links[ids[i]]?.body.isDynamic()) continue;
        let own = 0;
        for (let above = poses.parentOf(ids[i]); above; above = poses.parentOf(above.id)) own++;
        if (own === depth) poses.localize(ids[i], poses.parentOf(ids[i])!);
        deepest = Math.max(deepest, own);
      }
    }
  }

  /** Writes to the columns are not checked, so this is the last guard before planck. */
  #poseInMetres({ id }: Entity): { position: Point2; angle: number } {
    const { x, y, rotation } = this.#poses.locate(id), units = this.#registry.unitsPerMeter;
    const action = "place a body";
    return {
      position: { x: checkFinite(action, "x", x) / units, y: checkFinite(action, "y", y) / units },
      angle: checkFinite(action, "rotation", rotation),
    };
  }

  #build(entity: Entity): void {
    this.#invalid.delete(entity);
    try {
      const shaped = entity.hasComponent(ColliderComponent), old = this.#links[entity.id];
      const pieces = shaped ? piecesOf("build a collider", entity) : [];
      const link = old ?? this.#link(entity);
      if (old) wakeAround(link.body);
      replaceFixtures(link.body, pieces, this.#registry.unitsPerMeter);
      if (pieces.some(({ part }) => part.isSensor)) wakeAround(link.body);
      link.reshape(pieces);
      this.#solidsAreStale = true;
    } catch (error) {
      this.#registry.report(error);
    }
  }

  #link(entity: Entity): Link {
    const wanted = entity.getComponent(RigidbodyComponent), { id } = entity;
    const body = this.#world.createBody({
      ...this.#poseInMetres(entity),
      type: wanted.type,
      fixedRotation: wanted.fixedRotation,
      gravityScale: wanted.gravityScale,
      bullet: wanted.continuous,
      linearDamping: wanted.linearDamping,
      angularDamping: wanted.angularDamping,
      userData: entity,
    });
    this.#contacts.owners.set(body, entity);
    this.#velocities.forget(id);
    this.#rigidbodies.columns.body[id] = body;
    while (this.#links.length <= id) this.#links.push(undefined);
    return this.#links[id] = new Link(entity, body);
  }

  #unlink(entity: Entity): Body | undefined {
    const link = this.#links[entity.id];
    this.#invalid.delete(entity);
    if (!link) return undefined;
    link.dropSolids();
    this.#links[entity.id] = undefined;
    this.#rigidbodies.columns.body[entity.id] = null;
    return link.body;
  }
}
