import { checkFinite } from "../../core/check.ts";
import { cos, sin } from "../../core/math.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { createPose, PoseTree } from "./pose_tree.ts";
import { markJump, Track } from "./track.ts";

/** A point or a vector in the plane. */
export interface Point2 {
  /** To the right. */
  x: number;
  /** Up. */
  y: number;
}

/** A position, a rotation and a scale. */
export interface Pose2 extends Point2 {
  /** Anticlockwise, in radians. */
  rotation: number;
  /** Stretch along its own x axis; negative mirrors. It scales drawing and children, not shapes. */
  scaleX: number;
  /** Stretch along its own y axis. */
  scaleY: number;
}

/**
 * Where an entity is, relative to its parent if it has one. A position written inside a fixed step
 * is travel, which is interpolated and swept; one written between steps is a jump. On a heavy
 * entity it is a copy of the body's, and only `teleport` moves the body.
 */
export interface TransformComponent extends Pose2 {
  /** Puts the entity, and its body, somewhere else. Nothing is drawn or hit on the way. */
  teleport(x: number, y: number, rotation?: number): void;
  /** The transform in world space, with those of its ancestors applied. */
  getWorldPose(out?: Pose2): Pose2;
  /** The world matrix as `[a, b, c, d, e, f]`, in the order of a canvas's `setTransform`. */
  getMatrix(out?: number[]): number[];
}

class TransformTree extends PoseTree {
  constructor(registry: Registry) {
    super(registry, TransformComponent);
  }
}

/** Position, rotation and scale. */
export const TransformComponent: ComponentType<TransformComponent> = defineComponent<
  TransformComponent
>("TransformComponent", {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  teleport(x, y, rotation) {
    const { entity } = this, { id } = entity, registry = registryOfEntity(entity);
    const columns = registry.store(TransformComponent).columns;
    checkFinite("teleport", "x", x);
    checkFinite("teleport", "y", y);
    if (rotation !== undefined) {
      columns.rotation[id] = checkFinite("teleport", "rotation", rotation);
    }
    columns.x[id] = x;
    columns.y[id] = y;
    markJump(entity);
    noteMove(entity);
    registry.heavy?.place(entity);
  },
  getWorldPose(out = createPose()) {
    return registryOfEntity(this.entity).part(TransformTree).world(this.entity.id, 0, out);
  },
  getMatrix(out = []) {
    const { x, y, rotation, scaleX, scaleY } = this.getWorldPose();
    const cosine = cos(rotation), sine = sin(rotation);
    out[0] = cosine * scaleX;
    out[1] = sine * scaleX;
    out[2] = 0 - sine * scaleY;
    out[3] = cosine * scaleY;
    out[4] = x;
    out[5] = y;
    return out;
  },
}, {
  added: markJump,
  changed(entity, name) {
    const registry = registryOfEntity(entity), { id } = entity;
    if (name === "x" || name === "y") noteMove(entity);
    if (registry.stepping) return;
    const track = registry.store(Track).columns, { columns } = registry.store(TransformComponent);
    // Field by field, so that aiming a sprite every frame leaves its travel smooth.
    if (name === "rotation") track.previousRotation[id] = columns.rotation[id];
    if (name !== "x" && name !== "y") return;
    (name === "x" ? track.previousX : track.previousY)[id] = columns[name][id];
    track.fromX[id] = NaN;
  },
});

function noteMove(entity: Entity): void {
  const registry = registryOfEntity(entity);
  if (registry.crowd?.has(entity.id)) registry.moves++;
}
