import { checkFinite, checkPoint2 } from "../../core/check.ts";
import { type ComponentType, defineComponent, keepApart } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { amountField, field, readOnlyField } from "../kernel/field.ts";
import type { Body, PlanckBody } from "./planck/planck.ts";
import { rebuildBody } from "./collider.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";

/** A planck body, which takes its shape from the entity's collider. It brings a transform. */
export interface RigidbodyComponent {
  /**
   * Forces and contacts move a dynamic body, only its velocity a kinematic one, nothing a static.
   * @default {"dynamic"}
   */
  type: "dynamic" | "static" | "kinematic";
  /**
   * Keeps it from turning, as a character should.
   * @default {false}
   */
  fixedRotation: boolean;
  /**
   * Multiplies gravity: 0 floats, and below that it rises.
   * @default {1}
   */
  gravityScale: number;
  /**
   * Sweeps it against other dynamic bodies, at some cost. Every body is swept against the rest.
   * @default {false}
   */
  continuous: boolean;
  /**
   * Slows its travel, per second. At 0 a top-down crate slides for ever.
   * @default {0}
   */
  linearDamping: number;
  /**
   * Slows its spin, per second.
   * @default {0}
   */
  angularDamping: number;
  /** The planck body, or null until the physics system has made it. It is always in metres. */
  readonly body: PlanckBody | null;
  /** Pushes during the next step, in kilogram units a second squared, at a world point if given. */
  applyForce(x: number, y: number, point?: Point2): void;
  /** Changes the momentum at once, in kilogram units a second, at a world point if given. */
  applyImpulse(x: number, y: number, point?: Point2): void;
  /** Twists anticlockwise during the next step, in kilogram square units a second squared. */
  applyTorque(torque: number): void;
  /** Puts the body somewhere else, keeping its velocity. The same as the transform's `teleport`. */
  teleport(x: number, y: number, rotation?: number): void;
}

function withBody(action: string, entity: Entity, change: (body: Body) => void): void {
  const { heavy } = registryOfEntity(entity);
  if (!heavy) throw new Error(`Cannot ${action}: the scene has no PhysicsSystem`);
  heavy.withBody(entity, change);
}

function inMetres(action: string, entity: Entity, x: number, y: number): Point2 {
  const { unitsPerMeter } = entity.scene;
  return {
    x: checkFinite(action, "x", x) / unitsPerMeter,
    y: checkFinite(action, "y", y) / unitsPerMeter,
  };
}

function pointInMetres(action: string, entity: Entity, point?: Point2): Point2 | undefined {
  if (point === undefined) return undefined;
  return inMetres(action, entity, checkPoint2(action, "point", point).x, point.y);
}

/** Membership of the heavy tier. */
export const RigidbodyComponent: ComponentType<RigidbodyComponent> = defineComponent<
  RigidbodyComponent
>("RigidbodyComponent", {
  type: field.choice("dynamic", "static", "kinematic"),
  fixedRotation: false,
  gravityScale: 1,
  continuous: false,
  linearDamping: amountField(0),
  angularDamping: amountField(0),
  body: readOnlyField(null),
  applyForce(x, y, point) {
    const action = "apply a force", { entity } = this;
    const force = inMetres(action, entity, x, y), at = pointInMetres(action, entity, point);
    withBody(action, entity, (body) => body.applyForce(force, at ?? body.getWorldCenter(), true));
  },
  applyImpulse(x, y, point) {
    const action = "apply an impulse", { entity } = this;
    const impulse = inMetres(action, entity, x, y), at = pointInMetres(action, entity, point);
    withBody(action, entity, (body) => {
      body.applyLinearImpulse(impulse, at ?? body.getWorldCenter(), true);
    });
  },
  applyTorque(torque) {
    const action = "apply a torque", { unitsPerMeter } = this.entity.scene;
    const scaled = checkFinite(action, "torque", torque) / (unitsPerMeter * unitsPerMeter);
    withBody(action, this.entity, (body) => body.applyTorque(scaled, true));
  },
  teleport(x, y, rotation) {
    this.entity.getComponent(TransformComponent).teleport(x, y, rotation);
  },
}, {
  requires: [TransformComponent],
  added: rebuildBody,
  changed: (entity, name) => registryOfEntity(entity).heavy?.configure(entity, name),
  removed: (entity) => registryOfEntity(entity).heavy?.release(entity),
});

keepApart(RigidbodyComponent, CrowdAgentComponent);
