import type { Entity } from "../kernel/entity.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BodySettings, BodyWorld, EngineLimits, PointVisitor } from "./body_world.ts";
import type { Joints } from "./joints/joints.ts";

/** What the rest of the ECS asks of the physics bridge. All lengths are in scene units. */
export interface HeavyTier {
  readonly limits: EngineLimits;
  readonly joints: Pick<Joints, "invalidate" | "release">;
  /** Makes new bodies, then runs the fixed steps that `dt` makes due and queues their events. */
  update(dt: number): void;
  /** Destroys the bodies and frees the engine's memory. The entities stay. */
  dispose(): void;
  /** Notes that an entity's rigid body is new, or that its collider or material has changed. */
  invalidate(entity: Entity): void;
  /** Throws if the engine could not move an entity's collider as a body with these settings. */
  checkBody(action: string, entity: Entity, changes: Partial<BodySettings>): void;
  /** Passes a changed field of an entity's rigid body on to the engine. */
  configure(entity: Entity, name: keyof BodySettings): void;
  /** Frees the body of an entity that is losing its `RigidbodyComponent`. */
  release(entity: Entity): void;
  /** Notes that an entity's velocity component is new. An axis not `given` takes the body's. */
  adoptVelocity(entity: Entity, given: Partial<Point2>): void;
  /** Builds the bodies, shapes and joints that are new or have changed. */
  commit(): void;
  /** Runs `change` on an entity's body, built if need be, keeping its velocity component true. */
  withBody(entity: Entity, change: (world: BodyWorld, id: number) => void): void;
  /** Moves an entity's body, if it has one yet, to where its transform says, with those it carries. */
  place(entity: Entity): void;
  /** Keeps the free bodies among an entity and its descendants where they are in the world. */
  reparented(entity: Entity): void;
  /** Finds the sensors that are crossed on the way on which `carryChildren` will take its bodies. */
  sweepCarried(): void;
  /** Moves the static and kinematic bodies that have a parent to where it holds them. */
  carryChildren(): void;
  /** Copies every other body's position and angle to its transform. */
  sync(): void;
  /** Brings the scene's `Solids` up to date with the bodies. */
  refreshSolids(): void;
  /** Visits each solid shape of another entity that this one's body touches or senses. */
  forEachTouching(entity: Entity, visit: TouchVisitor): void;
  /** Visits every point at which two bodies press on each other. */
  forEachContact(visit: PointVisitor): void;
}

/** Is told that `entity` touches a shape of `other` that belongs to `categoryBits`. */
export type TouchVisitor = (entity: Entity, other: Entity, categoryBits: number) => void;
