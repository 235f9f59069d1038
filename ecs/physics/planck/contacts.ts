import { type CollisionPair, Collisions } from "../collisions.ts";
import type { Entity } from "../../kernel/entity.ts";
import type { EntityCollisionEvent } from "../../kernel/events.ts";
import type { HeavyTier, TouchVisitor } from "../heavy_tier.ts";
import type { Registry } from "../../kernel/registry.ts";
import type { Body, Contact, World } from "./planck.ts";

function involvesSensor(contact: Contact): boolean {
  return contact.getFixtureA().isSensor() || contact.getFixtureB().isSensor();
}

/** Reads planck's contacts in terms of entities. It copies them, since planck reuses the objects. */
export class PlanckContacts {
  /** The entity of each body that the scene made. Any other body is the game's own affair. */
  readonly owners = new WeakMap<Body, Entity>();
  readonly #world: World;
  readonly #collisions: Collisions;
  readonly #unitsPerMeter: number;
  /** The pair that each touching contact counts toward. */
  readonly #pairs = new Map<Contact, CollisionPair>();
  #manifold: ReturnType<Contact["getWorldManifold"]>;

  constructor(registry: Registry, world: World) {
    this.#world = world;
    this.#collisions = registry.part(Collisions);
    this.#unitsPerMeter = registry.unitsPerMeter;
    world.on("begin-contact", this.#begin);
    world.on("end-contact", this.#end);
  }

  dispose(): void {
    this.#world.off("begin-contact", this.#begin);
    this.#world.off("end-contact", this.#end);
    this.#collisions.publish();
  }

  forEachTouching(entity: Entity, body: Body, visit: TouchVisitor): void {
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      const { contact } = edge;
      if (!contact.isTouching() || !contact.isEnabled()) continue;
      const first = contact.getFixtureA(), other = this.owners.get(edge.other!);
      const fixture = first.getBody() === body ? contact.getFixtureB() : first;
      if (other && !fixture.isSensor()) visit(entity, other, fixture.getFilterCategoryBits());
    }
  }

  /** `visit` must change nothing in the world, whose list of contacts this walks. */
  forEachPoint(visit: Parameters<HeavyTier["forEachContact"]>[0]): void {
    const units = this.#unitsPerMeter;
    for (let contact = this.#world.getContactList(); contact; contact = contact.getNext()) {
      if (!contact.isTouching() || contact.getManifold().pointCount === 0) continue;
      const { points, normal } = this.#manifoldOf(contact);
      for (let i = 0; i < contact.getManifold().pointCount; i++) {
        visit(points[i].x * units, points[i].y * units, normal.x, normal.y);
      }
    }
  }

  #manifoldOf(contact: Contact): NonNullable<ReturnType<Contact["getWorldManifold"]>> {
    return (this.#manifold = contact.getWorldManifold(this.#manifold ?? null))!;
  }

  readonly #begin = (contact: Contact): void => {
    const a = this.owners.get(contact.getFixtureA().getBody());
    const b = this.owners.get(contact.getFixtureB().getBody());
    if (!a || !b) return;
    const collisions = this.#collisions;
    const pair = collisions.find(a, b, involvesSensor(contact)) ??
      collisions.open(this.#describe(contact, a, b));
    this.#pairs.set(contact, pair);
    collisions.count(pair, 1);
  };

  readonly #end = (contact: Contact): void => {
    const pair = this.#pairs.get(contact);
    this.#pairs.delete(contact);
    if (pair) this.#collisions.count(pair, -1);
  };

  #describe(contact: Contact, entityA: Entity, entityB: Entity): EntityCollisionEvent {
    const a = contact.getFixtureA(), b = contact.getFixtureB(), units = this.#unitsPerMeter;
    const isSensor = involvesSensor(contact);
    const manifold = isSensor ? undefined : this.#manifoldOf(contact);
    const { x, y } = manifold?.points[0] ?? (a.isSensor() ? b : a).getBody().getPosition();
    const normalX = manifold?.normal.x ?? 0, normalY = manifold?.normal.y ?? 0;
    return { entityA, entityB, isSensor, x: x * units, y: y * units, normalX, normalY };
  }
}
