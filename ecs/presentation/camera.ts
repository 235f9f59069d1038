import { checkPoint2 } from "../../core/check.ts";
import { type ComponentType, type ComponentView, defineComponent } from "../kernel/component.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { field } from "../kernel/field.ts";
import { createPose, Poses } from "../transform/poses.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";

/**
 * A view of the scene, centred on the entity's transform, which it brings, and turned with it.
 * Screen points are in pixels from the top left of the viewport, as a pointer's `offsetX` is.
 */
export interface CameraComponent {
  /**
   * How much of the world shows from top to bottom at a zoom of 1, whatever the screen's size.
   * @default {20 m}
   */
  viewHeight: number;
  /**
   * At 2 everything looks twice as large.
   * @default {1}
   */
  zoom: number;
  /**
   * The size of the canvas, in the pixels that screen points are given in.
   * @default {1280}
   */
  viewportWidth: number;
  /**
   * See `viewportWidth`.
   * @default {720}
   */
  viewportHeight: number;
  /** What it follows, to where that is drawn. Without one it stays where the game puts it. */
  target: Entity | null;
  /**
   * How fast it closes on the target, per second: it trails one of speed `v` by `v / followRate`.
   * @default {Infinity}
   */
  followRate: number;
  /** Added to the target's position, to look ahead or to shake. */
  offsetX: number;
  /** See `offsetX`. */
  offsetY: number;
  /** The point of the world that is drawn at a screen point. */
  screenToWorld(point: Point2, out?: Point2): Point2;
  /** The screen point at which a point of the world is drawn. */
  worldToScreen(point: Point2, out?: Point2): Point2;
  /** The matrix from world to screen, as the six arguments of a canvas's `setTransform`. */
  getMatrix(out?: number[]): [number, number, number, number, number, number];
}

class Cameras {
  readonly #registry: Registry;
  readonly #cameras;
  readonly #camera;
  readonly #transforms;
  readonly #poses: Poses;
  readonly #pose = createPose();
  readonly #goal = createPose();
  readonly #matrix = [0.5, 0, 0, 0, 0, 0];

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#cameras = registry.query([CameraComponent]);
    this.#camera = registry.store(CameraComponent).columns;
    this.#transforms = registry.store(TransformComponent);
    this.#poses = registry.part(Poses);
  }

  step(dt: number): void {
    const { ids } = this.#cameras, { target, followRate, offsetX, offsetY } = this.#camera;
    const { x, y, rotation } = this.#transforms.columns, poses = this.#poses;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], followed = target[id];
      if (!followed?.isValid || !this.#transforms.has(followed.id)) continue;
      const goal = poses.world(followed.id, 1 - this.#registry.scene.fraction, this.#goal);
      const pose = poses.world(id, 0, this.#pose), parent = poses.parentOf(id);
      const left = followRate[id] === Infinity ? 0 : Math.exp(-followRate[id] * dt);
      goal.x += offsetX[id];
      goal.y += offsetY[id];
      x[id] = goal.x + (pose.x - goal.x) * left;
      y[id] = goal.y + (pose.y - goal.y) * left;
      rotation[id] = pose.rotation;
      if (parent) poses.localize(id, parent);
      // It moves once a frame, so there is nothing to interpolate.
      poses.jump(id);
    }
  }

  matrixOf(id: number, out: number[] = this.#matrix): number[] {
    const { viewHeight, zoom, viewportWidth, viewportHeight } = this.#camera;
    const { x, y, rotation } = this.#poses.world(id, 1 - this.#registry.scene.fraction, this.#pose);
    const scale = viewportHeight[id] * zoom[id] / viewHeight[id];
    const cosine = scale * Math.cos(rotation), sine = scale * Math.sin(rotation);
    out[0] = cosine;
    out[1] = out[2] = sine;
    out[3] = -cosine;
    out[4] = viewportWidth[id] / 2 - cosine * x - sine * y;
    out[5] = viewportHeight[id] / 2 - sine * x + cosine * y;
    return out;
  }
}

function matrixOf({ entity }: ComponentView<CameraComponent>, out?: number[]): number[] {
  return registryOfEntity(entity).part(Cameras).matrixOf(entity.id, out);
}

/** Zoom, following, and the way between screen and world. */
export const CameraComponent: ComponentType<CameraComponent> = defineComponent<CameraComponent>(
  "CameraComponent",
  {
    viewHeight: field.number(20, { positive: true, scaled: true }),
    zoom: field.number(1, { positive: true }),
    viewportWidth: field.number(1280, { positive: true }),
    viewportHeight: field.number(720, { positive: true }),
    target: field.entity(),
    followRate: field.number(Infinity, { min: 0, max: Infinity }),
    offsetX: 0,
    offsetY: 0,
    screenToWorld(point, out = { x: 0, y: 0 }) {
      checkPoint2("convert to the world", "point", point);
      const m = matrixOf(this), x = point.x - m[4], y = point.y - m[5];
      // A scaled reflection is its own inverse, but for the scale.
      const squaredScale = m[0] * m[0] + m[1] * m[1];
      out.x = (m[0] * x + m[2] * y) / squaredScale;
      out.y = (m[1] * x + m[3] * y) / squaredScale;
      return out;
    },
    worldToScreen(point, out = { x: 0, y: 0 }) {
      const { x, y } = checkPoint2("convert to the screen", "point", point), m = matrixOf(this);
      out.x = m[0] * x + m[2] * y + m[4];
      out.y = m[1] * x + m[3] * y + m[5];
      return out;
    },
    getMatrix(out = []) {
      return matrixOf(this, out) as ReturnType<CameraComponent["getMatrix"]>;
    },
  },
  { requires: [TransformComponent] },
);

/** Moves each camera toward its target. */
export class CameraSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "presentation";

  /** Closes the same part of the gap in the same time, at any frame rate. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Cameras).step(dt);
  }
}
