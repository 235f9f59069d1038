import { Group } from "../../core/three.ts";
import { AnimatedSpriteComponent, atlasFrames } from "../../ecs/mod.ts";
import { CameraComponent, ParticleEmitterComponent } from "../../ecs/mod.ts";
import { ParticleRenderSystem, SpriteRenderSystem } from "../../ecs/render/mod.ts";
import { STEP, topDown } from "../../tests/ecs/support.ts";
import { wholeFrame } from "../support/ecs_frames.ts";
import { addLightEntities, ratioInTurns } from "../support/ecs_scenes.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";

const file = "ecs_render_bench.ts";

export const GATES: Gate[] = [
  { file, group: "pack 50,000 sorted sprites", peer: "three", faster: 5 },
  { file, group: "a whole frame with 2,000 bodies", peer: "planck", atMost: 2 },
  {
    name: "Garbage from a frame of 5,000 animated sprites, 5,000 particles and a camera",
    unit: "bytes",
    limit: 1024,
    measure() {
      const scene = topDown(), frames = atlasFrames(4, 1), movers = addLightEntities(scene, 5000);
      scene.addSystem(new SpriteRenderSystem(new Group()));
      scene.addSystem(new ParticleRenderSystem(new Group()));
      for (const mover of movers) mover.addComponent(AnimatedSpriteComponent, { frames });
      movers[0].addComponent(ParticleEmitterComponent, { rate: 5000 });
      scene.createEntity().addComponent(CameraComponent, { target: movers[0], followRate: 5 });
      const frame = (): void => {
        scene.update(STEP);
        scene.render();
      };
      // Code that runs once a frame boxes its numbers until it has run often enough to be compiled.
      return allocatedBytes(frame, 200);
    },
  },
  {
    name:
      "That frame with a sprite on everything and bullets being made, over it with fewer sprites",
    unit: "times",
    limit: 1.3,
    measure: () => ratioInTurns(wholeFrame(1, true).frame, wholeFrame(1, false).frame, 200),
  },
];
