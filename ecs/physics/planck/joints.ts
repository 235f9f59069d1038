import { TICK_RATE } from "../../../core/fixed_clock.ts";
import { length } from "../../../core/math.ts";
import type { JointSpec } from "../body_world.ts";
import { type Body, DistanceJoint, type Joint, PrismaticJoint, RevoluteJoint } from "./planck.ts";
import { RopeJoint, WeldJoint } from "./planck.ts";

/** planck lets a rope of 5 mm or less go altogether. */
const SHORTEST_ROPE = 0.01;

/** Makes planck's joint, which is not yet in a world. */
export function makeJoint(spec: JointSpec, bodyA: Body, bodyB: Body): Joint {
  const { type, referenceAngle, collideConnected, dampingRatio } = spec;
  const common = {
    bodyA,
    bodyB,
    collideConnected,
    localAnchorA: { x: spec.anchorAX, y: spec.anchorAY },
    localAnchorB: { x: spec.anchorBX, y: spec.anchorBY },
  };
  if (type === "hinge") return new RevoluteJoint({ ...common, referenceAngle });
  if (type === "weld") return new WeldJoint({ ...common, referenceAngle });
  if (type === "slider") {
    const localAxisA = { x: spec.axisX, y: spec.axisY };
    return new PrismaticJoint({ ...common, referenceAngle, localAxisA });
  }
  const joint = type === "rope"
    ? new RopeJoint({ ...common, maxLength: Math.max(SHORTEST_ROPE, spec.length) })
    : new DistanceJoint({
      ...common,
      length: spec.length,
      frequencyHz: spec.frequency,
      dampingRatio,
    });
  // planck's private direction of the joint. Until a step has set it, asking for the force throws.
  return Object.assign(joint, { m_u: { x: 0, y: 0 } });
}

/** Gives a joint its motor and limits, and wakes its bodies. */
export function tuneJoint(joint: Joint, spec: JointSpec): void {
  joint.getBodyA().setAwake(true);
  joint.getBodyB().setAwake(true);
  if (joint instanceof RevoluteJoint) joint.setMaxMotorTorque(spec.maxMotorForce);
  else if (joint instanceof PrismaticJoint) joint.setMaxMotorForce(spec.maxMotorForce);
  else return;
  joint.enableMotor(spec.maxMotorForce > 0);
  joint.setMotorSpeed(spec.motorSpeed);
  joint.enableLimit(spec.lower > -Infinity || spec.upper < Infinity);
  joint.setLimits(spec.lower, spec.upper);
}

/** The force that a joint bore when it was last solved. */
export function forceOn(joint: Joint): number {
  const { x, y } = joint.getReactionForce(TICK_RATE);
  return length(x, y);
}
