import { length } from "../../../core/math.ts";
import type { Entity } from "../../kernel/entity.ts";
import type { Registry } from "../../kernel/registry.ts";
import type { BodyWorld, JointSpec } from "../body_world.ts";
import { checkBreakForce, dropJoint, JointComponent } from "./component.ts";
import { JointIndex } from "./joint_index.ts";
import type { Links } from "../link.ts";

/** The fields that an engine can change in a running joint, which then keeps its impulses. */
const TUNABLE: readonly string[] = ["lower", "upper", "motorSpeed", "maxMotorForce", "breakForce"];

/** The fields whose change makes it another joint, with a new reference angle. */
const DEFINING: readonly string[] = ["type", "bodyA", "bodyB"];

/** The joints of one scene, as its engine has them. */
export class Joints {
  /** The reference angle of each joint that the engine has. */
  readonly built = new Map<Entity, number>();
  /** The joints that have changed, and whether each must be made again or only tuned. */
  readonly changed = new Map<Entity, boolean>();
  readonly #registry: Registry;
  readonly #world: BodyWorld;
  readonly #links: Links;
  readonly #whenUnlocked: (change: () => void) => void;
  readonly #index: JointIndex;
  readonly #all;
  readonly #joint;

  constructor(
    registry: Registry,
    world: BodyWorld,
    links: Links,
    whenUnlocked: (change: () => void) => void,
  ) {
    this.#registry = registry;
    this.#world = world;
    this.#links = links;
    this.#whenUnlocked = whenUnlocked;
    this.#index = registry.part(JointIndex);
    this.#all = registry.query([JointComponent]);
    this.#joint = registry.store(JointComponent).columns;
    for (const joint of this.#all) this.invalidate(joint);
  }

  /** Notes that a joint is new, or that one of its fields has changed. */
  invalidate(joint: Entity, name?: keyof JointComponent): void {
    if (name && DEFINING.includes(name)) this.release(joint);
    this.changed.set(joint, this.changed.get(joint) || !name || !TUNABLE.includes(name));
  }

  /** Takes a joint out of the engine. */
  release(joint: Entity): void {
    this.changed.delete(joint);
    if (this.built.delete(joint)) this.#whenUnlocked(() => this.#world.destroyJoint(joint.id));
  }

  /** Takes the joints of a body out of the engine. */
  releaseAllOf(body: Entity): void {
    for (const joint of this.#index.sortedJointsOf(body)) this.release(joint);
  }

  /** Has the joints of a new body made, since one that found no body has given up. */
  invalidateAllOf(body: Entity): void {
    for (const joint of this.#index.sortedJointsOf(body)) this.invalidate(joint);
  }

  hasAny(body: Entity | undefined): boolean {
    return body !== undefined && this.#index.jointsOf(body) !== undefined;
  }

  /** Whether a joint keeps two bodies from colliding. */
  areJoined(a: Entity, b: Entity): boolean {
    const ofA = this.#index.jointsOf(a), ofB = ofA && this.#index.jointsOf(b);
    if (!ofA || !ofB) return false;
    const [few, many] = ofA.size < ofB.size ? [ofA, ofB] : [ofB, ofA];
    for (const joint of few) {
      if (many.has(joint) && !this.#joint.collideConnected[joint.id]) return true;
    }
    return false;
  }

  /** Passes the changes on to the engine. The bodies have been built. */
  commit(): void {
    for (const [joint, isRemade] of this.changed) {
      this.changed.delete(joint);
      try {
        this.#build(joint, isRemade);
      } catch (error) {
        this.#registry.report(error);
      }
    }
  }

  /** An engine would put the bodies of a slow motor to sleep, such as the hand of a clock. */
  keepMotorsAwake(): void {
    if (this.built.size === 0) return;
    const { ids } = this.#all, { motorSpeed, maxMotorForce, bodyA, bodyB } = this.#joint;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], isRunning = motorSpeed[id] !== 0 && maxMotorForce[id] > 0;
      if (!isRunning || !this.built.has(this.#registry.entities[id]!)) continue;
      this.#world.wake(bodyA[id]!.id);
      this.#world.wake(bodyB[id]!.id);
    }
  }

  /** Breaks the joints that bore too much in the latest step. */
  breakOverloaded(): void {
    if (this.built.size === 0 || !this.#world.limits.measuresJointForce) return;
    const { ids } = this.#all, { breakForce } = this.#joint;
    const { entities, unitsPerMeter } = this.#registry;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (breakForce[id] === Infinity || !this.built.has(entities[id]!)) continue;
      const force = this.#world.jointForce(id) * unitsPerMeter;
      if (force > breakForce[id]) this.#break(entities[id]!, force);
    }
  }

  /** A joint in the engine's terms, or undefined while it does not name two bodies. */
  specOf(joint: Entity, referenceAngle: number): JointSpec | undefined {
    const wanted = joint.getComponent(JointComponent), { type, bodyA, bodyB } = wanted;
    if (!bodyA || !bodyB || bodyA === bodyB) return undefined;
    const units = this.#registry.unitsPerMeter;
    const travel = type === "hinge" ? 1 : units, axis = length(wanted.axisX, wanted.axisY) || 1;
    return {
      type,
      idA: bodyA.id,
      idB: bodyB.id,
      referenceAngle,
      anchorAX: wanted.anchorAX / units,
      anchorAY: wanted.anchorAY / units,
      anchorBX: wanted.anchorBX / units,
      anchorBY: wanted.anchorBY / units,
      axisX: wanted.axisX / axis,
      axisY: wanted.axisY / axis,
      lower: wanted.lower / travel,
      upper: wanted.upper / travel,
      motorSpeed: wanted.motorSpeed / travel,
      maxMotorForce: wanted.maxMotorForce / (type === "hinge" ? units * units : units),
      length: wanted.length / units,
      frequency: wanted.frequency,
      dampingRatio: wanted.dampingRatio,
      collideConnected: wanted.collideConnected,
    };
  }

  #build(joint: Entity, isRemade: boolean): void {
    const world = this.#world, { id } = joint, angle = this.built.get(joint);
    const spec = this.specOf(joint, angle ?? 0);
    if (!spec || !this.#links[spec.idA] || !this.#links[spec.idB]) return;
    // It was checked when it was set, unless the scene had no engine then.
    checkBreakForce("make a joint", this.#joint.breakForce[id], world.limits);
    if (angle !== undefined && !isRemade) return world.tuneJoint(id, spec);
    if (angle !== undefined) world.destroyJoint(id);
    else spec.referenceAngle = world.poseOf(spec.idB).angle - world.poseOf(spec.idA).angle;
    world.createJoint(id, spec);
    this.built.set(joint, spec.referenceAngle);
  }

  #break(joint: Entity, force: number): void {
    const { outbox } = this.#registry, view = joint.getComponent(JointComponent);
    const bodyA = view.bodyA!, bodyB = view.bodyB!;
    const isThere = (): boolean => joint.tryGetComponent(JointComponent) === view;
    this.release(joint);
    outbox.events.later(() => {
      if (isThere()) outbox.events.deliver("jointBreak", { joint, bodyA, bodyB, force });
    });
    outbox.retire(joint, () => {
      if (isThere()) dropJoint(joint);
      return false;
    });
  }
}
