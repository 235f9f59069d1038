import { wrapAngle } from "../../core/math.ts";
import type { Object3D } from "../../core/three.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { TransformComponent } from "../transform/transform.ts";
import { createPose, Poses } from "../transform/poses.ts";
import { LOG_LENGTH, SpriteChanges, SpriteComponent } from "../presentation/sprite.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { enlarged, truncate } from "../kernel/store.ts";
import { LOOK, POSE, type QuadBatch } from "./quad_batch.ts";
import { QuadLayer, type SpriteTextures } from "./quad_layer.ts";
import { RenderSystem, SPRITES } from "./render_system.ts";
import { SpriteOrder } from "./sprite_order.ts";

/** Up to this part of the sprites are merged into the order. For more, a sort is faster. */
const MOST_MERGED = 1 / 16;

/** Copies a scene's sprites into batches: poses on every frame, order and looks as they change. */
class SpritePacker {
  readonly #scene: Scene;
  readonly #layer: QuadLayer;
  readonly #sprites;
  readonly #store;
  readonly #children;
  readonly #transform;
  readonly #poses: Poses;
  readonly #changes: SpriteChanges;
  readonly #order: SpriteOrder;
  readonly #pose = createPose();
  /** The looks of all the batches, one after another. */
  #looks: Float32Array = new Float32Array(0);
  readonly #misplaced: number[] = [];
  /** By id, the count of changes at which it was last listed as misplaced. */
  #listedAt = new Float64Array(0);
  /** How far it has followed the changes. */
  #seen = -Infinity;
  #reorders = -1;

  constructor(registry: Registry, layer: QuadLayer) {
    this.#scene = registry.scene;
    this.#layer = layer;
    this.#sprites = registry.query([SpriteComponent]);
    this.#children = registry.query([SpriteComponent, HierarchyComponent]);
    this.#store = registry.store(SpriteComponent);
    this.#order = new SpriteOrder(this.#store);
    this.#transform = registry.store(TransformComponent).columns;
    this.#poses = registry.part(Poses);
    this.#changes = registry.part(SpriteChanges);
  }

