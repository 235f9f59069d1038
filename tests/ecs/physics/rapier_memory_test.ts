// In a file of its own, since it needs a module that no other test has initialised.

import { assert, assertEquals, assertThrows } from "@std/assert";
import RAPIER from "@dimforge/rapier2d-compat";
import { boxCollider, createScene, JointComponent } from "../../../ecs/mod.ts";
import { rapierEngine } from "../../../ecs/physics/rapier/mod.ts";
import { heavy, run, wall } from "../support.ts";

/** Initialises Rapier, and returns its memory, which it does not export. */
async function initWatched(): Promise<WebAssembly.Memory> {
  const { instantiate } = WebAssembly;
  let memory: unknown;
  WebAssembly.instantiate = (async (bytes: BufferSource, imports: WebAssembly.Imports) => {
    const result = await instantiate(bytes, imports);
    memory = result.instance.exports.memory;
    return result;
  }) as typeof instantiate;
  await RAPIER.init().finally(() => WebAssembly.instantiate = instantiate);
  assert(memory instanceof WebAssembly.Memory);
  return memory;
}

Deno.test("Rapier is refused until it is initialised, and 100 scenes leave its memory as it was", async () => {
  assertThrows(() => rapierEngine(RAPIER), Error, "not initialised; await RAPIER.init() first");
  const memory = await initWatched(), engine = rapierEngine(RAPIER);
  const play = (): void => {
    const scene = createScene({ engine });
    const boxes = Array.from({ length: 30 }, (_, i) => heavy(scene, i, 1, boxCollider(0.5, 0.5)));
    wall(scene, 0, 0, 99, 0.5);
    for (const [i, type] of (["hinge", "slider", "weld", "rope", "spring"] as const).entries()) {
      scene.createEntity().addComponent(JointComponent, {
        type,
        bodyA: boxes[i],
        bodyB: boxes[i + 9],
      });
    }
    run(scene, 3);
    scene.dispose();
  };
  for (let i = 0; i < 5; i++) play();
  const before = memory.buffer.byteLength;
  for (let i = 0; i < 100; i++) play();
  assertEquals(memory.buffer.byteLength, before);
});
