// The interface between the bridge and a rigid-body engine. Bodies and joints are named by their
// entities' ids, and a shape by its place among its body's solids. Everything is in metres, except
// for a collider's pieces.

import type { ColliderPiece } from "../space/pieces.ts";
import type { Frame } from "../space/solid.ts";
import type { Point2 } from "../transform/transform.ts";
import type { CollisionPair } from "./collisions.ts";
import type { JointComponent } from "./joints/component.ts";
import type { PlanckBody } from "./planck/planck.ts";
import type { RigidbodyComponent } from "./rigidbody.ts";

export type BodyType = RigidbodyComponent["type"];

/** The fields of a rigid body that an engine holds a copy of. */
export const BODY_SETTINGS = [
  "type",
  "fixedRotation",
  "gravityScale",
  "continuous",
  "linearDamping",
  "angularDamping",
] as const;

export type BodySettings = Pick<RigidbodyComponent, typeof BODY_SETTINGS[number]>;

/** Where a body is. The angle counts whole turns. */
export interface BodyPose extends Point2 {
  angle: number;
}

/** All of a body that a step changes or uses up. */
export interface BodyState extends BodyPose {
  velocityX: number;
  velocityY: number;
  angularVelocity: number;
  /** What has been applied for the next step, about the centre of mass. */
  forceX: number;
  forceY: number;
  torque: number;
  asleep: boolean;
}

/** A joint between two bodies that exist. */
export interface JointSpec extends Omit<JointComponent, "bodyA" | "bodyB" | "breakForce"> {
  idA: number;
  idB: number;
  /** B's angle less A's, at which a hinge reads 0, and which a slider or a weld keeps. */
  referenceAngle: number;
}

/** How two shapes met. With a sensor, the point is the other's position and the rest is 0. */
export interface Impact extends Point2 {
  normalX: number;
  normalY: number;
  speed: number;
}

/** Is told of a point at which two bodies press on each other. */
export type PointVisitor = (x: number, y: number, normalX: number, normalY: number) => void;

/** What an engine cannot do, so that the bridge refuses it. */
export interface EngineLimits {
  readonly name: string;
  /** The furthest that a body may be from the origin, and a shape from its body, in metres. */
  readonly reach: number;
  /** The largest mass or inertia, and the inverse of the smallest. */
  readonly magnitude: number;
  /** The sine of the least bend that it keeps at a corner of a polygon, other than a triangle. */
  readonly leastBend: number;
  readonly measuresJointForce: boolean;
}

/** What an engine asks of the bridge. It may do so in mid-step. */
export interface BodyHost {
  readonly unitsPerMeter: number;
  /** What a body's user data is, where the engine's bodies can be seen. */
  ownerOf(id: number): unknown;
  /** Counts a touch of two shapes. `describe` is called only if their bodies were apart. */
  begin(a: number, b: number, isSensor: boolean, describe: () => Impact): CollisionPair | undefined;
  /** Ends a touch for which `begin` gave a pair. */
  end(pair: CollisionPair): void;
  hasJoints(id: number): boolean;
  /** Whether a joint keeps two bodies from colliding. */
  areJoined(a: number, b: number): boolean;
  /** Whether `catchesOnSeam` can be true for a shape of this body and one of a plain body. */
  mayHaveSeams(id: number): boolean;
  /** Whether two shapes could only meet at a seam in a surface, and so must pass in this step. */
  catchesOnSeam(a: number, shapeA: number, b: number, shapeB: number): boolean;
  /** Notes that the game has destroyed a body behind the bridge's back. */
  lose(id: number): void;
}

/** The bodies and joints of one scene, in one engine. What it returns is valid until its next call. */
export interface BodyWorld {
  readonly limits: EngineLimits;
  gravity: Readonly<Point2>;
  /** Whether a step is running, in which nothing may be changed. */
  isLocked(): boolean;
  step(): void;
  dispose(): void;

  /** Returns what the rigid body's `body` holds. */
  createBody(id: number, settings: BodySettings, pose: BodyPose): PlanckBody | null;
  /** The body has no joints of the bridge's by now. */
  destroyBody(id: number): void;
  /** Replaces a body's shapes. */
  setShapes(id: number, pieces: readonly ColliderPiece[]): void;
  /** Takes over one of the settings, and wakes the body. */
  configure(id: number, name: keyof BodySettings, settings: BodySettings): void;
  /** Moves a body without travel, and wakes it and what it leaves or meets. */
  place(id: number, pose: BodyPose): void;
  wake(id: number): void;
  setVelocity(id: number, velocity: Readonly<Point2>): void;
  /** Pushes during the next step, at the centre of mass if there is no point. */
  applyForce(id: number, force: Readonly<Point2>, point?: Point2): void;
  applyImpulse(id: number, impulse: Readonly<Point2>, point?: Point2): void;
  applyTorque(id: number, torque: number): void;

  typeOf(id: number): BodyType;
  /** False while the game has switched the body off. */
  isActive(id: number): boolean;
  poseOf(id: number): Readonly<BodyPose>;
  frameOf(id: number): Readonly<Frame>;
  velocityOf(id: number): Readonly<Point2>;
  /** Visits each solid shape of another body that this one touches or senses. */
  forEachTouching(id: number, visit: (other: number, categoryBits: number) => void): void;
  forEachPoint(visit: PointVisitor): void;

  createJoint(id: number, joint: JointSpec): void;
  /** Takes over a joint's motor and limits. */
  tuneJoint(id: number, joint: JointSpec): void;
  destroyJoint(id: number): void;
  /** The force that a joint bore in the latest step, if `limits.measuresJointForce`. */
  jointForce(id: number): number;

  stateOf(id: number): Readonly<BodyState>;
  setState(id: number, state: BodyState): void;
  /** Forgets every touch without ending it, and begins those that hold no later than the next step. */
  restartTouches(): void;
  /** Present if the engine can save all that it holds, down to the solver's last impulses. */
  readonly images?: WorldImages;
}

/** An engine's own saved form. Only the same build of the same engine can open it. */
export interface WorldImage {
  /** The engine and its version. */
  build: string;
  bytes: Uint8Array;
  /** The engine's names for the bodies and for the joints, in order of id. */
  bodyHandles: Float64Array;
  jointHandles: Float64Array;
  /** For each touch: a body, its shape, another body, its shape, and the place of their pair. */
  touches: Int32Array;
}

/** A body as it is to be after a restore. */
export interface RestoredBody extends Pick<BodySettings, "type" | "fixedRotation" | "continuous"> {
  id: number;
  /** Undefined if its shapes will be replaced before they are next used. */
  pieces: readonly ColliderPiece[] | undefined;
  state: BodyState;
}

/** An image that has been opened, and holds memory until it is adopted. */
export interface OpenImage {
  /** Replaces all that the engine holds. False, with nothing changed, if these are not in it. */
  adopt(
    bodies: readonly RestoredBody[],
    joints: ReadonlyMap<number, JointSpec>,
    pairs: readonly CollisionPair[],
  ): boolean;
}

/** Exact saving and restoring. */
export interface WorldImages {
  save(bodyIds: Int32Array, jointIds: Int32Array): WorldImage;
  /** Undefined for an image of another build, or one that the engine cannot read. */
  open(image: WorldImage): OpenImage | undefined;
}
