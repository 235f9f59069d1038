import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  type ComponentValues,
  type Particle,
  ParticleEmitterComponent,
  ParticleSystem,
  Scene,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { moving, placed, run, STEP, topDown } from "../support.ts";

function emit(values: ComponentValues<ParticleEmitterComponent> = {}) {
  const scene = topDown(), entity = placed(scene, 10, 20), system = scene.getSystem(ParticleSystem);
  const emitter = entity.addComponent(ParticleEmitterComponent, { rate: 0, ...values });
  const list = (): Particle[] => {
    const particles: Particle[] = [];
    system.forEach((particle) => particles.push({ ...particle }));
    assertEquals(particles.length, system.count);
    return particles;
  };
  return { scene, entity, emitter, system, list };
}

Deno.test("A rate gives the same evenly spaced stream at any frame rate", () => {
  for (const hertz of [10, 60, 144]) {
    const { scene, list } = emit({ rate: 25, life: 5, speed: 25, spread: 0 });
    for (let i = 0; i < hertz; i++) scene.update(1 / hertz);
    assertEquals(list().length, 25);
    list().forEach(({ x }, i) => assertAlmostEquals(x, 34 - i, 1e-6));
    assertEquals(scene.entityCount, 1);
  }
});

Deno.test("A moving emitter leaves an even trail, and none between a teleport's ends", () => {
  const { scene, entity, emitter, list } = emit({ speed: 0 });
  moving(entity, 60, 0);
  run(scene, 1);
  emitter.rate = 600;
  run(scene, 3);
  list().forEach(({ x }, i) => assertAlmostEquals(x, 10.1 + i / 10, 1e-6));
  entity.getComponent(TransformComponent).teleport(1000, 20);
  run(scene, 2);
  assertEquals(list().filter(({ x }) => x > 13.001 && x < 998), []);
  assertEquals(list().length, 50);
});

Deno.test("Colour, size and opacity change over a life, which then ends", () => {
  const looks = { startColor: 0xff0040, endColor: 0x00ff80, startSize: 1, endSize: 3, life: 0.5 };
  const { scene, emitter, list } = emit(looks);
  emitter.burst(1);
  assertEquals([list()[0].color, list()[0].size, list()[0].opacity], [0xff0040, 1, 1]);
  run(scene, 15);
  assertEquals(list()[0].color, 0x7f7f60);
  assertAlmostEquals(list()[0].size, 2, 1e-9);
  assertAlmostEquals(list()[0].opacity, 0.5, 1e-9);
  run(scene, 16);
  assertEquals(list(), []);
});

Deno.test("Gravity and drag act on particles, and a pause does not", () => {
  const falling = emit({ speed: 0, gravityY: -10, life: 2 }),
    slowed = emit({ spread: 0, drag: 30 });
  for (const { scene, emitter } of [falling, slowed]) {
    emitter.burst(1);
    run(scene, 59);
    scene.update(0);
  }
  assertAlmostEquals(falling.list()[0].y, 20 - 10 * STEP * STEP * (59 * 60 / 2), 1e-9);
  assertAlmostEquals(slowed.list()[0].x, 10 + 2 * STEP, 1e-9);
});

Deno.test("A burst fills its cone and its range of speeds, turned and mirrored with the entity", () => {
  const cases = [[{}, 0.5], [{ rotation: 1 }, 1.5], [{ scaleX: -1 }, Math.PI - 0.5]] as const;
  for (const [pose, middle] of cases) {
    const cone = { direction: 0.5, spread: 0.4, speed: 60, speedVariation: 0.5 };
    const { scene, entity, emitter, list } = emit(cone);
    entity.addComponent(TransformComponent, pose);
    emitter.burst(500, { x: 0, y: 0 });
    run(scene, 1);
    const angles = list().map(({ x, y }) => Math.atan2(y, x));
    const distances = list().map(({ x, y }) => Math.hypot(x, y));
    assertAlmostEquals(Math.min(...angles), middle - 0.2, 0.01);
    assertAlmostEquals(Math.max(...angles), middle + 0.2, 0.01);
    assertAlmostEquals(Math.min(...distances), 0.5, 0.01);
    assertAlmostEquals(Math.max(...distances), 1, 0.01);
  }
});

Deno.test("Radius, spin and life vary within their limits, alike in two scenes", () => {
  const [a, b] = [0, 1].map(() => {
    const values = { radius: 2, speed: 0, spread: 0, spin: 4, lifeVariation: 1 };
    const { scene, emitter, list } = emit(values);
    emitter.burst(1000);
    run(scene, 30);
    return list();
  });
  assertEquals(a, b);
  assertAlmostEquals(a.length, 500, 50);
  assertAlmostEquals(Math.max(...a.map(({ x, y }) => Math.hypot(x - 10, y - 20))), 2, 0.02);
  assertAlmostEquals(Math.min(...a.map(({ rotation }) => rotation)), -2, 0.05);
});

Deno.test("Particles keep their values and their order when the emitter changes or dies", () => {
  const { scene, entity, emitter, list } = emit({ texture: "smoke" });
  for (const [i, life] of [1, 0.01, 1, 0.01, 1].entries()) {
    entity.addComponent(ParticleEmitterComponent, { life, uvX: i }).burst(1);
  }
  emitter.texture = "fire";
  emitter.burst(1);
  scene.getColumns(ParticleEmitterComponent).uvX[entity.id] = 9;
  emitter.burst(1);
  scene.destroyEntity(entity);
  run(scene, 2);
  const seen = list().map(({ texture, uvX }) => `${texture} ${uvX}`);
  assertEquals(seen, ["fire 4", "fire 9", "smoke 0", "smoke 2", "smoke 4"]);
});

Deno.test("A full pool drops the new particles, counts them, and owes none", () => {
  const { scene, emitter, system, list } = emit({ life: 0.1 });
  system.capacity = 100;
  assertEquals(emitter.burst(70), 70);
  emitter.uvX = 1;
  assertEquals([emitter.burst(1e12), system.dropped], [30, 1e12 - 30]);
  assertEquals(list().map(({ uvX }) => uvX).indexOf(1), 70);
  emitter.rate = 6e12;
  run(scene, 2);
  assertEquals(system.count, 100);
  emitter.rate = 0;
  run(scene, 6);
  assertEquals([system.count, emitter.burst(100)], [0, 100]);
  system.clear();
  assertEquals(list(), []);
});

Deno.test("Bad bursts, capacities and second systems are refused", () => {
  const { scene, emitter, system } = emit();
  assertThrows(() => emitter.burst(1.5), RangeError, "count must be a whole number, received 1.5");
  assertThrows(() => emitter.burst(1, { x: 0, y: NaN }), RangeError, "from.y must be a finite");
  assertThrows(() => system.capacity = -1, RangeError, "capacity must be at least 0");
  assertThrows(() => scene.addSystem(new ParticleSystem()), Error, "has one already");
  assert(emitter.burst(1) === 1 && system.count === 1);
  const bare = new Scene().createEntity().addComponent(ParticleEmitterComponent);
  assertThrows(() => bare.burst(1), Error, "the scene has no ParticleSystem");
});
