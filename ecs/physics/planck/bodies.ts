import { TICK } from "../../../core/fixed_clock.ts";
import type { Registry } from "../../kernel/registry.ts";
import type { ColliderPiece } from "../../space/pieces.ts";
import type { Frame } from "../../space/solid.ts";
import type { Point2 } from "../../transform/transform.ts";
import type { BodyHost, BodyPose, BodySettings, BodyState, BodyType } from "../body_world.ts";
import type { BodyWorld, EngineLimits, JointSpec, PointVisitor } from "../body_world.ts";
import { PlanckContacts } from "./contacts.ts";
import { replaceFixtures, seekContacts, wakeAround } from "./fixtures.ts";
import type { GuardedWorld } from "./guarded_world.ts";
import { forceOn, makeJoint, tuneJoint } from "./joints.ts";
import type { Body, Joint } from "./planck.ts";

/** planck's private sum of what has been applied for the next step. */
interface Pushed {
  m_force: Point2;
  m_torque: number;
}

/** Gives back the whole turns that `setTransform` drops, which a joint would unwind. */
function keepTurns(body: Body, angle: number): void {
  const { m_sweep } = body as unknown as { m_sweep: { a: number; a0: number } };
  m_sweep.a = m_sweep.a0 = angle;
}

/** The bodies and joints of a scene in planck. It reads them live, since the game may change them. */
export class PlanckBodies implements BodyWorld {
  readonly limits: EngineLimits = {
    name: "planck",
    // The square of a longer length overflows.
    reach: 1e153,
    magnitude: 1e280,
    leastBend: 0,
    measuresJointForce: true,
  };
  readonly #world: GuardedWorld;
  readonly #host: BodyHost;
  readonly #contacts: PlanckContacts;
  readonly #bodies: (Body | undefined)[] = [];
  /** planck's own vectors, which it updates in place. Holding them saves a miss in the cache. */
  readonly #positions: (Point2 | undefined)[] = [];
  readonly #velocities: (Point2 | undefined)[] = [];
  readonly #joints = new Map<number, Joint>();
  /** The joints that the game or planck has destroyed, which must not be destroyed twice. */
  readonly #removed = new WeakSet<Joint>();
  readonly #pose = { x: NaN, y: NaN, angle: NaN };
  readonly #frame = { x: NaN, y: NaN, cosine: NaN, sine: NaN };

  constructor(world: GuardedWorld, host: BodyHost, registry: Registry) {
    this.#world = world;
    this.#host = host;
    this.#contacts = new PlanckContacts(world, host);
    world.registry = registry;
    world.on("remove-body", this.#onBodyRemoved);
    world.on("remove-joint", this.#onJointRemoved);
  }

  /** A game that destroys a body through planck has taken the entity out of the heavy tier. */
  readonly #onBodyRemoved = (body: Body): void => {
    const id = this.#contacts.ids.get(body);
    if (id !== undefined && this.#bodies[id] === body) this.#host.lose(id);
  };

  readonly #onJointRemoved = (joint: Joint): void => void this.#removed.add(joint);

  get gravity(): Readonly<Point2> {
    return this.#world.getGravity();
  }

  set gravity(gravity: Readonly<Point2>) {
    this.#world.setGravity(gravity);
  }

  isLocked(): boolean {
    return this.#world.isLocked();
  }

  step(): void {
    this.#world.step(TICK);
  }

  dispose(): void {
    this.#world.off("remove-body", this.#onBodyRemoved);
    this.#world.off("remove-joint", this.#onJointRemoved);
    this.#contacts.dispose();
    this.#world.registry = undefined;
  }

  createBody(id: number, settings: BodySettings, { x, y, angle }: BodyPose): Body {
    const body = this.#world.createBody({
      position: { x, y },
      angle,
      type: settings.type,
      fixedRotation: settings.fixedRotation,
      gravityScale: settings.gravityScale,
      bullet: settings.continuous,
      linearDamping: settings.linearDamping,
      angularDamping: settings.angularDamping,
      userData: this.#host.ownerOf(id),
    });
    this.#contacts.ids.set(body, id);
    this.#hold(id, body);
    return body;
  }

  destroyBody(id: number): void {
    const body = this.#bodies[id]!;
    this.#hold(id, undefined);
    this.#world.destroyBody(body);
  }

