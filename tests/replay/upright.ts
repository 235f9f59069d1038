// Seeded runs of the 3D controller and of the planners, among upright hitboxes.

import {
  BoxHitbox,
  CircleHitbox,
  PhysicsEngine,
  type Point3,
  PolygonHitbox,
  RampHitbox,
} from "../../mod.ts";
import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import { Random } from "../support/random.ts";
import { ReplayHash } from "./hash.ts";

function place(random: Random, y: number): Point3 {
  return { x: random.range(-15, 15), y, z: random.range(-15, 15) };
}

/** Sixty obstacles named by number: 0 to 7 are dynamic, and 8 to 10 are triggers. */
function clutter(random: Random, heights: number[], hasRamps: boolean): PhysicsEngine {
  const engine = new PhysicsEngine({ worldBounds: { min: -18, max: 18 } });
  const vertices = [{ x: 0, z: 0 }, { x: 3, z: 0 }, { x: 1, z: 1 }, { x: 0, z: 3 }];
  for (let i = 0; i < 60; i++) {
    const height = random.pick(heights), center = place(random, height / 2);
    const shape = { center, height, rotation: random.range(-4, 4) };
    const size = [random.range(1, 4), height, random.range(1, 3)] as const;
    const { rotation } = shape;
    const hitbox = [
      new BoxHitbox({ center, rotation, size }),
      new (hasRamps ? RampHitbox : BoxHitbox)({ center, rotation, size }),
      new CircleHitbox({ center, height, radius: size[2] / 3 }),
      new PolygonHitbox({ ...shape, vertices }),
    ][i % 4];
    const type = i < 8 ? "dynamic" : i < 11 ? "trigger" : "static";
    engine.addObstacle({ id: `${i}`, type, hitbox, mass: 80, cost: 3 });
  }
  return engine;
}

/** Characters under input that walk, jump, ride, push, and meet each other. */
export function replayController(): string {
  const random = new Random(9), hash = new ReplayHash();
  const engine = clutter(random, [0.25, 1, 2.5], true);
  const characters = (["default", "light", "heavy", "human"] as const)
    .flatMap((profile) => [profile, profile])
    .map((profile) => engine.createCharacterController(place(random, 3), { profile }));
  const inputs = characters.map(() => ({}));
  for (let frame = 0; frame < 1500; frame++) {
    const dt = random.range(0.004, 0.05), x = Math.abs(frame % 400 - 200) / 20;
    engine.moveObstacle("0", { x, y: 0.5, z: 0 }, frame / 100);
    characters.forEach((controller, i) => {
      if (frame % 25 === 0) {
        inputs[i] = { forward: true, yaw: random.range(-9, 9), jump: random.chance(0.2) };
      }
      controller.update(inputs[i], dt);
      const { feet, velocity, rotation } = controller.getState();
      hash.add(...feet.toArray(), ...velocity.toArray(), rotation);
    });
  }
  return `${hash}`;
}

function replayPlans(heights: number[], isLayered: boolean): string {
  const random = new Random(10), hash = new ReplayHash();
  const engine = clutter(random, heights, isLayered);
  for (let i = 0; i < 30; i++) {
    if (i === 15) { for (const id of ["8", "9", "10"]) engine.removeObstacle(id); }
    const from = place(random, 0), to = place(random, isLayered ? i % 3 : 0);
    const { points, length } = engine.planPath(from, to, { radius: random.range(0.2, 0.6) });
    hash.add(length, ...points.flatMap((point) => point.toArray()));
  }
  return `${hash}`;
}

/** Paths among walls on flat ground. */
export function replayFlatPlans(): string {
  return replayPlans([2.5], false);
}

/** Paths among kerbs, ramps and walls. */
export function replayLayeredPlans(): string {
  return replayPlans([0.25, 1, 2.5], true);
}

/** Paths on a grid of tiles. */
export function replayTilePlans(): string {
  const random = new Random(12), hash = new ReplayHash();
  const blocked = Array.from({ length: 1600 }, () => random.chance(0.2) ? 1 : 0);
  const grid = new TileGrid({ width: 40, height: 40, blocked });
  const tile = () => ({ x: random.int(0, 39), y: random.int(0, 39) });
  for (let i = 0; i < 40; i++) {
    if (i === 20) grid.setCost(5, 5, 2.5);
    const { points, length } = grid.findPath(tile(), tile());
    hash.add(length, ...points.flatMap(({ x, y }) => [x, y]));
  }
  return `${hash}`;
}
