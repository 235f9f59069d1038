import { TURN } from "../../core/math.ts";
import { JointComponent } from "../physics/joints/component.ts";
import type { Entity } from "../kernel/entity.ts";
import { Poses } from "../transform/poses.ts";
import { registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { CROWD, MOTIONS, type Solid } from "../space/solid.ts";
import { Targets } from "../space/targets.ts";
import { enlarged } from "../kernel/store.ts";

const COLORS = {
  static: 0x66ff88,
  kinematic: 0x66aaff,
  dynamic: 0xffaa33,
  crowd: 0x44eeee,
  sensor: 0xffff55,
  box: 0xcc66ff,
  contact: 0xff3344,
  joint: 0xffffff,
};

/** Segments in the circle of a collider, and in that of a crowd agent, of which there are many. */
const BODY_SEGMENTS = 24, CROWD_SEGMENTS = 12;
/** Length of a contact's normal, in metres. The bar across its foot is half as long. */
const NORMAL_LENGTH = 0.4;
/** Half the width of the cross on a joint's anchor, in metres. */
const ANCHOR_SIZE = 0.1;

/** Corners of the unit circle, the first repeated at the end. */
const CIRCLE = Float64Array.from(
  { length: 2 * BODY_SEGMENTS + 2 },
  (_, i) => (i % 2 ? Math.sin : Math.cos)(TURN * (i >> 1) / BODY_SEGMENTS),
);

/** What the physics of a scene looks like, as coloured lines that any renderer can draw. */
export class SceneDebugLines {
  /** Whether to outline colliders: static green, kinematic blue, dynamic orange, sensors yellow. */
  shapes = true;
  /** Whether to show the bounding box of each convex piece of a collider, in violet. */
  boxes = true;
  /** Whether to mark where bodies press on each other, and along which normal, in red. */
  contacts = true;
  /** Whether to outline crowd agents, in cyan. */
  crowd = true;
  /** Whether to draw joints, in white: from each body to a cross on its anchor, and between those. */
  joints = true;
  #points = new Float32Array(4 * 256);
  #colors = new Int32Array(256);
  #count = 0;
  #color = 0;

  /** How many lines there are. The arrays are longer. */
  get count(): number {
    return this.#count;
  }

  /** `x0, y0, x1, y1` for each line, in world space. An update may replace the array. */
  get points(): Float32Array {
    return this.#points;
  }

  /** 0xRRGGBB for each line. An update may replace the array. */
  get colors(): Int32Array {
    return this.#colors;
  }

  /** Replaces the lines with those of a scene's latest fixed step. */
  update(scene: Scene): this {
    const registry = registryOf(scene), reach = NORMAL_LENGTH * registry.unitsPerMeter;
    this.#count = 0;
    registry.part(Targets).forEach(this.#addShape);
    if (this.joints) registry.query([JointComponent]).forEach(this.#addJoint);
    if (!this.contacts) return this;
    this.#color = COLORS.contact;
    registry.heavy?.forEachContact((x, y, normalX, normalY) => {
      const dx = reach * normalX, dy = reach * normalY;
      this.#add(x, y, x + dx, y + dy);
      this.#add(x - dy / 4, y + dx / 4, x + dy / 4, y - dx / 4);
    });
    return this;
  }

  readonly #addShape = (shape: Solid): void => {
    // The box comes first, so that an outline which lies on it is the one seen.
    if (this.boxes && shape.firmness !== CROWD) this.#addBox(shape);
    this.#color = COLORS[shape.isSensor ? "sensor" : MOTIONS[shape.firmness]];
    if (shape.firmness === CROWD) {
      if (this.crowd) this.#addCircle(shape, CROWD_SEGMENTS);
      return;
    }
    if (this.shapes && shape.radius > 0) this.#addWheel(shape);
    else if (this.shapes) this.#addOutline(shape.points);
  };

  readonly #addJoint = (entity: Entity): void => {
    const joint = entity.getComponent(JointComponent);
    if (!joint.bodyA || !joint.bodyB) return;
    this.#color = COLORS.joint;
    const [fromX, fromY] = this.#addAnchor(joint.bodyA, joint.anchorAX, joint.anchorAY);
    const [toX, toY] = this.#addAnchor(joint.bodyB, joint.anchorBX, joint.anchorBY);
    this.#add(fromX, fromY, toX, toY);
  };

  /** Returns where the anchor is in the world. */
  #addAnchor(body: Entity, localX: number, localY: number): [number, number] {
    const registry = registryOf(body.scene), size = ANCHOR_SIZE * registry.unitsPerMeter;
    const pose = registry.part(Poses).locate(body.id);
    const cosine = Math.cos(pose.rotation), sine = Math.sin(pose.rotation);
    const x = pose.x + cosine * localX - sine * localY,
      y = pose.y + sine * localX + cosine * localY;
    this.#add(pose.x, pose.y, x, y);
    this.#add(x - size, y - size, x + size, y + size);
    this.#add(x - size, y + size, x + size, y - size);
    return [x, y];
  }

  #addCircle({ points, radius }: Solid, segments: number): void {
    const x = points[0], y = points[1], step = 2 * BODY_SEGMENTS / segments;
    for (let i = 0; i < 2 * BODY_SEGMENTS; i += step) {
      const fromX = x + radius * CIRCLE[i], fromY = y + radius * CIRCLE[i + 1];
      this.#add(fromX, fromY, x + radius * CIRCLE[i + step], y + radius * CIRCLE[i + step + 1]);
    }
  }

  /** A circle with a spoke, which shows it turning. */
  #addWheel(shape: Solid): void {
    const { entity, points, radius } = shape, x = points[0], y = points[1];
    const { rotation } = registryOf(entity.scene).part(Poses).locate(entity.id);
    this.#addCircle(shape, BODY_SEGMENTS);
    this.#add(x, y, x + radius * Math.cos(rotation), y + radius * Math.sin(rotation));
  }

  #addOutline(points: ArrayLike<number>): void {
    const { length } = points;
    for (let i = 0; i < (length === 4 ? 2 : length); i += 2) {
      this.#add(points[i], points[i + 1], points[(i + 2) % length], points[(i + 3) % length]);
    }
  }

  #addBox({ minX: left, minY: bottom, maxX: right, maxY: top }: Solid): void {
    this.#color = COLORS.box;
    this.#add(left, bottom, right, bottom);
    this.#add(right, bottom, right, top);
    this.#add(right, top, left, top);
    this.#add(left, top, left, bottom);
  }

  #add(fromX: number, fromY: number, toX: number, toY: number): void {
    if (this.#count === this.#colors.length) this.#grow();
    const points = this.#points, at = 4 * this.#count;
    points[at] = fromX;
    points[at + 1] = fromY;
    points[at + 2] = toX;
    points[at + 3] = toY;
    this.#colors[this.#count++] = this.#color;
  }

  #grow(): void {
    this.#points = enlarged(this.#points, 8 * this.#count);
    this.#colors = enlarged(this.#colors, 2 * this.#count);
  }
}
