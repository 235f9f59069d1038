import { cos, sin, wrapAngle } from "../../core/math.ts";
import { type ComponentColumns, defineComponent } from "../kernel/component.ts";
import { HierarchyComponent } from "./hierarchy.ts";
import { type Pose2, TransformComponent } from "./transform.ts";
import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";

/** What the scene remembers of each transform. No entity has it: only its columns are used. */
export interface Track {
  /** The local transform when the latest fixed step began. */
  previousX: number;
  previousY: number;
  previousRotation: number;
  /** Whether the entity travelled from there. False once it is new, teleported or reparented. */
  smooth: boolean;
  /** Where the next sweep of a bullet or crowd agent starts. `fromX` is NaN for "where it is". */
  fromX: number;
  fromY: number;
  /** The part of its own travel that a crowd agent gives up, because those ahead are packed. */
  restraint: number;
}

/** Where every entity is drawn, in world space: an array for each field, indexed by entity id. */
export type DrawColumns = { readonly [Key in keyof Pose2]: Float64Array };

/** A new identity pose. */
export function createPose(): Pose2 {
  return { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 };
}

/**
 * World and interpolated transforms. They are composed up the hierarchy when asked for, so they
 * are never a step behind. An entity without a parent is drawn at
 * `x − (x − previousX) × lag × smooth`, where `lag` is 1 − the scene's fraction.
 */
export class Poses {
  readonly track: ComponentColumns<Track>;
  readonly #registry: Registry;
  readonly #local: ComponentColumns<TransformComponent>;
  readonly #transforms;
  readonly #links;
  readonly #everything;
  readonly #linked;
  readonly #parent = createPose();
  readonly #scratch = createPose();
  #drawn: DrawColumns | undefined;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#transforms = registry.store(TransformComponent);
    this.#local = this.#transforms.columns;
    this.#links = registry.store(HierarchyComponent);
    this.#everything = registry.query([TransformComponent]);
    this.#linked = registry.query([TransformComponent, HierarchyComponent]);
    this.track = registry.store(defineComponent<Track>("Track", {
      previousX: 0,
      previousY: 0,
      previousRotation: 0,
      smooth: false,
      fromX: 0,
      fromY: 0,
      restraint: 0,
    })).columns;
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
    this.track.smooth[id] = 0;
    this.track.previousX[id] = this.track.previousY[id] = this.track.previousRotation[id] = 0;
    this.track.fromX[id] = NaN;
    this.track.restraint[id] = 0;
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

  /** Writes a local transform. An entity that has none, such as a mere group, is the identity. */
  #read(id: number, lag: number, out: Pose2): Pose2 {
    if (!this.#transforms.has(id)) {
      out.x = out.y = out.rotation = 0;
      out.scaleX = out.scaleY = 1;
      return out;
    }
    const { x, y, rotation, scaleX, scaleY } = this.#local, { track } = this;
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
function handedness(frame: Pose2): number {
  return frame.scaleX * frame.scaleY < 0 ? -1 : 1;
}
