import { BulletComponent } from "../../ecs/mod.ts";
import { STEP, topDown } from "../../tests/ecs/support.ts";
import { addBullet, addGems, addHorde, addLightEntities, scatter } from "../support/ecs_scenes.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";

const BODIES = "ecs_bodies_bench.ts", LIGHT = "ecs_light_bench.ts";

export const GATES: Gate[] = [
  { file: BODIES, group: "step and sync 2,000 scattered bodies", peer: "planck", atMost: 1.15 },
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
