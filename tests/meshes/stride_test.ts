import { assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { floorHeights } from "../../grid/walking/floors.ts";
import { resolveProfile } from "../../grid/walking/profiles.ts";
import { Walker } from "../../grid/walking/walker.ts";
import { PhysicsEngine, type ProfileChoice, PROFILES, RampHitbox } from "../../mod.ts";
import { block } from "../controller/support.ts";
import { at } from "../hitboxes/solids.ts";
import { Random, soak } from "../support/random.ts";
import { junkyard, mesh, sheet } from "./shapes.ts";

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

/** How far along +x a walker gets from the origin on a mesh, in strides of some length. */
function reachOn(positions: number[], profile: ProfileChoice, stride: number): number {
  const engine = new PhysicsEngine({ groundY: null });
  engine.addObstacle(mesh("level", positions));
  const walker = new Walker(worldOf("test", engine.grid), resolveProfile("test", profile), {});
  walker.dx = stride;
  while (walker.x < 6 && walker.walk());
  return Math.min(walker.x, 6);
}

Deno.test("a ceiling that comes down gently stops long and short strides at one place", () => {
  for (const drop of [0.04, 0.2, 1]) {
    const roof = sheet([0, 8], 1.8 + drop / 2, [-2, 2], 1.8 - drop / 2);
    for (const stride of [0.02, 0.3, 0.45, 4]) {
      const reach = reachOn([...sheet([-9, 9], 0, [-9, 9]), ...roof], "human", stride);
      assertAlmostEquals(reach, 3.7, 0.011, `a drop of ${drop}, strides of ${stride}`);
    }
  }
});

Deno.test("with no step height, long and short strides both cross a seam of half a millimetre", () => {
  const floors = [...sheet([-9, 2], 0, [-9, 9]), ...sheet([2, 9], 5e-4, [-9, 9])];
  for (const stride of [0.02, 0.3, 0.45, 4]) {
    assertEquals(reachOn(floors, { collision: { stepHeight: 0 } }, stride), 6, `${stride}`);
  }
});