  pack(): void {
    const layer = this.#layer, { count, reorders } = this.#changes;
    const isRestyled = this.#catchUp();
    this.#seen = count;
    this.#reorders = reorders;
    for (let i = 0, start = 0; i < layer.used; i++) {
      const batch = layer.batches[i], end = start + batch.count;
      if (isRestyled) {
        batch.looks.set(this.#looks.subarray(LOOK * start, LOOK * end));
        batch.sendLooks();
      }
      this.#packPoses(batch, start);
      start = end;
    }
    this.#packChildren();
  }

  /** Brings the order and the looks up to date, and returns whether any look has changed or moved. */
  #catchUp(): boolean {
    const { exposed, columns: { visible } } = this.#store, { ids, count, reorders } = this.#changes;
    const order = this.#order, seen = this.#seen;
    const isNew = exposed || order.places.length < visible.length,
      isBehind = count - seen > LOG_LENGTH;
    if (!isNew && count === seen) return false;
    const isReordered = isNew || reorders !== this.#reorders;
    const isSorted = isReordered && (isNew || isBehind || !this.#merge());
    if (isSorted) order.sort(this.#sprites.ids);
    if (isReordered) this.#arrange();
    if (isSorted || isBehind) {
      for (let id = 0; id < order.places.length; id++) this.#packLook(id);
    } else for (let n = seen; n < count; n++) this.#packLook(ids[n % LOG_LENGTH]);
    return true;
  }

  /** Merges the sprites that the log names into the order. Returns false if they are too many. */
  #merge(): boolean {
    const order = this.#order,
      { ids, count } = this.#changes,
      misplaced = truncate(this.#misplaced, 0);
    if (this.#listedAt.length < order.places.length) {
      this.#listedAt = new Float64Array(order.places.length);
    }
    for (let n = this.#seen; n < count; n++) {
      const id = ids[n % LOG_LENGTH];
      if (this.#listedAt[id] === count || !order.isMisplaced(id)) continue;
      this.#listedAt[id] = count;
      misplaced.push(id);
    }
    if (misplaced.length > MOST_MERGED * this.#sprites.size) return false;
    order.merge(misplaced);
    this.#makeRoom();
    // In this order, no stretch lands on one that has yet to move.
    const { kept } = order;
    for (let i = 0; i < kept.length; i += 3) if (kept[i + 2] < kept[i]) this.#moveLooks(i);
    for (let i = kept.length - 3; i >= 0; i -= 3) if (kept[i + 2] > kept[i]) this.#moveLooks(i);
    return true;
  }

  #moveLooks(stretch: number): void {
    const { kept } = this.#order, start = LOOK * kept[stretch], end = LOOK * kept[stretch + 1];
    this.#looks.copyWithin(LOOK * kept[stretch + 2], start, end);
  }

  #makeRoom(): void {
    const needed = LOOK * this.#sprites.size;
    if (this.#looks.length < needed) this.#looks = enlarged(this.#looks, Math.ceil(1.5 * needed));
  }

  /** Gives each run of the order a batch. */
  #arrange(): void {
    const { ids, ends } = this.#order, layer = this.#layer, { texture } = this.#store.columns;
    this.#makeRoom();
    layer.begin();
    let count = 0;
    for (const end of ends) count += layer.next(texture[ids[count]], end - count).count;
    layer.end();
  }

  #packLook(id: number): void {
    const looks = this.#looks, sprite = this.#store.columns, at = LOOK * this.#order.places[id];
    if (at < 0) return;
    looks[at] = sprite.width[id];
    looks[at + 1] = sprite.height[id];
    looks[at + 2] = sprite.anchorX[id];
    looks[at + 3] = sprite.anchorY[id];
    looks[at + 4] = sprite.uvX[id];
    looks[at + 5] = sprite.uvY[id];
    looks[at + 6] = sprite.uvWidth[id];
    looks[at + 7] = sprite.uvHeight[id];
    looks[at + 8] = sprite.color[id];
    looks[at + 9] = sprite.additive[id] ? -sprite.opacity[id] : sprite.opacity[id];
  }

  /** Interpolates as `Poses` does, but straight into the buffer. */
  #packPoses(batch: QuadBatch, start: number): void {
    const { ids, places } = this.#order, { poses, count } = batch, lag = 1 - this.#scene.fraction;
    const { x, y, rotation, scaleX, scaleY } = this.#transform;
    const { previousX, previousY, previousRotation, smooth } = this.#poses.track;
    for (let i = 0; i < count; i++) {
      const id = ids[start + i], at = POSE * (places[id] - start), back = lag * smooth[id];
      const nowX = x[id], nowY = y[id], angle = rotation[id];
      poses[at] = nowX - (nowX - previousX[id]) * back;
      poses[at + 1] = nowY - (nowY - previousY[id]) * back;
      poses[at + 2] = angle - wrapAngle(angle - previousRotation[id]) * back;
      poses[at + 3] = scaleX[id];
      poses[at + 4] = scaleY[id];
    }
    batch.sendPoses();
  }

  /** Rewrites the local poses of children as world ones. */
  #packChildren(): void {
    const order = this.#order, { ids } = this.#children, lag = 1 - this.#scene.fraction;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], run = order.runOf(id);
      if (order.places[id] < 0) continue;
      const { poses } = this.#layer.batches[run];
      const at = POSE * (order.places[id] - (run === 0 ? 0 : order.ends[run - 1]));
      const pose = this.#poses.world(id, lag, this.#pose);
      poses[at] = pose.x;
      poses[at + 1] = pose.y;
      poses[at + 2] = pose.rotation;
      poses[at + 3] = pose.scaleX;
      poses[at + 4] = pose.scaleY;
    }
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
