import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
} from "../../core/three.ts";
import { upload } from "./upload.ts";

/** Numbers in a quad's pose: x, y, rotation, scale x and y. */
export const POSE = 5;
/** Numbers in its look: width, height, anchor x and y, the frame's four, colour, signed opacity. */
export const LOOK = 10;

const POSE_ATTRIBUTES = { place: 3, stretch: 2 }, LOOK_ATTRIBUTES = { box: 4, frame: 4, paint: 2 };
const CORNERS = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], TRIANGLES = [0, 1, 2, 0, 2, 3];
const LEAST_CAPACITY = 16;
/** A batch this many times too large gives its memory back. */
const MOST_SLACK = 16;

/**
 * Instanced quads of one material: one draw call. Poses and looks are separate buffers, because
 * poses change on every frame and looks seldom.
 */
export class QuadBatch {
  readonly mesh: Mesh;
  /** Replaced by `resize`. */
  poses: Float32Array = new Float32Array(0);
  /** Replaced by `resize`. */
  looks: Float32Array = new Float32Array(0);
  #geometry = new InstancedBufferGeometry();
  #poseBuffer!: InstancedInterleavedBuffer;
  #lookBuffer!: InstancedInterleavedBuffer;

  constructor(material: ShaderMaterial) {
    this.mesh = new Mesh(this.#geometry, material);
    // The geometry is a unit square, and only the shader knows where its copies go.
    this.mesh.frustumCulled = false;
    this.mesh.raycast = () => {};
    this.#allocate(LEAST_CAPACITY, 0);
    this.resize(0);
  }

  get count(): number {
    return this.#geometry.instanceCount;
  }

  /** Sets how many quads are drawn. Those that were there and still are keep their numbers. */
  resize(count: number): void {
    if (POSE * count > this.poses.length) this.#allocate(Math.ceil(1.5 * count), this.count);
    this.#geometry.instanceCount = count;
    this.mesh.visible = count > 0;
  }

  /** Gives memory back if it has far more than its quads need. */
  trim(): void {
    const wanted = Math.max(this.count, LEAST_CAPACITY);
    if (this.poses.length > POSE * MOST_SLACK * wanted) this.#allocate(2 * wanted, this.count);
  }

  sendPoses(): void {
    upload(this.#poseBuffer, POSE * this.count);
  }

  sendLooks(): void {
    upload(this.#lookBuffer, LOOK * this.count);
  }

  /** Frees its GPU buffers. If it is drawn again, three makes new ones. */
  dispose(): void {
    this.#geometry.dispose();
  }

  /** three can neither resize a buffer nor free one alone, so the whole geometry is replaced. */
  #allocate(capacity: number, kept: number): void {
    const { poses, looks } = this;
    (this.poses = new Float32Array(POSE * capacity)).set(poses.subarray(0, POSE * kept));
    (this.looks = new Float32Array(LOOK * capacity)).set(looks.subarray(0, LOOK * kept));
    this.dispose();
    const geometry = this.mesh.geometry = this.#geometry = new InstancedBufferGeometry();
    geometry.setIndex(TRIANGLES);
    geometry.setAttribute("position", new BufferAttribute(new Float32Array(CORNERS), 3));
    geometry.instanceCount = kept;
    this.#poseBuffer = this.#interleave(this.poses, POSE, POSE_ATTRIBUTES);
    this.#lookBuffer = this.#interleave(this.looks, LOOK, LOOK_ATTRIBUTES);
  }

  #interleave(
    array: Float32Array,
    stride: number,
    sizes: Record<string, number>,
  ): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(array, stride).setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(sizes)) {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    return buffer;
  }
}
