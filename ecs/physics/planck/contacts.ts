import type { BodyHost, Impact, PointVisitor } from "../body_world.ts";
import type { CollisionPair } from "../collisions.ts";
import type { Body, Contact, Fixture, World } from "./planck.ts";

function involvesSensor(contact: Contact): boolean {
  return contact.getFixtureA().isSensor() || contact.getFixtureB().isSensor();
}

/** Passes planck's contacts on to the bridge. It copies them, since planck reuses the objects. */
export class PlanckContacts {
  /** The id of each body that the scene made. Any other body is the game's own affair. */
  readonly ids = new WeakMap<Body, number>();
  /** The place of each fixture's first shape among its body's. */
  readonly firstShapes = new WeakMap<Fixture, number>();
  readonly #world: World;
  readonly #host: BodyHost;
  /** The pair that each touching contact counts toward. */
  readonly #pairs = new Map<Contact, CollisionPair>();
  #manifold: ReturnType<Contact["getWorldManifold"]>;

  constructor(world: World, host: BodyHost) {
    this.#world = world;
    this.#host = host;
    world.on("begin-contact", this.#begin);
    world.on("end-contact", this.#end);
    world.on("pre-solve", this.#passSeams);
  }

  dispose(): void {
    this.#world.off("begin-contact", this.#begin);
    this.#world.off("end-contact", this.#end);
    this.#world.off("pre-solve", this.#passSeams);
  }

  /** Forgets the touches that it has begun, and begins all that hold now. */
  restart(): void {
    this.#pairs.clear();
    for (let contact = this.#world.getContactList(); contact; contact = contact.getNext()) {
      if (contact.isTouching()) this.#begin(contact);
    }
  }

  forEachTouching(body: Body, visit: (other: number, categoryBits: number) => void): void {
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      const { contact } = edge;
      if (!contact.isTouching() || !contact.isEnabled()) continue;
      const first = contact.getFixtureA(), other = this.ids.get(edge.other!);
      const fixture = first.getBody() === body ? contact.getFixtureB() : first;
      if (other !== undefined && !fixture.isSensor()) visit(other, fixture.getFilterCategoryBits());
    }
  }

  /** `visit` must change nothing in the world, whose list of contacts this walks. */
  forEachPoint(visit: PointVisitor): void {
    for (let contact = this.#world.getContactList(); contact; contact = contact.getNext()) {
      const { pointCount } = contact.getManifold();
      if (!contact.isTouching() || !contact.isEnabled() || pointCount === 0) continue;
      const { points, normal } = this.#manifoldOf(contact);
      for (let i = 0; i < pointCount; i++) visit(points[i].x, points[i].y, normal.x, normal.y);
    }
  }

  #manifoldOf(contact: Contact): NonNullable<ReturnType<Contact["getWorldManifold"]>> {
    return (this.#manifold = contact.getWorldManifold(this.#manifold ?? null))!;
  }

  readonly #begin = (contact: Contact): void => {
    const a = this.ids.get(contact.getFixtureA().getBody());
    const b = this.ids.get(contact.getFixtureB().getBody());
    if (a === undefined || b === undefined) return;
    const pair = this.#host.begin(a, b, involvesSensor(contact), () => this.#describe(contact));
    if (pair) this.#pairs.set(contact, pair);
  };

  readonly #end = (contact: Contact): void => {
    const pair = this.#pairs.get(contact);
    this.#pairs.delete(contact);
    if (pair) this.#host.end(pair);
  };

  readonly #passSeams = (contact: Contact): void => {
    const fixtureA = contact.getFixtureA(), fixtureB = contact.getFixtureB(), host = this.#host;
    const a = this.ids.get(fixtureA.getBody()), b = this.ids.get(fixtureB.getBody());
    if (a === undefined || b === undefined || !host.mayHaveSeams(a) && !host.mayHaveSeams(b)) {
      return;
    }
    const firstA = this.firstShapes.get(fixtureA), firstB = this.firstShapes.get(fixtureB);
    if (firstA === undefined || firstB === undefined) return;
    const shapeA = firstA + contact.getChildIndexA(), shapeB = firstB + contact.getChildIndexB();
    if (host.catchesOnSeam(a, shapeA, b, shapeB)) contact.setEnabled(false);
  };

  /** planck tells of a contact before it solves it, so the velocities are those of the approach. */
  #describe(contact: Contact): Impact {
    const a = contact.getFixtureA().getBody(), b = contact.getFixtureB().getBody();
    if (involvesSensor(contact)) {
      const { x, y } = (contact.getFixtureA().isSensor() ? b : a).getPosition();
      return { x, y, normalX: 0, normalY: 0, speed: 0 };
    }
    const { points, normal } = this.#manifoldOf(contact);
    let speed = 0;
    for (let i = 0; i < contact.getManifold().pointCount; i++) {
      const from = a.getLinearVelocityFromWorldPoint(points[i]);
      const to = b.getLinearVelocityFromWorldPoint(points[i]);
      speed = Math.max(speed, (from.x - to.x) * normal.x + (from.y - to.y) * normal.y);
    }
    return { x: points[0].x, y: points[0].y, normalX: normal.x, normalY: normal.y, speed };
  }
}
