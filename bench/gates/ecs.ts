import { BulletComponent } from "../../ecs/mod.ts";
import { STEP, topDown } from "../../tests/ecs/support.ts";
import { bareScatteredBodies } from "../peers/planck.ts";
import {
  addBullet,
  addGems,
  addHorde,
  addLightEntities,
  addScatteredBodies,
  scatter,
} from "../support/ecs_scenes.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";
import { bundleSize } from "../support/size.ts";

const BODIES = "ecs_bodies_bench.ts", LIGHT = "ecs_light_bench.ts";

/** The bridge's time over planck's, taking turns so often that a machine's drift cancels out. */
function pairedBridgeRatio(): number {
  const sides = [true, false, false, true].map((isOurs) => {
    if (!isOurs) {
      const { world } = bareScatteredBodies(2000);
      return { time: 0, step: () => world.step(STEP) };
    }
    const scene = topDown();
    addScatteredBodies(scene, 2000);
    scene.update(0);
    return { time: 0, step: () => scene.update(STEP) };
  });
  for (let turn = -8; turn < 32; turn++) {
    for (const side of sides) {
      const start = performance.now();
      for (let i = 0; i < 10; i++) side.step();
      if (turn >= 0) side.time += performance.now() - start;
    }
  }
  return (sides[0].time + sides[3].time) / (sides[1].time + sides[2].time);
}

/** All that a game of crowds and bullets imports, when it has no rigid bodies. */
const WITHOUT_BODIES = [
  "Scene",
  "TransformComponent",
  "VelocityComponent",
  "CrowdAgentComponent",
  "BulletComponent",
  "HealthComponent",
  "VelocityIntegrationSystem",
  "CrowdSystem",
  "BulletCollisionSystem",
  "HealthSystem",
];

export const GATES: Gate[] = [
  {
    name: "Scene, crowds and bullets, with no rigid bodies",
    unit: "kB",
    limit: 32,
    measure: () => bundleSize({ "ecs/mod.ts": WITHOUT_BODIES }),
  },
  { file: BODIES, group: "step and sync 2,000 scattered bodies", peer: "planck", atMost: 1.15 },
  {
    name: "The same, in turns of ten steps",
    unit: "times",
    limit: 1.15,
    measure: pairedBridgeRatio,
  },
  { file: BODIES, group: "10,000 bullets, 2,000 bodies", peer: "world.rayCast", faster: 5 },
  { file: "ecs_crowd_bench.ts", group: "2,000 packed crowd agents", peer: "rapier2d", faster: 3 },
  { file: LIGHT, group: "integrate 50,000 light entities", peer: "bare loop", atMost: 2 },
  {
    file: LIGHT,
    group: "index 10,000 gems and query a tenth as often",
    peer: "flatbush",
    faster: 2,
  },
  {
    name: "Garbage from a step of 2,000 agents, 5,000 movers, 1,000 gems and 1,000 bullets",
    unit: "bytes",
    limit: 1024,
    measure() {
      const scene = topDown();
      addHorde(scene, 2000, "crowd");
      addLightEntities(scene, 5000);
      addGems(scene, 1000);
      // They miss, since a hit makes an event.
      for (const shot of scatter(1000, 25, 0.01)) {
        addBullet(scene, shot).addComponent(BulletComponent, { lifetime: Infinity, maskBits: 2 });
      }
      return allocatedBytes(() => scene.update(STEP));
    },
  },
];
