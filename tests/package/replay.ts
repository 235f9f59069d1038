// A seeded replay of the controller, the planners and the platformer. It prints a hash of every
// bit that they produce, and uses no function of Math that may differ between engines.

import {
  BoxHitbox,
  CircleHitbox,
  PhysicsEngine,
  PlatformerController,
  PlatformerWorld,
  type Point3,
  PolygonHitbox,
  RampHitbox,
  TileMap,
} from "../../mod.ts";
import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import { Random } from "../support/random.ts";

const random = new Random(9), bytes = new DataView(new ArrayBuffer(8));
let hash = 0x811c9dc5, count = 0;

/** FNV-1a over the bytes of each number. */
function record(...values: number[]): void {
  for (const value of values) {
    bytes.setFloat64(0, value);
    for (let i = 0; i < 8; i++) hash = Math.imul(hash ^ bytes.getUint8(i), 0x01000193);
    count++;
  }
}

function place(y: number): Point3 {
  return { x: random.range(-15, 15), y, z: random.range(-15, 15) };
}

function replayWalking(): void {
  const engine = new PhysicsEngine({ worldBounds: { min: -18, max: 18 } });
  const vertices = [{ x: 0, z: 0 }, { x: 3, z: 0 }, { x: 1, z: 1 }, { x: 0, z: 3 }];
  for (let i = 0; i < 60; i++) {
    const height = random.pick([0.25, 1, 2.5]), center = place(height / 2);
    const shape = { center, height, rotation: random.range(-4, 4) };
    const size = [random.range(1, 4), height, random.range(1, 3)] as const;
    const hitbox = [
      new BoxHitbox({ ...shape, size }),
      new RampHitbox({ ...shape, size }),
      new CircleHitbox({ ...shape, radius: size[2] / 3 }),
      new PolygonHitbox({ ...shape, vertices }),
    ][i % 4];
    const type = i < 8 ? "dynamic" : i < 11 ? "trigger" : "static";
    engine.addObstacle({ id: `${i}`, type, hitbox, mass: 80, cost: 3 });
  }
  for (let i = 0; i < 30; i++) {
    if (i === 15) { for (const id of ["8", "9", "10"]) engine.removeObstacle(id); }
    const { points, length } = engine.planPath(place(0), place(i % 3), {
      radius: random.range(0.2, 0.6),
    });
    record(length, ...points.flatMap((point) => point.toArray()));
  }

  const characters = (["default", "light", "heavy", "human"] as const)
    .map((profile) => engine.createCharacterController(place(3), { profile }));
  const inputs = characters.map(() => ({}));
  for (let frame = 0; frame < 1500; frame++) {
    const dt = random.range(0.004, 0.05);
    engine.moveObstacle("0", { x: Math.abs(frame % 400 - 200) / 20, y: 0.5, z: 0 }, frame / 100);
    characters.forEach((controller, i) => {
      if (i === 0 && frame % 300 === 0) engine.moveTo(place(0), { controller });
      if (i > 0 && frame % 25 === 0) {
        inputs[i] = { forward: true, yaw: random.range(-9, 9), jump: random.chance(0.2) };
      }
      controller.update(inputs[i], dt);
      const { feet, velocity, rotation } = controller.getState();
      record(...feet.toArray(), ...velocity.toArray(), rotation);
    });
  }
}

function replayTiles(): void {
  const blocked = Array.from({ length: 1600 }, () => random.chance(0.2) ? 1 : 0);
  const grid = new TileGrid({ width: 40, height: 40, blocked });
  const tile = () => ({ x: random.int(0, 39), y: random.int(0, 39) });
  for (let i = 0; i < 40; i++) {
    if (i === 20) grid.setCost(5, 5, 2.5);
    const { points, length } = grid.findPath(tile(), tile());
    record(length, ...points.flatMap(({ x, y }) => [x, y]));
  }
}

function replayPlatformer(): void {
  const world = new PlatformerWorld(TileMap.fromText([
    "#......................#",
    "#.....---......H###....#",
    "#..............H.......#",
    "#..../##\\......H..../###",
    "########################",
  ]));
  const hero = world.addActor({ x: 20, y: 0, width: 12, height: 14 });
  const controller = new PlatformerController(hero, { dashes: 1 });
  for (let frame = 0; frame < 3000; frame++) {
    if (frame % 20 === 0) {
      const right = random.chance(0.55),
        [jump, up, dash] = [0.3, 0.3, 0.1].map((p) => random.chance(p));
      controller.setInput({ right, left: !right, jump, up, dash });
    }
    world.update(random.range(0.004, 0.05));
    record(hero.x, hero.y);
  }
}

const results = [replayWalking, replayTiles, replayPlatformer].map((replay) => {
  count = 0;
  replay();
  return `${count}:${(hash >>> 0).toString(16)}`;
});
console.log(results.join(" "));
if (typeof document !== "undefined") document.title = results.join(" ");
