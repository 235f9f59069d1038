import { checkFinite, checkRange } from "../../core/check.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { RigidbodyComponent } from "./rigidbody.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import type { Entity } from "../kernel/entity.ts";
import { createPose, Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";
import type { BodyPose, BodyWorld } from "./body_world.ts";
import type { Link, Links } from "./link.ts";

/**
 * Keeps bodies and transforms in the same place. A static or kinematic body that has a parent is
 * carried, and goes where its transform says. Every other transform goes where its body is.
 */
export class BodyPlacement {
  readonly #registry: Registry;
  readonly #world: BodyWorld;
  readonly #links: Links;
  readonly #moveBody: (link: Link) => void;
  readonly #poses: Poses;
  readonly #transform;
  readonly #heavy;
  readonly #inTrees;
  readonly #before = createPose();

  /** `moveBody` puts a body where its transform says. */
  constructor(
    registry: Registry,
    world: BodyWorld,
    links: Links,
    moveBody: (link: Link) => void,
  ) {
    this.#registry = registry;
    this.#world = world;
    this.#links = links;
    this.#moveBody = moveBody;
    this.#poses = registry.part(Poses);
    this.#transform = registry.store(TransformComponent).columns;
    this.#heavy = registry.query([RigidbodyComponent]);
    this.#inTrees = registry.query([RigidbodyComponent, HierarchyComponent]);
  }

  /** Writes to the columns are not checked, so this is the last guard before the engine. */
  poseInMetres({ id }: Entity): BodyPose {
    const { x, y, rotation } = this.#poses.locate(id), units = this.#registry.unitsPerMeter;
    const action = "place a body", reach = this.#world.limits.reach * units;
    return {
      x: checkRange(action, "x", x, -reach, reach) / units,
      y: checkRange(action, "y", y, -reach, reach) / units,
      angle: checkFinite(action, "rotation", rotation),
    };
  }

  sync(): void {
    this.#copyPoses(this.#heavy.ids);
  }

  carryChildren(): void {
    const { ids } = this.#inTrees;
    // A light parent has moved since the sync, and must not take a dynamic child with it.
    this.#copyPoses(ids);
    for (let i = 0; i < ids.length; i++) {
      const link = this.#links[ids[i]];
      if (link && this.#isCarried(link)) this.#carry(link);
    }
  }

  /** Visits each body that `carryChildren` is about to take far enough to pass over something. */
  forEachFastCarried(visit: (link: Link) => void): void {
    const { ids } = this.#inTrees, units = this.#registry.unitsPerMeter;
    for (let i = 0; i < ids.length; i++) {
      const link = this.#links[ids[i]];
      if (!link || !this.#isCarried(link)) continue;
      const before = this.#poses.world(ids[i], 1, this.#before), now = this.#poses.locate(ids[i]);
      const safe = link.safeTravel * units, dx = now.x - before.x, dy = now.y - before.y;
      if (dx * dx + dy * dy > safe * safe) visit(link);
    }
  }

  /** Where an entity began and ends the running step, from where its body is, in scene units. */
  travelOf({ entity: { id } }: Link): Point2[] {
    const at = this.#world.poseOf(id), units = this.#registry.unitsPerMeter;
    return [this.#poses.world(id, 1, this.#before), this.#poses.locate(id)]
      .map(({ x, y }) => ({ x: x - at.x * units, y: y - at.y * units }));
  }

  /** Whether `rider` is carried, and `bearer` is among its ancestors. */
  carries(bearer: Link, rider: Link): boolean {
    let above = this.#poses.parentOf(rider.entity.id);
    while (above && above !== bearer.entity) above = this.#poses.parentOf(above.id);
    return above !== null && this.#isCarried(rider);
  }

  /**
   * Mends the transforms of some entities and their descendants, whose frames have jumped. Without
   * `carries`, carried bodies wait for `carryChildren`, since the game may yet write their places.
   */
  reframe(roots: Iterable<Entity>, carries: boolean): void {
    const family = [...roots];
    for (const entity of family) {
      const { id } = entity, link = this.#links[id], parent = this.#poses.parentOf(id);
      for (const child of this.#registry.childrenOf?.(entity) ?? []) family.push(child);
      if (!link) continue;
      if (!this.#isCarried(link)) {
        this.#copyPose(id);
        if (parent) this.#poses.localize(id, parent);
        this.#poses.jump(id);
      } else if (carries) this.#carry(link);
    }
  }

  #isCarried({ entity: { id } }: Link): boolean {
    return this.#world.typeOf(id) !== "dynamic" && this.#poses.parentOf(id) !== null;
  }

  #carry(link: Link): void {
    const { id } = link.entity, { x, y, rotation } = this.#poses.locate(id);
    const at = this.#world.poseOf(id), units = this.#registry.unitsPerMeter;
    const still = at.x === x / units && at.y === y / units && at.angle === rotation;
    if (!still) this.#moveBody(link);
  }

  #copyPoses(ids: Int32Array): void {
    const hasTrees = this.#inTrees.size > 0;
    for (let i = 0; i < ids.length; i++) {
      const link = this.#links[ids[i]];
      if (link && !(hasTrees && this.#isCarried(link))) this.#copyPose(ids[i]);
    }
    if (hasTrees) this.#localizeChildren();
  }

  #copyPose(id: number): void {
    const { x, y, rotation } = this.#transform, units = this.#registry.unitsPerMeter;
    const pose = this.#world.poseOf(id);
    x[id] = pose.x * units;
    y[id] = pose.y * units;
    rotation[id] = pose.angle;
  }

  /** Parents first, since a child's frame is made of theirs. */
  #localizeChildren(): void {
    const { ids } = this.#inTrees, poses = this.#poses;
    for (let depth = 1, deepest = 1; depth <= deepest; depth++) {
      for (let i = 0; i < ids.length; i++) {
        if (!this.#links[ids[i]] || this.#world.typeOf(ids[i]) !== "dynamic") continue;
        let own = 0;
        for (let above = poses.parentOf(ids[i]); above; above = poses.parentOf(above.id)) own++;
        if (own === depth) poses.localize(ids[i], poses.parentOf(ids[i])!);
        deepest = Math.max(deepest, own);
      }
    }
  }
}
