// Draws a game with three.

// @ts-types="@types/three"
import * as THREE from "three";
import { LifetimeComponent } from "@sidle/physics/ecs";
import {
  aimCamera,
  DebugRenderSystem,
  LineBatch,
  ParticleRenderSystem,
  SpriteRenderSystem,
} from "@sidle/physics/ecs/render";
import { paintAtlas, paintFloor } from "./art.ts";
import { Tracer } from "./effects.ts";
import type { Game } from "./game.ts";

/** Metres from corner to corner of the screen, whatever its shape. Enemies appear beyond it. */
const DIAGONAL = 35;

function textureOf(canvas: HTMLCanvasElement): THREE.Texture {
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  return texture;
}

export class View {
  readonly atlas = paintAtlas();
  readonly #renderer: THREE.WebGLRenderer;
  readonly #stage = new THREE.Scene();
  readonly #camera = new THREE.OrthographicCamera();
  readonly #textures = { atlas: textureOf(this.atlas), floor: textureOf(paintFloor()) };
  readonly #tracers = new LineBatch(this.#stage);
  readonly #debug = new DebugRenderSystem(this.#stage);
  readonly #size = new THREE.Vector2();

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor(0x0d1420);
    this.#debug.object.visible = false;
  }

  /** In the last frame. */
  get drawCalls(): number {
    return this.#renderer.info.render.calls;
  }

  /** How many debug lines the last frame showed. */
  get debugLines(): number {
    return this.#debug.object.visible ? this.#debug.lines.count : 0;
  }

  toggleDebug(): void {
    this.#debug.object.visible = !this.#debug.object.visible;
  }

  /** Joins a new game. Disposing its scene undoes this. */
  attach({ scene }: Game): void {
    scene.addSystem(new SpriteRenderSystem(this.#stage, this.#textures));
    scene.addSystem(new ParticleRenderSystem(this.#stage, this.#textures));
    scene.addSystem(this.#debug);
  }

  draw(game: Game): void {
    this.#fit(game);
    this.#trace(game);
    aimCamera(this.#camera, game.camera);
    game.scene.render(this.#camera);
    this.#renderer.render(this.#stage, this.#camera);
  }

  #fit({ camera }: Game): void {
    const renderer = this.#renderer,
      canvas = renderer.domElement,
      ratio = Math.min(devicePixelRatio, 2);
    const width = camera.viewportWidth = Math.max(1, canvas.clientWidth);
    const height = camera.viewportHeight = Math.max(1, canvas.clientHeight);
    camera.viewHeight = DIAGONAL * height / Math.hypot(width, height);
    const { x, y } = renderer.getSize(this.#size);
    if (x === width && y === height && renderer.getPixelRatio() === ratio) return;
    renderer.setDrawingBufferSize(width, height, ratio);
  }

  #trace({ scene }: Game): void {
    const lines = this.#tracers;
    lines.clear();
    for (const entity of scene.query(Tracer)) {
      const { fromX, fromY, toX, toY, width, color, life, hasCore } = entity.getComponent(Tracer);
      const from = { x: fromX, y: fromY }, to = { x: toX, y: toY };
      const left = Math.min(1, entity.getComponent(LifetimeComponent).remaining / life);
      lines.add(from, to, width, {
        color,
        opacity: hasCore ? left / 2 : 1 - left / 2,
        additive: true,
      });
      if (hasCore) lines.add(from, to, width * left / 2, { color: 0xfff6d0 });
    }
  }
}
