// The part of Rapier 2D's JavaScript API that Sidle calls. It is written out here because the game
// passes the module in, and Sidle does not depend on the package, even for types.

import type { Point2 } from "../../transform/transform.ts";

/** Rapier's enumerations, whose values are part of its interface with WebAssembly. */
export const BODY_TYPES = { dynamic: 0, static: 1, kinematic: 3 } as const;
export const MULTIPLY = 2, MAXIMUM = 3;
export const COLLISION_EVENTS = 1;
export const FILTER_CONTACTS = 1, FILTER_INTERSECTIONS = 2;
export const COMPUTE_IMPULSE = 1;
export const ALONG_X = 0, ACCELERATION_BASED = 0;

export interface Freeable {
  free(): void;
}

/** A vector in WebAssembly's memory. */
export interface RawVector extends Point2, Freeable {}

export interface RawBody {
  readonly handle: number;
  translation(out: Point2): Point2;
  linvel(out: Point2): Point2;
  worldCom(): Point2;
  userForce(): Point2;
  userTorque(): number;
  rotation(): number;
  angvel(): number;
  isCcdEnabled(): boolean;
  isSleeping(): boolean;
  numColliders(): number;
  collider(index: number): RawCollider;
  sleep(): void;
  wakeUp(): void;
  setTranslation(position: Point2, wake: boolean): void;
  setRotation(angle: number, wake: boolean): void;
  setLinvel(velocity: Point2, wake: boolean): void;
  setAngvel(velocity: number, wake: boolean): void;
  setBodyType(type: number, wake: boolean): void;
  lockRotations(locked: boolean, wake: boolean): void;
  setGravityScale(scale: number, wake: boolean): void;
  setLinearDamping(damping: number): void;
  setAngularDamping(damping: number): void;
  enableCcd(enabled: boolean): void;
  setAdditionalMassProperties(mass: number, centre: Point2, inertia: number, wake: boolean): void;
  recomputeMassPropertiesFromColliders(): void;
  addForce(force: Point2, wake: boolean): void;
  addForceAtPoint(force: Point2, point: Point2, wake: boolean): void;
  addTorque(torque: number, wake: boolean): void;
  resetForces(wake: boolean): void;
  resetTorques(wake: boolean): void;
  applyImpulse(impulse: Point2, wake: boolean): void;
  applyImpulseAtPoint(impulse: Point2, point: Point2, wake: boolean): void;
}

export interface RawCollider {
  readonly handle: number;
  collisionGroups(): number;
  setCollisionGroups(groups: number): void;
  setActiveHooks(hooks: number): void;
}

export interface ColliderDesc {
  translation: Point2;
  density: number;
  friction: number;
  restitution: number;
  frictionCombineRule: number;
  restitutionCombineRule: number;
  isSensor: boolean;
  collisionGroups: number;
  activeEvents: number;
}

export interface RawManifold {
  normal(): Point2;
  numSolverContacts(): number;
  solverContactPoint(index: number): Point2;
}

/** The methods after `setContactsEnabled` are a hinge's or a slider's. */
export interface RawJoint {
  readonly handle: number;
  setContactsEnabled(enabled: boolean): void;
  limitsEnabled(): boolean;
  limitsMin(): number;
  limitsMax(): number;
  setLimits(min: number, max: number): void;
  setMotorMaxForce(force: number): void;
  configureMotorVelocity(speed: number, factor: number): void;
}

export interface Hooks {
  filterContactPair(colliderA: number, colliderB: number): number | null;
  filterIntersectionPair(colliderA: number, colliderB: number): boolean;
}

export interface EventQueue extends Freeable {
  drainCollisionEvents(visit: (a: number, b: number, started: boolean) => void): void;
}

export interface RawWorld extends Freeable {
  gravity: Point2;
  timestep: number;
  readonly bodies: {
    len(): number;
    /** The wrapper's `setLinvel` makes and frees a vector on each call, which takes most of its time. */
    readonly raw: { rbSetLinvel(handle: number, velocity: RawVector, wake: boolean): void };
  };
  readonly colliders: { unmapRemovedColliders?(): void };
  readonly impulseJoints: {
    len(): number;
    /** The wrappers have no call for these. */
    readonly raw: {
      jointSetFrameX1(handle: number, rotation: Freeable): void;
      jointSetFrameX2(handle: number, rotation: Freeable): void;
      jointConfigureMotorModel(handle: number, axis: number, model: number): void;
    };
  };
  mapNewSoftBodies?(): void;
  step(events: EventQueue, hooks: Hooks): void;
  takeSnapshot(): Uint8Array;
  createRigidBody(desc: unknown): RawBody;
  getRigidBody(handle: number): RawBody | null;
  removeRigidBody(body: RawBody): void;
  createCollider(desc: ColliderDesc, parent: RawBody): RawCollider;
  removeCollider(collider: RawCollider, wake: boolean): void;
  createImpulseJoint(data: unknown, a: RawBody, b: RawBody, wake: boolean): RawJoint;
  getImpulseJoint(handle: number): RawJoint | null;
  removeImpulseJoint(joint: RawJoint, wake: boolean): void;
  contactPair(
    a: RawCollider,
    b: RawCollider,
    visit: (manifold: RawManifold, flipped: boolean) => void,
  ): void;
}

export interface RapierApi {
  version(): string;
  World: { new (gravity: Point2): RawWorld; restoreSnapshot(bytes: Uint8Array): RawWorld | null };
  EventQueue: new (autoDrain: boolean) => EventQueue;
  RigidBodyDesc: new (type: number) => object;
  VectorOps: { intoRaw(vector: Point2): RawVector };
  RotationOps: { intoRaw(angle: number): Freeable };
  ColliderDesc: {
    ball(radius: number): ColliderDesc;
    cuboid(halfWidth: number, halfHeight: number): ColliderDesc;
    segment(from: Point2, to: Point2): ColliderDesc;
    triangle(a: Point2, b: Point2, c: Point2): ColliderDesc;
    convexPolyline(points: Float32Array): ColliderDesc;
  };
  JointData: {
    revolute(anchorA: Point2, anchorB: Point2): unknown;
    prismatic(anchorA: Point2, anchorB: Point2, axis: Point2): unknown;
    fixed(anchorA: Point2, angleA: number, anchorB: Point2, angleB: number): unknown;
    rope(length: number, anchorA: Point2, anchorB: Point2): unknown;
    spring(length: number, stiffness: number, damping: number, a: Point2, b: Point2): unknown;
  };
}
