import { type ColliderPiece, safeTravelOf } from "../../space/pieces.ts";
import type { Frame } from "../../space/solid.ts";
import type { Point2 } from "../../transform/transform.ts";
import type { BodyHost, BodyPose, BodySettings, BodyState, BodyType } from "../body_world.ts";
import type { BodyWorld, EngineLimits, JointSpec, PointVisitor } from "../body_world.ts";
import type { WorldImages } from "../body_world.ts";
import { BODY_TYPES, type EventQueue, FILTER_CONTACTS, FILTER_INTERSECTIONS } from "./api.ts";
import type { RapierApi, RawVector } from "./api.ts";
import { bounded, boundedPoint, MutableVector, RapierBody } from "./body.ts";
import { RapierContents } from "./contents.ts";
import { openImage, saveImage } from "./images.ts";
import { createJoint, type RapierJoint } from "./joints.ts";
import { describeShapes, needsOwnFilter } from "./shapes.ts";

const ORIGIN = { x: 0, y: 0 };

function isKinematicWall(body: RapierBody | undefined): boolean {
  return body?.type === "kinematic" && body.shapes.some(({ part }) => !part.isSensor);
}

/** The bodies and joints of a scene in Rapier. It reads all the poses once, after each step. */
export class RapierBodies implements BodyWorld {
  /** Those of single precision, which at this reach can no longer tell metres apart. */
  readonly limits: EngineLimits = {
    name: "Rapier",
    reach: 1e7,
    magnitude: 1e30,
    // It drops a corner of under 1.5°, however far that moves the outline.
    leastBend: 0.03,
    measuresJointForce: false,
  };
  readonly images: WorldImages;
  readonly #rapier: RapierApi;
  readonly #host: BodyHost;
  readonly #events: EventQueue;
  #contents: RapierContents;
  #isStepping = false;
  readonly #scratch = new MutableVector();
  readonly #rawVelocity: RawVector;
  readonly #frame = { x: NaN, y: NaN, cosine: NaN, sine: NaN };

