import { assertEquals, assertGreater } from "@std/assert";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { floorHeights } from "../../grid/walking/floors.ts";
import { Walker } from "../../grid/walking/walker.ts";
import { PhysicsEngine, PROFILES, RampHitbox } from "../../mod.ts";
import { block } from "../controller/support.ts";
import { at } from "../hitboxes/solids.ts";
import { Random, soak } from "../support/random.ts";
import { junkyard, mesh } from "./shapes.ts";

Deno.test("a line that can be walked in one go is walked by the controller at any frame rate", () => {
  const faults: string[] = [];
  let walked = 0;
  for (let seed = 0; seed < 6 * soak(); seed++) {
    const random = new Random(seed), engine = new PhysicsEngine({ groundY: null });
    const place = () => at(random.range(-9, 9), 0, random.range(-9, 9));
    engine.addObstacle(mesh("yard", junkyard(random)));
    for (let i = 0; i < 8; i++) {
      const { x, z } = place(), size = [random.range(0.3, 2), random.range(0.3, 1), 2] as const;
      engine.addObstacle(block(`box ${i}`, [x, x + 1], [-1, random.range(0, 0.5)], [z, z + 1]));
      const hitbox = new RampHitbox({ center: place(), size, rotation: i });
      engine.addObstacle({ id: `ramp ${i}`, type: "static", hitbox });
    }
    const profile = (["human", "light", "default"] as const)[seed % 3],
      { radius } = PROFILES[profile].character;
    const walker = new Walker(worldOf("test", engine.grid), PROFILES[profile], {});
    const player = engine.createCharacterController(place(), { profile });
    for (let i = 0; i < 150; i++) {
      const from = place(), to = at(from.x + random.range(-2, 2), 0, from.z + random.range(-2, 2));
      from.y = random.pick(floorHeights(walker.standAt(from))) ?? NaN;
      if (Number.isNaN(from.y) || !walker.standAt(from).walkTo(to)) continue;
      const end = { ...to, y: walker.y + radius };
      walked++;
      for (const rate of [30, 60, 144]) {
        player.setPosition({ ...from, y: from.y + radius });
        const trip = player.followPath([end], { sprint: true });
        for (let frame = 0; frame < 9 * rate && trip.status === "walking"; frame++) {
          player.update({}, 1 / rate);
        }
        if (player.getState().position.distanceTo(end) > 3e-3) {
          faults.push(`seed ${seed}, line ${i}, ${rate} Hz`);
        }
      }
    }
  }
  assertEquals(faults, []);
  assertGreater(walked, 100);
});
