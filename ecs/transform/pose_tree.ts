import { cos, sin, wrapAngle } from "../../core/math.ts";
import type { ComponentColumns, ComponentType } from "../kernel/component.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { HierarchyComponent } from "./hierarchy.ts";
import { Track } from "./track.ts";
import type { Pose2, TransformComponent } from "./transform.ts";

/** A new identity pose. */
export function createPose(): Pose2 {
  return { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 };
}

/** Composes transforms up the hierarchy. It does so when asked, so it is never a step behind. */
export class PoseTree {
  readonly track: ComponentColumns<Track>;
  readonly #transforms;
  readonly #links;
  readonly #parent = createPose();

  /** `transform` is `TransformComponent`, whose own methods use this class. */
  constructor(registry: Registry, transform: ComponentType<TransformComponent>) {
    this.#transforms = registry.store(transform);
    this.#links = registry.store(HierarchyComponent);
    this.track = registry.store(Track).columns;
  }

  /** The parent of an entity, or null. */
  parentOf(id: number): Entity | null {
    const parent = this.#links.has(id) ? this.#links.columns.parent[id] : null;
    return parent?.isValid ? parent : null;
  }

  /** Writes an entity's world transform as it was `lag` of a step ago. */
  world(id: number, lag: number, out: Pose2): Pose2 {
    this.#read(id, lag, out);
    for (let parent = this.parentOf(id); parent; parent = this.parentOf(parent.id)) {
      const frame = this.#read(parent.id, lag, this.#parent);
      const x = out.x * frame.scaleX, y = out.y * frame.scaleY;
      const cosine = cos(frame.rotation), sine = sin(frame.rotation);
      out.x = frame.x + cosine * x - sine * y;
      out.y = frame.y + sine * x + cosine * y;
      out.rotation = frame.rotation + handedness(frame) * out.rotation;
      out.scaleX *= frame.scaleX;
      out.scaleY *= frame.scaleY;
    }
    return out;
  }

  /** Writes a local transform. An entity that has none, such as a mere group, is the identity. */
  #read(id: number, lag: number, out: Pose2): Pose2 {
    if (!this.#transforms.has(id)) {
      out.x = out.y = out.rotation = 0;
      out.scaleX = out.scaleY = 1;
      return out;
    }
    const { x, y, rotation, scaleX, scaleY } = this.#transforms.columns, { track } = this;
    out.x = x[id];
    out.y = y[id];
    out.rotation = rotation[id];
    out.scaleX = scaleX[id];
    out.scaleY = scaleY[id];
    if (lag === 0 || !track.smooth[id]) return out;
    out.x -= (x[id] - track.previousX[id]) * lag;
    out.y -= (y[id] - track.previousY[id]) * lag;
    out.rotation -= wrapAngle(rotation[id] - track.previousRotation[id]) * lag;
    return out;
  }
}

/** −1 for a mirrored frame, in which children turn the other way. */
export function handedness(frame: Pose2): number {
  return frame.scaleX * frame.scaleY < 0 ? -1 : 1;
}
