import { TICK } from "../../core/fixed_clock.ts";
import { ColliderComponent, piecesOf } from "./collider.ts";
import { VelocityComponent } from "../motion/components.ts";
import { RigidbodyComponent } from "./rigidbody.ts";
import type { Entity } from "../kernel/entity.ts";
import type { HeavyTier, TouchVisitor } from "./heavy_tier.ts";
import type { Registry } from "../kernel/registry.ts";
import { Solids } from "../space/solids.ts";
import { PlanckContacts } from "./planck/contacts.ts";
import { replaceFixtures, seekContacts, wakeAround } from "./planck/fixtures.ts";
import { Link } from "./link.ts";
import { BodyPlacement } from "./placement.ts";
import type { Body, World } from "./planck/planck.ts";
import { Velocities } from "./velocities.ts";

/** The bodies of one scene. planck works in metres, and every crossing of this class converts. */
export class Bridge implements HeavyTier {
  readonly #registry: Registry;
  readonly #world: World;
  readonly #contacts: PlanckContacts;
  readonly #velocities: Velocities;
  readonly #placement: BodyPlacement;
  readonly #solids: Solids;
  readonly #rigidbodies;
  readonly #heavy;
  readonly #driven;
  /** By entity id. */
  readonly #links: (Link | undefined)[] = [];
  readonly #invalid = new Set<Entity>();
  /** Changes asked for by the game's own planck listeners. planck ignores any made in a step. */
  readonly #deferred: (() => void)[] = [];
  #solidsAreStale = true;

  constructor(registry: Registry, world: World) {
    this.#registry = registry;
    this.#world = world;
    this.#contacts = new PlanckContacts(registry, world);
    this.#velocities = new Velocities(registry);
    this.#placement = new BodyPlacement(registry, this.#links, (link) => this.#moveBody(link));
    this.#solids = registry.part(Solids);
    this.#rigidbodies = registry.store(RigidbodyComponent);
    this.#heavy = registry.query([RigidbodyComponent]);
    this.#driven = registry.query([RigidbodyComponent, VelocityComponent]);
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
      seekContacts(body);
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
    if (link) this.#moveBody(link);
    else this.invalidate(entity);
    const children = this.#registry.childrenOf?.(entity);
    if (children) this.#placement.reframe(children, true);
  }

  reparented(entity: Entity): void {
    this.#placement.reframe([entity], false);
  }

  carryChildren(): void {
    this.#placement.carryChildren();
  }

  sync(): void {
    this.#placement.sync();
    this.#solidsAreStale = true;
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

  #moveBody(link: Link): void {
    const { entity, body } = link, { position, angle } = this.#placement.poseInMetres(entity);
    this.#whenUnlocked(() => {
      if (this.#links[entity.id] !== link) return;
      body.setTransform(position, angle);
      wakeAround(body);
      seekContacts(body);
      this.#solidsAreStale = true;
    });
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
      if (!old) this.#velocities.start(entity.id, link.body);
      this.#solidsAreStale = true;
    } catch (error) {
      this.#registry.report(error);
    }
  }

  #link(entity: Entity): Link {
    const wanted = entity.getComponent(RigidbodyComponent), { id } = entity;
    const body = this.#world.createBody({
      ...this.#placement.poseInMetres(entity),
      type: wanted.type,
      fixedRotation: wanted.fixedRotation,
      gravityScale: wanted.gravityScale,
      bullet: wanted.continuous,
      linearDamping: wanted.linearDamping,
      angularDamping: wanted.angularDamping,
      userData: entity,
    });
    this.#contacts.owners.set(body, entity);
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
