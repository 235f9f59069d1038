import { checkRange } from "../../../core/check.ts";
import {
  type ComponentType,
  type ComponentValues,
  defineComponent,
} from "../../kernel/component.ts";
import { type Entity, registryOfEntity } from "../../kernel/entity.ts";
import { type ComponentField, field } from "../../kernel/field.ts";
import type { EngineLimits } from "../body_world.ts";
import { JointIndex } from "./joint_index.ts";
import { RigidbodyComponent } from "../rigidbody.ts";

/**
 * Ties two rigid bodies together. Every field can be changed while it runs, and a type ignores
 * those that are not its own. The joint's entity is destroyed when either body goes, unless it has
 * a rigid body itself, in which case it loses only this component.
 */
export interface JointComponent {
  /**
   * A hinge pins the anchors together and lets the bodies turn. A slider keeps B's anchor on a line
   * through A's. A weld pins them and stops them turning. A rope keeps the anchors within `length`,
   * and a spring draws them to it. The angle between the bodies when the joint is first simulated
   * is the one that a slider or a weld keeps, and from which a hinge measures.
   * @default {"hinge"}
   */
  type: "hinge" | "slider" | "weld" | "rope" | "spring";
  /** An entity with a rigid body. The joint does nothing until it has both. */
  bodyA: Entity | null;
  /** The other. */
  bodyB: Entity | null;
  /** Where it holds A, in A's own frame. */
  anchorAX: number;
  /** See `anchorAX`. */
  anchorAY: number;
  /** Where it holds B, in B's own frame. */
  anchorBX: number;
  /** See `anchorBX`. */
  anchorBY: number;
  /**
   * A slider's direction in A's frame, of any length.
   * @default {1}
   */
  axisX: number;
  /**
   * See `axisX`.
   * @default {0}
   */
  axisY: number;
  /**
   * The least angle of a hinge, anticlockwise in radians and counting whole turns, or the least
   * distance of B's anchor from A's along a slider.
   * @default {-Infinity}
   */
  lower: number;
  /**
   * The greatest.
   * @default {Infinity}
   */
  upper: number;
  /**
   * What a hinge's motor aims for in radians a second, or a slider's in units a second.
   * @default {0}
   */
  motorSpeed: number;
  /**
   * The motor runs while this is above 0. It is a torque for a hinge, in kilogram square units a
   * second squared, and a force for a slider, in kilogram units a second squared.
   * @default {0}
   */
  maxMotorForce: number;
  /**
   * A rope's greatest length, or a spring's length at rest.
   * @default {1 m}
   */
  length: number;
  /**
   * How often a spring swings in a second, whatever the masses. Steps of 1/60 s cannot show more
   * than about 15. At 0 it is a rigid rod.
   * @default {2}
   */
  frequency: number;
  /**
   * At 0 a spring swings on, and at 1 it settles without overshooting.
   * @default {0.5}
   */
  dampingRatio: number;
  /**
   * Whether the two bodies collide with and sense each other.
   * @default {false}
   */
  collideConnected: boolean;
  /**
   * Above this force, in kilogram units a second squared, the joint is destroyed and `jointBreak`
   * fires. Rapier does not tell a joint's force, so there any other value throws.
   * @default {Infinity}
   */
  breakForce: number;
}

/** No measure of a joint is larger. Its square must fit an engine's single precision. */
const LARGEST = 1e12;

function measureField(initial: number, min = -LARGEST, scaled = false): ComponentField<number> {
  return field.number(initial, { min, max: LARGEST, scaled });
}

/** One end of a range, which is open at `none`. */
function limitField(none: number): ComponentField<number> {
  return {
    kind: "number",
    initial: () => none,
    check: (action, name, value) =>
      value === none ? value : checkRange(action, name, value, -LARGEST, LARGEST),
  };
}

