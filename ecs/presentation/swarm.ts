import type { ComponentValues } from "../kernel/component.ts";
import { enlarged, truncate } from "../kernel/store.ts";
import type { ParticleEmitterComponent } from "./emitter.ts";
import type { SpriteSurface } from "./sprite.ts";

/** A particle as it is to be drawn: a square, centred on a point of the world. */
export interface Particle extends SpriteSurface {
  /** To the right. */
  x: number;
  /** Up. */
  y: number;
  /** Anticlockwise, in radians. */
  rotation: number;
  /** Its side. */
  size: number;
  /** As 0xRRGGBB in sRGB. */
  color: number;
  /** From 0 to 1. */
  opacity: number;
}

/** An emitter's values at one time, shared by the particles born of them. */
export type Recipe = Readonly<Required<ComponentValues<ParticleEmitterComponent>>>;

/** The numbers of one particle. Its age runs from 0 to 1, at `AGEING` a second. */
export const X = 0, Y = 1, SPEED_X = 2, SPEED_Y = 3, ROTATION = 4, SPIN = 5, AGE = 6, AGEING = 7;
export const STRIDE = 8;

/** The particles of one texture, packed in order of birth, so that none flickers past another. */
export class Swarm {
  readonly texture: string;
  /** Replaced when it grows. */
  state: Float64Array = new Float64Array(64 * STRIDE);
  count = 0;
  /** That of each particle. */
  recipes: Recipe[] = [];
  readonly #shown: Particle;

  constructor(texture: string) {
    this.texture = texture;
    const frame = { uvX: NaN, uvY: NaN, uvWidth: NaN, uvHeight: NaN };
    const look = { size: NaN, color: 0, opacity: NaN, additive: false };
    this.#shown = { texture, x: NaN, y: NaN, rotation: NaN, ...look, ...frame };
  }

  /** Adds a particle, and returns where in `state` to write its numbers. */
  add(recipe: Recipe): number {
    const at = this.count * STRIDE;
    if (at === this.state.length) this.state = enlarged(this.state, 2 * at);
    this.recipes[this.count++] = recipe;
    return at;
  }

  /** Ages and moves every particle, closing the gaps that the dead leave. */
  step(dt: number): void {
    const { state, count } = this, recipes = this.recipes;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const from = i * STRIDE, to = kept * STRIDE;
      const ageing = state[from + AGEING], age = state[from + AGE] + ageing * dt;
      if (!(age < 1)) continue;
      const recipe = recipes[i], slowing = recipe.drag * dt, left = slowing < 1 ? 1 - slowing : 0;
      const speedX = (state[from + SPEED_X] + recipe.gravityX * dt) * left;
      const speedY = (state[from + SPEED_Y] + recipe.gravityY * dt) * left;
      const spin = state[from + SPIN];
      state[to + X] = state[from + X] + speedX * dt;
      state[to + Y] = state[from + Y] + speedY * dt;
      state[to + SPEED_X] = speedX;
      state[to + SPEED_Y] = speedY;
      state[to + ROTATION] = state[from + ROTATION] + spin * dt;
      state[to + SPIN] = spin;
      state[to + AGE] = age;
      state[to + AGEING] = ageing;
      if (recipes[kept] !== recipe) recipes[kept] = recipe;
      kept++;
    }
    truncate(recipes, this.count = kept);
  }

  /** Visits the particles with one object, which is overwritten for each. */
  forEach(visit: (particle: Readonly<Particle>, index: number) => void): void {
    const { state, count } = this, recipes = this.recipes, shown = this.#shown;
    for (let i = 0; i < count; i++) {
      const at = i * STRIDE, age = state[at + AGE], recipe = recipes[i];
      shown.x = state[at + X];
      shown.y = state[at + Y];
      shown.rotation = state[at + ROTATION];
      shown.size = recipe.startSize + (recipe.endSize - recipe.startSize) * age;
      shown.color = mixColors(recipe.startColor, recipe.endColor, (256 * age + 0.5) | 0);
      shown.opacity = recipe.startOpacity + (recipe.endOpacity - recipe.startOpacity) * age;
      if (i === 0 || recipe !== recipes[i - 1]) {
        shown.additive = recipe.additive;
        shown.uvX = recipe.uvX;
        shown.uvY = recipe.uvY;
        shown.uvWidth = recipe.uvWidth;
        shown.uvHeight = recipe.uvHeight;
      }
      visit(shown, i);
    }
  }
}

/** The colour `weight` / 256 of the way from one to another. Red and blue share a product. */
function mixColors(from: number, to: number, weight: number): number {
  const redAndBlue = Math.imul(from & 0xff00ff, 256 - weight) + Math.imul(to & 0xff00ff, weight);
  const green = (from & 0xff00) * (256 - weight) + (to & 0xff00) * weight;
  return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}
