import { refuse } from "../../core/check.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import type { Entity } from "../kernel/entity.ts";
import { bitsField, field, lengthField } from "../kernel/field.ts";
import { VelocityComponent } from "../motion/components.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";

/** Top-down movement from the game's input, in any tier. It brings a transform and a velocity. */
export interface PlayerControllerComponent {
  /** The direction wanted. One longer than 1 is shortened, so that diagonals are no faster. */
  directionX: number;
  /** See `directionX`. */
  directionY: number;
  /**
   * In units a second.
   * @default {5 m/s}
   */
  speed: number;
  /**
   * How fast the velocity turns to the one wanted, in units a second squared. While it is infinite,
   * impulses are cancelled at once.
   * @default {Infinity}
   */
  acceleration: number;
}

const UNLIMITED = field.number(Infinity, { min: 0, max: Infinity });

/** The direction and speed that the player wants. */
export const PlayerControllerComponent: ComponentType<PlayerControllerComponent> = defineComponent<
  PlayerControllerComponent
>("PlayerControllerComponent", {
  directionX: 0,
  directionY: 0,
  speed: lengthField(5),
  acceleration: UNLIMITED,
}, { requires: [TransformComponent, VelocityComponent] });

/** Says which way to go from each point, as the flow field of a tile grid does. */
export interface SteeringField {
  /** Writes a unit vector, or zero where it has no advice, to `out`, and returns `out`. */
  directionAt(x: number, y: number, out: Point2): Point2;
}

/**
 * Chases a target, in any tier. Ranges are measured from position to position. It brings a
 * transform and a velocity.
 */
export interface AIComponent {
  /** What it chases. Without one it is idle. */
  target: Entity | null;
  /** What it did in the last step. It stands still when idle and when attacking. */
  state: "idle" | "chase" | "attack" | "flee";
  /**
   * In units a second.
   * @default {3 m/s}
   */
  speed: number;
  /**
   * How fast the velocity turns to the one wanted, in units a second squared. While it is infinite,
   * impulses on a heavy entity are cancelled at once.
   * @default {Infinity}
   */
  acceleration: number;
  /**
   * It is idle while the target is further than this.
   * @default {Infinity}
   */
  detectionRange: number;
  /**
   * It stops to attack within this. At 0 it presses on, as contact damage needs.
   * @default {0}
   */
  attackRange: number;
  /**
   * It flees while the target is nearer than this.
   * @default {0}
   */
  fleeRange: number;
  /**
   * It flees while its health is below this part of the maximum, from 0 to 1.
   * @default {0}
   */
  fleeHealth: number;
  /**
   * The categories of the bodies that its ranges do not reach through. While one hides the target
   * it is idle, unless it has a `flowField` and no limit to its `detectionRange`: then it chases.
   * @default {0}
   */
  blockedBy: number;
  /** Steers the chase. Without one, and where it gives zero, the entity heads straight. */
  flowField: SteeringField | null;
}

/** A target, ranges and a state. */
export const AIComponent: ComponentType<AIComponent> = defineComponent<AIComponent>("AIComponent", {
  target: field.entity(),
  state: field.choice("idle", "chase", "attack", "flee"),
  speed: lengthField(3),
  acceleration: UNLIMITED,
  detectionRange: UNLIMITED,
  attackRange: lengthField(0),
  fleeRange: lengthField(0),
  fleeHealth: field.number(0, { min: 0, max: 1 }),
  blockedBy: bitsField(0),
  flowField: field.value<SteeringField | null>(
    () => null,
    (action, name, value) =>
      value === null || typeof value?.directionAt === "function"
        ? value
        : refuse(action, name, "null or an object with directionAt", value, "SteeringField"),
  ),
}, { requires: [TransformComponent, VelocityComponent] });
