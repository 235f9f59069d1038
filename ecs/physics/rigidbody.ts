import { checkPoint2, checkRange } from "../../core/check.ts";
import { type ComponentType, defineComponent, keepApart } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { amountField, field, readOnlyField } from "../kernel/field.ts";
import type { BodySettings, BodyWorld } from "./body_world.ts";
import { JointIndex } from "./joints/joint_index.ts";
import type { PlanckBody } from "./planck/planck.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";

/** A rigid body, which takes its shape from the entity's collider. It brings a transform. */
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
  /**
   * A lasting push at its centre of mass, along the world's axes, in kilogram units a second
   * squared. It acts in every step until it is changed, so it is the same at any frame rate.
   * @default {0}
   */
  forceX: number;
  /**
   * See `forceX`.
   * @default {0}
   */
  forceY: number;
  /**
   * A lasting anticlockwise twist, in kilogram square units a second squared.
   * @default {0}
   */
  torque: number;
  /**
   * The planck body, which is always in metres. It is null until the physics system has made it,
   * and always under Rapier.
   */
  readonly body: PlanckBody | null;
  /**
   * Pushes during the next step, in kilogram units a second squared, at a world point if given.
   * Called once a frame, its effect follows the frame rate: for a steady push, set `forceX` and
   * `forceY`.
   */
  applyForce(x: number, y: number, point?: Point2): void;
  /** Changes the momentum at once, in kilogram units a second, at a world point if given. */
  applyImpulse(x: number, y: number, point?: Point2): void;
  /**
   * Twists anticlockwise during the next step, in kilogram square units a second squared. For a
   * steady twist, set `torque`.
   */
  applyTorque(torque: number): void;
  /** Puts the body somewhere else, keeping its velocity. The same as the transform's `teleport`. */
  teleport(x: number, y: number, rotation?: number): void;
}

/** A lasting force or torque. The limit keeps the speed that it gives a light body finite. */
const FORCE = field.number(0, { min: -1e30, max: 1e30 });

/** Has an entity's body made, or its shapes made again, before they are next needed. */
export function rebuildBody(entity: Entity): void {
  registryOfEntity(entity).heavy?.invalidate(entity);
}

function withBody(
  action: string,
  entity: Entity,
  change: (world: BodyWorld, id: number) => void,
): void {
  const { heavy } = registryOfEntity(entity);
  if (!heavy) throw new Error(`Cannot ${action}: the scene has no PhysicsSystem`);
  heavy.withBody(entity, change);
}

/** Refuses a push or a point whose product with another would be infinite, and spread as NaN. */
function checkSize(action: string, name: string, value: number): number {
  return checkRange(action, name, value, -1e150, 1e150);
}

function inMetres(action: string, entity: Entity, x: number, y: number): Point2 {
  const { unitsPerMeter } = entity.scene;
  return {
    x: checkSize(action, "x", x) / unitsPerMeter,
    y: checkSize(action, "y", y) / unitsPerMeter,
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
  forceX: FORCE,
  forceY: FORCE,
  torque: FORCE,
  body: readOnlyField(null),
  applyForce(x, y, point) {
    const action = "apply a force", { entity } = this;
    const force = inMetres(action, entity, x, y), at = pointInMetres(action, entity, point);
    withBody(action, entity, (world, id) => world.applyForce(id, force, at));
  },
  applyImpulse(x, y, point) {
    const action = "apply an impulse", { entity } = this;
    const impulse = inMetres(action, entity, x, y), at = pointInMetres(action, entity, point);
    withBody(action, entity, (world, id) => world.applyImpulse(id, impulse, at));
  },
  applyTorque(torque) {
    const action = "apply a torque", { unitsPerMeter } = this.entity.scene;
    const scaled = checkSize(action, "torque", torque) / (unitsPerMeter * unitsPerMeter);
    withBody(action, this.entity, (world, id) => world.applyTorque(id, scaled));
  },
  teleport(x, y, rotation) {
    this.entity.getComponent(TransformComponent).teleport(x, y, rotation);
  },
}, {
  requires: [TransformComponent],
  prepare({ type, fixedRotation }, entity, action) {
    const isNew = !entity.hasComponent(RigidbodyComponent);
    if (!isNew && type === undefined && fixedRotation === undefined) return;
    const changes = { type: isNew ? type ?? "dynamic" : type, fixedRotation };
    registryOfEntity(entity).heavy?.checkBody(action, entity, changes);
  },
  added: rebuildBody,
  changed(entity, name) {
    if (name === "forceX" || name === "forceY" || name === "torque") return;
    registryOfEntity(entity).heavy?.configure(entity, name as keyof BodySettings);
  },
  removed(entity) {
    const registry = registryOfEntity(entity);
    registry.part(JointIndex).dropJointsOf(entity);
    registry.heavy?.release(entity);
  },
});

keepApart(RigidbodyComponent, CrowdAgentComponent);
