import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
} from "../../core/three.ts";
import { SceneDebugLines } from "../presentation/debug_lines.ts";
import type { Scene } from "../scene.ts";
import { DEBUG, RenderSystem } from "./render_system.ts";
import { upload } from "./upload.ts";

/** Numbers in either attribute for one line: three at each end. */
const LINE = 6;

/**
 * Draws shapes, boxes, contacts and crowd circles over everything else, one pixel wide and in one
 * draw call. While its `object` is not `visible` it costs nothing.
 */
export class DebugRenderSystem extends RenderSystem {
  /** The lines that it draws, with a switch for each kind. */
  readonly lines: SceneDebugLines = new SceneDebugLines();
  readonly #material = new LineBasicMaterial({
    vertexColors: true,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
    fog: false,
  });
  readonly #segments = new LineSegments(new BufferGeometry(), this.#material);
  readonly #linear = new Color();
  #positions = new BufferAttribute(new Float32Array(0), 3);
  #colors = this.#positions;

  /** Draws into `parent`. */
  constructor(parent: Object3D) {
    super("DebugRenderSystem", parent, DEBUG);
    this.#segments.frustumCulled = this.#segments.visible = false;
    this.#segments.raycast = () => {};
    this.object.add(this.#segments);
  }

  /** Copies the lines of the latest fixed step. */
  protected draw(scene: Scene): void {
    const { count, points, colors } = this.lines.update(scene), linear = this.#linear;
    this.#segments.visible = count > 0;
    if (LINE * count > this.#positions.array.length) this.#allocate(colors.length);
    const position = this.#positions.array, color = this.#colors.array;
    for (let i = 0, at = 0; i < count; i++, at += LINE) {
      if (i === 0 || colors[i] !== colors[i - 1]) linear.setHex(colors[i]);
      position[at] = points[4 * i];
      position[at + 1] = points[4 * i + 1];
      position[at + 3] = points[4 * i + 2];
      position[at + 4] = points[4 * i + 3];
      color[at] = color[at + 3] = linear.r;
      color[at + 1] = color[at + 4] = linear.g;
      color[at + 2] = color[at + 5] = linear.b;
    }
    this.#segments.geometry.setDrawRange(0, 2 * count);
    upload(this.#positions, LINE * count);
    upload(this.#colors, LINE * count);
  }

  /** Frees the buffers. */
  protected release(): void {
    this.#segments.visible = false;
    this.#allocate(0);
    this.#material.dispose();
  }

  #allocate(lines: number): void {
    [this.#positions, this.#colors] = [0, 1].map(() =>
      new BufferAttribute(new Float32Array(LINE * lines), 3).setUsage(DynamicDrawUsage)
    );
    this.#segments.geometry.dispose();
    this.#segments.geometry = new BufferGeometry()
      .setAttribute("position", this.#positions)
      .setAttribute("color", this.#colors);
  }
}
