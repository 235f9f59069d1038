import { checkType, refuse, show } from "../../core/check.ts";
import type { Object3D, ShaderMaterial, Texture } from "../../core/three.ts";
import { QuadBatch } from "./quad_batch.ts";
import { createQuadMaterial, setSource } from "./quad_material.ts";

/**
 * three textures, by the names that sprites and emitters use. It is consulted on every frame, so
 * entries may come later. The textures stay the game's own, to dispose.
 */
export type SpriteTextures = Readonly<Record<string, Texture>> | ReadonlyMap<string, Texture>;

/** Idle batches that are kept, so that one which comes and goes costs nothing. */
const SPARE_BATCHES = 4;

function isMap(textures: SpriteTextures): textures is ReadonlyMap<string, Texture> {
  return textures instanceof Map;
}

/** A row of batches in one group, drawn first to last, each with a named texture. */
export class QuadLayer {
  /** The first `used` are drawn. */
  readonly batches: QuadBatch[] = [];
  used = 0;
  readonly #group: Object3D;
  readonly #textures: SpriteTextures;
  /** They are kept until `dispose`, because three drops a shader with its last material. */
  readonly #materials = new Map<string, ShaderMaterial>();

  constructor(action: string, group: Object3D, textures: SpriteTextures) {
    checkType(action, "textures", textures, "object");
    for (const [name, texture] of isMap(textures) ? textures : Object.entries(textures)) {
      if (texture?.isTexture) continue;
      refuse(action, `textures[${show(name)}]`, "a three Texture", texture, "Texture");
    }
    this.#group = group;
    this.#textures = textures;
  }

  /** Starts the row afresh. */
  begin(): void {
    this.used = 0;
  }

  /** Adds a batch of `count` quads to the row, for the caller to fill and send. */
  next(texture: string, count: number): QuadBatch {
    let material = this.#materials.get(texture);
    if (!material) this.#materials.set(texture, material = createQuadMaterial());
    if (this.used === this.batches.length) {
      this.batches.push(new QuadBatch(material));
      this.#group.add(this.batches[this.used].mesh);
      this.batches[this.used].mesh.renderOrder = this.used;
    }
    const batch = this.batches[this.used++];
    batch.mesh.material = material;
    batch.resize(count);
    batch.trim();
    return batch;
  }

  /** Ends the row. */
  end(): void {
    this.#keep(this.used + SPARE_BATCHES);
    for (let i = this.used; i < this.batches.length; i++) this.batches[i].resize(0);
  }

  /** Gives each material its texture as it is by now. */
  bindTextures(): void {
    this.#materials.forEach(this.#bind);
  }

  readonly #bind = (material: ShaderMaterial, name: string): void => {
    const textures = this.#textures;
    if (name !== "") setSource(material, isMap(textures) ? textures.get(name) : textures[name]);
  };

  /** Frees every batch and material. The layer may be used again. */
  dispose(): void {
    this.#keep(this.used = 0);
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
  }

  #keep(count: number): void {
    while (this.batches.length > count) {
      const batch = this.batches.pop()!;
      batch.mesh.removeFromParent();
      batch.dispose();
    }
  }
}
