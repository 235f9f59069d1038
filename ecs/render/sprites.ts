import { wrapAngle } from "../../core/math.ts";
import type { Object3D } from "../../core/three.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { TransformComponent } from "../transform/transform.ts";
import { createPose, Poses } from "../transform/poses.ts";
import { SpriteChanges, SpriteComponent } from "../presentation/sprite.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { truncate } from "../kernel/store.ts";
import { LOOK, POSE, type QuadBatch } from "./quad_batch.ts";
import { QuadLayer, type SpriteTextures } from "./quad_layer.ts";
import { RenderSystem, SPRITES } from "./render_system.ts";
import { SpriteOrder } from "./sprite_order.ts";

/** Copies a scene's sprites into batches: poses on every frame, order and looks when they change. */
class SpritePacker {
  readonly #scene: Scene;
  readonly #layer: QuadLayer;
  readonly #sprites;
  readonly #store;
  readonly #links;
  readonly #transform;
  readonly #poses: Poses;
  readonly #changes: SpriteChanges;
  readonly #order = new SpriteOrder();
  /** The places in the order's `ids` of those sprites that may have a parent. */
  readonly #linked: number[] = [];
  readonly #pose = createPose();
  #orderVersion = -1;
  #looksVersion = -1;

  constructor(registry: Registry, layer: QuadLayer) {
    this.#scene = registry.scene;
    this.#layer = layer;
    this.#sprites = registry.query([SpriteComponent]);
    this.#store = registry.store(SpriteComponent);
    this.#links = registry.store(HierarchyComponent);
    this.#transform = registry.store(TransformComponent).columns;
    this.#poses = registry.part(Poses);
    this.#changes = registry.part(SpriteChanges);
  }

  pack(): void {
    const layer = this.#layer, { exposed, version } = this.#store, changes = this.#changes;
    const orderVersion = version + this.#links.version + changes.order;
    const reordered = exposed || orderVersion !== this.#orderVersion;
    const restyled = reordered || changes.looks !== this.#looksVersion;
    this.#orderVersion = orderVersion;
    this.#looksVersion = changes.looks;
    if (reordered) this.#arrange();
    for (let i = 0, start = 0, link = 0; i < layer.used; i++) {
      const batch = layer.batches[i];
      if (restyled) this.#packLooks(batch, start);
      this.#packPoses(batch, start);
      link = this.#packChildren(batch, start, link);
      start += batch.count;
    }
  }

  #arrange(): void {
    const order = this.#order, layer = this.#layer, { columns } = this.#store, links = this.#links;
    order.sort(this.#sprites.ids, columns);
    const { ids, ends } = order, linked = this.#linked;
    layer.begin();
    let count = 0;
    for (const end of ends) count += layer.next(columns.texture[ids[count]], end - count).count;
    layer.end();
    let found = 0;
    for (let i = 0; i < count; i++) if (links.has(ids[i])) linked[found++] = i;
    truncate(linked, found);
  }

  #packLooks(batch: QuadBatch, start: number): void {
    const { ids, slots } = this.#order, { looks, count } = batch;
    const { width, height, anchorX, anchorY, color, opacity, additive } = this.#store.columns;
    const { uvX, uvY, uvWidth, uvHeight } = this.#store.columns;
    for (let i = 0; i < count; i++) {
      const id = ids[start + i], at = LOOK * slots[id];
      looks[at] = width[id];
      looks[at + 1] = height[id];
      looks[at + 2] = anchorX[id];
      looks[at + 3] = anchorY[id];
      looks[at + 4] = uvX[id];
      looks[at + 5] = uvY[id];
      looks[at + 6] = uvWidth[id];
      looks[at + 7] = uvHeight[id];
      looks[at + 8] = color[id];
      looks[at + 9] = additive[id] ? -opacity[id] : opacity[id];
    }
    batch.sendLooks();
  }

  /** Interpolates as `Poses` does, but straight into the buffer. */
  #packPoses(batch: QuadBatch, start: number): void {
    const { ids, slots } = this.#order, { poses, count } = batch, lag = 1 - this.#scene.fraction;
    const { x, y, rotation, scaleX, scaleY } = this.#transform;
    const { previousX, previousY, previousRotation, smooth } = this.#poses.track;
    for (let i = 0; i < count; i++) {
      const id = ids[start + i], at = POSE * slots[id], back = lag * smooth[id];
      const nowX = x[id], nowY = y[id], angle = rotation[id];
      poses[at] = nowX - (nowX - previousX[id]) * back;
      poses[at + 1] = nowY - (nowY - previousY[id]) * back;
      poses[at + 2] = angle - wrapAngle(angle - previousRotation[id]) * back;
      poses[at + 3] = scaleX[id];
      poses[at + 4] = scaleY[id];
    }
    batch.sendPoses();
  }

  /** Rewrites the local poses of a batch's children as world ones. Returns the next link. */
  #packChildren({ poses, count }: QuadBatch, start: number, link: number): number {
    const linked = this.#linked, { ids, slots } = this.#order, lag = 1 - this.#scene.fraction;
    for (; link < linked.length && linked[link] < start + count; link++) {
      const id = ids[linked[link]], at = POSE * slots[id];
      const pose = this.#poses.world(id, lag, this.#pose);
      poses[at] = pose.x;
      poses[at + 1] = pose.y;
      poses[at + 2] = pose.rotation;
      poses[at + 3] = pose.scaleX;
      poses[at + 4] = pose.scaleY;
    }
    return link;
  }
}

/**
 * Draws every `SpriteComponent` as an instanced quad, interpolated, in `zOrder`. Each run of sprites
 * that share a texture is one draw call.
 */
export class SpriteRenderSystem extends RenderSystem {
  readonly #layer: QuadLayer;
  #packer: SpritePacker | undefined;

  /** Draws into `parent`. A texture that is missing or not loaded shows as a magenta check. */
  constructor(parent: Object3D, textures: SpriteTextures = {}) {
    super("SpriteRenderSystem", parent, SPRITES);
    this.#layer = new QuadLayer("create SpriteRenderSystem", this.object, textures);
  }

  /** Fills the batches. */
  protected draw(scene: Scene): void {
    (this.#packer ??= new SpritePacker(registryOf(scene), this.#layer)).pack();
    this.#layer.bindTextures();
  }

  /** Frees the batches. */
  protected release(): void {
    this.#packer = undefined;
    this.#layer.dispose();
  }
}
