import type { Entity } from "../../kernel/entity.ts";

/** Which joints name each body, so that they go with it. It works with no physics system too. */
export class JointIndex {
  /** Takes a joint out of the scene. The joint's own module sets it, so a bundle can do without. */
  drop: ((joint: Entity) => void) | undefined;
  readonly #byBody = new Map<Entity, Set<Entity>>();
  readonly #bodies = new Map<Entity, readonly Entity[]>();

  jointsOf(body: Entity): ReadonlySet<Entity> | undefined {
    return this.#byBody.get(body);
  }

  /** The joints of a body in order of id, which a restore keeps, in a new array. */
  sortedJointsOf(body: Entity): Entity[] {
    return [...this.#byBody.get(body) ?? []].sort((a, b) => a.id - b.id);
  }

  /** Lists a joint under these bodies and no others. */
  set(joint: Entity, bodies: readonly Entity[]): void {
    for (const body of this.#bodies.get(joint) ?? []) {
      const joints = this.#byBody.get(body);
      if (joints?.delete(joint) && joints.size === 0) this.#byBody.delete(body);
    }
    for (const body of bodies) {
      this.#byBody.set(body, (this.#byBody.get(body) ?? new Set<Entity>()).add(joint));
    }
    if (bodies.length > 0) this.#bodies.set(joint, bodies);
    else this.#bodies.delete(joint);
  }

  clear(): void {
    this.#byBody.clear();
    this.#bodies.clear();
  }

  /** Drops the joints of a body that is going. */
  dropJointsOf(body: Entity): void {
    for (const joint of this.sortedJointsOf(body)) {
      // A listener to the removal of one may have moved the next to another body.
      if (this.#byBody.get(body)?.has(joint)) this.drop!(joint);
    }
  }
}
