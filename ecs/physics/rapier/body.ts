import { TICK } from "../../../core/fixed_clock.ts";
import { clamp, cos, sin, TURN } from "../../../core/math.ts";
import type { Frame } from "../../space/solid.ts";
import type { Point2 } from "../../transform/transform.ts";
import type { BodyPose, BodySettings, BodyType, RestoredBody } from "../body_world.ts";
import { BODY_TYPES, type RawBody } from "./api.ts";
import type { RapierShape } from "./shapes.ts";

/** Rapier switches off a body with an infinite value, and single precision soon reaches one. */
const LARGEST = 1e15;

/** Radians in a step above which a body is fast, however little it travels. */
const FAST_TURN = 0.1;

/** A number that is safe to give to Rapier. */
export function bounded(value: number): number {
  return clamp(value, -LARGEST, LARGEST);
}

export function boundedPoint({ x, y }: Readonly<Point2>): Point2 {
  return { x: bounded(x), y: bounded(y) };
}

/** A class of its own, so that V8 keeps its fields as plain doubles whatever other points hold. */
export class MutableVector implements Point2 {
  x = NaN;
  y = NaN;
}

/**
 * A body in Rapier, and a copy of its motion. Each read of WebAssembly is a call, and none can be
 * made in mid-step. The copy keeps what the game gave, to the last bit, until Rapier changes it.
 */
export class RapierBody implements BodyPose {
  readonly id: number;
  readonly raw: RawBody;
  type: BodyType = "static";
  fixedRotation = false;
  continuous = false;
  shapes: RapierShape[] = [];
  /** See `safeTravelOf`. */
  safeTravel = Infinity;
  x = NaN;
  y = NaN;
  angle = NaN;
  readonly velocity = new MutableVector();
  angularVelocity = NaN;
  /** Whether it was asleep after the latest step. It may have been woken since. */
  asleep = false;
  /** Whether forces have been applied since the last step, which Rapier would keep for ever. */
  isPushed = false;
  #isBullet = false;
  /** The angle of `#cosine` and `#sine`. */
  #facing = NaN;
  #cosine = NaN;
  #sine = NaN;

  constructor(id: number, raw: RawBody) {
    this.id = id;
    this.raw = raw;
  }

  /** Sets the copy, for a body that Rapier has in this state already. */
  assume({ type, fixedRotation, continuous, state }: RestoredBody): void {
    this.type = type;
    this.fixedRotation = fixedRotation;
    this.continuous = continuous;
    this.#isBullet = this.raw.isCcdEnabled();
    this.x = state.x;
    this.y = state.y;
    this.angle = state.angle;
    this.velocity.x = state.velocityX;
    this.velocity.y = state.velocityY;
    this.angularVelocity = state.angularVelocity;
    this.asleep = state.asleep;
    this.isPushed = state.forceX !== 0 || state.forceY !== 0 || state.torque !== 0;
  }

  /** Gives Rapier every setting, and wakes the body. */
  configure(settings: BodySettings, scratch: Point2): void {
    const { raw } = this, { type, fixedRotation } = settings, isDynamic = type === "dynamic";
    if (type !== this.type) this.clearForces();
    if (type === "static") raw.setLinvel({ x: 0, y: 0 }, false);
    if (type === "static" || fixedRotation !== this.fixedRotation) raw.setAngvel(0, false);
    raw.setBodyType(BODY_TYPES[type], true);
    raw.lockRotations(fixedRotation, true);
    raw.setGravityScale(bounded(settings.gravityScale), true);
    // Rapier would damp a kinematic body too.
    raw.setLinearDamping(isDynamic ? bounded(settings.linearDamping) : 0);
    raw.setAngularDamping(isDynamic ? bounded(settings.angularDamping) : 0);
    raw.recomputeMassPropertiesFromColliders();
    raw.wakeUp();
    this.type = type;
    this.fixedRotation = fixedRotation;
    this.continuous = settings.continuous;
    this.readVelocities(scratch);
  }

  place({ x, y, angle }: BodyPose): void {
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.raw.setRotation(angle - TURN * Math.round(angle / TURN), false);
    this.raw.setTranslation(this, true);
  }

  /**
   * Rapier sweeps every body against static ones, and a "bullet" also against all but other
   * bullets. So a body is made one only while it is fast, and only if it has something to hit.
   */
  chooseSweep(hasKinematicWalls: boolean): void {
    const { x, y } = this.velocity, safeSpeed = this.safeTravel / TICK;
    const isBullet = (this.continuous || hasKinematicWalls) &&
      (x * x + y * y > safeSpeed * safeSpeed || Math.abs(this.angularVelocity) * TICK > FAST_TURN);
    if (isBullet !== this.#isBullet) this.raw.enableCcd(this.#isBullet = isBullet);
  }

  clearForces(): void {
    this.raw.resetForces(false);
    this.raw.resetTorques(false);
    this.isPushed = false;
  }

  /** Catches up with a step. */
  follow(scratch: Point2): void {
    const { raw, velocity } = this;
    if (this.isPushed) this.clearForces();
    if (this.asleep && raw.isSleeping()) return;
    const { x, y } = raw.translation(scratch);
    if (x !== Math.fround(this.x)) this.x = x;
    if (y !== Math.fround(this.y)) this.y = y;
    this.#readLinearVelocity(scratch);
    this.asleep = velocity.x === 0 && velocity.y === 0 && raw.isSleeping();
    if (this.angularVelocity === 0 && (this.fixedRotation || this.type !== "dynamic")) return;
    this.angularVelocity = raw.angvel();
    // Rapier keeps no count of whole turns, but turns a body by less than half of one in a step.
    const angle = raw.rotation();
    this.angle = angle + TURN * Math.round((this.angle - angle) / TURN);
  }

  readVelocities(scratch: Point2): void {
    this.#readLinearVelocity(scratch);
    this.angularVelocity = this.raw.angvel();
  }

  readFrame(out: Frame): Frame {
    if (this.#facing !== this.angle) {
      this.#facing = this.angle;
      this.#cosine = cos(this.angle);
      this.#sine = sin(this.angle);
    }
    out.x = this.x;
    out.y = this.y;
    out.cosine = this.#cosine;
    out.sine = this.#sine;
    return out;
  }

  #readLinearVelocity(scratch: Point2): void {
    const { x, y } = this.raw.linvel(scratch), { velocity } = this;
    if (x !== Math.fround(velocity.x)) velocity.x = x;
    if (y !== Math.fround(velocity.y)) velocity.y = y;
  }
}
