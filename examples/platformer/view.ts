// The camera, and all that it sees.

import {
  checkAabbCollision,
  type Point,
  type Rect,
  type TileKind,
} from "@sidle/physics/platformer";
import type { LevelObject } from "@sidle/physics/platformer/levels";
import type { Effect, Game } from "./game.ts";
import { feetOf } from "./guess.ts";
import { drawHero } from "./hero.ts";
import { drawProp } from "./props.ts";
import { drawSky, type Scenery } from "./scenery.ts";

/** About how many rows of tiles are in view, and the fewest columns, for an upright screen. */
const ROWS = 15, COLUMNS = 13;

/** Seconds between two looks at what the hero can reach. */
const REACH_INTERVAL = 0.25;

const KIND_COLOURS: Record<TileKind, string> = {
  solid: "#6cf0ff",
  oneWay: "#ffe14d",
  ladder: "#8dff7a",
  hazard: "#ff4d6d",
};

/** Colour, number and speed of each effect's particles. */
const PUFFS: Record<Effect, [string, number, number]> = {
  jump: ["#fff6e0", 5, 25],
  land: ["#fff6e0", 7, 35],
  dash: ["#7fe3e0", 10, 40],
  coin: ["#ffd45e", 10, 60],
  spring: ["#fff6e0", 10, 70],
  checkpoint: ["#7fe3e0", 24, 80],
  hit: ["#7fe3e0", 5, 40],
  splash: ["#d8f6ff", 14, 70],
  death: ["#f2884b", 30, 110],
  goal: ["#ffd45e", 90, 170],
};

interface Particle extends Point {
  velocity: Point;
  colour: string;
  life: number;
}

/** Draws one game on a canvas. */
export class View {
  readonly #pen: CanvasRenderingContext2D;
  readonly #game: Game;
  readonly #scenery: Scenery;
  /** The point that the camera follows, and the part of the level that it shows. */
  readonly #focus: Point;
  readonly #area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  #particles: Particle[] = [];
  /** Points on the floors and ladders that the hero can get to, and when they were found. */
  #reach: Point[] = [];
  #reachTime = -Infinity;
  #squash = 0;
  #time = 0;

  constructor(canvas: HTMLCanvasElement, game: Game, scenery: Scenery) {
    this.#pen = canvas.getContext("2d", { alpha: false })!;
    this.#game = game;
    this.#scenery = scenery;
    this.#focus = { ...game.progress.home };
    game.onEffect = (effect, at) => this.#puff(effect, at);
  }

