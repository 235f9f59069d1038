// A long game that uses every rule, boiled down to one number. It runs on any JavaScript engine.

import { PhysicsBody, PlatformerController, PlatformerWorld } from "../../platformer/mod.ts";
import { Random } from "../support/random.ts";
import { randomLevel, randomPoint } from "../platformer/oracle.ts";

/** A hash of every bit of the track. */
export function replayPlatformer(): number {
  const random = new Random(11), { map, bounds } = randomLevel(random, { x: 7.3, y: -3.1 }, 30, 16);
  const world = new PlatformerWorld(map), slider = new PhysicsBody();
  const hero = world.addActor({ x: 99, y: 99, width: 9.5, height: 13 });
  const controller = new PlatformerController(hero, { dashes: 1, airJumps: 2, wallJump: true });
  const lift = world.addSolid({ x: 40, y: 120, width: 40, height: 6 });
  world.on("tick", (tick) => lift.moveBy(tick % 400 < 200 ? 1.7 : -1.7, 0));
  const bits = new DataView(new ArrayBuffer(8));
  let hash = 0;
  for (let frame = 0; frame < 3000; frame++) {
    if (frame % 200 === 0) hero.teleport(randomPoint(random, bounds));
    if (frame % 7 === 0) {
      const [x, y] = [random.range(-1, 1), random.range(-1, 1)];
      controller.setInput({ x, y, jump: random.chance(0.5), dash: random.chance(0.1) });
    }
    const dt = random.range(0.004, 0.04);
    world.update(dt);
    slider.onGround = true;
    slider.velocity.x = hero.x;
    slider.applyFriction(0.13, dt);
    const hit = world.raycast(hero, { x: random.range(-1, 1), y: random.range(-1, 1) }, 99);
    for (const value of [hero.x, hero.y, slider.velocity.x, hit?.distance ?? -1]) {
      bits.setFloat64(0, value);
      hash = Math.imul(Math.imul(hash ^ bits.getInt32(0), 31) ^ bits.getInt32(4), 31);
    }
  }
  return hash;
}
