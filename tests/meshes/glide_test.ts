import { assertEquals, assertGreater } from "@std/assert";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { floorHeights } from "../../grid/walking/floors.ts";
import { resolveProfile } from "../../grid/walking/profiles.ts";
import { Walker } from "../../grid/walking/walker.ts";
import { Glide } from "../../hitboxes/mesh/walking/glide.ts";
import { CircleHitbox, PhysicsEngine, type ProfileChoice, RampHitbox } from "../../mod.ts";
import { at } from "../hitboxes/solids.ts";
import { Random, soak } from "../support/random.ts";
import { junkyard, mesh } from "./shapes.ts";

const PROFILES: ProfileChoice[] = [
  "human",
  "default",
  { collision: { stepHeight: 0 } },
  { character: { radius: 0.3 }, collision: { stepHeight: 0.8, maxSlope: 65 } },
  { character: { radius: 0.15, height: 0.7 } },
];

Deno.test("a glide ends where the same stride does when it is taken event by event", () => {
  const { take } = Glide.prototype, faults: string[] = [];
  let glides = 0, mayGlide = true;
  Glide.prototype.take = function (walker): boolean {
    return mayGlide && take.call(this, walker) && ++glides > 0;
  };
  try {
    for (let seed = 0; seed < 5 * soak(); seed++) {
      const random = new Random(seed), engine = new PhysicsEngine({ groundY: null });
      const place = () => at(random.range(-9, 9), 0, random.range(-9, 9));
      engine.addObstacle(mesh("yard", junkyard(random)));
      for (let i = 0; i < 12; i++) {
        const size = random.range(0.3, 2), height = random.range(0.1, 1);
        const hitbox = i % 2
          ? new RampHitbox({ center: place(), size: [size, height, 2], rotation: i })
          : new CircleHitbox({ center: place(), radius: size / 2, height });
        engine.addObstacle({ id: `${i}`, type: "static", hitbox });
      }
      const profile = resolveProfile("test", PROFILES[seed % PROFILES.length]);
      const walker = new Walker(worldOf("test", engine.grid), profile, {});
      for (let line = 0; line < 200; line++) {
        let from = place();
        from.y = random.pick(floorHeights(walker.standAt(from))) ?? NaN;
        const dx = random.range(-0.15, 0.15), dz = random.range(-0.15, 0.15);
        for (let i = 0, isFree = !Number.isNaN(from.y); i < 20 && isFree; i++) {
          const [long, short] = [false, true].map((choice) => {
            mayGlide = choice;
            Object.assign(walker.standAt(from), { dx, dz, isAirborne: false });
            isFree = walker.walk() && !walker.isAirborne;
            return { x: walker.x, y: walker.y, z: walker.z, isAirborne: walker.isAirborne };
          });
          const apart = Math.hypot(long.x - short.x, long.y - short.y, long.z - short.z);
          if (apart > 1e-4 || long.isAirborne !== short.isAirborne) {
            faults.push(`seed ${seed}, line ${line}, stride ${i}`);
          }
          from = short;
        }
      }
    }
  } finally {
    Glide.prototype.take = take;
  }
  assertEquals(faults, []);
  assertGreater(glides, 2000);
});
