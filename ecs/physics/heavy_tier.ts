import type { RigidbodyComponent } from "./rigidbody.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Body } from "./planck/planck.ts";

/** What the rest of the ECS asks of the physics bridge. All lengths are in scene units. */
export interface HeavyTier {
  /** Notes that an entity's rigid body is new, or that its collider or material has changed. */
  invalidate(entity: Entity): void;
  /** Passes a changed field of an entity's rigid body on to planck. */
  configure(entity: Entity, name: keyof RigidbodyComponent): void;
  /** Frees the body of an entity that is losing its `RigidbodyComponent`. */
  release(entity: Entity): void;
  /** Notes that an entity's velocity component is new, and holds nothing that was read back. */
  forgetVelocity(entity: Entity): void;
  /** Builds the bodies and shapes that `invalidate` has noted. */
  commit(): void;
  /** Runs `change` on an entity's body, built if need be, keeping its velocity component true. */
  withBody(entity: Entity, change: (body: Body) => void): void;
  /** Moves an entity's body, if it has one yet, to where its transform says, with those it carries. */
  place(entity: Entity): void;
  /** Keeps the free bodies among an entity and its descendants where they are in the world. */
  reparented(entity: Entity): void;
  /** Moves the static and kinematic bodies that have a parent to where it holds them. */
  carryChildren(): void;
  /** Copies every other body's position and angle to its transform. */
  sync(): void;
  /** Brings the scene's `Solids` up to date with the bodies. */
  refreshSolids(): void;
  /** Visits each solid shape of another entity that this one's body touches or senses. */
  forEachTouching(entity: Entity, visit: TouchVisitor): void;
  /** Visits every point at which two bodies press on each other. */
  forEachContact(visit: (x: number, y: number, normalX: number, normalY: number) => void): void;
}

/** Is told that `entity` touches a shape of `other` that belongs to `categoryBits`. */
export type TouchVisitor = (entity: Entity, other: Entity, categoryBits: number) => void;