/** Throws for a joint that could break in an engine that cannot tell when. */
export function checkBreakForce(action: string, breakForce: number, limits: EngineLimits): void {
  if (breakForce === Infinity || limits.measuresJointForce) return;
  throw new RangeError(
    `Cannot ${action}: breakForce must be Infinity under ${limits.name}, which does not tell ` +
      `a joint's force, received ${breakForce}`,
  );
}

function checkBody(action: string, name: string, body: Entity | null | undefined): void {
  if (!body) return;
  if (!body.isValid || registryOfEntity(body).isDying(body)) {
    throw new RangeError(`Cannot ${action}: ${name} has been destroyed`);
  }
  if (body.hasComponent(RigidbodyComponent)) return;
  throw new RangeError(`Cannot ${action}: ${name} has no RigidbodyComponent`);
}

function checkJoint(values: ComponentValues<JointComponent>, entity: Entity, action: string): void {
  const now = entity.tryGetComponent(JointComponent), { heavy } = registryOfEntity(entity);
  const { bodyA = now?.bodyA, bodyB = now?.bodyB } = values;
  const { lower = now?.lower ?? -Infinity, upper = now?.upper ?? Infinity } = values;
  const { type = now?.type, axisX = now?.axisX ?? 1, axisY = now?.axisY ?? 0 } = values;
  checkBody(action, "bodyA", values.bodyA);
  checkBody(action, "bodyB", values.bodyB);
  if (bodyA && bodyA === bodyB) {
    throw new RangeError(`Cannot ${action}: bodyA and bodyB are the same entity`);
  }
  if (lower > upper) {
    throw new RangeError(
      `Cannot ${action}: lower must be at most upper, received ${lower} and ${upper}`,
    );
  }
  if (type === "slider" && axisX * axisX + axisY * axisY === 0) {
    throw new RangeError(`Cannot ${action}: a slider's axisX and axisY must not both be 0`);
  }
  if (heavy) checkBreakForce(action, values.breakForce ?? Infinity, heavy.limits);
}

/** Takes a joint out of the scene, and with it its entity unless that is a body too. */
export function dropJoint(joint: Entity): void {
  const registry = registryOfEntity(joint);
  if (joint.hasComponent(RigidbodyComponent)) registry.remove(joint, JointComponent);
  else registry.destroy(joint);
}

/** Lists a joint under the bodies that it now names. */
export function indexJoint(joint: Entity): void {
  const index = registryOfEntity(joint).part(JointIndex);
  const { bodyA, bodyB } = joint.getComponent(JointComponent);
  index.drop = dropJoint;
  index.set(joint, [bodyA, bodyB].filter((body) => body !== null));
}

/** A hinge, a slider, a weld, a rope or a spring between two heavy entities. */
export const JointComponent: ComponentType<JointComponent> = defineComponent<JointComponent>(
  "JointComponent",
  {
    type: field.choice("hinge", "slider", "weld", "rope", "spring"),
    bodyA: field.entity(),
    bodyB: field.entity(),
    anchorAX: measureField(0),
    anchorAY: measureField(0),
    anchorBX: measureField(0),
    anchorBY: measureField(0),
    axisX: measureField(1),
    axisY: measureField(0),
    lower: limitField(-Infinity),
    upper: limitField(Infinity),
    motorSpeed: measureField(0),
    maxMotorForce: field.number(0, { min: 0, max: Infinity }),
    length: measureField(1, 0, true),
    frequency: measureField(2, 0),
    dampingRatio: measureField(0.5, 0),
    collideConnected: false,
    breakForce: field.number(Infinity, { min: 0, max: Infinity }),
  },
  {
    prepare: checkJoint,
    added(joint) {
      indexJoint(joint);
      registryOfEntity(joint).heavy?.joints.invalidate(joint);
    },
    changed(joint, name) {
      if (name === "bodyA" || name === "bodyB") indexJoint(joint);
      registryOfEntity(joint).heavy?.joints.invalidate(joint, name);
    },
    removed(joint) {
      const registry = registryOfEntity(joint);
      registry.part(JointIndex).set(joint, []);
      registry.heavy?.joints.release(joint);
    },
  },
);
