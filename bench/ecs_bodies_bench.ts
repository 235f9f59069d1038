// The heavy tier beside bare planck and bare Rapier, and bullets beside planck's rays.

import RAPIER from "@dimforge/rapier2d-compat";
import type { Body } from "planck";
import {
  BulletCollisionSystem,
  createScene,
  type Entity,
  PhysicsSystem,
  type Scene,
  TransformComponent,
  VelocityIntegrationSystem,
} from "../ecs/mod.ts";
import { rapierEngine } from "../ecs/physics/rapier/mod.ts";
import { at, run, STEP, topDown } from "../tests/ecs/support.ts";
import { bareScatteredBodies } from "./peers/planck.ts";
import { rapierHorde } from "./peers/rapier_crowd.ts";
import {
  addBullet,
  addHorde,
  addScatteredBodies,
  halfSide,
  type Mover,
  scatter,
} from "./support/ecs_scenes.ts";
import { benchInTurns } from "./support/turns.ts";

function builtScene(count: number): { scene: Scene; entities: Entity[] } {
  const scene = topDown(), entities = addScatteredBodies(scene, count);
  scene.update(0);
  return { scene, entities };
}

/** Steps each of two worlds in turn, for a stretch that is long enough to warm the cache. */
function inTurns(stretch: number, first: () => void, second: () => void): () => void {
  let steps = 0;
  return () => Math.floor(steps++ / stretch) % 2 === 0 ? first() : second();
}

/**
 * Of two equal planck worlds, the one built later steps several percent slower. So each side has
 * two, built in the order Sidle, planck, planck, Sidle.
 */
function benchBridge(count: number): void {
  const early = builtScene(count), bare = [bareScatteredBodies(count), bareScatteredBodies(count)];
  const late = builtScene(count), stretch = 100_000 / count;
  const ours = inTurns(stretch, () => early.scene.update(STEP), () => late.scene.update(STEP));
  const theirs = inTurns(stretch, () => bare[0].world.step(STEP), () => bare[1].world.step(STEP));
  for (let step = 0; step < 2 * stretch; step++) {
    ours();
    theirs();
  }
  early.entities.map(at).forEach(({ x, y }, i) => {
    const ball = bare[0].balls[i], twin = ball.getPosition();
    if (twin.x !== x || twin.y !== y || !ball.isAwake()) throw new Error(`Ball ${i} differs`);
  });
  const group = `step and sync ${count.toLocaleString("en")} scattered bodies`;
  benchInTurns(group, 2 * stretch, ours, "planck", theirs);
}

/** Sidle's time includes indexing the moved bodies and destroying the bullets that hit. */
function benchBullets(shotCount: number, bodyCount: number): void {
  const scene = topDown(), shots = scatter(shotCount, halfSide(bodyCount) - 1, 60);
  addScatteredBodies(scene, bodyCount);
  run(scene, 1);
  const physics = scene.getSystem(PhysicsSystem), world = physics.getWorld();
  const velocity = scene.getSystem(VelocityIntegrationSystem);
  const sweeps = scene.getSystem(BulletCollisionSystem);
  const bullets = shots.map((shot) => addBullet(scene, shot));

  const end = { x: 0, y: 0 };
  let nearest: Body | undefined;
  const keepNearest: Parameters<typeof world.rayCast>[2] = (fixture, _point, _normal, fraction) => {
    nearest = fixture.getBody();
    return fraction;
  };
  const cast = (shot: Mover): Body | undefined => {
    nearest = undefined;
    end.x = shot.x + shot.velocity.x * STEP;
    end.y = shot.y + shot.velocity.y * STEP;
    world.rayCast(shot, end, keepNearest);
    return nearest;
  };

  const struck = new Map<Entity | null, Entity>();
  const stop = scene.on("hit", ({ bullet, entity }) => struck.set(bullet, entity));
  velocity.onUpdate(STEP);
  sweeps.onUpdate(0);
  stop();
  shots.forEach((shot, i) => {
    // planck misses a shape from inside, where Sidle hits it.
    const inside = scene.queryNearest(shot, 1, { maxDistance: 0 })[0];
    const expected = inside ?? cast(shot)?.getUserData(), hit = struck.get(bullets[i]);
    if (inside ? !hit : hit !== expected) throw new Error(`Shot ${i} differs`);
  });

  const group = `${shotCount.toLocaleString("en")} bullets, ${
    bodyCount.toLocaleString("en")
  } bodies`;
  const ours = (timer: Deno.BenchContext): void => {
    physics.onUpdate(STEP);
    shots.forEach((shot, i) => {
      if (bullets[i].isValid) bullets[i].getComponent(TransformComponent).teleport(shot.x, shot.y);
      else bullets[i] = addBullet(scene, shot);
    });
    velocity.onUpdate(STEP);
    timer.start();
    sweeps.onUpdate(0);
    timer.end();
  };
  benchInTurns(group, 200_000 / shotCount, ours, "world.rayCast", (timer) => {
    physics.onUpdate(STEP);
    timer.start();
    for (const shot of shots) cast(shot);
    timer.end();
  });
}

/** A horde of bodies that is steered toward a player, once it has closed up. */
function benchPacked(count: number): void {
  const scene = createScene({ gravity: { x: 0, y: 0 }, engine: rapierEngine(RAPIER) });
  const peer = rapierHorde(count), group = `${count.toLocaleString("en")} packed Rapier bodies`;
  addHorde(scene, count, "heavy");
  run(scene, 120);
  for (let step = 0; step < 120; step++) peer.step();
  benchInTurns(group, 10, () => scene.update(STEP), "rapier2d", () => peer.step());
}

const scale = Deno.args.includes("large") ? 10 : 1;
benchBridge(2000 * scale);
benchBullets(10_000 * scale, 2000 * scale);
// At the plain size, bench/gates/ecs_bodies.ts times it frame by frame.
if (scale > 1) benchPacked(2000 * scale);
