// What only shows: depth, flinches, damage numbers, bursts and tracers.

import {
  type ComponentValues,
  defineComponent,
  type Entity,
  type HitEvent,
  LifetimeComponent,
  ParticleEmitterComponent,
  type Point2,
  type Scene,
  SpriteComponent,
  type System,
  TransformComponent,
  VelocityComponent,
} from "@sidle/physics/ecs";
import { DEPTH, look, surface } from "./atlas.ts";
import { between } from "./dice.ts";
import { placeOf, Remains, spawn, Standing } from "./things.ts";

/** A line that fades over its `life`. view.ts draws it. */
export const Tracer = defineComponent("Tracer", {
  fromX: 0,
  fromY: 0,
  toX: 0,
  toY: 0,
  width: 1,
  color: 0xffffff,
  life: 1,
  hasCore: true,
});

export const Flinch = defineComponent("Flinch", { left: 0.12 });
export const Digit = defineComponent("Digit", {});

const MOST_DIGITS = 150;

export function addTracer(
  scene: Scene,
  from: Point2,
  to: Point2,
  values: ComponentValues<{ width: number; color: number; life: number; hasCore: boolean }>,
): void {
  const entity = scene.createEntity("Tracer");
  const { life } = entity.addComponent(Tracer, {
    ...values,
    fromX: from.x,
    fromY: from.y,
    toX: to.x,
    toY: to.y,
  });
  entity.addComponent(LifetimeComponent, { remaining: life });
}

export class Effects implements System {
  readonly phase = "presentation";
  readonly #scene: Scene;
  readonly #player: Entity;
  /** Two emitters serve the whole game, since a burst can come from any point. */
  readonly #chips;
  readonly #sparks;
  readonly #standing;
  readonly #flinching;
  readonly #digits;

  constructor(player: Entity) {
    const scene = this.#scene = player.scene;
    const burst = { rate: 0, lifeVariation: 0.5, speedVariation: 0.8, drag: 5, endSize: 0 };
    this.#player = player;
    this.#chips = scene.createEntity("Chips")
      .addComponent(ParticleEmitterComponent, {
        ...surface("chip"),
        ...burst,
        life: 0.7,
        gravityY: -6,
        startSize: 0.36,
        endOpacity: 1,
      });
    this.#sparks = scene.createEntity("Sparks")
      .addComponent(ParticleEmitterComponent, {
        ...surface("glow"),
        ...burst,
        life: 0.45,
        startSize: 0.8,
        additive: true,
      });
    this.#standing = scene.query(Standing);
    this.#flinching = scene.query(Flinch);
    this.#digits = scene.query(Digit);
    scene.on("hit", (hit) => this.#showHit(hit));
    scene.on("death", ({ entity }) => this.#shatter(entity));
  }

  sparkle(from: Point2, count: number, color: number, speed = 7): void {
    Object.assign(this.#sparks, { speed, startColor: color, endColor: color }).burst(count, from);
  }

  onUpdate(dt: number): void {
    this.#arrange();
    for (const entity of this.#flinching) {
      const left = Math.max(0, entity.getComponent(Flinch).left -= dt);
      entity.getComponent(SpriteComponent).color = left > 0 ? 0xff6060 : 0xffffff;
      entity.getComponent(TransformComponent).scaleY = 1 - 1.5 * left;
      if (left === 0) entity.removeComponent(Flinch);
    }
    for (const digit of this.#digits) {
      const { remaining } = digit.getComponent(LifetimeComponent);
      digit.getComponent(SpriteComponent).opacity = Math.min(1, 5 * remaining);
    }
  }

  /** Orders those who stand by height, and turns them the way they walk. A hot loop, on columns. */
  #arrange(): void {
    const scene = this.#scene, { y, scaleX } = scene.getColumns(TransformComponent);
    const { zOrder } = scene.getColumns(SpriteComponent),
      { turnsAround } = scene.getColumns(Standing);
    const { x: speedX } = scene.getColumns(VelocityComponent);
    for (const id of this.#standing.ids) {
      zOrder[id] = -Math.round(8 * y[id]) / 8;
      if (turnsAround[id] && Math.abs(speedX[id]) > 0.3) scaleX[id] = Math.sign(speedX[id]);
    }
  }

  #showHit({ entity, bullet, damage, x, y }: HitEvent): void {
    if (bullet) this.sparkle({ x, y }, 3, 0xffb040);
    if (damage === 0) return;
    entity.addComponent(Flinch, { left: 0.12 });
    const isPlayer = entity === this.#player;
    if (!isPlayer && this.#digits.size > MOST_DIGITS) return;
    const digits = [...String(Math.ceil(damage))], drift = between(-1, 1);
    const size = isPlayer || damage >= 25 ? 0.7 : 0.52;
    const color = isPlayer ? 0xff5060 : damage >= 25 ? 0xffd45e : 0xffffff;
    digits.forEach((digit, i) => {
      const place = { x: x + 0.5 * size * (i - (digits.length - 1) / 2), y: y + 0.5 };
      const sprite = { ...look("digits", size, Number(digit)), color, zOrder: DEPTH.numbers };
      const number = spawn(this.#scene, "Digit", place, sprite);
      number.addComponent(VelocityComponent, { x: drift, y: 4, drag: 4 });
      number.addComponent(LifetimeComponent, { remaining: 0.65 });
      number.addComponent(Digit);
    });
  }

  #shatter(entity: Entity): void {
    const { color, size } = entity.getComponent(Remains), speed = 5 + 2 * size;
    Object.assign(this.#chips, { speed, startColor: color, endColor: color })
      .burst(Math.round(12 * size), placeOf(entity));
  }
}