  constructor(rapier: RapierApi, host: BodyHost, gravity: Point2) {
    this.#rapier = rapier;
    this.#host = host;
    this.#contents = new RapierContents(new rapier.World(boundedPoint(gravity)), host);
    this.#events = new rapier.EventQueue(true);
    this.#rawVelocity = rapier.VectorOps.intoRaw(ORIGIN);
    this.images = {
      save: (bodyIds, jointIds) => saveImage(rapier, this.#contents, bodyIds, jointIds),
      open: (image) =>
        openImage(rapier, host, image, (contents) => {
          this.#contents.world.free();
          this.#contents = contents;
        }),
    };
  }

  get gravity(): Readonly<Point2> {
    return this.#contents.world.gravity;
  }

  set gravity(gravity: Readonly<Point2>) {
    this.#contents.world.gravity = boundedPoint(gravity);
  }

  isLocked(): boolean {
    return this.#isStepping;
  }

  step(): void {
    const { world, contacts, bodies, joints } = this.#contents;
    if (joints.size > 0) joints.forEach((joint) => joint.moveWindow());
    const hasKinematicWalls = bodies.some(isKinematicWall);
    for (let id = 0; id < bodies.length; id++) {
      if (bodies[id]?.type === "dynamic") bodies[id]!.chooseSweep(hasKinematicWalls);
    }
    this.#isStepping = true;
    try {
      world.step(this.#events, contacts.hooks);
    } finally {
      this.#isStepping = false;
    }
    this.#events.drainCollisionEvents(contacts.take);
    for (let id = 0; id < bodies.length; id++) {
      const body = bodies[id];
      if (body && body.type !== "static") body.follow(this.#scratch);
    }
  }

  dispose(): void {
    this.#contents.world.free();
    this.#events.free();
    this.#rawVelocity.free();
  }

  createBody(id: number, settings: BodySettings, pose: BodyPose): null {
    const contents = this.#contents,
      desc = new this.#rapier.RigidBodyDesc(BODY_TYPES[settings.type]);
    const body = contents.addBody(new RapierBody(id, contents.world.createRigidBody(desc)));
    body.place(pose);
    body.configure(settings, this.#scratch);
    return null;
  }

  destroyBody(id: number): void {
    const { world, contacts, bodies } = this.#contents, body = bodies[id]!;
    for (const shape of body.shapes) contacts.remove(shape);
    world.removeRigidBody(body.raw);
    bodies[id] = undefined;
  }

  setShapes(id: number, pieces: readonly ColliderPiece[]): void {
    const contents = this.#contents, { world } = contents, body = this.#body(id), { raw } = body;
    const before = body.angularVelocity === 0 ? undefined : raw.worldCom();
    for (const shape of body.shapes) {
      contents.contacts.remove(shape);
      world.removeCollider(shape.raw, true);
    }
    body.shapes = [];
    body.safeTravel = safeTravelOf(pieces, this.#host.unitsPerMeter);
    for (const piece of pieces) {
      const descs = describeShapes(this.#rapier, piece, this.#host.unitsPerMeter);
      contents.addShapes(body, piece, (i) => world.createCollider(descs[i], raw));
    }
    // Rapier would never move a body of no mass.
    const isMassless = pieces.every(({ kind, part }) => kind === "chain" || part.density === 0);
    raw.setAdditionalMassProperties(isMassless ? 1 : 0, ORIGIN, 0, true);
    raw.recomputeMassPropertiesFromColliders();
    if (before) this.#keepMotion(body, before);
    this.#setHooks(body);
  }

  configure(id: number, name: keyof BodySettings, settings: BodySettings): void {
    const body = this.#body(id);
    body.configure(settings, this.#scratch);
    if (name !== "type") return;
    this.#setHooks(body);
    this.#refilter(body);
  }

  place(id: number, pose: BodyPose): void {
    this.#body(id).place(pose);
  }

  wake(id: number): void {
    this.#body(id).raw.wakeUp();
  }

  setVelocity(id: number, { x, y }: Readonly<Point2>): void {
    const { type, raw, velocity } = this.#body(id), vector = this.#rawVelocity;
    if (type === "static") return;
    vector.x = velocity.x = bounded(x);
    vector.y = velocity.y = bounded(y);
    this.#contents.world.bodies.raw.rbSetLinvel(raw.handle, vector, x !== 0 || y !== 0);
  }

  applyForce(id: number, force: Readonly<Point2>, point?: Point2): void {
    const body = this.#body(id);
    if (body.type !== "dynamic") return;
    if (point) body.raw.addForceAtPoint(boundedPoint(force), boundedPoint(point), true);
    else body.raw.addForce(boundedPoint(force), true);
    body.isPushed = true;
  }

  applyImpulse(id: number, impulse: Readonly<Point2>, point?: Point2): void {
    const body = this.#body(id);
    if (body.type !== "dynamic") return;
    if (point) body.raw.applyImpulseAtPoint(boundedPoint(impulse), boundedPoint(point), true);
    else body.raw.applyImpulse(boundedPoint(impulse), true);
    body.readVelocities(this.#scratch);
  }

  applyTorque(id: number, torque: number): void {
    const body = this.#body(id);
    if (body.type !== "dynamic") return;
    body.raw.addTorque(bounded(torque), true);
    body.isPushed = true;
  }

  typeOf(id: number): BodyType {
    return this.#body(id).type;
  }

  isActive(): boolean {
    return true;
  }

  poseOf(id: number): Readonly<BodyPose> {
    return this.#body(id);
  }

  frameOf(id: number): Readonly<Frame> {
    return this.#body(id).readFrame(this.#frame);
  }

  velocityOf(id: number): Readonly<Point2> {
    return this.#body(id).velocity;
  }

  forEachTouching(id: number, visit: (other: number, categoryBits: number) => void): void {
    this.#contents.contacts.forEachTouching(this.#body(id), visit);
  }

  forEachPoint(visit: PointVisitor): void {
    this.#contents.contacts.forEachPoint(visit);
  }

  createJoint(id: number, spec: JointSpec): void {
    const { world, joints } = this.#contents;
    const joint = createJoint(
      this.#rapier,
      world,
      spec,
      this.#body(spec.idA),
      this.#body(spec.idB),
    );
    joints.set(id, joint);
    this.#refilterJoined(joint);
  }

  tuneJoint(id: number, spec: JointSpec): void {
    this.#contents.joints.get(id)!.tune(spec);
  }

  destroyJoint(id: number): void {
    const { world, joints } = this.#contents, joint = joints.get(id)!;
    joints.delete(id);
    world.removeImpulseJoint(joint.raw, true);
    this.#refilterJoined(joint);
  }

  jointForce(): number {
    throw new Error("Rapier does not tell a joint's force");
  }

  stateOf(id: number): BodyState {
    const { raw, type, x, y, angle, velocity, angularVelocity, isPushed } = this.#body(id);
    const force = isPushed ? raw.userForce() : ORIGIN;
    return {
      x,
      y,
      angle,
      velocityX: velocity.x,
      velocityY: velocity.y,
      angularVelocity,
      forceX: force.x,
      forceY: force.y,
      torque: isPushed ? raw.userTorque() : 0,
      asleep: type !== "static" && raw.isSleeping(),
    };
  }

  setState(id: number, state: BodyState): void {
    const body = this.#body(id), { raw } = body;
    body.place(state);
    if (body.type === "static") return;
    body.clearForces();
    this.setVelocity(id, { x: state.velocityX, y: state.velocityY });
    raw.setAngvel(body.angularVelocity = bounded(state.angularVelocity), true);
    this.applyForce(id, { x: state.forceX, y: state.forceY });
    this.applyTorque(id, state.torque);
    if (state.asleep) raw.sleep();
  }

  /** Only a world of new bodies is restarted, and its first step begins every touch. */
  restartTouches(): void {}

  #body(id: number): RapierBody {
    return this.#contents.bodies[id]!;
  }

  /** Keeps each point of a spinning body at its velocity when its centre of mass has moved. */
  #keepMotion(body: RapierBody, before: Point2): void {
    const { x, y } = body.raw.worldCom(), { velocity, angularVelocity: spin } = body;
    this.setVelocity(body.id, {
      x: velocity.x - spin * (y - before.y),
      y: velocity.y + spin * (x - before.x),
    });
  }

  /** Has Rapier ask about a body's pairs only where it must, since each question is a call. */
  #setHooks(body: RapierBody): void {
    const hasSeams = this.#host.mayHaveSeams(body.id), isJoined = this.#host.hasJoints(body.id);
    for (const { raw, part } of body.shapes) {
      const hooks = needsOwnFilter(part)
        ? FILTER_CONTACTS | FILTER_INTERSECTIONS
        : part.isSensor
        ? isJoined ? FILTER_INTERSECTIONS : 0
        : hasSeams && part.shape !== "circle"
        ? FILTER_CONTACTS
        : 0;
      raw.setActiveHooks(hooks);
    }
  }

  /** Rapier looks at a pair of shapes again only when one has moved or been changed. */
  #refilter({ shapes }: RapierBody): void {
    for (const { raw } of shapes) {
      const groups = raw.collisionGroups();
      raw.setCollisionGroups(~groups >>> 0);
      raw.setCollisionGroups(groups);
    }
  }

  #refilterJoined({ a, b }: RapierJoint): void {
    for (const body of [a, b]) {
      if (body.shapes.some(({ part }) => part.isSensor)) this.#setHooks(body);
    }
    this.#refilter(a.shapes.length < b.shapes.length ? a : b);
  }
}