  /** The point of the level under the pointer. */
  pointAt({ offsetX, offsetY }: MouseEvent): Point {
    const size = this.#area.width / this.#pen.canvas.clientWidth;
    return { x: this.#area.x + offsetX * size, y: this.#area.y + offsetY * size };
  }

  draw(delta: number, showsCollision: boolean, isTouch: boolean): void {
    const pen = this.#pen, { canvas } = pen, game = this.#game, area = this.#area;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    // A tile is a whole number of screen pixels and the camera stops on them, so no seam shows.
    const pixel = Math.max(1, Math.round(Math.min(height / ROWS, width / COLUMNS) / 16));
    const zoom = pixel / game.scale;
    this.#scenery.time = this.#time += delta;
    this.#squash = Math.max(0, this.#squash - delta * 7);
    this.#aim(delta, width / zoom, height / zoom);

    pen.imageSmoothingEnabled = zoom < 1;
    pen.setTransform(pixel, 0, 0, pixel, 0, 0);
    drawSky(pen, width / pixel, height / pixel, Math.round(area.x * zoom), pixel);
    pen.setTransform(zoom, 0, 0, zoom, -Math.round(area.x * zoom), -Math.round(area.y * zoom));
    this.#scenery.drawLayers(pen, area);
    for (const object of game.objects) this.#drawObject(object, isTouch);
    if (!game.isDead) drawHero(pen, game, this.#squash, this.#time);
    for (const shot of game.world.projectiles) drawProp(pen, "shot", shot);
    for (const zone of game.world.zones) drawProp(pen, zone.class, zone);
    this.#drawParticles(delta);
    if (showsCollision) this.#drawCollision(pixel / zoom / 2);
  }

  #aim(delta: number, width: number, height: number): void {
    const { hero, isDead, bounds } = this.#game, focus = this.#focus;
    const ease = isDead ? 0 : 1 - Math.exp(-6 * delta);
    focus.x += (hero.drawPosition.x + hero.velocity.x * 20 - focus.x) * ease;
    focus.y += (hero.drawPosition.y - focus.y) * ease;
    // A level narrower than the screen is centred. Above a level there is always more sky.
    const spare = bounds.width - width;
    const x = bounds.x +
      (spare < 0 ? spare / 2 : Math.max(0, Math.min(focus.x - width / 2 - bounds.x, spare)));
    const y = Math.min(focus.y - height * 0.6, bounds.y + bounds.height - height);
    Object.assign(this.#area, { x, y, width, height });
  }

  #drawObject(object: LevelObject, isTouch: boolean): void {
    const pen = this.#pen, item = this.#game.items.get(object), { tile } = object;
    if (item?.isRemoved || !object.visible || item?.class === "water") return;
    if (item && drawProp(pen, item.class, item)) return;
    const { x, y, width, height } = object, box = { x, y, width, height };
    if (item && "moveTo" in item) Object.assign(box, item.drawPosition);
    if (!checkAabbCollision(box, this.#area)) return;
    if (item?.class === "coin" || item?.class === "goal") {
      box.y += Math.sin(this.#time * 4 + x / 20) * this.#game.scale;
    }
    if (tile && object.class === "lift") {
      // The tile is repeated along the lift, where Tiled stretches it.
      for (let along = 0; along < width; along += tile.frame.width) {
        this.#scenery.drawTile(pen, tile, { ...tile.frame, x: box.x + along, y: box.y }, object);
      }
    } else if (tile) {
      this.#scenery.drawTile(pen, tile, box, object);
    } else if (item) {
      pen.fillStyle = "#ffd45e";
      pen.fillRect(box.x, box.y, item.width, item.height);
    } else if (object.text) {
      pen.font = `bold ${7 * this.#game.scale}px system-ui, sans-serif`;
      pen.textAlign = "center";
      pen.fillStyle = "#fff6e0";
      const text = isTouch && object.properties.touch || object.text;
      pen.fillText(String(text), x + width / 2, y + height / 2);
    }
  }

  #puff(effect: Effect, at: Point): void {
    const [colour, count, most] = PUFFS[effect];
    if (effect === "land") this.#squash = 1;
    for (let i = 0; i < count; i++) {
      const angle = Math.random() * Math.PI,
        speed = most * (0.4 + Math.random()) * this.#game.scale;
      const velocity = { x: Math.cos(angle) * speed, y: -Math.sin(angle) * speed };
      this.#particles.push({ ...at, velocity, colour, life: 0.2 + Math.random() * most / 150 });
    }
  }

  #drawParticles(delta: number): void {
    const pen = this.#pen, { scale } = this.#game;
    this.#particles = this.#particles.filter((particle) => (particle.life -= delta) > 0);
    for (const particle of this.#particles) {
      const { velocity } = particle, size = Math.min(2, particle.life * 10) * scale;
      velocity.y += 220 * scale * delta;
      particle.x += velocity.x * delta;
      particle.y += velocity.y * delta;
      pen.fillStyle = particle.colour;
      pen.fillRect(particle.x - size / 2, particle.y - size, size, size);
    }
  }

  #drawCollision(lineWidth: number): void {
    const pen = this.#pen, { map, world } = this.#game;
    pen.lineWidth = lineWidth;
    for (const { kind, points } of map.shapes(this.#area)) {
      pen.strokeStyle = KIND_COLOURS[kind];
      pen.fillStyle = KIND_COLOURS[kind] + (this.#scenery.isComplete ? "30" : "70");
      pen.beginPath();
      for (const { x, y } of points) pen.lineTo(x, y);
      pen.closePath();
      pen.fill();
      pen.stroke();
    }
    pen.strokeStyle = "#ffffff";
    for (const box of [...world.actors, ...world.solids, ...world.pickups, ...world.zones]) {
      pen.strokeRect(box.x, box.y, box.width, box.height);
    }
    this.#drawReach();
  }

  /** Marks where the hero can get to from its floor by its own moves, within a screen or so. */
  #drawReach(): void {
    const pen = this.#pen,
      { graph, hero, scale } = this.#game,
      { x, y, width, height } = this.#area;
    if (hero.body.onGround && this.#time - this.#reachTime > REACH_INTERVAL) {
      const near = {
        x: x - width / 4,
        y: y - height / 4,
        width: 1.5 * width,
        height: 1.5 * height,
      };
      this.#reach = graph.explore(feetOf(hero), near);
      this.#reachTime = this.#time;
    }
    pen.fillStyle = "#ff7af0";
    for (const { x, y } of this.#reach) {
      pen.fillRect(x - 1.5 * scale, y - 4 * scale, 3 * scale, 3 * scale);
    }
  }
}
