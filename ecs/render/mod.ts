/**
 * Draws an ECS scene into your own three scene: instanced sprites, particles, lines and a debug
 * view. It needs three's `WebGLRenderer`.
 *
 * ```ts
 * import { OrthographicCamera, Scene as Stage } from "three";
 * import { CameraComponent, createScene, SpriteComponent } from "@sidle/physics/ecs";
 * import { aimCamera, SpriteRenderSystem } from "@sidle/physics/ecs/render";
 *
 * const scene = createScene(), stage = new Stage(), camera = new OrthographicCamera();
 * scene.addSystem(new SpriteRenderSystem(stage));
 * const hero = scene.createEntity("Hero");
 * hero.addComponent(SpriteComponent, { color: 0xffcc00 });
 * const view = scene.createEntity("Camera").addComponent(CameraComponent, { target: hero });
 *
 * // Each frame, and then renderer.render(stage, camera):
 * scene.update(1 / 60);
 * aimCamera(camera, view);
 * scene.render(camera);
 * ```
 *
 * @module
 */

export { aimCamera } from "./camera.ts";
export { DebugRenderSystem } from "./debug.ts";
export { LineBatch, type LineStyle } from "./line_batch.ts";
export { ParticleRenderSystem } from "./particles.ts";
export type { SpriteTextures } from "./quad_layer.ts";
export type { RenderSystem } from "./render_system.ts";
export { SpriteRenderSystem } from "./sprites.ts";
