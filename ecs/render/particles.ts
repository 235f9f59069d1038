import type { Object3D } from "../../core/three.ts";
import { ParticlePool } from "../presentation/particle_pool.ts";
import type { Particle } from "../presentation/swarm.ts";
import { registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { LOOK, POSE, type QuadBatch } from "./quad_batch.ts";
import { QuadLayer, type SpriteTextures } from "./quad_layer.ts";
import { PARTICLES, RenderSystem } from "./render_system.ts";

/** Draws the particles of a `ParticleSystem` over the sprites, in one draw call for each texture. */
export class ParticleRenderSystem extends RenderSystem {
  readonly #layer: QuadLayer;
  #batch: QuadBatch | undefined;

  /** Draws into `parent`. A texture that is missing or not loaded shows as a magenta check. */
  constructor(parent: Object3D, textures: SpriteTextures = {}) {
    super("ParticleRenderSystem", parent, PARTICLES);
    this.#layer = new QuadLayer("create ParticleRenderSystem", this.object, textures);
  }

  /** Fills the batches. */
  protected draw(scene: Scene): void {
    const { swarms } = registryOf(scene).part(ParticlePool), layer = this.#layer;
    layer.begin();
    for (let i = 0; i < swarms.length; i++) {
      const batch = this.#batch = layer.next(swarms[i].texture, swarms[i].count);
      swarms[i].forEach(this.#pack);
      batch.sendPoses();
      batch.sendLooks();
    }
    layer.end();
    layer.bindTextures();
  }

  readonly #pack = (particle: Readonly<Particle>, index: number): void => {
    const { poses, looks } = this.#batch!, pose = POSE * index, look = LOOK * index;
    poses[pose] = particle.x;
    poses[pose + 1] = particle.y;
    poses[pose + 2] = particle.rotation;
    poses[pose + 3] = poses[pose + 4] = 1;
    looks[look] = looks[look + 1] = particle.size;
    looks[look + 2] = looks[look + 3] = 0.5;
    looks[look + 4] = particle.uvX;
    looks[look + 5] = particle.uvY;
    looks[look + 6] = particle.uvWidth;
    looks[look + 7] = particle.uvHeight;
    looks[look + 8] = particle.color;
    looks[look + 9] = particle.additive ? -particle.opacity : particle.opacity;
  };

  /** Frees the batches. */
  protected release(): void {
    this.#batch = undefined;
    this.#layer.dispose();
  }
}
