// A seeded run of characters on meshes, one of which moves, among upright hitboxes.

import { BoxHitbox, PhysicsEngine } from "../../mod.ts";
import { junkyard, mesh, stairs } from "../meshes/shapes.ts";
import { Random } from "../support/random.ts";
import { ReplayHash } from "./hash.ts";

export function replayMeshes(): string {
  const random = new Random(21), hash = new ReplayHash();
  const engine = new PhysicsEngine({ groundY: null });
  const place = (y: number) => ({ x: random.range(-8, 8), y, z: random.range(-8, 8) });
  engine.addObstacle(mesh("yard", junkyard(random)));
  engine.addObstacle(mesh("stairs", stairs(5, 0.2, 0.6), { type: "dynamic" }));
  for (let i = 0; i < 6; i++) {
    const hitbox = new BoxHitbox({ center: place(0.5), size: [1, 1, 1], rotation: i });
    engine.addObstacle({ id: `${i}`, type: "dynamic", hitbox, mass: 40 });
  }
  const characters = (["default", "light", "heavy", "human"] as const)
    .map((profile) => engine.createCharacterController(place(5), { profile }));
  const inputs = characters.map(() => ({}));
  for (let frame = 0; frame < 1200; frame++) {
    const dt = random.range(0.004, 0.05), x = Math.abs(frame % 400 - 200) / 40;
    engine.moveObstacle("stairs", { x, y: 0, z: 0 }, frame / 100);
    characters.forEach((controller, i) => {
      if (frame % 25 === 0) {
        inputs[i] = { forward: true, yaw: random.range(-9, 9), jump: random.chance(0.3) };
      }
      controller.update(inputs[i], dt);
      const { feet, velocity, groundNormal } = controller.getState();
      hash.add(...feet.toArray(), ...velocity.toArray(), ...groundNormal.toArray());
    });
    hash.add(engine.raycast(place(1), place(1), frame % 2 / 4).distance);
  }
  return `${hash}`;
}