  setShapes(id: number, pieces: readonly ColliderPiece[]): void {
    const body = this.#bodies[id]!;
    wakeAround(body);
    let shapes = 0;
    for (const fixture of replaceFixtures(body, pieces, this.#host.unitsPerMeter)) {
      this.#contacts.firstShapes.set(fixture, shapes);
      shapes += fixture.getShape().getChildCount();
    }
    if (pieces.some(({ part }) => part.isSensor)) wakeAround(body);
  }

  configure(id: number, name: keyof BodySettings, settings: BodySettings): void {
    const body = this.#bodies[id]!;
    if (name === "type") body.setType(settings.type);
    else if (name === "fixedRotation") body.setFixedRotation(settings.fixedRotation);
    else if (name === "gravityScale") body.setGravityScale(settings.gravityScale);
    else if (name === "continuous") body.setBullet(settings.continuous);
    else if (name === "linearDamping") body.setLinearDamping(settings.linearDamping);
    else body.setAngularDamping(settings.angularDamping);
    body.setAwake(true);
    seekContacts(body);
  }

  place(id: number, pose: BodyPose): void {
    const body = this.#bodies[id]!;
    body.setTransform(pose, pose.angle);
    if (this.#host.hasJoints(id)) keepTurns(body, pose.angle);
    wakeAround(body);
    for (let edge = body.getJointList(); edge; edge = edge.next) edge.other?.setAwake(true);
    seekContacts(body);
  }

  wake(id: number): void {
    this.#bodies[id]!.setAwake(true);
  }

  setVelocity(id: number, velocity: Readonly<Point2>): void {
    this.#bodies[id]!.setLinearVelocity(velocity);
  }

  applyForce(id: number, force: Readonly<Point2>, point?: Point2): void {
    const body = this.#bodies[id]!;
    body.applyForce(force, point ?? body.getWorldCenter(), true);
  }

  applyImpulse(id: number, impulse: Readonly<Point2>, point?: Point2): void {
    const body = this.#bodies[id]!;
    body.applyLinearImpulse(impulse, point ?? body.getWorldCenter(), true);
  }

  applyTorque(id: number, torque: number): void {
    this.#bodies[id]!.applyTorque(torque, true);
  }

  typeOf(id: number): BodyType {
    return this.#bodies[id]!.getType();
  }

  isActive(id: number): boolean {
    return this.#bodies[id]!.isActive();
  }

  poseOf(id: number): Readonly<BodyPose> {
    const pose = this.#pose, { x, y } = this.#positions[id]!;
    pose.x = x;
    pose.y = y;
    pose.angle = this.#bodies[id]!.getAngle();
    return pose;
  }

  frameOf(id: number): Readonly<Frame> {
    const frame = this.#frame, { p, q } = this.#bodies[id]!.getTransform();
    frame.x = p.x;
    frame.y = p.y;
    frame.cosine = q.c;
    frame.sine = q.s;
    return frame;
  }

  velocityOf(id: number): Readonly<Point2> {
    return this.#velocities[id]!;
  }

  forEachTouching(id: number, visit: (other: number, categoryBits: number) => void): void {
    this.#contacts.forEachTouching(this.#bodies[id]!, visit);
  }

  forEachPoint(visit: PointVisitor): void {
    this.#contacts.forEachPoint(visit);
  }

  createJoint(id: number, spec: JointSpec): void {
    const joint = makeJoint(spec, this.#bodies[spec.idA]!, this.#bodies[spec.idB]!);
    this.#world.createJoint(joint);
    this.#joints.set(id, joint);
    tuneJoint(joint, spec);
  }

  tuneJoint(id: number, spec: JointSpec): void {
    tuneJoint(this.#joints.get(id)!, spec);
  }

  destroyJoint(id: number): void {
    const joint = this.#joints.get(id)!;
    const body = joint.getBodyA().isDynamic() ? joint.getBodyA() : joint.getBodyB();
    this.#joints.delete(id);
    if (this.#removed.has(joint)) return;
    this.#world.destroyJoint(joint);
    if (joint.getCollideConnected()) return;
    // planck keeps no contact between joined bodies, and looks for one only when a body moves far.
    for (let shape = body.getFixtureList(); shape; shape = shape.getNext()) shape.refilter();
    seekContacts(body);
  }

  jointForce(id: number): number {
    return forceOn(this.#joints.get(id)!);
  }

  stateOf(id: number): BodyState {
    const body = this.#bodies[id]!, { m_force, m_torque } = body as unknown as Pushed;
    const { x, y } = body.getPosition(), velocity = body.getLinearVelocity();
    return {
      x,
      y,
      angle: body.getAngle(),
      velocityX: velocity.x,
      velocityY: velocity.y,
      angularVelocity: body.getAngularVelocity(),
      forceX: m_force.x,
      forceY: m_force.y,
      torque: m_torque,
      asleep: !body.isAwake(),
    };
  }

  setState(id: number, state: BodyState): void {
    const body = this.#bodies[id]!;
    body.setTransform(state, state.angle);
    keepTurns(body, state.angle);
    // Going to sleep clears the forces and the velocities.
    body.setAwake(false);
    body.setAwake(!state.asleep);
    if (state.asleep) return;
    body.setLinearVelocity({ x: state.velocityX, y: state.velocityY });
    body.setAngularVelocity(state.angularVelocity);
    body.applyForceToCenter({ x: state.forceX, y: state.forceY }, false);
    body.applyTorque(state.torque, false);
  }

  /** A step of no time brings the contacts up to date, but only those of bodies that are awake. */
  restartTouches(): void {
    const world = this.#world, clears = world.getAutoClearForces();
    const bodies = this.#bodies.filter((body) => body !== undefined);
    const sleepers = bodies.filter((body) => !body.isAwake());
    for (const body of sleepers) body.setAwake(true);
    if (bodies.length > 0) seekContacts(bodies[0]);
    world.muted = true;
    world.setAutoClearForces(false);
    world.step(0);
    world.setAutoClearForces(clears);
    world.muted = false;
    for (const body of sleepers) body.setAwake(false);
    this.#contacts.restart();
  }

  #hold(id: number, body: Body | undefined): void {
    // Filled in order, since V8 makes a dictionary of an array that is written far past its end.
    for (let i = this.#bodies.length; i < id; i++) {
      this.#bodies[i] = this.#positions[i] = this.#velocities[i] = undefined;
    }
    this.#bodies[id] = body;
    this.#positions[id] = body?.getPosition();
    this.#velocities[id] = body?.getLinearVelocity();
  }
}
