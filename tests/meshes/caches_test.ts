import { assert, assertEquals, assertGreater } from "@std/assert";
import { Shortlists } from "../../hitboxes/mesh/walking/shortlists.ts";
import { BoxHitbox, collideHitboxes, MeshHitbox, PhysicsEngine } from "../../mod.ts";
import { block } from "../controller/support.ts";
import { at } from "../hitboxes/solids.ts";
import { Random, soak } from "../support/random.ts";
import { junkyard, mesh, terrain } from "./shapes.ts";

/** Every place that four characters reach among a dozen meshes, one of which turns. */
function wander(seed: number, afterUpdate: (engine: PhysicsEngine) => void = () => {}): number[] {
  const random = new Random(seed), engine = new PhysicsEngine({ groundY: null });
  for (let i = 0; i < 10; i++) {
    const bumps = terrain(6, 3 + i, (x, z) => Math.sin(x * i + z) / 5 - 0.2);
    engine.addObstacle(mesh(`bumps ${i}`, bumps));
  }
  engine.addObstacle(mesh("gravel", terrain(2, 40, () => random.range(0.2, 0.22))));
  engine.addObstacle(mesh("yard", junkyard(random), { type: "dynamic" }));
  engine.addObstacle(block("kerb", [2, 3], [-1, 0.3], [-9, 9]));
  const { center } = engine.grid.getObstacle("yard")!.hitbox, places: number[] = [];
  const walkers = (["default", "human", "light", "heavy"] as const).map((profile, i) => ({
    controller: engine.createCharacterController(at(2 * i - 3, 4, 0), { profile }),
    input: { forward: true, jump: false, yaw: 0 },
  }));
  for (let frame = 0; frame < 240; frame++) {
    if (frame > 150) engine.moveObstacle("yard", center, (frame - 150) / 200);
    for (const { controller, input } of walkers) {
      if (frame % 20 === 0) input.yaw = random.range(-4, 4);
      input.jump = random.range(0, 1) < 0.01;
      input.forward = frame % 60 < 50;
      controller.update(input, 1 / 60);
      const { position, feet, groundNormal } = controller.getState();
      places.push(...position, feet.y, groundNormal.y);
      afterUpdate(engine);
    }
  }
  return places;
}

Deno.test("a walk on meshes is the same whether or not triangles are remembered", () => {
  const { search } = Shortlists.prototype;
  for (let seed = 0; seed < 2 * soak(); seed++) {
    const remembered = wander(seed);
    let searches = 0;
    Shortlists.prototype.search = (tree, disc) => (searches++, disc.search(tree));
    try {
      assertEquals(wander(seed), remembered, `seed ${seed}`);
    } finally {
      Shortlists.prototype.search = search;
    }
    assertGreater(searches, 1000);
  }
});

Deno.test("a walk on meshes is the same whatever else has been asked of them", () => {
  for (let seed = 0; seed < 2 * soak(); seed++) {
    const random = new Random(seed);
    const meddle = (engine: PhysicsEngine) => {
      const place = at(random.range(-5, 5), 1, random.range(-5, 5));
      engine.createCharacterController(place, { solid: false }).dispose();
    };
    assertEquals(wander(seed, meddle), wander(seed), `seed ${seed}`);
  }
});

Deno.test("a wide box finds the one spike that it meets among thousands of triangles", () => {
  // The ground slopes into the box's bounds, which are turned, but only the spike reaches the box.
  const size = [28, 1, 1] as const;
  const box = new BoxHitbox({ center: at(0, 1, 0), size, rotation: Math.PI / 4 });
  const hills = (x: number, z: number) => Math.abs(x + z) > 2 ? 1 : 0;
  assert(!collideHitboxes(box, new MeshHitbox({ positions: terrain(20, 60, hills) })).collided);
  for (const spike of [-9, 0, 9]) {
    const isSpike = (x: number, z: number) => Math.hypot(x - spike, z + spike) < 0.1;
    const positions = terrain(20, 60, (x, z) => isSpike(x, z) ? 0.6 : hills(x, z));
    assert(collideHitboxes(box, new MeshHitbox({ positions })).collided, `at ${spike}`);
  }
});
