import { atan2, clamp, TURN, wrapAngle } from "../../../core/math.ts";
import type { JointSpec } from "../body_world.ts";
import { ACCELERATION_BASED, ALONG_X, type RapierApi, type RawJoint } from "./api.ts";
import type { RawWorld } from "./api.ts";
import { bounded, type RapierBody } from "./body.ts";

/** The frequency, in hertz, of the spring that stands for a rigid rod. */
const ROD_FREQUENCY = 1000;
/** Rapier's rope needs a length, in metres. */
const SHORTEST_ROPE = 1e-3;
/** How hard a motor closes on its speed, per second. So high that only its greatest force counts. */
const MOTOR_GAIN = 1e6;
/** Radians either way that a hinge's limits are given to Rapier for. Under half a turn. */
const WINDOW = 2.5;

/** One of Rapier's joints, and what it was made from. */
export class RapierJoint {
  readonly raw: RawJoint;
  readonly a: RapierBody;
  readonly b: RapierBody;
  spec: JointSpec;

  constructor(raw: RawJoint, a: RapierBody, b: RapierBody, spec: JointSpec) {
    this.raw = raw;
    this.a = a;
    this.b = b;
    this.spec = spec;
  }

  /** Gives Rapier the motor and the limits, and wakes the bodies. */
  tune(spec: JointSpec): void {
    const { raw } = this, { type, maxMotorForce } = this.spec = spec;
    this.a.raw.wakeUp();
    this.b.raw.wakeUp();
    if (type !== "hinge" && type !== "slider") return;
    raw.configureMotorVelocity(spec.motorSpeed, maxMotorForce > 0 ? MOTOR_GAIN : 0);
    raw.setMotorMaxForce(bounded(maxMotorForce));
    if (type === "hinge" && this.#isLimited()) return this.moveWindow();
    if (this.#isLimited() || raw.limitsEnabled()) {
      raw.setLimits(bounded(spec.lower), bounded(spec.upper));
    }
  }

  /**
   * Rapier reads a hinge's angle within one turn, so it cannot hold limits that are further apart,
   * or only one. Before each step it is given the part of the range that lies round the angle, or
   * else a range on the way there.
   */
  moveWindow(): void {
    const { type, lower, upper, referenceAngle } = this.spec, { raw } = this;
    if (type !== "hinge" || !this.#isLimited()) return;
    // In whole radians, so that the limits seldom change: setting them wakes the bodies.
    const centre = Math.round(this.b.angle - this.a.angle - referenceAngle);
    const min = Math.fround(clamp(lower, centre - WINDOW, centre + 1));
    const max = Math.fround(clamp(upper, centre - 1, centre + WINDOW));
    if (!raw.limitsEnabled() || raw.limitsMin() !== min || raw.limitsMax() !== max) {
      raw.setLimits(min, max);
    }
  }

  #isLimited(): boolean {
    return this.spec.lower > -Infinity || this.spec.upper < Infinity;
  }
}

function describeJoint({ JointData }: RapierApi, spec: JointSpec): unknown {
  const a = { x: spec.anchorAX, y: spec.anchorAY }, b = { x: spec.anchorBX, y: spec.anchorBY };
  if (spec.type === "hinge") return JointData.revolute(a, b);
  if (spec.type === "weld") return JointData.fixed(a, 0, b, 0);
  if (spec.type === "slider") return JointData.prismatic(a, b, { x: 1, y: 0 });
  if (spec.type === "rope") return JointData.rope(Math.max(SHORTEST_ROPE, spec.length), a, b);
  const rate = TURN * (spec.frequency || ROD_FREQUENCY);
  const damping = 2 * rate * (spec.frequency ? spec.dampingRatio : 1);
  return JointData.spring(spec.length, bounded(rate * rate), bounded(damping), a, b);
}

/** Makes a joint in Rapier. */
export function createJoint(
  rapier: RapierApi,
  world: RawWorld,
  spec: JointSpec,
  a: RapierBody,
  b: RapierBody,
): RapierJoint {
  const raw = world.createImpulseJoint(describeJoint(rapier, spec), a.raw, b.raw, true);
  const { handle } = raw, joints = world.impulseJoints.raw;
  raw.setContactsEnabled(spec.collideConnected);
  // Stiffness by acceleration makes a spring's frequency the same whatever the masses.
  if (spec.type === "spring") joints.jointConfigureMotorModel(handle, ALONG_X, ACCELERATION_BASED);
  else if (spec.type !== "rope") {
    const axis = spec.type === "slider" ? atan2(spec.axisY, spec.axisX) : 0;
    const frameA = rapier.RotationOps.intoRaw(axis);
    const frameB = rapier.RotationOps.intoRaw(wrapAngle(axis - spec.referenceAngle));
    joints.jointSetFrameX1(handle, frameA);
    joints.jointSetFrameX2(handle, frameB);
    frameA.free();
    frameB.free();
  }
  const joint = new RapierJoint(raw, a, b, spec);
  joint.tune(spec);
  return joint;
}
