import {
  checkKeys,
  checkNonNegative,
  checkPoint2,
  checkRange,
  checkType,
} from "../../core/check.ts";
import { length } from "../../core/math.ts";
import type { Object3D } from "../../core/three.ts";
import type { Point2 } from "../transform/transform.ts";
import { COLOR, WHITE } from "../presentation/sprite.ts";
import { LOOK, POSE, QuadBatch } from "./quad_batch.ts";
import { createQuadMaterial } from "./quad_material.ts";
import { checkParent, createGroup, LINES } from "./render_system.ts";

/** How a line looks. */
export interface LineStyle {
  /**
   * As 0xRRGGBB in sRGB.
   * @default {0xFFFFFF}
   */
  color?: number;
  /**
   * From 0, unseen, to 1.
   * @default {1}
   */
  opacity?: number;
  /**
   * Adds its light to what is behind instead of covering it.
   * @default {false}
   */
  additive?: boolean;
}

const PLAIN: LineStyle = {};
const STYLE_KEYS = ["color", "opacity", "additive"];

/** Straight lines of any width, such as tracers, in one draw call. They stay until `clear`. */
export class LineBatch {
  /** The three `Group` that holds the lines. Set its `visible` or `renderOrder` at will. */
  readonly object: Object3D = createGroup("LineBatch", LINES);
  readonly #material = createQuadMaterial();
  readonly #batch = new QuadBatch(this.#material);
  #disposed = false;

  /** Draws into `parent`, over sprites and particles. */
  constructor(parent: Object3D) {
    checkParent("create LineBatch", parent).add(this.object.add(this.#batch.mesh));
  }

  /** How many lines there are. */
  get count(): number {
    return this.#batch.count;
  }

  /** Adds a line over those before it. Its ends are cut square, and `width` is in world units. */
  add(from: Point2, to: Point2, width: number, style: LineStyle = PLAIN): void {
    const action = "add a line", batch = this.#batch, index = batch.count;
    if (this.#disposed) throw new Error(`Cannot ${action}: the batch has been disposed`);
    const { x, y } = checkPoint2(action, "from", from);
    const dx = checkPoint2(action, "to", to).x - x, dy = to.y - y;
    checkNonNegative(action, "width", width);
    checkKeys(action, "style", style, STYLE_KEYS);
    const { color = WHITE, opacity = 1, additive = false } = style;
    COLOR.check(action, "color", color);
    checkRange(action, "opacity", opacity, 0, 1);
    checkType(action, "additive", additive, "boolean");

    batch.resize(index + 1);
    const { poses, looks } = batch, pose = POSE * index, look = LOOK * index;
    poses[pose] = x + dx / 2;
    poses[pose + 1] = y + dy / 2;
    poses[pose + 2] = Math.atan2(dy, dx);
    poses[pose + 3] = length(dx, dy);
    poses[pose + 4] = width;
    looks[look] = looks[look + 1] = 1;
    looks[look + 2] = looks[look + 3] = 0.5;
    looks[look + 8] = color;
    looks[look + 9] = additive ? -opacity : opacity;
    batch.sendPoses();
    batch.sendLooks();
  }

  /** Removes every line, and keeps the memory. */
  clear(): void {
    this.#batch.resize(0);
  }

  /** Leaves the three scene and frees its GPU resources. Twice is harmless. */
  dispose(): void {
    this.#disposed = true;
    this.clear();
    this.object.removeFromParent();
    this.#batch.dispose();
    this.#material.dispose();
  }
}
