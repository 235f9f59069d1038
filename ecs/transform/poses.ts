import { cos, sin, wrapAngle } from "../../core/math.ts";
import type { ComponentColumns } from "../kernel/component.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { HierarchyComponent } from "./hierarchy.ts";
import { createPose, handedness, PoseTree } from "./pose_tree.ts";
import { jump } from "./track.ts";
import { type Pose2, TransformComponent } from "./transform.ts";

export { createPose };

/** Where every entity is drawn, in world space: an array for each field, indexed by entity id. */
export type DrawColumns = { readonly [Key in keyof Pose2]: Float64Array };

/**
 * World and interpolated transforms. An entity without a parent is drawn at
 * `x − (x − previousX) × lag × smooth`, where `lag` is 1 − the scene's fraction.
 */
export class Poses extends PoseTree {
  readonly #registry: Registry;
  readonly #local: ComponentColumns<TransformComponent>;
  readonly #everything;
  readonly #linked;
  readonly #scratch = createPose();
  #drawn: DrawColumns | undefined;

  constructor(registry: Registry) {
    super(registry, TransformComponent);
    this.#registry = registry;
    this.#local = registry.store(TransformComponent).columns;
    this.#everything = registry.query([TransformComponent]);
    this.#linked = registry.query([TransformComponent, HierarchyComponent]);
  }

  /** Remembers every transform, as a fixed step begins. */
  beginStep(): void {
    const { track } = this, local = this.#local;
    track.previousX.set(local.x);
    track.previousY.set(local.y);
    track.previousRotation.set(local.rotation);
    track.smooth.fill(1);
  }

  /** Notes that an entity got where it is without travelling: nothing is drawn or swept between. */
  jump(id: number): void {
    jump(this.track, id);
  }

  /** Where an entity is now. The result is overwritten by the next call. */
  locate(id: number): Readonly<Pose2> {
    return this.world(id, 0, this.#scratch);
  }

  /** Rewrites the transform of a child, which holds a world position and rotation, as local. */
  localize(id: number, parent: Entity): void {
    const frame = this.world(parent.id, 0, this.#scratch), { x, y, rotation } = this.#local;
    const dx = x[id] - frame.x, dy = y[id] - frame.y;
    const cosine = cos(frame.rotation), sine = sin(frame.rotation);
    x[id] = frame.scaleX === 0 ? 0 : (cosine * dx + sine * dy) / frame.scaleX;
    y[id] = frame.scaleY === 0 ? 0 : (cosine * dy - sine * dx) / frame.scaleY;
    rotation[id] = handedness(frame) * (rotation[id] - frame.rotation);
  }

  /** Works out where every entity with a transform is drawn. */
  drawAll(lag: number): DrawColumns {
    const drawn = this.#drawColumns(), local = this.#local;
    const { x, y, rotation } = local, { x: drawX, y: drawY, rotation: drawRotation } = drawn;
    const { previousX, previousY, previousRotation, smooth } = this.track;
    const { ids } = this.#everything;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], back = lag * smooth[id];
      drawX[id] = x[id] - (x[id] - previousX[id]) * back;
      drawY[id] = y[id] - (y[id] - previousY[id]) * back;
      drawRotation[id] = rotation[id] - wrapAngle(rotation[id] - previousRotation[id]) * back;
    }
    drawn.scaleX.set(local.scaleX);
    drawn.scaleY.set(local.scaleY);
    const linked = this.#linked.ids;
    for (let i = 0; i < linked.length; i++) {
      const id = linked[i], pose = this.world(id, lag, this.#scratch);
      drawX[id] = pose.x;
      drawY[id] = pose.y;
      drawRotation[id] = pose.rotation;
      drawn.scaleX[id] = pose.scaleX;
      drawn.scaleY[id] = pose.scaleY;
    }
    return drawn;
  }

  #drawColumns(): DrawColumns {
    const { capacity } = this.#registry;
    if (this.#drawn?.x.length === capacity) return this.#drawn;
    return this.#drawn = {
      x: new Float64Array(capacity),
      y: new Float64Array(capacity),
      rotation: new Float64Array(capacity),
      scaleX: new Float64Array(capacity),
      scaleY: new Float64Array(capacity),
    };
  }
}
