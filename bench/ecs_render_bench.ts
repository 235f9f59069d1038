// The CPU's share of drawing: sprites beside three's matrices, particles, and a whole frame beside
// bare planck. Nothing here touches a GPU. `-- large` runs ten times the size.

// @ts-types="@types/three"
import { Group, InstancedMesh, type Mesh, Object3D } from "three";
import {
  type Entity,
  ParticleEmitterComponent,
  ParticleSystem,
  SpriteComponent,
} from "../ecs/mod.ts";
import { DebugRenderSystem, ParticleRenderSystem, SpriteRenderSystem } from "../ecs/render/mod.ts";
import { quadsOf } from "../tests/ecs/render/support.ts";
import { at, placed, run, STEP, topDown } from "../tests/ecs/support.ts";
import { bareScatteredBodies } from "./peers/planck.ts";
import { addHorde, addLightEntities, scatter } from "./support/ecs_scenes.ts";
import { dress, wholeFrame } from "./support/ecs_frames.ts";

const show = (count: number): string => count.toLocaleString("en");

function spriteScene(count: number) {
  const scene = topDown(), entities = addLightEntities(scene, count);
  const system = scene.addSystem(new SpriteRenderSystem(new Group()));
  dress(entities);
  scene.update(2.5 * STEP);
  system.onRender();
  return { scene, entities, system };
}

/** three gets its poses sorted and interpolated for free, in one dense array. */
function benchSprites(count: number): void {
  const { scene, entities, system } = spriteScene(count);
  const depth = (entity: Entity): number => entity.getComponent(SpriteComponent).zOrder;
  const poses = Float64Array.from(
    entities.toSorted((a, b) => depth(a) - depth(b))
      .flatMap((entity) => Object.values(scene.getDrawTransform(entity))),
  );
  const mesh = new InstancedMesh(undefined, undefined, count), dummy = new Object3D();
  const setMatrices = (): void => {
    for (let i = 0; i < count; i++) {
      dummy.position.set(poses[5 * i], poses[5 * i + 1], 0);
      dummy.rotation.z = poses[5 * i + 2];
      dummy.scale.set(poses[5 * i + 3], poses[5 * i + 4], 1);
      dummy.updateMatrix();
      mesh.setMatrixAt(i, dummy.matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
  setMatrices();
  const quads = quadsOf(system.object.children[0] as Mesh), matrices = mesh.instanceMatrix.array;
  const agree = quads.every(({ x, y, rotation, scaleX, scaleY }, i) =>
    Object.entries({ 12: x, 13: y, 0: scaleX * Math.cos(rotation), 5: scaleY * Math.cos(rotation) })
      .every(([cell, value]) => Math.abs(matrices[16 * i + Number(cell)] - value) < 1e-4)
  );
  if (quads.length !== count || !agree) throw new Error("The quads and the matrices differ");

  const group = `pack ${show(count)} sorted sprites`;
  const sprite = entities[0].getComponent(SpriteComponent);
  Deno.bench("sidle", { group, baseline: true }, () => system.onRender());
  Deno.bench("three", { group }, setMatrices);
  Deno.bench("sidle, after a change of look", { group }, () => {
    sprite.color ^= 1;
    system.onRender();
  });
  Deno.bench("sidle, after a change of order", { group }, () => {
    sprite.zOrder ^= 1;
    system.onRender();
  });
}

function benchDepthByHeight(count: number): void {
  const { scene, entities, system } = spriteScene(count);
  const { zOrder } = scene.getColumns(SpriteComponent);
  for (const entity of entities) zOrder[entity.id] = -at(entity).y;
  const group = `sort ${show(count)} sprites by height and pack them`;
  Deno.bench("sidle", { group }, () => system.onRender());
}

/** A hundred fountains whose particles die as fast as they are born. */
function benchParticles(count: number): void {
  const scene = topDown(), particles = scene.getSystem(ParticleSystem);
  const system = scene.addSystem(new ParticleRenderSystem(new Group()));
  particles.capacity = 2 * count;
  for (const { x, y } of scatter(100, 50, 0)) {
    const fountain = { rate: count / 100, gravityY: -5, drag: 0.5, endSize: 1, endColor: 0xff0000 };
    placed(scene, x, y).addComponent(ParticleEmitterComponent, fountain);
  }
  run(scene, 90);
  if (Math.abs(particles.count / count - 1) > 0.01) throw new Error("The pool is not steady");
  const group = `${show(count)} particles`;
  Deno.bench("emit and move", { group }, () => particles.onUpdate(STEP));
  Deno.bench("pack", { group }, () => system.onRender());
}

/** Every side runs the same number of steps, since the cost of a step changes as the bodies mix. */
function benchFrame(scale: number): void {
  const group = `a whole frame with ${show(2000 * scale)} bodies`;
  const options = { group, n: 300 / scale };
  const bare = bareScatteredBodies(2000 * scale), { frame, balls } = wholeFrame(scale, false);
  const fullFrame = wholeFrame(scale, true).frame;
  // Without this, the side that is timed first would pay for compiling planck, which both run.
  for (let step = 0; step < 200 / scale; step++) {
    bare.world.step(STEP);
    frame();
    fullFrame();
  }
  balls.map(at).forEach(({ x, y }, i) => {
    const twin = bare.balls[i].getPosition();
    if (twin.x !== x || twin.y !== y) throw new Error(`Ball ${i} differs`);
  });
  Deno.bench("sidle", { ...options, baseline: true }, frame);
  Deno.bench("planck", options, () => bare.world.step(STEP));
  Deno.bench("sidle, with a sprite on everything", options, fullFrame);
}

function benchDebugView(count: number): void {
  const scene = topDown(), system = scene.addSystem(new DebugRenderSystem(new Group()));
  const group = `debug view of ${show(count)} crowd agents`;
  addHorde(scene, count, "crowd");
  Deno.bench("sidle", { group }, () => system.onRender());
}

const scale = Deno.args.includes("large") ? 10 : 1;
benchFrame(scale);
benchSprites(50_000 * scale);
benchDepthByHeight(50_000 * scale);
benchParticles(100_000 * scale);
benchDebugView(2000 * scale);
